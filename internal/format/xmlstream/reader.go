// Package xmlstream reads bulk XML a token at a time. It has what
// real files need: charsets, entities, names without prefixes, line numbers,
// limits, and an error when tags do not match or the document is cut off.
package xmlstream

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"html"
	"io"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding"

	"github.com/shelfwire/shelfwire/internal/format/source"
)

// A Kind tells tokens apart. Comments and declarations are passed over.
type Kind uint8

// An empty element gives a Start and an End.
const (
	Start Kind = iota + 1
	End
	Text
)

// ErrMismatch says that an end tag does not match its start. See Reader.Abandon.
var ErrMismatch = errors.New("the XML is not well-formed")

// A Reader is positioned on one token. The bytes that its methods return hold
// until it moves on.
type Reader struct {
	scanner
	budget *source.Budget

	token, name, attrs, text []byte
	isCData, isEmpty         bool

	open    []byte // the names of the open elements, end to end
	starts  []int  // where each begins in open
	scratch []byte
}

// NewReader returns a Reader positioned before the first token.
func NewReader(r io.Reader) *Reader {
	budget := &source.Budget{Reader: decode(r)}
	return &Reader{scanner: scanner{input: budget, buffer: make([]byte, 0, 64<<10)}, budget: budget}
}

// NewBytesReader is NewReader for a small document in UTF-8, which it neither copies nor changes.
func NewBytesReader(document []byte) *Reader {
	return &Reader{scanner: scanner{buffer: document, err: io.EOF}, budget: &source.Budget{}}
}

var declaration = regexp.MustCompile(`^\s*<\?xml[^>]*\sencoding\s*=\s*["']([^"']+)`)

// Declared gives the legacy charset that a document declares at its start, or nil. A declaration
// of Unicode often outlives a re-save in something else, so there the bytes decide.
func Declared(start []byte) encoding.Encoding {
	if m := declaration.FindSubmatch(start); m != nil {
		if enc, name := charset.Lookup(string(m[1])); enc != nil && !strings.HasPrefix(name, "utf-") {
			return enc
		}
	}
	return nil
}

func decode(r io.Reader) io.Reader {
	if text, ok := r.(*source.TextReader); ok {
		return text
	}
	buffered := bufio.NewReader(r)
	start, _ := buffered.Peek(256)
	if enc := Declared(start); enc != nil {
		return enc.NewDecoder().Reader(buffered)
	}
	return source.Text(buffered)
}

// Next moves to the next token. It returns io.EOF at the end of a whole
// document; any other error is a *source.Error.
func (r *Reader) Next() (Kind, error) {
	if r.isEmpty {
		r.isEmpty, r.token = false, nil
		r.pop()
		return End, nil
	}
	for {
		token, err := r.next()
		r.token = token
		switch {
		case errors.Is(err, io.EOF) && len(r.starts) == 0 && len(r.ahead()) == 0:
			return 0, io.EOF
		case err != nil:
			return 0, r.fail(err)
		case token[0] != '<':
			r.text, r.isCData = token, false
			return Text, nil
		case token[1] == '/':
			r.name = token[2 : len(token)-1]
			return End, r.close()
		case token[1] != '!' && token[1] != '?':
			if len(r.starts) == source.MaxDepth {
				return 0, r.fail(source.ErrDepth)
			}
			r.name, r.attrs = splitTag(token)
			r.starts = append(r.starts, len(r.open))
			r.open = append(r.open, r.name...)
			r.isEmpty = token[len(token)-2] == '/'
			return Start, nil
		case token[1] == '!' && token[2] == '[':
			r.text, r.isCData = bytes.TrimPrefix(token[:len(token)-len("]]>")], []byte("<![CDATA[")), true
			return Text, nil
		}
	}
}

// SkipSpace moves past any space that comes next, for a caller that has no use for it.
func (r *Reader) SkipSpace() { r.end += spaceBefore(r.ahead()) }

func (r *Reader) close() error {
	if len(r.starts) == 0 {
		return r.fail(fmt.Errorf("%w: </%.40s> closes nothing", ErrMismatch, r.name))
	}
	if want := r.open[r.starts[len(r.starts)-1]:]; !bytes.Equal(r.name, want) {
		r.name = bytes.TrimSpace(r.name)
		if !bytes.Equal(r.name, want) {
			return r.fail(fmt.Errorf("%w: <%.40s> is closed by </%.40s>", ErrMismatch, want, r.name))
		}
	}
	r.pop()
	return nil
}

// Abandon moves on from an ErrMismatch to the end of the record, which is the
// element that is open at depth.
func (r *Reader) Abandon(depth int) error {
	for r.Depth() > depth {
		r.pop()
	}
	for err := r.close(); r.Depth() == depth; {
		if err != nil && !errors.Is(err, ErrMismatch) {
			return err
		}
		_, err = r.Next()
		if r.Depth() > depth {
			r.isEmpty = false
			r.pop()
		}
	}
	return nil
}

func (r *Reader) pop() {
	last := len(r.starts) - 1
	r.open, r.starts = r.open[:r.starts[last]], r.starts[:last]
}

func (r *Reader) fail(err error) error {
	if errors.Is(err, io.EOF) {
		err = source.ErrCutOff
	}
	return source.Stop(r.line(), 0, err)
}

// Find moves to the next start of an element with one of the names, at any
// depth, and begins a record there: the Reader fails with source.ErrRecordSize
// if Find is not called again within source.MaxRecordSize bytes.
func (r *Reader) Find(names ...string) error {
	for {
		if err := r.FindAny(); err != nil || slices.Contains(names, string(r.Name())) {
			return err
		}
	}
}

// FindAny is Find for an element of any name.
func (r *Reader) FindAny() error {
	for {
		r.budget.Renew()
		if kind, err := r.Next(); err != nil || kind == Start {
			return err
		}
	}
}

// Name returns the name of a Start or End, without its prefix.
func (r *Reader) Name() []byte { return localName(r.name) }

// FullName returns the name of a Start or End with its prefix.
func (r *Reader) FullName() []byte { return r.name }

// Depth returns the number of open elements, a current Start included.
func (r *Reader) Depth() int { return len(r.starts) }

// Line returns the line on which the token begins.
func (r *Reader) Line() int { return r.line() }

// Attr returns the value of a Start's attribute, whatever its prefix, or nil.
func (r *Reader) Attr(name string) []byte {
	// Mostly it comes first, and is written in the usual way.
	if rest, n := r.attrs, len(name); len(rest) > n+2 && rest[n] == '=' && rest[n+1] == '"' && string(rest[:n]) == name {
		for end := n + 2; end < len(rest) && rest[end] != '&'; end++ {
			if rest[end] == '"' {
				return rest[n+2 : end]
			}
		}
	}
	for key, value := range r.rawAttrs {
		if string(localName(key)) == name {
			return unescape(value)
		}
	}
	return nil
}

// Attrs yields the full name and the value of each attribute of a Start.
func (r *Reader) Attrs(yield func(name, value []byte) bool) {
	for name, value := range r.rawAttrs {
		if !yield(name, unescape(value)) {
			return
		}
	}
}

// LocalAttrs is Attrs without the prefixes.
func (r *Reader) LocalAttrs(yield func(name, value []byte) bool) {
	for name, value := range r.rawAttrs {
		if !yield(localName(name), unescape(value)) {
			return
		}
	}
}

func (r *Reader) rawAttrs(yield func(key, value []byte) bool) {
	for rest := r.attrs; len(rest) > 0; {
		key, value, after, ok := cutAttribute(rest)
		if !ok || !yield(key, value) {
			return
		}
		rest = after
	}
}

// Text returns the characters of a Text token, with entities resolved.
func (r *Reader) Text() []byte {
	if r.isCData {
		return r.text
	}
	return unescape(r.text)
}

// Content moves from a Start to its End and returns all the text between them.
func (r *Reader) Content() ([]byte, error) {
	if text, ok := r.leafText(); ok {
		return unescape(text), nil
	}
	r.scratch = r.scratch[:0]
	for depth := r.Depth(); r.Depth() >= depth; {
		kind, err := r.Next()
		if err != nil {
			return nil, err
		}
		if kind == Text {
			r.scratch = append(r.scratch, r.Text()...)
		}
	}
	return r.scratch, nil
}

// leafText moves from a Start to its End if nothing but text is between them, as is usual.
func (r *Reader) leafText() (text []byte, ok bool) {
	if r.isEmpty || len(r.starts) == 0 {
		return nil, false
	}
	ahead, name := r.ahead(), r.open[r.starts[len(r.starts)-1]:]
	size, tagSize := bytes.IndexByte(ahead, '<'), len(name)+len("</>")
	if size < 0 || len(ahead) < size+tagSize {
		return nil, false
	}
	if tag := ahead[size : size+tagSize]; tag[1] != '/' || tag[tagSize-1] != '>' || !bytes.Equal(tag[2:tagSize-1], name) {
		return nil, false
	}
	r.token = r.take(size, tagSize)
	r.name = r.token[2 : tagSize-1]
	r.pop()
	return ahead[:size:size], true
}

// A Leaf is an element that makes up most of a format, as it is usually written:
// with one attribute of one character, and nothing but text inside.
type Leaf struct{ start, end string }

// NewLeaf takes the element's name with its prefix.
func NewLeaf(name, attr string) Leaf { return Leaf{"<" + name + " " + attr + `="`, "</" + name + ">"} }

// TakeLeaf moves past such an element if it comes next, and gives its attribute and its text.
// Otherwise it stays where it is, and Next reads whatever comes.
func (r *Reader) TakeLeaf(leaf Leaf) (attr byte, text []byte, ok bool) {
	ahead := r.ahead()
	space := spaceBefore(ahead)
	ahead = ahead[space:]
	n := len(leaf.start)
	if r.isEmpty || len(ahead) < n+len(`a">`) || string(ahead[:n]) != leaf.start || ahead[n+1] != '"' || ahead[n+2] != '>' || !isPlain[ahead[n]] {
		return 0, nil, false
	}
	attr, ahead = ahead[n], ahead[n+len(`a">`):]
	size := bytes.IndexByte(ahead, '<')
	if size < 0 || len(ahead) < size+len(leaf.end) || string(ahead[size:size+len(leaf.end)]) != leaf.end {
		return 0, nil, false
	}
	r.take(space+n+len(`a">`)+size, len(leaf.end))
	return attr, unescape(ahead[:size:size]), true
}

// AppendElement moves from a Start to its End, and appends the element to dst as it
// is written, but in UTF-8 and without comments.
func (r *Reader) AppendElement(dst []byte) ([]byte, error) {
	dst = append(dst, r.token...)
	for depth := r.Depth(); r.Depth() >= depth; dst = append(dst, r.token...) {
		if !r.isEmpty {
			dst = append(dst, r.take(0, r.plainSize(depth))...)
		}
		if _, err := r.Next(); err != nil {
			return nil, err
		}
	}
	return dst, nil
}

// plainSize goes through the tags ahead for as long as they are whole and in order, within the
// element at a depth, and says how many bytes that is. It leaves to Next whatever else comes.
func (r *Reader) plainSize(depth int) (size int) {
	ahead, open, starts := r.ahead(), r.open, r.starts
	for {
		text := bytes.IndexByte(ahead[size:], '<')
		if text < 0 || len(ahead) < size+text+len("<a>") {
			break
		}
		var tagSize int
		tag := ahead[size+text:]
		if name := open[starts[len(starts)-1]:]; tag[1] == '/' {
			tagSize = len(name) + len("</>")
			if len(starts) == depth || len(tag) < tagSize || tag[tagSize-1] != '>' || !bytes.Equal(tag[2:tagSize-1], name) {
				break
			}
			open, starts = open[:len(open)-len(name)], starts[:len(starts)-1]
		} else {
			if tag[1] == '!' || tag[1] == '?' || len(starts) == source.MaxDepth {
				break
			}
			tagSize = startTagSize(tag)
			if tagSize == 0 {
				break
			}
			if tag[tagSize-2] != '/' {
				name, _ = splitTag(tag[:tagSize])
				starts, open = append(starts, len(open)), append(open, name...)
			}
		}
		size += text + tagSize
	}
	r.open, r.starts = open, starts
	return size
}

func localName(name []byte) []byte {
	for i, c := range name {
		if c == ':' {
			return name[i+1:]
		}
	}
	return name
}

// unescape resolves HTML's entities too, which publishers' DTDs declare, and
// leaves a bare ampersand alone.
func unescape(b []byte) []byte {
	const longestEntity = 34
	if bytes.IndexByte(b, '&') < 0 {
		return b
	}
	before, rest, found := bytes.Cut(b, []byte{'&'})
	out := append(make([]byte, 0, len(b)), before...)
	for found {
		before, rest, found = bytes.Cut(rest, []byte{'&'})
		end := 1 + bytes.IndexByte(before[:min(len(before), longestEntity)], ';')
		entity := "&" + string(before[:end])
		// HTML would also resolve the "&copy" of "&copy=2;", which leaves the ";".
		if text := html.UnescapeString(entity); text == ";" || !strings.HasSuffix(text, ";") {
			entity = text
		}
		out = append(append(out, entity...), before[end:]...)
	}
	return out
}
