package format

import (
	"bytes"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/shelfwire/shelfwire/internal/format/marc"
	"github.com/shelfwire/shelfwire/internal/format/source"
	"github.com/shelfwire/shelfwire/internal/format/xmlstream"
)

// headOf reads the start of a file in the encoding that the options name.
func (o Options) headOf(start []byte) source.Head {
	if o.Encoding == "" || o.Encoding.IsMARC() {
		return source.NewHead(start)
	}
	text, _ := io.ReadAll(o.Encoding.Decode(bytes.NewReader(start))) // reading from memory cannot fail
	return source.Head{Bytes: start, Text: source.NewHead(text).Text}
}

// contentOf gives what a format's parser is to read of a file that starts with head.
func (o Options) contentOf(format Format, head source.Head, r io.Reader) (io.Reader, error) {
	switch {
	case format.IsBinary:
		return r, nil
	case o.Encoding.IsMARC():
		return nil, fmt.Errorf("only ISO 2709 can be in %s, and the file is %s", o.Encoding, format.Label)
	case o.Encoding == source.UTF8: // if it is not, its letters are kept and the guess is told
		return source.Text(r), nil
	case o.Encoding != "":
		return source.Text(o.Encoding.Decode(r)), nil
	case xmlstream.Declared(head.Bytes) != nil:
		return r, nil
	}
	return source.Text(r), nil
}

// A guess is an encoding that some of a file's records were taken to have.
type guess struct {
	encoding source.Encoding
	count    int
	first    []int
}

// guesses are told once for each file, since a catalogue may have one for every record.
type guesses []*guess

func (all *guesses) note(record int, encoding source.Encoding) {
	const listed = 20
	for _, g := range *all {
		if g.encoding == encoding {
			g.count++
			if len(g.first) < listed {
				g.first = append(g.first, record)
			}
			return
		}
	}
	*all = append(*all, &guess{encoding, 1, []int{record}})
}

const nameTheEncoding = "if letters are wrong, read the file again and name its encoding"

func (g *guess) warning() error {
	if g.count == 1 {
		return &source.Error{Record: g.first[0], Err: fmt.Errorf("the record's encoding was guessed to be %s; %s", g.encoding, nameTheEncoding)}
	}
	var numbers []string
	for _, record := range g.first {
		numbers = append(numbers, strconv.Itoa(record))
	}
	if g.count > len(g.first) {
		numbers = append(numbers, "…")
	}
	return fmt.Errorf("the encoding of %d records (%s) was guessed to be %s; %s", g.count, strings.Join(numbers, ", "), g.encoding, nameTheEncoding)
}

// A reading is what is learnt of one file as it is parsed.
type reading struct {
	Options
	name    string
	guesses guesses
}

func (r *reading) warn(warning error) {
	if r.Warn != nil {
		r.Warn(inFile(r.name, warning))
	}
}

func (r *reading) binaryMARC() marc.Binary {
	return marc.Binary{Encoding: r.Encoding, Guessed: r.guesses.note}
}

// tellGuesses is called when a file's content has been read.
func (r *reading) tellGuesses(content io.Reader) {
	if text, ok := content.(*source.TextReader); ok && text.Guess != "" {
		r.warn(fmt.Errorf("the file is not UTF-8, and its encoding was guessed to be %s; %s", text.Guess, nameTheEncoding))
	}
	for _, g := range r.guesses {
		r.warn(g.warning())
	}
}
