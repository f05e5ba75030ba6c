package admin

import (
	"net/http"
	"strconv"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/internal/operations/erasure"
	"github.com/shelfwire/shelfwire/internal/records"
	"github.com/shelfwire/shelfwire/internal/store"
	"github.com/shelfwire/shelfwire/internal/web/lang"
	"github.com/shelfwire/shelfwire/internal/web/ui"
)

// listOf is the page from which one comes to purge a thing.
func listOf(t *erasure.Thing) string {
	switch {
	case t.Flagged:
		return ui.PurgesPath
	case t.IsSubmission:
		return "/admin/review"
	case t.Collection == nil:
		return deletedPath
	case t.Collection.Deleted:
		return "/collections"
	}
	return records.Path(t.Collection)
}

func confirmPurge(w http.ResponseWriter, r *http.Request, t *erasure.Thing) error {
	return ui.Render(w, r, purgePage(t))
}

func (p Pages) purge(w http.ResponseWriter, r *http.Request, t *erasure.Thing) error {
	shown, _ := strconv.ParseInt(r.PostFormValue("position"), 10, 64) // nothing is at zero
	if err := p.Erasure.Purge(r.Context(), t.ID, shown); err != nil {
		return ui.Refuse(w, r, err, purgePage(t))
	}
	return ui.Done(w, r, listOf(t), "It is purged.")
}

func (p Pages) listFlagged(w http.ResponseWriter, r *http.Request) error {
	flagged, err := p.Erasure.Flagged(r.Context())
	if err != nil {
		return err
	}
	return ui.Render(w, r, flaggedPage(flagged))
}

func (p Pages) keep(w http.ResponseWriter, r *http.Request, id uuid.UUID) error {
	if err := p.Erasure.Keep(r.Context(), id); err != nil {
		return err
	}
	return ui.Done(w, r, ui.PurgesPath, "It stays here.")
}

func confirmAnonymizing(w http.ResponseWriter, r *http.Request, user *store.DeletedUser) error {
	return ui.Render(w, r, confirmPage(lang.T(r.Context(), "Make %s anonymous?", user.Name),
		"The name goes from revisions, collections, tickets, reviews and the audit trail, and so do the addresses that the user signed in from. This cannot be undone.",
		"Make anonymous", usersPath))
}

func (p Pages) anonymize(w http.ResponseWriter, r *http.Request, user *store.DeletedUser) error {
	if err := p.Erasure.AnonymizeUser(r.Context(), user.ID); err != nil {
		return err
	}
	return ui.Done(w, r, usersPath, "The user is made anonymous.")
}
