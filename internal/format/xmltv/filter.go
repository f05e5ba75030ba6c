// Package xmltv reads and writes programme listings in XMLTV.
package xmltv

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/shelfwire/shelfwire/internal/format/listing"
	"github.com/shelfwire/shelfwire/internal/format/source"
	"github.com/shelfwire/shelfwire/internal/format/xmlstream"
	"github.com/shelfwire/shelfwire/internal/format/xmltree"
)

type reader struct {
	listing.ConfiguredURLs
	drops   xmltree.Drops
	options struct {
		// LocalTimes is for files whose times without a zone are not in UTC, as they should be.
		LocalTimes bool `yaml:"local_times"`
	}
}

// New makes the format.
func New(c listing.Settings) (listing.Format, error) {
	drops, err := xmltree.NewDrops(c)
	r := &reader{drops: drops}
	return r, errors.Join(err, listing.DecodeOptions(c, &r.options))
}

func (*reader) Extensions() (raw, filtered string) { return "xml", "xml" }

// Filter keeps the channel's programmes, and nothing about the file itself.
func (r *reader) Filter(ctx context.Context, b *listing.Batch, raw *listing.Download) (listing.Page, error) {
	file, err := listing.Once(raw, func() (*index, error) { return newIndex(ctx, raw) })
	if err != nil {
		return listing.Page{}, err
	}
	spans, err := file.find(b)
	if err != nil {
		return listing.Page{}, err
	}
	body := []byte("<tv>\n")
	for _, span := range spans {
		start := len(body)
		if start+span.size > listing.MaxTextSize {
			return listing.Page{}, listing.ErrTooLarge
		}
		body = append(body, make([]byte, span.size)...)
		if _, err := file.ReadAt(body[start:], span.offset); err != nil {
			return listing.Page{}, err
		}
	}
	body = append(body, "</tv>\n"...)
	if len(r.drops) == 0 {
		return listing.Page{Body: body}, nil
	}
	doc, err := xmltree.Parse(bytes.NewReader(body))
	if err != nil {
		return listing.Page{}, err
	}
	r.drops.Apply(doc)
	return listing.Page{Body: xmltree.Inner(doc)}, nil
}

// An index is a file's programmes, and where each channel's are. One file often has
// hundreds of channels, and is read once for them all.
type index struct {
	*source.Spool
	programmes map[string][]span
	// channels gives the ID for each ID and display name, in lower case.
	channels map[string]string
}

type span struct {
	offset int64
	size   int
}

func newIndex(ctx context.Context, raw *listing.Download) (*index, error) {
	in := xmlstream.NewReader(raw.XML())
	if in.Find("tv") != nil {
		return nil, raw.Unexpected("XMLTV")
	}
	x := &index{programmes: map[string][]span{}, channels: map[string]string{}}
	x.Spool = source.NewSpool(&indexer{index: x, ctx: ctx, in: in})
	if _, err := x.Size(); err != nil {
		return nil, errors.Join(err, x.Close())
	}
	return x, nil
}

// An indexer reads as the programmes of a file, end to end, and notes where each is.
type indexer struct {
	index   *index
	ctx     context.Context
	in      *xmlstream.Reader
	channel string
	offset  int64
	unread  bytes.Buffer
}

func (x *indexer) Read(p []byte) (int, error) {
	err := x.ctx.Err()
	for err == nil && x.unread.Len() < len(p) {
		err = x.next()
	}
	if errors.Is(err, io.EOF) && x.unread.Len() > 0 || err == nil {
		return x.unread.Read(p)
	}
	return 0, err
}

func (x *indexer) next() error {
	if err := x.in.Find("programme", "channel", "display-name"); err != nil {
		return err
	}
	switch string(x.in.Name()) {
	case "channel":
		x.channel = strings.TrimSpace(string(x.in.Attr("id")))
		x.index.channels[strings.ToLower(x.channel)] = x.channel
	case "display-name":
		name, err := x.in.Content()
		if name := strings.ToLower(listing.OneLine(string(name))); x.index.channels[name] == "" {
			x.index.channels[name] = x.channel
		}
		return err
	default:
		channel := strings.TrimSpace(string(x.in.Attr("channel")))
		programme, err := x.in.AppendElement(x.unread.AvailableBuffer())
		if err != nil {
			return err
		}
		size, _ := x.unread.Write(append(programme, '\n'))
		x.index.programmes[channel] = append(x.index.programmes[channel], span{x.offset, size})
		x.offset += int64(size)
	}
	return nil
}

// find gives the programmes of the channel that the batch's info, ID or name stands for.
func (x *index) find(b *listing.Batch) ([]span, error) {
	names := []string{b.Channel.ID, b.Channel.Name}
	if b.Channel.Info != "" {
		names = []string{b.Channel.Info, b.Channel.ID}
	}
	for _, name := range names {
		if spans, ok := x.programmes[name]; ok {
			return spans, nil
		}
		if id, ok := x.channels[strings.ToLower(name)]; ok {
			return x.programmes[id], nil
		}
	}
	ids := slices.Sorted(maps.Keys(x.programmes))
	switch {
	case len(ids) == 1 && b.OwnFile:
		return x.programmes[ids[0]], nil
	case len(ids) == 0 || b.Channel.EmptyOK:
		return nil, nil
	}
	return nil, fmt.Errorf("the file has no channel %q; set the channel's info to one of %s", names[0], listing.Excerpt(strings.Join(ids, ", "), 400))
}
