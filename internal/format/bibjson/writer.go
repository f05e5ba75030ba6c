package bibjson

import "io"

const flushSize = 64 << 10

// A Writer streams one {"records": [...]} document, a record a line.
type Writer struct {
	out   io.Writer
	buf   []byte
	count int
}

// NewWriter returns a Writer that buffers its output until Close.
func NewWriter(out io.Writer) *Writer {
	return &Writer{out: out, buf: append(make([]byte, 0, 2*flushSize), `{"records":[`...)}
}

// Write adds a record to the document.
func (w *Writer) Write(r *Record) error {
	if w.count > 0 {
		w.buf = append(w.buf, ',')
	}
	w.count++
	w.buf = r.AppendJSON(append(w.buf, '\n'))
	if len(w.buf) < flushSize {
		return nil
	}
	return w.flush()
}

// Close ends the document. It does not close the underlying writer.
func (w *Writer) Close() error {
	w.buf = append(w.buf, "\n]}\n"...)
	return w.flush()
}

func (w *Writer) flush() error {
	_, err := w.out.Write(w.buf)
	w.buf = w.buf[:0]
	return err
}
