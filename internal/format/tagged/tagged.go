// Package tagged reads the formats in which each line starts with a tag: RIS,
// nbib, EndNote and Web of Science.
package tagged

import (
	"context"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/shelfwire/shelfwire/internal/format/bibjson"
	"github.com/shelfwire/shelfwire/internal/format/source"
	"github.com/shelfwire/shelfwire/internal/platform/parallel"
)

// A Field is a tag and its value. The lines of a value are joined by newlines.
type Field struct{ Tag, Value string }

// A Record is the fields of one record, in order.
type Record []Field

// Get returns the first value under a tag that is not empty, or "".
func (e Record) Get(tag string) string {
	for _, field := range e {
		if field.Tag == tag && field.Value != "" {
			return field.Value
		}
	}
	return ""
}

// A Dialect describes a tagged format, and is its parser.
type Dialect struct {
	// Cut splits a line that starts with a tag.
	Cut func(line string) (tag, value string, ok bool)
	// Start lists the tags that come once in a record, usually first.
	Start []string
	// Title lists the tags of the title, by which a record that lacks a Start
	// is told from stray lines.
	Title []string
	// End is the tag that closes a record; empty if only blank lines do.
	End string
	// FileStart lists the tags of a file's header, which FileEnd must answer.
	FileStart []string
	FileEnd   string
	// IsCutOff judges a file's last entry where there is no End; nil trusts it.
	IsCutOff func(previous, last Record, unended bool) bool
	// Build adds one entry's content to b.
	Build func(e Record, b *bibjson.Builder)
}

// Has reports whether a line in the head has one of the tags.
func (d *Dialect) Has(head source.Head, tags ...string) bool {
	for line := range head.Lines() {
		if tag, _, ok := d.cut(line); ok && slices.Contains(tags, tag) {
			return true
		}
	}
	return false
}

// cut allows for the dash that a word processor makes of a tag's hyphen.
func (d *Dialect) cut(line string) (tag, value string, ok bool) {
	tag, value, ok = d.Cut(line)
	if !ok && strings.Contains(line[:min(len(line), len("TI  –"))], "–") {
		return d.Cut(strings.Replace(line, "–", "-", 1))
	}
	return tag, value, ok
}

// Parse implements format.Parser.
func (d *Dialect) Parse(ctx context.Context, in io.Reader) iter.Seq2[bibjson.Record, error] {
	records := func(yield func(placed, error) bool) {
		r := reader{Dialect: d, lines: source.NewLines(ctx, in), yield: yield}
		if err := r.run(); err != nil {
			yield(placed{}, source.Stop(max(r.lines.Number, 1), r.count+1, err))
		}
	}
	return parallel.Stream(records, func(p placed) int { return p.size }, func(number int, p placed) (bibjson.Record, error) {
		var b bibjson.Builder
		d.Build(p.Record, &b)
		return source.Finish(&b, p.line, number)
	})
}

// Unwrap returns a value that was wrapped to a width as one line.
func Unwrap(value string) string { return strings.ReplaceAll(value, "\n", " ") }

// AddLines adds each line of a value as an item of its own.
func AddLines(b *bibjson.Builder, key, value string) {
	for line := range strings.SplitSeq(value, "\n") {
		b.Add(key, line)
	}
}
