package bibtex

import (
	"errors"
	"fmt"
	"strings"

	"github.com/shelfwire/shelfwire/internal/format/source"
)

// An entry is one @type{key, name = value, ...}. Values are still LaTeX, with
// their strings expanded.
type entry struct {
	typ, key string
	fields   []field
}

type field struct{ name, value string }

func (e *entry) get(name string) string {
	for _, f := range e.fields {
		if f.name == name {
			return f.value
		}
	}
	return ""
}

func (e *entry) size() int {
	size := len(e.key)
	for _, f := range e.fields {
		size += len(f.name) + len(f.value)
	}
	return size
}

// clone returns a copy that does not hold on to the text around the entry.
func (e *entry) clone() *entry {
	c := &entry{typ: strings.Clone(e.typ), key: strings.Clone(e.key), fields: make([]field, len(e.fields))}
	for i, f := range e.fields {
		c.fields[i] = field{strings.Clone(f.name), strings.Clone(f.value)}
	}
	return c
}

var (
	errShort    = errors.New("the entry goes on past the text at hand")
	errNotEntry = errors.New("the @ starts no entry")
	errUnclosed = errors.New("a brace or quotation mark is not closed")
)

// maxQuotedEntries is how many whole entries a value may seem to hold before
// it is taken to lack its closing brace. One or two may be "cite this as".
const maxQuotedEntries = 3

// A cursor parses the entry at the start of some text.
type cursor struct {
	text    string
	pos     int
	atEOF   bool // nothing follows text
	escapes bool // \{ and \} need not balance, as they must for BibTeX itself
	strings map[string]string
	// end, if set, is where the entry is known to close, so that braces before it may be strays.
	end int
}

// next skips space and comments, and returns the byte after them; 0 at the end.
func (c *cursor) next() byte {
	for ; c.pos < len(c.text); c.pos++ {
		if b := c.text[c.pos]; b == '%' {
			c.until("\n\r")
			c.pos--
		} else if b > ' ' {
			return b
		}
	}
	return 0
}

// until moves to the first of some bytes, or the end, and returns what it passed.
func (c *cursor) until(stops string) string {
	start := c.pos
	if i := strings.IndexAny(c.text[start:], stops); i >= 0 {
		c.pos += i
	} else {
		c.pos = len(c.text)
	}
	return strings.TrimSpace(c.text[start:c.pos])
}

func (c *cursor) entry(e *entry) error {
	typ, body := header(c.text)
	switch {
	case body == len(c.text) && (!c.atEOF || c.text[1:] == typ && typ != ""):
		return errShort
	case typ == "" || !opensAt(c.text, body):
		return errNotEntry
	}
	closer := byte('}')
	if c.text[body] == '(' {
		closer = ')'
	}
	e.typ, e.key, e.fields, c.pos = strings.ToLower(typ), "", e.fields[:0], body+1
	switch e.typ {
	case "comment", "preamble":
		if closer == '}' {
			text, err := c.delimited('}')
			e.fields = append(e.fields, field{e.typ, text})
			return err
		}
		e.fields = append(e.fields, field{e.typ, c.until("@")})
		return nil
	case "string":
	default:
		e.key = c.key(closer)
	}
	return c.fields(e, closer)
}

// header reads "@type" and returns where its opening bracket should be.
func header(text string) (typ string, body int) {
	const space = " \t\r\n"
	rest := strings.TrimLeft(text[1:], " \t")
	end := 0
	for end < len(rest) && (isLetter(rest[end]) || end > 0 && strings.IndexByte("_-:0123456789", rest[end]) >= 0) {
		end++
	}
	return rest[:end], len(text) - len(strings.TrimLeft(rest[end:], space))
}

func opensAt(text string, i int) bool { return i < len(text) && (text[i] == '{' || text[i] == '(') }

// key reads a citation key. Exports put spaces and commas in keys, or leave
// them out, so the key is whatever comes before the first field's name.
func (c *cursor) key(closer byte) string {
	c.next()
	start := c.pos
	c.until("={\r\n" + string(closer))
	line, _, _ := strings.Cut(c.text[start:c.pos], " %")
	rest, _, _ := strings.Cut(c.text[c.pos:min(len(c.text), c.pos+200)], "\n")
	switch comma := strings.LastIndexByte(line, ','); {
	case comma >= 0:
		c.pos = start + comma
	case strings.HasPrefix(rest, "{"), // M{\"u}ller1900
		strings.HasPrefix(rest, "=") && !strings.ContainsAny(rest, ` {"`) && strings.Contains(line, "/"): // a web address
		c.until(",\r\n")
	case strings.HasPrefix(rest, "="):
		c.pos = start
	}
	return strings.TrimSpace(c.text[start:c.pos])
}

func (c *cursor) fields(e *entry, closer byte) error {
	for afterComma := true; ; {
		switch c.next() {
		case 0:
			return errShort
		case ',':
			c.pos++
			afterComma = true
			continue
		case closer:
			c.pos++
			if c.pos > c.end {
				return c.checkEnd()
			}
			continue
		case '@':
			if afterComma && len(e.fields) > 0 {
				return nil // only the entry's own brace is missing
			}
			return errUnclosed
		}
		name := c.name()
		switch c.next() {
		case 0:
			return errShort
		case '=':
			c.pos++
		default:
			return fmt.Errorf(`"=" should follow %.40q`, name)
		}
		value, err := c.value(closer)
		if err != nil {
			return fmt.Errorf("field %.40s: %w", name, err)
		}
		if len(e.fields) == source.MaxValues {
			return source.ErrValues
		}
		e.fields = append(e.fields, field{strings.ToLower(name), value})
		afterComma = false
	}
}

var endsName = [256]bool{'=': true, ',': true, '{': true, '}': true, '"': true, '\n': true, '\r': true}

// name reads a field's name, which in some exports has spaces.
func (c *cursor) name() string {
	start := c.pos
	for c.pos < len(c.text) && !endsName[c.text[c.pos]] {
		c.pos++
	}
	return strings.TrimSpace(c.text[start:c.pos])
}

// value reads parts joined by #.
func (c *cursor) value(closer byte) (string, error) {
	var joined []byte
	for {
		part, err := c.part(closer)
		if err != nil {
			return "", err
		}
		more := c.next() == '#'
		if !more && joined == nil {
			return part, nil
		}
		joined = append(joined, part...)
		if len(joined) > source.MaxRecordSize {
			return "", source.ErrRecordSize
		}
		if !more {
			return string(joined), nil
		}
		c.pos++
	}
}

func (c *cursor) part(closer byte) (string, error) {
	switch c.next() {
	case '{':
		c.pos++
		return c.delimited('}')
	case '"':
		c.pos++
		return c.delimited('"')
	}
	word := c.until(",#{\"\r\n" + string(closer))
	// BibTeX prints nothing for an undefined string; its name says more.
	if text, defined := c.strings[strings.ToLower(word)]; defined {
		return text, nil
	}
	return word, nil
}

var mattersInValue = [256]bool{'{': true, '}': true, '"': true, '@': true}

// delimited reads up to a closing brace or quotation mark outside other braces.
func (c *cursor) delimited(closer byte) (string, error) {
	text, depth, entries := c.text[c.pos:], 0, 0
	var strays []int
	for i := range len(text) {
		b := text[i]
		if !mattersInValue[b] {
			continue
		}
		escaped := i > 0 && text[i-1] == '\\'
		switch {
		case b == '@':
			if startsEntry(text, i) {
				entries++
				if entries > maxQuotedEntries {
					return "", errUnclosed
				}
			}
		case escaped && (b != '"' && c.escapes || b == '"' && !endsField(text[i+1:])):
		case b == '}' && depth == 0 && c.isStray(c.pos+i, closer):
			strays = append(strays, i)
		case b == closer && depth == 0:
			c.pos += i + 1
			return without(text[:i], strays), nil
		case b == '{':
			depth++
			if depth > source.MaxDepth {
				return "", source.ErrDepth
			}
		case b == '}' && depth == 0:
			return "", errUnclosed
		case b == '}':
			depth--
		}
	}
	if entries > 0 && c.atEOF {
		return "", errUnclosed
	}
	return "", errShort
}

func endsField(rest string) bool { return rest != "" && strings.IndexByte(",}\r\n", rest[0]) >= 0 }

// nextEntry returns where the first entry in text[from:to] starts, or to.
func nextEntry(text string, from, to int) int {
	for at := from; at < to; at++ {
		if text[at] == '@' && startsEntry(text, at) {
			return at
		}
	}
	return to
}

// startsEntry reports whether the @ at text[at] begins a line "@type{key,".
func startsEntry(text string, at int) bool {
	const longestHeader = 300
	if before := strings.TrimRight(text[:at], " \t"); before != "" && !strings.ContainsAny(before[len(before)-1:], "\r\n") {
		return false
	}
	text = text[at:min(len(text), at+longestHeader)]
	typ, body := header(text)
	if typ == "" || !opensAt(text, body) {
		return false
	}
	end := strings.IndexAny(text[body:], ",=}")
	return end > 0 && text[body+end] != '}'
}

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }
