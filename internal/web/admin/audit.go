package admin

import (
	"cmp"
	"context"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/store"
	"github.com/shelfwire/shelfwire/internal/web/lang"
	"github.com/shelfwire/shelfwire/internal/web/ui"
)

// An auditFilter is the query of the trail's address.
type auditFilter struct{ url.Values }

func auditFilterOf(r *http.Request) auditFilter {
	f := auditFilter{url.Values{}}
	for _, name := range []string{"q", "actor", "kind", "subject", "from", "to"} {
		if value := strings.TrimSpace(r.FormValue(name)); value != "" {
			f.Set(name, value)
		}
	}
	return f
}

// query takes the days as whole ones in the server's zone.
func (f auditFilter) query(ctx context.Context) (store.AuditQuery, error) {
	q := store.AuditQuery{Text: f.Get("q"), First: 50, After: ui.After(ctx)}
	if f.Has("actor") {
		q.Actor = new(f.Get("actor"))
	}
	if f.Has("kind") {
		q.Action = new(f.Get("kind"))
	}
	var errs [3]error
	if f.Has("subject") {
		q.SubjectID = new(uuid.UUID)
		*q.SubjectID, errs[0] = uuid.Parse(f.Get("subject"))
	}
	q.From, errs[1] = f.midnight(ctx, "from", 0)
	q.To, errs[2] = f.midnight(ctx, "to", 1)
	if err := cmp.Or(errs[:]...); err != nil {
		return q, fault.Wrap(err, fault.BadInput, "The address or the form cannot be read.")
	}
	return q, nil
}

func (f auditFilter) midnight(ctx context.Context, name string, daysLater int) (*time.Time, error) {
	if !f.Has(name) {
		return nil, nil
	}
	day, err := time.ParseInLocation(time.DateOnly, f.Get(name), lang.Zone(ctx))
	return new(day.AddDate(0, 0, daysLater)), err
}

func (p Pages) showAuditTrail(w http.ResponseWriter, r *http.Request) error {
	filter := auditFilterOf(r)
	query, err := filter.query(r.Context())
	if err != nil {
		return err
	}
	page, err := p.Accounts.AuditTrail(r.Context(), query)
	if err != nil {
		return err
	}
	return ui.Render(w, r, auditPage(page, filter))
}

func (p Pages) exportAuditTrail(w http.ResponseWriter, r *http.Request) error {
	query, err := auditFilterOf(r).query(r.Context())
	if err != nil {
		return err
	}
	write, err := p.Accounts.ExportAuditTrail(r.Context(), query)
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", "text/csv; charset=utf-8")
	w.Header().Set("Content-Disposition", `attachment; filename="audit-trail.csv"`)
	if write(w) != nil {
		panic(http.ErrAbortHandler) // a part must not pass for the whole
	}
	return nil
}
