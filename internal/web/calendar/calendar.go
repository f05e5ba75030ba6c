// Package calendar has the calendar of a term's events, and serves the term's exports.
package calendar

import (
	"embed"
	"net/http"
	"time"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/editorial"
	"github.com/shelfwire/shelfwire/internal/outlet/syndication"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/store"
	"github.com/shelfwire/shelfwire/internal/web/lang"
	"github.com/shelfwire/shelfwire/internal/web/ui"
)

//go:embed calendar.css
var files embed.FS

var styles = ui.NewAsset(files, "calendar.css")

// Pages holds what these pages need.
type Pages struct {
	Content     *editorial.Service
	Syndication *syndication.Service
}

// Register adds the pages and the exports below each term's own page.
func (p Pages) Register(rt *ui.Router) {
	rt.Serve(styles)
	for _, kind := range []content.TermKind{content.Tag, content.Category} {
		route := content.Term{Kind: kind, Slug: "{slug}"}
		rt.Handle("GET "+syndication.CalendarPath(route), auth.Anonymous, p.withTerm(p.calendar))
		for _, e := range exports {
			rt.Handle("GET "+e.format.Path(route), auth.Anonymous, p.withTerm(p.export(e.format)))
		}
	}
}

type termHandler func(w http.ResponseWriter, r *http.Request, term content.Term) error

func (p Pages) withTerm(h termHandler) ui.Handler {
	return ui.WithNamed("slug", p.Content.TermBySlug, func(w http.ResponseWriter, r *http.Request, term *content.Term) error {
		return h(w, r, *term)
	})
}

// calendar shows ?day=2027-01-05, ?month=2027-01, or else the month of the next event.
func (p Pages) calendar(w http.ResponseWriter, r *http.Request, term content.Term) error {
	ctx := r.Context()
	first, err := time.Parse("2006-01", r.FormValue("month"))
	days, page := first.AddDate(0, 1, -1).Day(), monthPage
	switch {
	case r.Form.Has("day"):
		first, err = time.Parse(time.DateOnly, r.FormValue("day"))
		days, page = 1, dayPage
	case !r.Form.Has("month"):
		if first, err = p.nextMonthWithEvents(r, term); err != nil {
			return err
		}
		days = first.AddDate(0, 1, -1).Day()
	}
	if err != nil {
		return ui.Fault(ctx, fault.BadInput, "Give a month as 2027-01, or a day as 2027-01-05.")
	}
	s := newSpan(term, first, days, lang.Zone(ctx))
	// An event is on the day that its own zone gives it, which may be a day either side.
	from, to := first.AddDate(0, 0, -1), first.AddDate(0, 0, days+1)
	query := editorial.ListQuery{NodeFilter: published(term, from), Order: store.Soonest, First: store.BatchSize}
	query.EventTo = &to
	for pages := 0; pages == 0 || s.cutShort && pages < maxPages; pages++ {
		list, err := p.Content.Nodes(ctx, query)
		if err != nil {
			return err
		}
		for _, n := range list.Items {
			s.add(n)
		}
		query.After, s.cutShort = list.Cursor, list.HasMore
	}
	return ui.Render(w, r, page(s))
}

// maxPages bounds the events that one view reads.
const maxPages = 10

func published(term content.Term, from time.Time) store.NodeFilter {
	return store.NodeFilter{TermID: &term.ID, Status: new(true), EventFrom: &from}
}

// nextMonthWithEvents gives the present month, unless nothing more happens before a later one.
func (p Pages) nextMonthWithEvents(r *http.Request, term content.Term) (time.Time, error) {
	at := time.Now().In(lang.Zone(r.Context()))
	next, err := p.Content.Nodes(r.Context(), editorial.ListQuery{NodeFilter: published(term, at), Order: store.Soonest, First: 1})
	if len(next.Items) > 0 {
		start := next.Items[0].Fields.Event.Start.Time()
		at = at.In(start.Location())
		if start.After(at) {
			at = start
		}
	}
	return time.Date(at.Year(), at.Month(), 1, 0, 0, 0, 0, time.UTC), err
}
