package source

import (
	"context"
	"io"
	"strings"
)

// Lines reads text a line at a time, whichever system ended the lines.
type Lines struct {
	// Number is that of the last line returned.
	Number int
	// Unended says that the last line returned ran into the end of the file.
	Unended bool

	window *Window
	whole  string // complete lines, already taken from the window
}

// NewLines returns the Lines of the text of r.
func NewLines(ctx context.Context, r io.Reader) *Lines {
	return &Lines{window: NewWindow(ctx, r)}
}

// Next returns the next line without its ending, or false; then see Err.
func (l *Lines) Next() (string, bool) {
	if l.whole == "" && !l.fill() {
		return "", false
	}
	line, rest, ended := strings.Cut(l.whole, "\n")
	l.whole, l.Unended = rest, !ended
	l.Number++
	return strings.TrimPrefix(strings.TrimSuffix(line, "\r"), ByteOrderMark), true
}

// Err returns why Next reported false; nil at the end of the file.
func (l *Lines) Err() error { return l.window.Err() }

// A Windows file that was converted twice ends its lines with CR CR LF.
var lineEndings = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n")

func (l *Lines) fill() bool {
	w := l.window
	end := 0
	for end == 0 && w.More() {
		// A final CR may be the start of a longer ending.
		end = 1 + strings.LastIndexAny(strings.TrimRight(w.Text, "\r"), "\r\n")
	}
	if end == 0 && w.Err() == nil {
		end = len(w.Text)
	}
	l.whole, w.Text = w.Text[:end], w.Text[end:]
	if strings.Count(l.whole, "\r") != strings.Count(l.whole, "\r\n") {
		l.whole = lineEndings.Replace(l.whole)
	}
	return end > 0
}
