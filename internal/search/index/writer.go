package index

import (
	"bytes"
	"crypto/rand"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"os"
	"path/filepath"
	"slices"
	"unsafe"

	"github.com/blevesearch/vellum"
)

const segmentSuffix = ".segment"

// A fileWriter writes a segment's body block by block, and keeps the checksums and the first error.
type fileWriter struct {
	file          *os.File
	written       uint64
	pending, sums []byte
	err           error
}

// writeSize is a whole number of blocks.
const writeSize = 8 * blockSize

func (w *fileWriter) offset() uint64 { return w.written + uint64(len(w.pending)) }

// Write is put for the libraries that want an io.Writer.
func (w *fileWriter) Write(data []byte) (int, error) {
	w.put(data)
	return len(data), w.err
}

func (w *fileWriter) put(data []byte) span {
	start := w.offset()
	for part := range slices.Chunk(data, writeSize) {
		w.pending = append(w.pending, part...)
		if len(w.pending) >= writeSize {
			w.flush(writeSize)
		}
	}
	return span{start, w.offset()}
}

func (w *fileWriter) flush(size int) {
	for block := range slices.Chunk(w.pending[:size], blockSize) {
		w.sums = binary.NativeEndian.AppendUint32(w.sums, crc32.Checksum(block, castagnoli))
	}
	if w.err == nil {
		_, w.err = w.file.Write(w.pending[:size])
	}
	w.written += uint64(size)
	w.pending = append(w.pending[:0], w.pending[size:]...)
}

// putColumn aligns the numbers, so that they can be read where they lie.
func putColumn[T number](w *fileWriter, numbers []T) span {
	var padding [8]byte
	w.put(padding[:-w.offset()%8])
	return w.put(unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(numbers))), len(numbers)*int(unsafe.Sizeof(T(0)))))
}

// A wordWriter writes the postings of words, which come in the order of their entries.
type wordWriter struct {
	postingsWriter
	file       *fileWriter
	dictionary *vellum.Builder
}

// finish ends a word. One that no document has is left out.
func (w *wordWriter) finish(entry []byte) error {
	if len(w.docs) == 0 {
		return nil
	}
	at := w.file.offset()
	w.flush(w.file)
	return w.dictionary.Insert(entry, at)
}

// writeSegment makes a new file in a folder, and opens it once it is on the disk.
func writeSegment(dir string, c *columns, writeWords func(*wordWriter) error) (*segment, error) {
	name := rand.Text() + segmentSuffix
	file, err := os.OpenFile(filepath.Join(dir, name), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	w := &fileWriter{file: file}
	if err := w.writeAll(c, writeWords); err != nil {
		return nil, errors.Join(err, os.Remove(file.Name()))
	}
	return openSegment(dir, name, int(w.written))
}

func (w *fileWriter) writeAll(c *columns, writeWords func(*wordWriter) error) error {
	var dictionary bytes.Buffer
	// The registry finds the endings that words share. A small one is faster, and finds most.
	builder, err := vellum.New(&dictionary, &vellum.BuilderOpts{Encoder: 1, RegistryTableSize: 1000, RegistryMRUSize: 1})
	if err != nil {
		return err
	}
	if err := writeWords(&wordWriter{file: w, dictionary: builder}); err != nil {
		return err
	}
	if err := builder.Close(); err != nil {
		return err
	}
	at := w.put(dictionary.Bytes())
	table := c.write(w)
	table.Dictionary = at
	if err := binary.Write(w, binary.NativeEndian, table); err != nil {
		return err
	}
	w.flush(len(w.pending))
	if w.err != nil {
		return w.err
	}
	if _, err := w.file.Write(w.sums); err != nil {
		return err
	}
	return w.file.Sync()
}
