package importer

import (
	"cmp"
	"context"
	"encoding/json"
	"io"
	"iter"
	"log/slog"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/internal/format"
	"github.com/shelfwire/shelfwire/internal/format/bibjson"
	"github.com/shelfwire/shelfwire/internal/format/listing"
	"github.com/shelfwire/shelfwire/internal/format/source"
	"github.com/shelfwire/shelfwire/internal/intake/plugin"
	"github.com/shelfwire/shelfwire/internal/intake/upload"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/platform/fetch"
	"github.com/shelfwire/shelfwire/internal/records"
)

// A Trial is one batch at each of its steps, as far as it got, without its secrets.
type Trial struct {
	Batch string
	// URL is the address that answered, or else the one whose failure is the most informative.
	URL string
	// Raw ends after listing.MaxTextSize.
	Raw, Filtered string
	// Items are what would be stored: listing.Items, or for an upload format BibJSON records.
	Items    []json.RawMessage
	Problems []listing.Problem
	// HasMore says that the source goes on past the items that are shown.
	HasMore bool
	// Failure is empty if the batch would be imported.
	Failure string
}

// A Tester tries batches. It needs no data folder, and writes nothing.
type Tester struct {
	Fetcher *fetch.Fetcher
	// Uploads says where the plugins are, and their limits.
	Uploads upload.Settings
	Log     *slog.Logger
}

// Try takes a batch through its steps. name may also be a channel alone, for the present
// period; a period or a date alone, for the first channel; or empty.
func (t Tester) Try(ctx context.Context, imp *Importer, name string, now time.Time) (*Trial, error) {
	return t.try(ctx, imp, name, now, newPacer())
}

func (t Tester) try(ctx context.Context, imp *Importer, name string, now time.Time, pace *pacer) (*Trial, error) {
	b, err := imp.batchNamed(name, now)
	if err != nil {
		return nil, err
	}
	run := &trialRun{Tester: t, batchReader: newBatchReader(imp, t.Fetcher, pace, t.Log), batch: b, now: now, Trial: Trial{Batch: b.Name()}}
	defer run.close()
	defer run.permit.release()
	if failure := run.steps(ctx); failure != nil {
		run.Failure = imp.message(failure)
	}
	imp.secrets.hideIn(run.Problems)
	return &run.Trial, ctx.Err()
}

func (imp *Importer) batchNamed(name string, now time.Time) (*listing.Batch, error) {
	now = now.In(imp.Zone())
	find := func(id string) int {
		return slices.IndexFunc(imp.Channels, func(c listing.Channel) bool { return c.ID == id })
	}
	if i := find(name); i >= 0 || name == "" {
		return imp.batch(imp.Channels[max(0, i)], imp.Period.At(now), now)
	}
	cut, channel := strings.LastIndexByte(name, '_'), 0
	if cut >= 0 {
		channel = find(name[:cut])
	}
	p, err := imp.Period.Parse(name[cut+1:], now)
	if channel < 0 || err != nil {
		return nil, fault.New(fault.NotFound, "%s has no batch %.200q. Name a channel and a period, as in %s_%s.", imp.Name, name, imp.Channels[0].ID, imp.Period.At(now))
	}
	return imp.batch(imp.Channels[channel], p, now)
}

type trialRun struct {
	Tester
	*batchReader
	Trial
	batch  *listing.Batch
	now    time.Time
	permit largePermit
}

func (r *trialRun) steps(ctx context.Context) error {
	addresses, err := r.addresses(ctx, r.batch)
	if err != nil {
		return err
	}
	r.URL = r.imp.secrets.address(addresses[0])
	var parser *plugin.Parser
	if r.imp.upload != nil {
		if parser, err = r.plugin(ctx); err != nil {
			return err
		} else if parser != nil && parser.Downloads {
			return r.takeRecords(parser.Parse(ctx, strings.NewReader(addresses[0].String())))
		}
	}
	got, err := r.download(ctx, addresses)
	defer got.close()
	switch {
	case err != nil:
		return err
	case parser != nil:
		return r.takeRecords(parser.Parse(ctx, got.raw()))
	case r.imp.upload != nil:
		return r.takeRecords(format.Parse(ctx, got.raw(), format.Options{Format: r.imp.Format, Encoding: r.imp.upload.Encoding, Columns: r.imp.upload.Columns}))
	}
	return r.takeItems(ctx, got)
}

func (r *trialRun) download(ctx context.Context, addresses []*url.URL) (*fetchResult, error) {
	for _, channel := range []*listing.Channel{nil, &r.batch.Channel} {
		if err := r.signIn(ctx, addresses[0], channel); err != nil {
			return &fetchResult{}, err
		}
	}
	r.expect(addresses)
	got, err := r.fetch(ctx, r.batch, addresses, version{}, &r.permit)
	raw, rawErr := io.ReadAll(io.LimitReader(got.raw(), listing.MaxTextSize))
	filtered, filteredErr := io.ReadAll(got.filtered())
	secrets := r.imp.secrets
	r.URL, r.HasMore = secrets.address(got.address), got.hasMore
	r.Raw = secrets.Hide(listing.Decode(raw, ""))
	r.Filtered = secrets.Hide(string(filtered))
	return got, cmp.Or(err, rawErr, filteredErr)
}

func (r *trialRun) takeItems(ctx context.Context, got *fetchResult) error {
	items, err := r.items(ctx, r.batch, got, r.now)
	if err != nil {
		return err
	}
	prepared, listed := r.imp.prepareItems(r.batch, items, uuid.Nil, r.now), nodesByBatch{}
	listed.replace(uuid.Nil, prepared, nil)
	listed.closeEnds()
	var shown []*listing.Item
	for i, node := range listed[uuid.Nil] {
		it := prepared[i].item
		if node.UntilNext && node.End > node.Start {
			it.End = time.Unix(node.End, 0).In(it.Start.Location())
		}
		if it.HTML != "" {
			it.HTML = prepared[i].document.Paragraphs[0].TextBody.Body.Value
		}
		shown = append(shown, it)
	}
	// A calendar lists by series. Articles have no start, and keep their order.
	slices.SortStableFunc(shown, func(a, b *listing.Item) int { return a.Start.Compare(b.Start) })
	for _, it := range shown {
		var encoded strings.Builder
		encoder := json.NewEncoder(&encoded)
		encoder.SetEscapeHTML(false)
		if err := encoder.Encode(it); err != nil {
			return err
		}
		r.add(strings.TrimSpace(encoded.String()))
	}
	r.Problems = items.Problems
	return unreadable(items)
}

func (r *trialRun) add(item string) {
	r.Items = append(r.Items, json.RawMessage(r.imp.secrets.Hide(item)))
}

// plugin gives nil if a built-in parser reads the format.
func (r *trialRun) plugin(ctx context.Context) (*plugin.Parser, error) {
	plugins, err := plugin.Discover(ctx, r.Uploads.Plugins, r.Log)
	found, ok := plugins[r.imp.Format]
	if !ok {
		return nil, err
	}
	return &plugin.Parser{
		Plugin: found, Limits: r.Uploads.PluginLimits(),
		Metadata: func(json.RawMessage) {}, Feedback: func(string) {},
	}, nil
}

func (r *trialRun) takeRecords(parsed iter.Seq2[bibjson.Record, error]) error {
	const enough = 1000
	for record, err := range parsed {
		var document []byte
		if err == nil {
			document, err = records.Encode(nil, &record)
		}
		switch {
		case len(r.Items)+len(r.Problems) == enough:
			r.Problems = append(r.Problems, listing.Problem{Message: "the file goes on past the records that are shown"})
			r.HasMore = true
			return nil
		case err == nil:
			r.add(string(document))
		case source.IsSkipped(err):
			r.Problems = append(r.Problems, listing.Problem{Message: err.Error(), Rejected: true})
		default:
			return err
		}
	}
	return nil
}
