package exports

import (
	"context"
	"embed"
	"net/http"
	"slices"
	"strings"

	"golang.org/x/text/collate"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/format/citation"
	"github.com/shelfwire/shelfwire/internal/outlet/export"
	"github.com/shelfwire/shelfwire/internal/web/lang"
	"github.com/shelfwire/shelfwire/internal/web/ui"
)

const (
	citationsPath = "/citations"
	embedPath     = "/citations/embed"
	maxCitations  = 2000
)

//go:embed static
var static embed.FS

// Assets are what a page with Cite needs.
var Assets = []*ui.Asset{ui.NewAsset(static, "static/citations.css"), ui.NewAsset(static, "static/copy.js")}

// A bibliography is the references for a request.
type bibliography struct {
	request  export.Request
	style    citation.Style
	entries  []entry
	cutShort bool
}

type entry struct {
	citation.Citation
	year, path string
}

// bibliographyOf puts its entries in alphabetical order, but for Vancouver, which numbers them as they come.
func (p Routes) bibliographyOf(ctx context.Context, r *http.Request) (b bibliography, err error) {
	if b.request, err = requestIn(r); err != nil {
		return b, err
	}
	b.style, _ = citation.Lookup(r.FormValue("style")) // the first is the default
	found, err := p.Exports.Each(ctx, b.request)
	if err != nil {
		return b, err
	}
	for record, err := range found {
		if err != nil {
			return b, err
		}
		if len(b.entries) == maxCitations {
			b.cutShort = true
			break
		}
		described := record.Description()
		b.entries = append(b.entries, entry{b.style.Cite(described), described.Year, record.Path()})
	}
	if !b.isNumbered() {
		order := collate.New(lang.From(ctx).Tag)
		slices.SortStableFunc(b.entries, func(x, y entry) int {
			return order.CompareString(strings.TrimLeft(x.String(), "“‘"), strings.TrimLeft(y.String(), "“‘"))
		})
	}
	return b, nil
}

func (b bibliography) isNumbered() bool { return b.style.ID == "VANCOUVER" }

func (b bibliography) pathIn(path string, style citation.Style) string {
	values := b.request.Values()
	values.Set("style", strings.ToLower(style.ID))
	return path + "?" + values.Encode()
}

// byYear groups the entries, the latest year first. Words such as "in press" come before any.
func (b bibliography) byYear() (years [][]entry) {
	entries := slices.Clone(b.entries)
	slices.SortStableFunc(entries, func(x, y entry) int { return strings.Compare(y.year, x.year) })
	for i, e := range entries {
		if i == 0 || e.year != entries[i-1].year {
			years = append(years, nil)
		}
		years[len(years)-1] = append(years[len(years)-1], e)
	}
	return years
}

func (p Routes) showCitations(w http.ResponseWriter, r *http.Request) error {
	b, err := p.bibliographyOf(r.Context(), r)
	if err != nil {
		return err
	}
	return ui.Render(w, r, b.page())
}

// showEmbedded shows only what is public, whoever looks.
func (p Routes) showEmbedded(w http.ResponseWriter, r *http.Request) error {
	b, err := p.bibliographyOf(auth.As(r.Context(), auth.Caller{}), r)
	if err != nil {
		return err
	}
	ui.AllowFraming(w)
	ui.AllowOrigins(w, r)
	return ui.Render(w, r, b.embedded())
}
