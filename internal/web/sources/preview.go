package sources

import (
	"cmp"
	"context"
	"encoding/json"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/shelfwire/shelfwire/internal/format/bibjson"
	"github.com/shelfwire/shelfwire/internal/format/discover"
	"github.com/shelfwire/shelfwire/internal/format/listing"
	"github.com/shelfwire/shelfwire/internal/format/outline"
	"github.com/shelfwire/shelfwire/internal/format/yamlfile"
	"github.com/shelfwire/shelfwire/internal/intake/catalog"
	"github.com/shelfwire/shelfwire/internal/intake/importer"
	"github.com/shelfwire/shelfwire/internal/intake/saved"
	"github.com/shelfwire/shelfwire/internal/intake/setup"
	"github.com/shelfwire/shelfwire/internal/platform/optional"
	"github.com/shelfwire/shelfwire/internal/web/lang"
	"github.com/shelfwire/shelfwire/internal/web/ui"
)

// shownItems is how many items, records or remarks a preview lists.
const shownItems = 8

// A preview is what a draft would bring.
type preview struct {
	// problem is why nothing was tried.
	problem error
	// cleared names the secrets that saving would clear.
	cleared []string

	// twin is another importer that has the same address, if there is one.
	twin    string
	trial   *importer.Trial
	catalog *catalog.Preview
	// lists and channels are what the source's content offers to choose from.
	lists    []*outline.List
	channels []discover.Channel
}

func (p Pages) preview(ctx context.Context, d *draft) {
	v := &preview{problem: d.gap(ctx)}
	d.preview = v
	if !d.isNew() {
		v.cleared, _ = p.Sources.Cleared(ctx, d.Source) // saving tells of a source that is gone
	}
	if d.isNew() && !d.isCatalog() {
		v.twin = p.twinOf(ctx, d)
	}
	switch {
	case v.problem != nil:
	case d.isCatalog():
		v.catalog, v.problem = p.Sources.PreviewCatalog(ctx, d.Name, d.Settings)
	default:
		v.trial, v.problem = p.Sources.PreviewImporter(ctx, d.Name, d.Settings, "")
	}
	if !d.isMapped() && d.format() != "xmltv" {
		return
	}
	content := v.trial
	if content == nil {
		content = p.fetch(ctx, d)
		if d.isMapped() && content.Failure != "" && content.Filtered == "" {
			v.trial, v.problem = content, nil // no field would mend that
		}
	}
	if d.isMapped() {
		v.lists = outline.Of(d.format(), content.Raw, time.Now())
	} else {
		v.channels = discover.Channels(content.Raw)
	}
}

func (p Pages) twinOf(ctx context.Context, d *draft) string {
	all, _ := p.Importers.Statuses(ctx) // it is only for a warning
	address := draftOf(setup.Source{Settings: saved.Masked(d.Settings)}).address().Text()
	for _, status := range all {
		if other, err := p.Sources.Get(ctx, status.Name); err == nil && address != "" && draftOf(*other).address().Text() == address {
			return other.Name
		}
	}
	return ""
}

// fetch gives what the source sends while the draft itself cannot be tried. It is empty if that is unknown.
func (p Pages) fetch(ctx context.Context, d *draft) *importer.Trial {
	bare := d.Settings.Clone()
	for _, key := range []string{"drop", "fields", "next"} {
		bare.Delete(key)
	}
	if d.isMapped() { // "." is an expression in each of the languages
		bare.Set(yamlfile.String("."), "items")
		bare.Set(yamlfile.String("."), "fields", "title")
	} else {
		bare.Set(&yamlfile.Tree{}, "channels", setup.MainChannel)
	}
	trial, _ := p.Sources.PreviewImporter(ctx, d.Name, bare, "")
	return cmp.Or(trial, &importer.Trial{})
}

// suggest guesses the fields of the list that the draft names, or of the likeliest if it names none.
func (p Pages) suggest(ctx context.Context, d *draft) {
	if !d.isMapped() {
		return
	}
	v := &preview{lists: outline.Of(d.format(), p.fetch(ctx, d).Raw, time.Now())}
	list := v.list(d)
	if d.value("items") == "" {
		list = cmp.Or(v.lists...)
	}
	if list != nil {
		setup.SetFields(d.Settings, list)
	}
}

// list gives the one that a draft reads, or nil if its expression is the person's own.
func (v *preview) list(d *draft) *outline.List {
	for _, list := range v.lists {
		if list.Items == d.value("items") || list.Items == d.value("items")+"[]" {
			return list
		}
	}
	return nil
}

func first[T any](all []T) []T { return all[:min(len(all), shownItems)] }

// decoded gives the first items of a trial, as the type that they were written from.
func decoded[T any](items []json.RawMessage) []T {
	values := make([]T, len(first(items)))
	for i := range values {
		_ = json.Unmarshal(items[i], &values[i]) // a field in which a secret was hidden is left out
	}
	return values
}

func when(ctx context.Context, it listing.Item) string {
	start, end := it.Start, it.End
	if it.AllDay {
		end = end.Add(-time.Second)
	}
	isOneDay := end.Before(start) || lang.Date(ctx, start) == lang.Date(ctx, end)
	switch {
	case !it.IsEvent() && it.Published.IsZero():
		return ""
	case !it.IsEvent():
		return lang.Date(ctx, it.Published)
	case it.AllDay && isOneDay:
		return lang.Date(ctx, start)
	case it.AllDay:
		return lang.Date(ctx, start) + " – " + lang.Date(ctx, end)
	case !end.After(start):
		return lang.DateTime(ctx, start)
	case isOneDay:
		return lang.DateTime(ctx, start) + "–" + lang.Clock(ctx, end)
	}
	return lang.DateTime(ctx, start) + " – " + lang.DateTime(ctx, end)
}

// line joins the parts that are not empty.
func line(parts ...string) string {
	return optional.Join(" · ", parts...)
}

func teaser(it listing.Item) string {
	const length = 160
	return listing.Excerpt(cmp.Or(it.Summary, it.PlainBody()), length)
}

func byline(record bibjson.Record) string {
	var names []string
	for _, person := range first(record.Author) {
		names = append(names, person.Name)
	}
	return line(strings.Join(names, "; "), record.Year, cmp.Or(record.Journal.Name, record.Publisher))
}

func recordOf(r catalog.PreviewRecord) bibjson.Record {
	return decoded[bibjson.Record]([]json.RawMessage{r.BibJSON})[0]
}

func indented(document json.RawMessage) string {
	text, _ := json.MarshalIndent(document, "", "  ") // we wrote it
	return string(text)
}

// hasVariable finds what was likely copied from the configuration file.
func (d *draft) hasVariable() bool { return strings.Contains(d.Settings.YAML(), "${") }

func prices(ctx context.Context, it listing.Item) string {
	var all []string
	for _, price := range it.Prices {
		all = append(all, ui.Price(ctx, price))
	}
	return strings.Join(all, ", ")
}

var reasons = map[catalog.Class]lang.Text{
	catalog.Deleted: "Deleted at the source", catalog.Suppressed: "The source marks it as not for the public.",
	catalog.NoInventory: "It has no items where the profile looks for them.",
}

// copiesOf tells where a record's first items stand. Argot packs each in a text of its own.
func copiesOf(r catalog.PreviewRecord) (copies []string) {
	for _, packed := range first(gjson.GetBytes(r.Argot, "items").Array()) {
		item := gjson.Parse(packed.String())
		copies = append(copies, line(item.Get("loc_b").Str, item.Get("loc_n").Str, item.Get("call_no").Str, item.Get("status").Str))
	}
	return copies
}
