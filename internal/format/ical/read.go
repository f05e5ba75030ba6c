// Package ical reads and writes calendars in iCalendar (RFC 5545).
package ical

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/shelfwire/shelfwire/internal/format/listing"
)

type reader struct {
	listing.ConfiguredURLs
	keep []string
}

// New makes the format. Its drop: names properties.
func New(c listing.Settings) (listing.Format, error) {
	r := &reader{keep: slices.Clone(needed)}
	for i, name := range c.Drop {
		if p, ok := parseLine(name + ":"); !ok || p.parameters != "" || p.value != "" {
			return nil, c.ErrorAt(fmt.Errorf("%q is not the name of a property, such as DESCRIPTION", name), "drop", strconv.Itoa(i))
		}
		r.keep = slices.DeleteFunc(r.keep, func(kept string) bool { return strings.EqualFold(kept, name) })
	}
	return r, listing.DecodeOptions(c, &struct{}{})
}

func (*reader) Extensions() (raw, filtered string) { return "ics", "ics" }

func (r *reader) Filter(_ context.Context, _ *listing.Batch, raw *listing.Download) (page listing.Page, err error) {
	data, err := raw.Bytes()
	if err != nil {
		return page, err
	}
	// A fold may fall within a character, so it goes before decoding; in UTF-16 it shows only after.
	text := fold.ReplaceAllString(listing.Decode(fold.ReplaceAll(withoutSoftBreaks(data), nil), raw.ContentType), "")
	file, err := parse(text)
	if err != nil {
		return page, err
	}
	for _, calendar := range file.children {
		if calendar.name == "VCALENDAR" {
			page.Body = append(page.Body, calendar.filtered(r.keep)...)
		}
	}
	if page.Body == nil {
		return page, raw.Unexpected("an iCalendar file")
	}
	return page, nil
}

func (*reader) Import(ctx context.Context, b *listing.Batch, pages []listing.Page, out *listing.Items) error {
	for _, page := range pages {
		file, err := parse(string(page.Body))
		if err != nil {
			return err
		}
		for _, c := range file.children {
			for _, s := range newCalendar(c, b, page.Base, out).series() {
				if err := s.expand(ctx); err != nil {
					return err
				}
			}
		}
	}
	return nil
}
