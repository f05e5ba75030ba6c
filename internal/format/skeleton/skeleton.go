// Package skeleton is an importer to start from. To write your own, copy this folder,
// change the steps, and add a line to internal/intake/importer/formats.go.
//
// As it stands it reads a day's programme from plain text:
//
//	# Printed 5 January 09:12
//	19:00 | Author's evening
//	23:30-00:15 | Night reading
package skeleton

import (
	"context"
	"errors"
	"net/url"
	"strings"
	"time"

	"github.com/shelfwire/shelfwire/internal/format/clock"
	"github.com/shelfwire/shelfwire/internal/format/listing"
)

type importer struct {
	// Separator stands between a line's time and its title.
	Separator string `yaml:"separator"`
}

// New is called once, at start. Its error stops the server, with the file and the line.
func New(c listing.Settings) (listing.Format, error) {
	imp := &importer{Separator: "|"}
	if err := listing.DecodeOptions(c, imp); err != nil {
		return nil, err
	}
	if imp.Separator == "" {
		return nil, c.ErrorAt(errors.New("it cannot be empty"), "options", "separator")
	}
	return imp, nil
}

// URLs takes those of the configuration. It could build any from b.Channel and b.Period.
func (*importer) URLs(b *listing.Batch) ([]*url.URL, error) { return b.URLs, nil }

func (*importer) Extensions() (raw, filtered string) { return "txt", "txt" }

// Filter keeps the programme's lines, so that a new date of printing imports nothing.
func (imp *importer) Filter(_ context.Context, _ *listing.Batch, raw *listing.Download) (page listing.Page, err error) {
	text, err := raw.Text()
	if err != nil {
		return page, err
	}
	for line := range strings.Lines(listing.Lines(text)) {
		line = strings.TrimSpace(line)
		if line != "" && !strings.HasPrefix(line, "#") {
			page.Body = append(page.Body, line+"\n"...)
		}
	}
	if page.Body != nil && !strings.Contains(string(page.Body), imp.Separator) {
		return page, raw.Unexpected("a programme with " + imp.Separator + " after its times")
	}
	return page, nil
}

// Import leaves midnight and summer time to the clock.
func (imp *importer) Import(_ context.Context, b *listing.Batch, pages []listing.Page, out *listing.Items) error {
	var rows []clock.Row
	var titles []string
	for line := range strings.Lines(string(pages[0].Body)) {
		times, title, _ := strings.Cut(line, imp.Separator)
		start, end := clock.SplitRange(strings.TrimSpace(times))
		rows = append(rows, clock.Row{Start: start, End: end})
		titles = append(titles, title)
	}
	for i, slot := range b.Clock.Listing(b.Period.First, rows) {
		line := i + 1
		if slot.Err != nil {
			out.Reject(line, "", slot.Err)
			continue
		}
		if slot.Note != "" {
			out.Warn(line, "%s", slot.Note)
		}
		err := out.Add(listing.Item{
			Key: slot.Start.UTC().Format(time.RFC3339), Line: line, Title: titles[i],
			Start: slot.Start, End: slot.End, UntilNext: slot.End.IsZero(),
		})
		if err != nil {
			return err
		}
	}
	return nil
}
