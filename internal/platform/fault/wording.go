package fault

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Printer is fmt.Sprintf in some language: it translates the format, and fills it in.
type Printer func(format string, args ...any) string

// Sprintf prints a format, and translates with it those of its arguments that are
// an Error, a Reason or a Text. Any other argument may be a user's, and stays as it is.
func (p Printer) Sprintf(format string, args ...any) string {
	args = slices.Clone(args)
	for i, arg := range args {
		if w, ok := arg.(wording); ok {
			args[i] = w.in(p)
		}
	}
	return p(format, args...)
}

// A wording is English that can be said again in another language.
type wording interface{ in(Printer) string }

// A Text is an argument that is translated with its message, such as "the title".
// One that the printer does not know stays as it is.
type Text string

func (t Text) in(p Printer) string { return p(strings.ReplaceAll(string(t), "%", "%%")) }

// With takes t, which must be a constant, as a format, and gives the argument that it makes with args.
func (t Text) With(args ...any) fmt.Stringer { return phraseOf(string(t), args...) }

// A phrase keeps what its English was made from.
type phrase struct {
	english, format string
	args            []any
}

func phraseOf(format string, args ...any) *phrase {
	return &phrase{fmt.Sprintf(format, args...), format, args}
}

func (f *phrase) String() string      { return f.english }
func (f *phrase) in(p Printer) string { return p.Sprintf(f.format, f.args...) }

type reasonError struct{ *phrase }

func (e reasonError) Error() string { return e.english }

// Reason is fmt.Errorf, without %w, for the finding of a check. It has no code, and
// reaches users through Input or as the argument of an Error, with which it is translated.
func Reason(format string, args ...any) error { return reasonError{phraseOf(format, args...)} }

// A sentence is an error with a capital letter and a full stop.
type sentence struct{ err error }

func (s sentence) in(p Printer) string { return capitalised(p.Sprintf("%s", s.err)) + "." }

func capitalised(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:]
}
