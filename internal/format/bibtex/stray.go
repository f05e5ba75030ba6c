package bibtex

import (
	"errors"
	"regexp"
	"strings"
	"unicode"
)

// A stray closing brace in a value, as scraped keywords have, ends the value early. The
// value's own brace then ends the entry, and BibTeX takes the later fields for a comment.

// maxTail bounds how far past an entry's seeming end its real one is looked for.
const maxTail = 256 << 10

var (
	errClosedEarly = errors.New("there is one closing brace too many")

	fieldStart = regexp.MustCompile(`[,\r\n]\s*\pL[\w:.+-]*\s*=\s*[{"\w]`)
	nextField  = regexp.MustCompile(`^\s*,\s*\pL[\w:.+-]*\s*=`)
	// afterValue matches what may follow a value's closing brace within an entry.
	afterValue = regexp.MustCompile(`^(?:\s*#\s*[{"]|(?:\s*,|[ \t]*[\r\n])[\s,]*(?:%.*\s+)*\pL[\w:.+-]*(?: \w+)?\s*=)`)
)

// checkEnd looks at the text after an entry for the rest of it.
func (c *cursor) checkEnd() error {
	after := cursor{text: c.text, pos: c.pos}
	if after.next() == '@' {
		return nil
	}
	end, err := c.surplusBrace(c.pos)
	if end == 0 && err == nil && nextField.MatchString(c.text[c.pos:]) {
		return errClosedEarly // and its own brace is missing
	}
	if end == 0 {
		return err
	}
	rest := c.text[c.pos:end]
	line, _, _ := strings.Cut(rest, "\n")
	before := strings.TrimRight(c.text[:c.pos-1], " \t")
	isWithinLine := !strings.HasSuffix(before, "\n") && strings.ContainsFunc(line, unicode.IsLetter) && !strings.Contains(line, "%")
	if isWithinLine || fieldStart.MatchString(rest) {
		return errClosedEarly
	}
	return nil
}

// surplusBrace gives the place of the last closing brace before the next entry that has no
// partner, or 0.
func (c *cursor) surplusBrace(from int) (place int, err error) {
	limit := min(len(c.text), from+maxTail)
	to := nextEntry(c.text, from, limit)
	if to == len(c.text) && !c.atEOF {
		return 0, errShort
	}
	for i, depth := from, 0; i < to; i++ {
		switch b := c.text[i]; {
		case b == '%' && c.text[i-1] == '\n':
			i += max(0, strings.IndexByte(c.text[i:to], '\n'))
		case b == '{':
			depth++
		case b == '}' && depth > 0:
			depth--
		case b == '}':
			place = i
		}
	}
	return place, nil
}

// withStrays reads a malformed entry again, as one that ends at its last surplus brace.
func (c cursor) withStrays(e *entry) (length int, err error) {
	c.escapes = false
	if c.end, err = c.surplusBrace(1); c.end == 0 {
		return 0, errors.Join(err, errClosedEarly)
	}
	c.text, c.atEOF = c.text[:c.end+1], true
	if err := c.entry(e); err != nil {
		return 0, errClosedEarly
	}
	return c.pos, nil
}

// isStray reports whether a brace that closes nothing within a value does not end the value either.
func (c *cursor) isStray(at int, closer byte) bool {
	if at >= c.end {
		return false
	}
	const lookahead = 200
	rest := c.text[at+1 : min(c.end, at+lookahead)]
	isLast := at+lookahead >= c.end && strings.Trim(rest, ", \t\r\n") == ""
	return closer != '}' || !isLast && !afterValue.MatchString(rest)
}

// without leaves out the bytes at some places, which are in order.
func without(text string, places []int) string {
	if places == nil {
		return text
	}
	var kept strings.Builder
	from := 0
	for _, at := range places {
		kept.WriteString(text[from:at])
		from = at + 1
	}
	return kept.String() + text[from:]
}
