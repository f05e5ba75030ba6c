package formats

import (
	"bufio"
	"context"
	"errors"
	"io"
	"iter"

	"github.com/shelfwire/shelfwire/internal/formats/source"
)

// A File is the input, or one member of it, unpacked and recognised.
type File struct {
	io.Reader
	// Name is the path within the archive; empty for a plain file.
	Name   string
	Format Format
}

// Each is Parse with another reading of each file, for callers that want
// something other than BibJSON or want to know the format.
func Each[T any](_ context.Context, r io.Reader, opts Options, read func(File) iter.Seq2[T, error]) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		var none T
		buffered := bufio.NewReaderSize(r, source.HeadSize)
		start, err := buffered.Peek(source.HeadSize)
		if err != nil && !errors.Is(err, io.EOF) {
			yield(none, err)
			return
		}
		format, err := opts.formatOf(source.NewHead(start))
		if err != nil {
			yield(none, err)
			return
		}
		read(File{Reader: buffered, Format: format})(yield)
	}
}

func (o Options) formatOf(head source.Head) (Format, error) {
	if o.Format != "" {
		return Lookup(o.Format)
	}
	for _, format := range All() {
		if format.Recognize(head) {
			return format, nil
		}
	}
	return Format{}, ErrUnknownFormat
}
