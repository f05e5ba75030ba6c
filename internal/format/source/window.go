package source

import (
	"context"
	"errors"
	"io"
	"slices"
	"strings"
)

const chunkSize = 64 << 10

// A Window holds the part of a file's text that a parser has yet to consume.
// It is a string, so that values can be cut from it without copying.
type Window struct {
	// Text is what has been read; the parser slices off what it is done with.
	Text string

	ctx context.Context
	r   io.Reader
	buf []byte
	err error
}

// NewWindow returns an empty Window on the text of r.
func NewWindow(ctx context.Context, r io.Reader) *Window {
	return &Window{ctx: ctx, r: Text(r)}
}

// More extends Text and reports whether it could. It doubles a long Text, so
// that a parser may start a record again after each call and stay linear.
func (w *Window) More() bool {
	if w.err == nil {
		w.err = w.ctx.Err()
	}
	if w.err == nil && len(w.Text) > MaxRecordSize {
		w.err = ErrRecordSize
	}
	if w.err != nil {
		return false
	}
	kept := len(w.Text)
	size := min(kept+max(kept, chunkSize), MaxRecordSize+1)
	w.buf = append(slices.Grow(w.buf[:0], size), w.Text...)
	for len(w.buf) < size && w.err == nil {
		var n int
		n, w.err = w.r.Read(w.buf[len(w.buf):size])
		w.buf = w.buf[:len(w.buf)+n]
	}
	// Text that was copied from a web page has no-break spaces even in its syntax.
	w.Text = strings.ReplaceAll(string(w.buf), "\u00a0", " ")
	return len(w.buf) > kept
}

// Err returns why More reported false; nil at the end of the file.
func (w *Window) Err() error {
	if errors.Is(w.err, io.EOF) {
		return nil
	}
	return w.err
}
