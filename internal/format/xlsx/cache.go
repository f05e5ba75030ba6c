package xlsx

import (
	"errors"
	"io"

	"github.com/shelfwire/shelfwire/internal/format/source"
)

const blockSize, cachedBlocks = 8 << 10, 128

// A cachedScratch is written and then read. Cells mostly name the next string or a
// common one, and without a cache each would cost two system calls.
type cachedScratch struct {
	source.Scratch
	blocks [cachedBlocks]struct {
		number int64
		data   []byte
	}
}

// appendRange appends the bytes between two offsets, which must have been written.
func (s *cachedScratch) appendRange(dst []byte, from, to int64) ([]byte, error) {
	for from < to {
		number := from / blockSize
		block := &s.blocks[number%cachedBlocks]
		if block.data == nil || block.number != number {
			if block.data == nil {
				block.data = make([]byte, blockSize)
			}
			if _, err := s.ReadAt(block.data, number*blockSize); err != nil && !errors.Is(err, io.EOF) {
				return nil, err
			}
			block.number = number
		}
		part := block.data[from%blockSize : min(to-number*blockSize, blockSize)]
		dst = append(dst, part...)
		from += int64(len(part))
	}
	return dst, nil
}
