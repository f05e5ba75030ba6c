package table

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/shelfwire/shelfwire/internal/format/source"
)

var errUnclosed = errors.New("a quotation mark that opens a cell is not closed")

// A row is one of a table's. Its cells hold until the next is read.
type row struct {
	line  int
	cells []string
	// isUnended says that the row runs into the end of a text.
	isUnended bool
}

// A rowSource gives a table's rows, and then io.EOF. It may be called again after errUnclosed.
type rowSource func() (row, error)

// rows splits lines into cells. Exports leave quotation marks undoubled, and
// encoding/csv either refuses those or, if lenient, runs rows together and
// takes a cut-off cell for a whole one without a word.
type rows struct {
	lines     *source.Lines
	separator byte
	width     int // of the header; 0 before it is known

	cells   []string // valid until the next call of next
	line    int      // where the row begins
	again   []string // lines to be read a second time
	further []string // the row's lines after its first
	size    int      // of its lines before the last
}

func (r *rows) nextLine() (string, bool) {
	if len(r.again) == 0 {
		return r.lines.Next()
	}
	line := r.again[0]
	r.again = r.again[1:]
	return line, true
}

// read is a rowSource.
func (r *rows) read() (row, error) {
	err := r.next()
	return row{r.line, r.cells, r.lines.Unended}, err
}

func (r *rows) next() error {
	line, ok := r.nextLine()
	r.line = r.lines.Number - len(r.again)
	if !ok {
		return r.ended(io.EOF)
	}
	r.cells, r.further, r.size = r.cells[:0], nil, 0
	separator := string(r.separator)
	fitsHeader := strings.Count(line, separator)+1 >= r.width && strings.Count(strings.TrimRight(line, separator), separator) < r.width
	for rest, more := line, true; more; {
		var cell string
		if quoted, isQuoted := strings.CutPrefix(strings.TrimLeft(rest, " "), `"`); !isQuoted {
			cell, rest, more = strings.Cut(rest, separator)
		} else if end, stray := r.closingQuote(quoted); stray && fitsHeader && r.further == nil && (end < 0 || r.separator == '\t') {
			// The marks are mere text, as in: "Hamlet" revisited.
			r.cells = append(r.cells[:0], strings.SplitN(line, separator, source.MaxValues)...)
			return nil
		} else {
			var err error
			if cell, rest, err = r.quotedCell(quoted, end); err != nil {
				return err
			}
			_, rest, more = strings.Cut(rest, separator)
		}
		r.cells = append(r.cells, cell)
		if len(r.cells) > source.MaxValues {
			return source.ErrValues
		}
	}
	return nil
}

func (r *rows) ended(otherwise error) error {
	if err := r.lines.Err(); err != nil {
		return err
	}
	return otherwise
}

// closingQuote finds the mark that ends a cell, or -1. It reports whether an
// undoubled one comes before that.
func (r *rows) closingQuote(text string) (end int, stray bool) {
	for {
		i := strings.IndexByte(text[end:], '"')
		if i < 0 {
			return -1, stray
		}
		end += i
		after := text[end+1:]
		switch {
		case strings.HasPrefix(after, `"`) && (!stray || !r.endsCell(after[1:])):
			end += 2
		case r.endsCell(after):
			return end, stray
		default:
			end, stray = end+1, true
		}
	}
}

func (r *rows) endsCell(rest string) bool {
	rest = strings.TrimLeft(rest, " ")
	return rest == "" || rest[0] == r.separator
}

// quotedCell reads on from a cell's first line, in which it may end.
func (r *rows) quotedCell(text string, end int) (cell, rest string, err error) {
	if end < 0 && len(r.again) > 0 {
		return "", "", errUnclosed // the lines to come are known to hold no closing mark
	}
	var earlier []byte
	for end < 0 {
		earlier = append(append(earlier, text...), '\n')
		r.size += len(text) + 1
		if r.size > source.MaxRecordSize {
			return "", "", source.ErrRecordSize
		}
		var ok, stray bool
		if text, ok = r.nextLine(); !ok {
			return "", "", r.ended(fmt.Errorf("%w inside a quoted cell, or the closing quotation mark is missing", source.ErrCutOff))
		}
		r.further = append(r.further, text)
		end, stray = r.closingQuote(text)
		if stray && r.opensCell(text) {
			r.again = slices.Concat(r.further, r.again)
			return "", "", errUnclosed
		}
	}
	return strings.ReplaceAll(string(earlier)+text[:end], `""`, `"`), text[end+1:], nil
}

// opensCell reports whether a line's first quotation mark starts a cell.
func (r *rows) opensCell(line string) bool {
	before, _, _ := strings.Cut(line, `"`)
	return before == "" || before[len(before)-1] == r.separator
}
