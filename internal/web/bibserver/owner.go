package bibserver

import (
	"cmp"
	"encoding/json"
	"io"
	"net/http"
	"strings"

	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/records"
	"github.com/shelfwire/shelfwire/internal/store"
	"github.com/shelfwire/shelfwire/internal/web/collections"
	"github.com/shelfwire/shelfwire/internal/web/exports"
	"github.com/shelfwire/shelfwire/internal/web/ui"
)

// underOwner answers /OWNER/collections, /OWNER/SLUG and /OWNER/SLUG/ID. An ID may hold slashes.
func (b Routes) underOwner(w http.ResponseWriter, r *http.Request) error {
	owner, rest, _ := strings.Cut(strings.TrimSuffix(strings.Trim(r.URL.Path, "/"), ".json"), "/")
	slug, id, _ := strings.Cut(rest, "/")
	if slug == "" {
		return ui.NotFound(r.Context())
	}
	if rest == "collections" {
		slug = ""
	}
	found, err := b.Records.CollectionsOf(r.Context(), owner, slug)
	if err != nil {
		return err
	}
	if len(found) == 0 && !ui.WantsJSON(r) {
		return ui.NotFound(r.Context()) // any mistyped address ends here
	}
	return ui.ForPrograms(func(w http.ResponseWriter, r *http.Request) error {
		switch {
		case slug == "":
			return collections.ServeList(w, r, found)
		case len(found) == 0:
			return ui.NotFound(r.Context())
		case len(found) > 1 && !isRead(r):
			return fault.New(fault.Conflict, "Several collections have that owner and name. Give the collection's UUID in place of its slug.")
		case id == "":
			return b.collection(w, r, found[0])
		}
		return b.record(w, r, found[0], id)
	})(w, r)
}

func isRead(r *http.Request) bool { return r.Method == http.MethodGet || r.Method == http.MethodHead }

func (b Routes) collection(w http.ResponseWriter, r *http.Request, c *store.Collection) error {
	switch {
	case isRead(r) && ui.WantsJSON(r):
		return exports.ServeBibJSON(w, r, b.Records, c)
	case isRead(r):
		return ui.Redirect(w, r, records.Path(c))
	case r.Method == http.MethodDelete:
		return b.Records.DeleteCollection(r.Context(), c.ID)
	}
	var metadata struct{ Label, Description, License *string }
	err := readJSON(r, &metadata)
	if err == nil {
		c, err = b.Records.UpdateCollection(r.Context(), c.ID,
			records.CollectionChanges{Name: metadata.Label, Description: metadata.Description, License: metadata.License})
	}
	if err != nil {
		return err
	}
	return ui.JSON(w, http.StatusOK, records.MetadataOf(c))
}

func (b Routes) record(w http.ResponseWriter, r *http.Request, c *store.Collection, id string) error {
	found, err := b.Records.RecordsCalled(r.Context(), c.ID.String(), id)
	switch {
	case err != nil || len(found) == 0:
		return cmp.Or(err, ui.NotFound(r.Context()))
	case isRead(r) && !ui.WantsJSON(r):
		return ui.Redirect(w, r, found[0].Path())
	case isRead(r) && len(found) == 1:
		return ui.JSON(w, http.StatusOK, found[0])
	case isRead(r):
		return ui.JSON(w, http.StatusOK, found)
	case len(found) > 1:
		return fault.New(fault.Conflict, "Several records have that id. Give the _id of one in its place.")
	case r.Method == http.MethodDelete:
		return b.Records.DeleteRecord(r.Context(), found[0].ID)
	}
	var document json.RawMessage
	if err := readJSON(r, &document); err != nil {
		return err
	}
	saved, err := b.Records.UpdateRecord(r.Context(), found[0].ID, document, nil)
	if err != nil {
		return err
	}
	return ui.JSON(w, http.StatusOK, saved)
}

func readJSON[T any](r *http.Request, into *T) error {
	if r.Method != http.MethodPost || ui.MediaType(r) != "application/json" {
		return fault.New(fault.BadInput, "This address takes GET, DELETE, or POST with Content-Type: application/json.")
	}
	body, err := io.ReadAll(r.Body)
	if err := cmp.Or(err, json.Unmarshal(body, into)); err != nil {
		return fault.Wrap(err, fault.BadInput, "The body cannot be read as JSON: %.200s.", err)
	}
	return nil
}
