package source

import (
	"bufio"
	"encoding/binary"
	"io"
	"slices"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
)

// ByteOrderMark starts many files, and so some lines of files that were joined.
const ByteOrderMark = "\uFEFF"

// Text returns r as UTF-8, be it UTF-8, marked UTF-16 or Windows-1252. A
// byte-order mark stays, as ByteOrderMark.
func Text(r io.Reader) *TextReader {
	if text, ok := r.(*TextReader); ok {
		return text
	}
	return &TextReader{raw: bufio.NewReaderSize(r, chunkSize)}
}

// A TextReader leaves the choice of encoding until the first non-ASCII byte,
// since what comes before it is the same in all and tells nothing.
type TextReader struct {
	// Guess is set once the text has turned out to be neither UTF-8 nor marked as anything else.
	Guess Encoding

	raw     *bufio.Reader
	decoded io.Reader
}

func (t *TextReader) Read(p []byte) (int, error) {
	if t.decoded != nil {
		return t.decoded.Read(p)
	}
	if _, err := t.raw.Peek(1); err != nil {
		return 0, err
	}
	ahead, _ := t.raw.Peek(min(len(p), t.raw.Buffered()))
	if ascii := asciiPrefix(ahead); ascii > 0 || len(p) == 0 {
		return t.raw.Read(p[:ascii])
	}
	sample, _ := t.raw.Peek(1024)
	if utf8.Valid(sample) {
		// The library ignores a last character, which may be the only evidence.
		sample = append(slices.Clip(sample), '\n')
	}
	enc, name, isMarked := charset.DetermineEncoding(sample, "text/plain")
	if !isMarked && Encoding(name) != UTF8 {
		t.Guess = Encoding(name)
	}
	t.decoded = t.raw
	if Encoding(name) != UTF8 {
		t.decoded = enc.NewDecoder().Reader(t.raw)
	}
	return t.decoded.Read(p)
}

func asciiPrefix(b []byte) int {
	n := 0
	for n+8 <= len(b) && binary.LittleEndian.Uint64(b[n:])&0x8080808080808080 == 0 {
		n += 8
	}
	for n < len(b) && b[n] < utf8.RuneSelf {
		n++
	}
	return n
}
