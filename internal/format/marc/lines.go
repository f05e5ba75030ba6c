package marc

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/shelfwire/shelfwire/internal/format/source"
)

var (
	// fieldLine matches as far as the first subfield of "245 00 *aTitle".
	fieldLine  = regexp.MustCompile(`^[ \t]{0,3}([0-9A-Za-z]{3})[ \t]+(?:(\w)(\w)[ \t]*)?\*`)
	leaderLine = regexp.MustCompile(`^(?:LDR[ \t]+)?(\d{5}[a-z ].{15,18})$`)
	linesStart = regexp.MustCompile(`(?m)(?:^|\r)[ \t]*(?:00[1489]|245)[ \t]+\d\d[ \t]*\*\w`)
)

// IsLines reports whether a file that starts so is in danMARC2's line format.
func IsLines(head source.Head) bool {
	return linesStart.MatchString(head.Text[:min(len(head.Text), 2<<10)])
}

// ReadLines yields the records of danMARC2's line format, in which a field is written
// "245 00 *aTitle", is wrapped with an indent, and a record ends with "$".
func ReadLines(ctx context.Context, r io.Reader) iter.Seq2[*Record, error] {
	return func(yield func(*Record, error) bool) {
		lines := source.NewLines(ctx, r)
		p := linesParser{number: 1}
		for text, ok := lines.Next(); ok; text, ok = lines.Next() {
			if p.endsBefore(text) && !yield(p.record()) {
				return
			}
			if err := p.read(lines.Number, text); err != nil {
				yield(nil, source.Stop(lines.Number, p.number, err))
				return
			}
		}
		switch {
		case lines.Err() != nil:
			yield(nil, source.Stop(lines.Number+1, p.number, lines.Err()))
		case p.line > 0 && p.marksEnds:
			yield(nil, source.Stop(lines.Number, p.number, fmt.Errorf("%w: the record from line %d has no $", source.ErrCutOff, p.line)))
		case p.line > 0:
			yield(p.record())
		}
	}
}

type linesParser struct {
	builder
	// line is where the record began, or 0 between records.
	number, line, size int
	// field is the latest one, to which wrapped lines may yet be added.
	field []byte
	// stray is the first line of the record that is no field.
	stray                        int
	hasID, afterBlank, marksEnds bool
}

// endsBefore allows for files without "$", whose records begin with 001 or after a blank line.
func (p *linesParser) endsBefore(text string) bool {
	text = strings.TrimSpace(text)
	switch {
	case p.line == 0:
		return false
	case text == "$", p.hasID && (strings.HasPrefix(text, "001 ") && fieldLine.MatchString(text) || leaderLine.MatchString(text)):
		return true
	}
	return p.afterBlank && !p.marksEnds && !p.hasID && fieldLine.MatchString(text)
}

func (p *linesParser) read(line int, text string) error {
	const indent = "    "
	p.size += len(text)
	if p.size > source.MaxRecordSize {
		return source.ErrRecordSize
	}
	trimmed := strings.Trim(text, padding)
	p.afterBlank = trimmed == ""
	switch {
	case trimmed == "":
	case trimmed == "$":
		p.marksEnds = true
	case fieldLine.MatchString(text):
		p.flush()
		if p.line == 0 {
			p.line = line
		}
		p.field = append(p.field, text...)
	case p.line == 0:
		if leader := leaderLine.FindStringSubmatch(text); leader != nil {
			p.leader = leader[1]
		}
	case strings.HasPrefix(text, indent): // the line was broken anywhere, even within a word
		p.field = append(p.field, text[len(indent):]...)
	case text[0] == ' ' || text[0] == '\t' || text[0] == '*':
		p.field = append(append(p.field, ' '), trimmed...)
	case p.stray == 0:
		p.stray = line
	}
	return nil
}

func (p *linesParser) flush() {
	text := string(p.field)
	p.field = p.field[:0]
	start := fieldLine.FindStringSubmatch(text)
	if start == nil {
		return
	}
	p.data(start[1], (start[2] + "0")[0], (start[3] + "0")[0])
	p.hasID = p.hasID || start[1] == "001"
	for rest := text[len(start[0]):]; rest != ""; {
		code, size := utf8.DecodeRuneInString(rest)
		end := size
		for end < len(rest) && rest[end] != '*' {
			if rest[end] == '@' {
				end++
			}
			end++
		}
		p.subfield(code, unescapeDanish(strings.TrimSpace(rest[size:min(end, len(rest))])))
		rest = rest[min(end+1, len(rest)):]
	}
}

var errStrayLine = errors.New("the line is neither a field, such as 245 00 *aTitle, nor the indented rest of one")

func (p *linesParser) record() (*Record, error) {
	p.flush()
	p.declared = string(DanMARC2)
	record, err := p.finish()
	if err != nil {
		err = source.Skip(p.line, p.number, err)
	} else if p.stray > 0 {
		record, err = nil, source.Skip(p.stray, p.number, errStrayLine)
	}
	p.number++
	p.line, p.size, p.stray, p.hasID = 0, 0, 0, false
	return record, err
}

// danishEscape matches how danMARC2 writes its own signs, the old spelling "aa", and what
// Latin-1 lacks. A diacritic stands before its letter.
var danishEscape = regexp.MustCompile(`(?:@03[0-6][0-9A-Fa-f])+(?:@[0-9A-F]{4}|[^@])|@(?:[@*¤åÅ]|[0-9A-F]{4}|\d[0-9a-f]{3})`)

func unescapeDanish(value string) string {
	if !strings.Contains(value, "@") {
		return value
	}
	return norm.NFC.String(danishEscape.ReplaceAllStringFunc(value, func(escaped string) string {
		var diacritics []rune
		for len(escaped) >= len("@0301") {
			code, _ := strconv.ParseUint(escaped[1:5], 16, 16) // the pattern has matched hexadecimal digits
			if !unicode.IsMark(rune(code)) {
				return string(rune(code)) + string(diacritics)
			}
			diacritics, escaped = append(diacritics, rune(code)), escaped[5:]
		}
		switch escaped {
		case "@å":
			return "aa"
		case "@Å":
			return "Aa"
		}
		return strings.TrimPrefix(escaped, "@") + string(diacritics)
	}))
}
