package xmlstream

import (
	"bytes"
	"context"
	"errors"
	"io"
	"iter"
	"slices"

	"github.com/shelfwire/shelfwire/internal/format/bibjson"
	"github.com/shelfwire/shelfwire/internal/format/source"
	"github.com/shelfwire/shelfwire/internal/platform/parallel"
)

// MathML names the elements of a formula, for Schema.Inline.
var MathML = []string{
	"math", "mrow", "mi", "mn", "mo", "mtext", "mspace", "mstyle", "msub", "msup", "msubsup",
	"mover", "munder", "munderover", "mfrac", "msqrt", "mfenced", "semantics",
}

// A Schema describes an XML format, and is its parser.
type Schema struct {
	// Records names the elements that hold one record each.
	Records []string
	// Inline names markup within text, of which only the text is kept.
	Inline []string
	// Omit names elements that are no part of the description of a work.
	Omit []string
	// Build adds one record's content to b.
	Build func(record *Element, b *bibjson.Builder)
}

// Parse implements format.Parser.
func (s Schema) Parse(ctx context.Context, in io.Reader) iter.Seq2[bibjson.Record, error] {
	return parallel.Stream(s.records(ctx, in), func(r record) int { return r.size }, func(number int, r record) (bibjson.Record, error) {
		var b bibjson.Builder
		s.Build(r.root, &b)
		return source.Finish(&b, r.line, number)
	})
}

// A record is one whose elements have been read.
type record struct {
	root       *Element
	line, size int
}

func (s Schema) records(ctx context.Context, in io.Reader) iter.Seq2[record, error] {
	return func(yield func(record, error) bool) {
		t := tree{Schema: s, r: NewReader(in)}
		for number := 1; ; number++ {
			err := ctx.Err()
			if err == nil {
				err = t.r.Find(s.Records...)
			}
			if errors.Is(err, io.EOF) {
				return
			}
			var found record
			if err == nil {
				found, err = t.read(number)
			}
			if !yield(found, err) || err != nil && !source.IsSkipped(err) {
				return
			}
		}
	}
}

func (t *tree) read(number int) (record, error) {
	line, depth := t.r.Line(), t.r.Depth()
	t.size, t.bytes, t.text, t.children = 0, 0, t.text[:0], t.children[:0]
	// A stock that two records share would keep the first alive, and so all before it.
	t.elements, t.lists = nil, nil
	root, err := t.element()
	if errors.Is(err, ErrMismatch) {
		mismatch := source.Skip(t.r.Line(), number, errors.Unwrap(err))
		if err = t.r.Abandon(depth); err == nil {
			return record{}, mismatch
		}
	}
	if err != nil {
		return record{}, source.Stop(line, number, err)
	}
	return record{root, line, t.bytes}, nil
}

// A tree reads the elements of one record after another.
type tree struct {
	Schema
	r *Reader
	// size counts the record's elements, and bytes its markup.
	size, bytes int
	text        []byte // the run of text being read
	// children are those of all open elements.
	children []*Element
	texts    source.Arena
	// Elements and their lists are cut from these, to spare the allocator.
	elements []Element
	lists    []*Element
}

// Line breaks in XML text are layout. Those that are meant are written as
// character references, and so come through.
func appendUnwrapped(dst []byte, r *Reader) []byte {
	start := len(dst)
	dst = append(dst, r.text...)
	text := dst[start:]
	for i, c := range text {
		if c == '\n' || c == '\r' {
			text[i] = ' '
		}
	}
	if r.isCData || bytes.IndexByte(text, '&') < 0 {
		return dst
	}
	return append(dst[:start], unescape(text)...)
}

func (t *tree) element() (*Element, error) {
	t.size++
	if t.size > source.MaxValues {
		return nil, source.ErrValues
	}
	r := t.r
	e, first := t.newElement(), len(t.children)
	e.Name = t.texts.Keep(r.Name())
	for name, value := range r.rawAttrs {
		if !bytes.HasPrefix(name, []byte("xmlns")) {
			e.attrs = append(e.attrs, attribute{t.texts.Keep(localName(name)), bibjson.Clean(t.texts.Keep(unescape(value)))})
		}
	}
	for depth := r.Depth(); r.Depth() >= depth; {
		kind, err := r.Next()
		t.bytes += len(r.token)
		switch {
		case err != nil:
		case kind == Text:
			t.text = appendUnwrapped(t.text, r)
		case kind == End || slices.Contains(t.Inline, string(r.Name())):
		case slices.Contains(t.Omit, string(r.Name())):
			_, err = r.Content()
		default:
			t.flush()
			var child *Element
			child, err = t.element()
			t.children = append(t.children, child)
		}
		if err != nil {
			return nil, err
		}
	}
	t.flush()
	e.Children = cut(&t.lists, len(t.children)-first)
	copy(e.Children, t.children[first:])
	t.children = t.children[:first]
	return e, nil
}

func (t *tree) newElement() *Element { return &cut(&t.elements, 1)[0] }

// cut takes n items from the start of a stock, which it fills when it runs out.
func cut[T any](stock *[]T, n int) []T {
	const size = 32
	if len(*stock) < n {
		*stock = make([]T, max(size, n))
	}
	items := (*stock)[:n:n]
	*stock = (*stock)[n:]
	return items
}

// flush ends a run of text. Space between elements is dropped.
func (t *tree) flush() {
	if len(bytes.TrimSpace(t.text)) > 0 {
		run := t.newElement()
		run.text = t.texts.Keep(t.text)
		t.children = append(t.children, run)
	}
	t.text = t.text[:0]
}
