package source

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
)

// spoolMemory is how much a Spool holds before it moves to a temporary file.
const spoolMemory = 1 << 20

// A Spool lets a stream be read again, or out of order. It reads its source no
// further than it is asked to, and must be closed.
type Spool struct {
	source io.Reader
	err    error // what ended the source
	size   int64
	chunk  []byte
	memory []byte
	file   *os.File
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
	return s.size, nil
}

// ReadAt implements io.ReaderAt, for one caller at a time.
func (s *Spool) ReadAt(p []byte, offset int64) (int, error) {
	s.fill(offset + int64(len(p)))
	var stored io.ReaderAt = s.file
	if s.file == nil {
		stored = bytes.NewReader(s.memory)
	}
	n, err := stored.ReadAt(p, offset)
	if errors.Is(err, io.EOF) {
		err = s.err
	}
	return n, err
}

func (s *Spool) fill(size int64) {
	for s.size < size && s.err == nil {
		var n int
		n, s.err = s.source.Read(s.chunk)
		if err := s.store(s.chunk[:n]); err != nil {
			s.err = fmt.Errorf("keep a temporary copy: %w", err)
		}
	}
}

func (s *Spool) store(data []byte) (err error) {
	s.size += int64(len(data))
	if s.file == nil {
		s.memory = append(s.memory, data...)
		if len(s.memory) <= spoolMemory {
			return nil
		}
		if s.file, err = os.CreateTemp("", "shelfwire-*"); err != nil {
			return err
		}
		// Where an open file can be removed, a crash leaves nothing behind.
		_ = os.Remove(s.file.Name())
		data, s.memory = s.memory, nil
	}
	_, err = s.file.Write(data)
	return err
}

// Close removes the temporary file.
func (s *Spool) Close() error {
	if s.file == nil {
		return nil
	}
	defer os.Remove(s.file.Name())
	return s.file.Close()
}
