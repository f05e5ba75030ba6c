package bibtex

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/shelfwire/shelfwire/internal/format/source"
)

// Strings and preambles are held for the whole file, and a string is copied
// into every entry that names it.
const (
	maxStringSize      = 64 << 10
	maxDefinitionsSize = source.MaxRecordSize
)

var errDefinitions = fmt.Errorf("%w of %d KB for one @string, or %d MB for all definitions",
	source.ErrLimit, maxStringSize>>10, maxDefinitionsSize>>20)

// A scanner reads a file's entries, and takes note of its definitions.
type scanner struct {
	entry entry // valid until the next scan
	// line and count give the entry's place.
	line, count int

	window      *source.Window
	strings     map[string]string
	defined     int // the size of all definitions
	lineBreaks  int
	skippedText int
}

func newScanner(ctx context.Context, r io.Reader) *scanner {
	s := &scanner{window: source.NewWindow(ctx, r), strings: make(map[string]string)}
	for month := time.January; month <= time.December; month++ {
		s.strings[strings.ToLower(month.String()[:3])] = month.String()
	}
	return s
}

// scan moves to the next entry that describes a work, or is a preamble. Its error is io.EOF at
// the end, and otherwise as a parser yields it.
func (s *scanner) scan() error {
	for {
		err := s.seek()
		s.line = s.lineBreaks + 1
		if err == nil {
			err = s.parse()
		}
		isWork := s.entry.typ != "string" && s.entry.typ != "preamble" && s.entry.typ != "comment"
		switch {
		case err == nil && isWork:
			s.count++
			s.skippedText = 0
			return nil
		case err == nil:
			if err = s.define(); err == nil && s.entry.typ == "preamble" {
				return nil
			}
		case errors.Is(err, io.EOF):
			return io.EOF
		case errors.Is(err, errNotEntry):
			s.skip(1)
			continue
		case errors.Is(err, errMalformed) && s.entry.typ == "comment":
			continue
		case errors.Is(err, errMalformed):
			if isWork {
				s.count++
			}
			s.skippedText = 0
			return source.Skip(s.line, s.count, err)
		}
		if err != nil {
			return source.Stop(s.line, s.count+1, err)
		}
	}
}

// seek moves to the next @ that is not commented out.
func (s *scanner) seek() error {
	for w := s.window; s.skippedText <= source.MaxRecordSize; {
		at := strings.IndexAny(w.Text, "@%")
		if at >= 0 && w.Text[at] == '@' {
			s.skip(at)
			return nil
		}
		if at < 0 {
			s.skip(len(w.Text))
		} else if length := strings.IndexAny(w.Text[at:], "\r\n"); length >= 0 {
			s.skip(at + length)
			continue
		}
		if !w.More() {
			if err := w.Err(); err != nil {
				return err
			}
			return io.EOF
		}
	}
	return source.ErrRecordSize
}

func (s *scanner) skip(n int) {
	s.lineBreaks += strings.Count(s.window.Text[:n], "\n")
	s.skippedText += n
	s.window.Text = s.window.Text[n:]
}

var errMalformed = errors.New("malformed entry")

// parse reads the entry at the start of the window, which it widens as needed.
func (s *scanner) parse() error {
	var firstErr error
	for c := (cursor{strings: s.strings}); ; {
		c.text = s.window.Text
		err := c.entry(&s.entry)
		switch {
		case err == nil:
			s.skip(c.pos)
			return s.checkSize()
		case errors.Is(err, errNotEntry), errors.Is(err, source.ErrLimit):
			return err
		case errors.Is(err, errShort) && !c.atEOF:
			c.atEOF = !s.window.More()
			continue
		case errors.Is(err, errShort) && s.window.Err() != nil:
			return s.window.Err()
		case !c.escapes:
			c.escapes, firstErr = true, err
			continue
		case !errors.Is(firstErr, errShort):
			length, err := c.withStrays(&s.entry)
			if errors.Is(err, errShort) {
				c.atEOF = !s.window.More()
				continue
			}
			if err == nil {
				s.skip(length)
				return s.checkSize()
			}
			s.skip(nextEntry(c.text, 1, c.pos))
			return fmt.Errorf("%w %.60s: %w", errMalformed, s.entry.key, firstErr)
		}
		return fmt.Errorf("%w inside this entry", source.ErrCutOff)
	}
}

// checkSize measures the entry as its strings have made it.
func (s *scanner) checkSize() error {
	if s.entry.size() > source.MaxRecordSize {
		return source.ErrRecordSize
	}
	return nil
}

func (s *scanner) define() error {
	if s.entry.typ == "comment" {
		return nil
	}
	s.defined += s.entry.size()
	if s.defined > maxDefinitionsSize {
		return errDefinitions
	}
	for _, f := range s.entry.clone().fields {
		switch {
		case s.entry.typ == "preamble":
		case len(f.value) > maxStringSize:
			return errDefinitions
		default:
			s.strings[f.name] = f.value
		}
	}
	return nil
}
