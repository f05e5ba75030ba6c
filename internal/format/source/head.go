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
	// IsGuessed says that Bytes are not UTF-8, and have no mark that tells what they are.
	IsGuessed bool
}

// NewHead returns the Head of a file that starts with b.
func NewHead(b []byte) Head {
	decoded := Text(bytes.NewReader(b))
	text, _ := io.ReadAll(decoded) // reading from memory cannot fail
	return Head{Bytes: b, Text: strings.TrimLeft(string(text), ByteOrderMark+" \t\r\n"), IsGuessed: decoded.Guess != ""}
}

// Lines yields the lines of Text that are not empty.
func (h Head) Lines() iter.Seq[string] {
	return strings.FieldsFuncSeq(h.Text, func(r rune) bool { return r == '\n' || r == '\r' })
}
