package auth

import (
	"cmp"
	"context"
	"time"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/ent/site"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/store"
)

// contactInterval is how often a site's contact is written down, which costs a flush of the disk.
const contactInterval = 20 * time.Second

// silenceLimit is several of a site's long polls.
const silenceLimit = 5 * time.Minute

type contact struct {
	at  time.Time
	lag int
}

// NoteContact records that the calling site has been in touch, and how many seconds
// it says that it is behind. For any other caller it does nothing.
func (a *Accounts) NoteContact(ctx context.Context, lagSeconds int) {
	id := From(ctx).SiteID
	if id == nil {
		return
	}
	now := contact{store.Now(), max(lagSeconds, 0)}
	if last, ok := a.contacts.Load(*id); ok {
		caughtUp := last.(contact).lag > 0 && now.lag == 0
		if !caughtUp && now.at.Sub(last.(contact).at) < contactInterval {
			return
		}
	}
	a.contacts.Store(*id, now)
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	// A hub that cannot write must still be able to answer.
	_ = a.store.InTx(ctx, func(tx *store.Tx) error {
		return tx.Site.Update().Where(site.ID(*id)).SetLastContact(now.at).SetLagSeconds(now.lag).Exec(ctx)
	})
}

// Lag is how far behind a site says that it is. A running site says so with each long poll,
// so older word of it is no longer known to hold.
func (s *RegisteredSite) Lag() (_ time.Duration, isKnown bool) {
	const lasts = time.Minute + 2*contactInterval
	isKnown = s.RevokedAt == nil && s.LastContact != nil && time.Since(*s.LastContact) < lasts
	return time.Duration(s.LagSeconds) * time.Second, isKnown
}

// Silent reports whether a paired site has stopped calling.
func (s *RegisteredSite) Silent() bool {
	return s.PairedAt != nil && s.RevokedAt == nil && time.Since(*cmp.Or(s.LastContact, s.PairedAt)) > silenceLimit
}

// SilentSites lists the paired sites that have stopped calling.
func SilentSites(ctx context.Context, r *store.Reader) (silent []*RegisteredSite, err error) {
	rows, err := r.Site.Query().All(ctx)
	for _, row := range rows {
		if s := siteOf(row); s.Silent() {
			silent = append(silent, s)
		}
	}
	return silent, err
}

// RequireSite refuses any caller but a paired site, and gives that site's ID.
func RequireSite(ctx context.Context) (uuid.UUID, error) {
	if id := From(ctx).SiteID; id != nil {
		return *id, nil
	}
	return uuid.Nil, cmp.Or(Require(ctx, Site), fault.New(fault.Forbidden, "This needs the credential of a paired site."))
}

// HasSites reports whether this server is anyone's hub, which decides what its menus offer.
func (a *Accounts) HasSites(ctx context.Context) bool {
	found, _ := store.View(ctx, a.store, func(r *store.Reader) (bool, error) { return r.Site.Query().Exist(ctx) })
	return found
}
