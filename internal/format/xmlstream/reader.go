// Package xmlstream reads bulk XML a token at a time. To gosax it adds what
// real files need: charsets, entities, names without prefixes, line numbers,
// limits, and an error when tags do not match or the document is cut off.
package xmlstream

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"html"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/orisano/gosax"
	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding"

	"github.com/shelfwire/shelfwire/internal/format/source"
)

// A Kind tells tokens apart. Comments and declarations are passed over.
type Kind uint8

// An empty element gives a Start and an End.
const (
	Start Kind = iota + 1
	End
	Text
)

// ErrMismatch says that an end tag does not match its start. See Reader.Abandon.
var ErrMismatch = errors.New("the XML is not well-formed")

// A Reader is positioned on one token. The bytes that its methods return hold
// until it moves on.
type Reader struct {
	sax   *gosax.Reader
	input *source.Budget

	token, name, attrs, text []byte
	isCData, isEmpty         bool

	open      []byte // the names of the open elements, end to end
	starts    []int  // where each begins in open
	line      int
	lineBreak int // the newlines within the current token
	scratch   []byte
}

// NewReader returns a Reader positioned before the first token.
func NewReader(r io.Reader) *Reader {
	input := &source.Budget{Reader: decode(r)}
	return &Reader{sax: gosax.NewReaderSize(input, 64<<10), input: input, line: 1}
}

// NewBytesReader is NewReader for a small document in UTF-8. It spares the buffers that a stream needs.
func NewBytesReader(document []byte) *Reader {
	input := &source.Budget{Reader: bytes.NewReader(document)}
	return &Reader{sax: gosax.NewReaderSize(input, len(document)+1), input: input, line: 1}
}

var declaration = regexp.MustCompile(`^\s*<\?xml[^>]*\sencoding\s*=\s*["']([^"']+)`)

// Declared gives the legacy charset that a document declares at its start, or nil. A declaration
// of Unicode often outlives a re-save in something else, so there the bytes decide.
func Declared(start []byte) encoding.Encoding {
	if m := declaration.FindSubmatch(start); m != nil {
		if enc, name := charset.Lookup(string(m[1])); enc != nil && !strings.HasPrefix(name, "utf-") {
			return enc
		}
	}
	return nil
}

func decode(r io.Reader) io.Reader {
	if text, ok := r.(*source.TextReader); ok {
		return text
	}
	buffered := bufio.NewReader(r)
	start, _ := buffered.Peek(256)
	if enc := Declared(start); enc != nil {
		return enc.NewDecoder().Reader(buffered)
	}
	return source.Text(buffered)
}

// Next moves to the next token. It returns io.EOF at the end of a whole
// document; any other error is a *source.Error.
func (r *Reader) Next() (Kind, error) {
	if r.isEmpty {
		r.isEmpty, r.token = false, nil
		r.pop()
		return End, nil
	}
	for {
		event, err := r.sax.Event()
		r.line += r.lineBreak
		if err != nil {
			return 0, r.fail(err)
		}
		token := event.Bytes
		r.token, r.lineBreak = token, bytes.Count(token, []byte{'\n'})
		switch event.Type() {
		case gosax.EventStart:
			if len(r.starts) == source.MaxDepth {
				return 0, r.fail(source.ErrDepth)
			}
			name, attrs := gosax.Name(token)
			r.starts = append(r.starts, len(r.open))
			r.open = append(r.open, name...)
			r.name, r.attrs, r.isEmpty = name, attrs, token[len(token)-2] == '/'
			return Start, nil
		case gosax.EventEnd:
			r.name = token[2 : len(token)-1]
			return End, r.close()
		case gosax.EventText:
			r.text, r.isCData = token, false
			return Text, nil
		case gosax.EventCData:
			r.text, r.isCData = bytes.TrimPrefix(token[:len(token)-len("]]>")], []byte("<![CDATA[")), true
			return Text, nil
		case gosax.EventEOF:
			if len(r.starts) > 0 {
				return 0, r.fail(io.EOF)
			}
			return 0, io.EOF
		}
	}
}

func (r *Reader) close() error {
	if len(r.starts) == 0 {
		return r.fail(fmt.Errorf("%w: </%.40s> closes nothing", ErrMismatch, r.name))
	}
	if want := r.open[r.starts[len(r.starts)-1]:]; !bytes.Equal(r.name, want) {
		r.name = bytes.TrimSpace(r.name)
		if !bytes.Equal(r.name, want) {
			return r.fail(fmt.Errorf("%w: <%.40s> is closed by </%.40s>", ErrMismatch, want, r.name))
		}
	}
	r.pop()
	return nil
}

// Abandon moves on from an ErrMismatch to the end of the record, which is the
// element that is open at depth.
func (r *Reader) Abandon(depth int) error {
	for r.Depth() > depth {
		r.pop()
	}
	for err := r.close(); r.Depth() == depth; {
		if err != nil && !errors.Is(err, ErrMismatch) {
			return err
		}
		_, err = r.Next()
		if r.Depth() > depth {
			r.isEmpty = false
			r.pop()
		}
	}
	return nil
}

func (r *Reader) pop() {
	last := len(r.starts) - 1
	r.open, r.starts = r.open[:r.starts[last]], r.starts[:last]
}

func (r *Reader) fail(err error) error {
	if errors.Is(err, io.EOF) {
		err = source.ErrCutOff
	}
	return source.Stop(r.line, 0, err)
}

// Find moves to the next start of an element with one of the names, at any
// depth, and begins a record there: the Reader fails with source.ErrRecordSize
// if Find is not called again within source.MaxRecordSize bytes.
func (r *Reader) Find(names ...string) error {
	for {
		if err := r.FindAny(); err != nil || slices.Contains(names, string(r.Name())) {
			return err
		}
	}
}

// FindAny is Find for an element of any name.
func (r *Reader) FindAny() error {
	for {
		r.input.Renew()
		if kind, err := r.Next(); err != nil || kind == Start {
			return err
		}
	}
}

// Name returns the name of a Start or End, without its prefix.
func (r *Reader) Name() []byte { return localName(r.name) }

// FullName returns the name of a Start or End with its prefix.
func (r *Reader) FullName() []byte { return r.name }

// Depth returns the number of open elements, a current Start included.
func (r *Reader) Depth() int { return len(r.starts) }

// Line returns the line on which the token begins.
func (r *Reader) Line() int { return r.line }

// Attr returns the value of a Start's attribute, whatever its prefix, or nil.
func (r *Reader) Attr(name string) []byte {
	// Mostly it comes first, and is written in the usual way.
	if rest, n := r.attrs, len(name); len(rest) > n+2 && rest[n] == '=' && rest[n+1] == '"' && string(rest[:n]) == name {
		for end := n + 2; end < len(rest) && rest[end] != '&'; end++ {
			if rest[end] == '"' {
				return rest[n+2 : end]
			}
		}
	}
	for key, value := range r.rawAttrs {
		if string(localName(key)) == name {
			return unescape(value)
		}
	}
	return nil
}

// Attrs yields the full name and the value of each attribute of a Start.
func (r *Reader) Attrs(yield func(name, value []byte) bool) {
	for name, value := range r.rawAttrs {
		if !yield(name, unescape(value)) {
			return
		}
	}
}

// LocalAttrs is Attrs without the prefixes.
func (r *Reader) LocalAttrs(yield func(name, value []byte) bool) {
	for name, value := range r.rawAttrs {
		if !yield(localName(name), unescape(value)) {
			return
		}
	}
}

func (r *Reader) rawAttrs(yield func(key, value []byte) bool) {
	for rest := r.attrs; len(rest) > 0; {
		attr, after, err := gosax.NextAttribute(rest)
		if err != nil || len(attr.Value) < 2 || !yield(attr.Key, attr.Value[1:len(attr.Value)-1]) {
			return
		}
		rest = after
	}
}

// Text returns the characters of a Text token, with entities resolved.
func (r *Reader) Text() []byte {
	if r.isCData {
		return r.text
	}
	return unescape(r.text)
}

// Content moves from a Start to its End and returns all the text between them.
func (r *Reader) Content() ([]byte, error) {
	r.scratch = r.scratch[:0]
	for depth := r.Depth(); r.Depth() >= depth; {
		kind, err := r.Next()
		if err != nil {
			return nil, err
		}
		if kind == Text {
			r.scratch = append(r.scratch, r.Text()...)
		}
	}
	return r.scratch, nil
}

// AppendElement moves from a Start to its End, and appends the element to dst as it
// is written, but in UTF-8 and without comments.
func (r *Reader) AppendElement(dst []byte) ([]byte, error) {
	dst = append(dst, r.token...)
	for depth := r.Depth(); r.Depth() >= depth; dst = append(dst, r.token...) {
		if _, err := r.Next(); err != nil {
			return nil, err
		}
	}
	return dst, nil
}

func localName(name []byte) []byte {
	for i, c := range name {
		if c == ':' {
			return name[i+1:]
		}
	}
	return name
}

// unescape resolves HTML's entities too, which publishers' DTDs declare, and
// leaves a bare ampersand alone.
func unescape(b []byte) []byte {
	const longestEntity = 34
	if bytes.IndexByte(b, '&') < 0 {
		return b
	}
	before, rest, found := bytes.Cut(b, []byte{'&'})
	out := append(make([]byte, 0, len(b)), before...)
	for found {
		before, rest, found = bytes.Cut(rest, []byte{'&'})
		end := 1 + bytes.IndexByte(before[:min(len(before), longestEntity)], ';')
		entity := "&" + string(before[:end])
		// HTML would also resolve the "&copy" of "&copy=2;", which leaves the ";".
		if text := html.UnescapeString(entity); text == ";" || !strings.HasSuffix(text, ";") {
			entity = text
		}
		out = append(append(out, entity...), before[end:]...)
	}
	return out
}
