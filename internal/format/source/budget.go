package source

import "io"

// A Budget enforces MaxRecordSize on a decoder that buffers its own input.
type Budget struct {
	io.Reader
	spent int
}

// Renew begins the next record.
func (b *Budget) Renew() { b.spent = 0 }

func (b *Budget) Read(p []byte) (int, error) {
	if b.spent > MaxRecordSize {
		return 0, ErrRecordSize
	}
	n, err := b.Reader.Read(p[:min(len(p), chunkSize)])
	b.spent += n
	return n, err
}
