package marc

import (
	"context"
	"errors"
	"io"
	"iter"
	"regexp"
	"strings"

	"github.com/shelfwire/shelfwire/internal/format/source"
)

var mrkStart = regexp.MustCompile(`(?im)^[ \t]*=(LDR|00[0-9])[ \t]+\S.*\s+=\w{3}[ \t]`)

// IsMRK reports whether a file that starts so is MARCMaker text.
func IsMRK(head source.Head) bool {
	return mrkStart.MatchString(head.Text[:min(len(head.Text), 4<<10)])
}

// ReadMRK yields the records of MARCMaker text, as MarcEdit saves it.
func ReadMRK(ctx context.Context, r io.Reader) iter.Seq2[*Record, error] {
	return func(yield func(*Record, error) bool) {
		lines := source.NewLines(ctx, r)
		p := mrkParser{number: 1}
		// keepsLengths says that each record so far is as long as its leader says, which in an edited file it is not.
		keepsLengths := false
		for text, ok := lines.Next(); ok; text, ok = lines.Next() {
			text = strings.TrimLeft(text, " \t")
			if p.endsBefore(text) {
				record, err := p.record()
				keepsLengths = err == nil && !isShort(record) && (keepsLengths || p.number == 2)
				if !yield(record, err) {
					return
				}
			}
			if err := p.read(lines.Number, text); err != nil {
				yield(nil, source.Stop(lines.Number, p.number, err))
				return
			}
		}
		switch number := p.number; {
		case lines.Err() != nil:
			yield(nil, source.Stop(lines.Number+1, number, lines.Err()))
		case len(p.lines) > 0:
			isOpen := !p.afterBlank
			record, err := p.record()
			if lines.Unended && (err != nil || looksPartial(record)) || isOpen && keepsLengths && err == nil && isShort(record) {
				record, err = nil, source.Stop(lines.Number, number, source.ErrCutOff)
			}
			yield(record, err)
		case p.size > 0:
			yield(nil, errors.New(`no line starts with "=" and a tag`))
		}
	}
}

// looksPartial tells a file that broke off from one that only lacks its last
// newline. The format has no closing mark, but a leader states a length.
func looksPartial(record *Record) bool {
	return record.First("245") == nil || isShort(record)
}

// isShort allows for the text taking other bytes in another encoding.
func isShort(record *Record) bool {
	return record.size() < digits(Fixed(record.Leader).Range(0, 4))*95/100
}

type mrkParser struct {
	builder
	number, line, size int
	// lines are the record's fields, each in as many pieces as it was wrapped into.
	lines                        [][]string
	hasLeader, hasID, afterBlank bool
}

// mrkTag returns the tag of a line that starts a field, or "".
func mrkTag(text string) string {
	if len(text) < 4 || text[0] != '=' || !isASCII(text[:4]) || strings.Contains(text[:4], " ") || !Fixed(text).Is(4, " \t") {
		return ""
	}
	if tag := text[1:4]; tag != "000" && !strings.EqualFold(tag, "LDR") {
		return tag
	}
	return "LDR"
}

// endsBefore trusts leaders over blank lines, which editing adds and removes.
func (p *mrkParser) endsBefore(text string) bool {
	tag := mrkTag(text)
	if tag == "" || len(p.lines) == 0 {
		return false
	}
	return tag == "LDR" && p.hasLeader || p.afterBlank && (!p.hasLeader || tag == "001" && p.hasID)
}

func (p *mrkParser) read(line int, text string) error {
	p.size += len(text)
	if p.size > source.MaxRecordSize {
		return source.ErrRecordSize
	}
	switch tag := mrkTag(text); {
	case tag != "":
		if len(p.lines) == 0 {
			p.line = line
		}
		p.lines = append(p.lines, []string{text})
		p.hasLeader, p.hasID = p.hasLeader || tag == "LDR", p.hasID || tag == "001"
		p.afterBlank = false
	case text == "":
		p.afterBlank = true
	case len(p.lines) > 0: // a wrapped line
		last := &p.lines[len(p.lines)-1]
		*last = append(*last, text)
	}
	return nil
}

func (p *mrkParser) record() (*Record, error) {
	for _, pieces := range p.lines {
		for i := range pieces[1:] {
			pieces[i] = strings.TrimRight(pieces[i], " ")
		}
		p.field(strings.Join(pieces, " "))
	}
	record, err := p.finish()
	if err != nil {
		err = source.Skip(p.line, p.number, err)
	} else {
		for value := range record.values() {
			*value = decodeMnemonics(*value)
		}
	}
	*p = mrkParser{number: p.number + 1, lines: p.lines[:0]}
	return record, err
}

var fixedSizes = map[string]int{"LDR": leaderSize, "006": 18, "008": 40}

func (p *mrkParser) field(text string) {
	tag, body := mrkTag(text), text[4:]
	// Two spaces follow the tag. More are blank indicators or blank positions.
	for range 2 {
		if body != "" && Fixed(body).Is(0, " \t") {
			body = body[1:]
		}
	}
	// Space at the end of a line is an editor's, except in fixed positions.
	body = body[:max(len(strings.TrimRight(body, " \t")), min(len(body), fixedSizes[tag]))]
	switch {
	case tag == "LDR":
		p.leader = strings.ReplaceAll(body, `\`, " ")
	case isControlField(tag, body, '$'):
		p.control(tag, strings.ReplaceAll(body, `\`, " "))
	default:
		p.delimited(tag, body, '$')
	}
}

// String returns the field as a line of MARCMaker text.
func (f *Field) String() string {
	if f.IsControl() {
		return "=" + f.Tag + "  " + strings.ReplaceAll(mrkEscaper.Replace(f.Value), " ", `\`)
	}
	var line strings.Builder
	line.WriteString("=" + f.Tag + "  " + strings.ReplaceAll(string([]byte{f.Ind1, f.Ind2}), " ", `\`))
	for _, sub := range f.Subfields {
		line.WriteString("$" + string(sub.Code) + mrkEscaper.Replace(sub.Value))
	}
	return line.String()
}

var mrkEscaper = strings.NewReplacer("$", "{dollar}", "{", "{lcub}", "}", "{rcub}", `\`, "{bsol}", "\n", "{0A}", "\r", "{0D}")
