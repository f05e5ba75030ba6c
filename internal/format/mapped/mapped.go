// Package mapped reads sources that the configuration describes: JSON by jq, HTML by
// CSS selectors and XML by XPath.
package mapped

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/shelfwire/shelfwire/internal/format/listing"
)

// A language finds things in one kind of document. E is a compiled expression.
type language[E any] interface {
	Extension() string
	Compile(expression string) (E, error)
	// Filter reads the address that next finds, unless that is nil, and removes what drops find.
	Filter(ctx context.Context, raw *listing.Download, drops []E, next *E) (listing.Page, error)
	// Rows passes each item's fields to add, until that fails.
	Rows(ctx context.Context, page listing.Page, items E, fields map[field]E, add func(row) error) error
}

type reader[E any] struct {
	listing.ConfiguredURLs
	language language[E]
	drops    []E
	next     *E
	items    E
	fields   map[field]E
	options  struct {
		// OpenEnds leaves an event without an end as it is, rather than end it at the next start.
		OpenEnds bool `yaml:"open_ends"`
	}
}

func newReader[E any](c listing.Settings, l language[E]) (listing.Format, error) {
	r := &reader[E]{language: l, fields: map[field]E{}}
	var firstErr error
	fail := func(err error, keys ...string) {
		if firstErr == nil && err != nil {
			firstErr = c.ErrorAt(err, keys...)
		}
	}
	compile := func(expression string, keys ...string) (compiled E) {
		err := errors.New("an expression is needed here")
		if strings.TrimSpace(expression) != "" {
			compiled, err = l.Compile(expression)
		}
		fail(err, keys...)
		return compiled
	}

	r.items = compile(c.Items, "items")
	for _, name := range slices.Sorted(maps.Keys(c.Fields)) {
		if !slices.Contains(fieldNames, name) {
			fail(fmt.Errorf("there is no such field; there are %s", strings.Join(fieldNames, ", ")), "fields", name)
		}
		r.fields[field(slices.Index(fieldNames, name))] = compile(c.Fields[name], "fields", name)
	}
	if c.Fields["title"] == "" {
		fail(errors.New("a title is needed"), "fields")
	}
	for i, expression := range c.Drop {
		r.drops = append(r.drops, compile(expression, "drop", strconv.Itoa(i)))
	}
	if c.Next != "" {
		r.next = new(compile(c.Next, "next"))
	}
	if firstErr != nil {
		return nil, firstErr
	}
	return r, listing.DecodeOptions(c, &r.options)
}

func (r *reader[E]) Extensions() (raw, filtered string) {
	return r.language.Extension(), r.language.Extension()
}

func (r *reader[E]) Filter(ctx context.Context, _ *listing.Batch, raw *listing.Download) (listing.Page, error) {
	return r.language.Filter(ctx, raw, r.drops, r.next)
}

func (r *reader[E]) Import(ctx context.Context, b *listing.Batch, pages []listing.Page, out *listing.Items) error {
	_, hasStart := r.fields[startField]
	_, hasDate := r.fields[dateField]
	m := mapping{batch: b, out: out, events: hasStart || hasDate, dated: hasDate, openEnds: r.options.OpenEnds}
	var drafts []*draft
	size := 0
	for _, page := range pages {
		err := r.language.Rows(ctx, page, r.items, r.fields, func(found row) error {
			found.base = cmp.Or(found.base, page.Base)
			// What several items share, such as a heading, is there once for each.
			size += found.size()
			if len(drafts) == listing.MaxItems || size > 2*listing.MaxTextSize {
				return listing.ErrTooMany
			}
			drafts = append(drafts, new(m.draft(&found)))
			return ctx.Err()
		})
		if err != nil {
			return err
		}
	}
	return m.add(drafts)
}
