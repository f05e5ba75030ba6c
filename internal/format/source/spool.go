package source

import (
	"errors"
	"io"
	"math"
)

// A Spool lets a stream be read again, or out of order. It reads its source no
// further than it is asked to, and must be closed.
type Spool struct {
	source io.Reader
	err    error // what ended the source
	chunk  []byte
	kept   Scratch
}

// NewSpool returns a Spool of r.
func NewSpool(r io.Reader) *Spool {
	return &Spool{source: r, chunk: make([]byte, chunkSize)}
}

// Open returns a reader from the start, independent of any other.
func (s *Spool) Open() io.Reader { return io.NewSectionReader(s, 0, math.MaxInt64) }

// Size reads the source to its end and returns its length.
func (s *Spool) Size() (int64, error) {
	s.fill(math.MaxInt64)
	if !errors.Is(s.err, io.EOF) {
		return 0, s.err
	}
	return s.kept.size, nil
}

// ReadAt implements io.ReaderAt, for one caller at a time.
func (s *Spool) ReadAt(p []byte, offset int64) (int, error) {
	s.fill(offset + int64(len(p)))
	n, err := s.kept.ReadAt(p, offset)
	if errors.Is(err, io.EOF) {
		err = s.err
	}
	return n, err
}

func (s *Spool) fill(size int64) {
	for s.kept.size < size && s.err == nil {
		var n int
		n, s.err = s.source.Read(s.chunk)
		if _, err := s.kept.Write(s.chunk[:n]); err != nil {
			s.err = err
		}
	}
}

// Close removes the temporary file.
func (s *Spool) Close() error { return s.kept.Close() }
