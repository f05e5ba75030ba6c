package source

import (
	"bytes"
	"fmt"
	"os"
)

// scratchMemory is how much a Scratch holds before it moves to a temporary file.
const scratchMemory = 1 << 20

// A Scratch keeps what is written to it, to be read in any order. The zero value is ready to use, and must be closed.
type Scratch struct {
	size   int64
	memory []byte
	file   *os.File
}

func (s *Scratch) Write(data []byte) (int, error) {
	s.size += int64(len(data))
	if err := s.store(data); err != nil {
		return 0, fmt.Errorf("keep a temporary copy: %w", err)
	}
	return len(data), nil
}

func (s *Scratch) store(data []byte) (err error) {
	if s.file == nil {
		s.memory = append(s.memory, data...)
		if len(s.memory) <= scratchMemory {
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

// ReadAt implements io.ReaderAt.
func (s *Scratch) ReadAt(p []byte, offset int64) (int, error) {
	if s.file != nil {
		return s.file.ReadAt(p, offset)
	}
	return bytes.NewReader(s.memory).ReadAt(p, offset)
}

// Close removes the temporary file.
func (s *Scratch) Close() error {
	if s.file == nil {
		return nil
	}
	defer os.Remove(s.file.Name())
	return s.file.Close()
}
