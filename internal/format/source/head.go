package source

import (
	"bytes"
	"io"
	"iter"
	"strings"
)

// HeadSize is how much of a file is looked at to recognise its format.
const HeadSize = 256 << 10

// A Head is the start of a file.
type Head struct {
	// Bytes are the first HeadSize bytes, as they are.
	Bytes []byte
	// Text is Bytes as UTF-8, without a byte-order mark or leading space.
	Text string
}

// NewHead returns the Head of a file that starts with b.
func NewHead(b []byte) Head {
	text, _ := io.ReadAll(Text(bytes.NewReader(b))) // reading from memory cannot fail
	return Head{Bytes: b, Text: strings.TrimLeft(string(text), ByteOrderMark+" \t\r\n")}
}

// Lines yields the lines of Text that are not empty.
func (h Head) Lines() iter.Seq[string] {
	return strings.FieldsFuncSeq(h.Text, func(r rune) bool { return r == '\n' || r == '\r' })
}
