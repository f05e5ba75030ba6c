package upload

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"

	"github.com/shelfwire/shelfwire/internal/store"
)

// A ticket's BibJSON is one document with a line for each record of the source, left
// empty where that was rejected. So an offset serves as a checkpoint, and a line's
// number tells the record's.

type stagedWriter struct {
	out *bufio.Writer
	// number counts the source's records; written is that of the last one written.
	number, written int
}

func newStagedWriter(w io.Writer) *stagedWriter {
	out := bufio.NewWriterSize(w, 256<<10)
	_, _ = out.WriteString(`{"records":[`) // a bufio.Writer repeats its error
	return &stagedWriter{out: out}
}

// write adds the record that has the present number.
func (w *stagedWriter) write(document []byte) error {
	if w.written > 0 {
		_ = w.out.WriteByte(',')
	}
	for ; w.written < w.number; w.written++ {
		_ = w.out.WriteByte('\n')
	}
	_, err := w.out.Write(document)
	return err
}

func (w *stagedWriter) close(metadata json.RawMessage) error {
	end := "\n]}\n"
	if metadata != nil {
		end = "\n],\"metadata\":" + string(metadata) + "}\n"
	}
	_, _ = w.out.WriteString(end)
	return w.out.Flush()
}

// A stagedReader goes on from a checkpoint.
type stagedReader struct {
	file io.ReadSeeker
	in   *bufio.Reader
	// offset is that of the next line, and number that of the last record read.
	offset int64
	number int
	ended  bool
}

func newStagedReader(file io.ReadSeeker, offset int64, number int) (*stagedReader, error) {
	r := &stagedReader{file: file, in: bufio.NewReaderSize(file, 256<<10)}
	return r, r.seek(offset, number)
}

func (r *stagedReader) seek(offset int64, number int) error {
	_, err := r.file.Seek(offset, io.SeekStart)
	r.in.Reset(r.file)
	r.offset, r.number, r.ended = offset, number, false
	return err
}

// next gives up to limit records with their numbers, and none at the end.
func (r *stagedReader) next(limit int) (documents [][]byte, numbers []int, err error) {
	for size := 0; len(documents) < limit && size < store.MaxBatchBytes && !r.ended; {
		line, err := r.in.ReadBytes('\n')
		if err != nil {
			return nil, nil, err // even io.EOF, since the list has no end
		}
		r.ended = line[0] == ']'
		if r.ended {
			break
		}
		isHeader := r.offset == 0
		r.offset += int64(len(line))
		if isHeader {
			continue
		}
		r.number++
		if line[0] == '{' {
			documents = append(documents, bytes.TrimRight(line, ",\n"))
			numbers = append(numbers, r.number)
			size += len(line)
		}
	}
	return documents, numbers, nil
}
