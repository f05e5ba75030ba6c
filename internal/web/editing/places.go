package editing

import (
	"cmp"
	"net/http"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/web/ui"
)

func (p Pages) showPlaces(w http.ResponseWriter, r *http.Request) error {
	places, err := p.Content.Places(r.Context())
	if err != nil {
		return err
	}
	return ui.Render(w, r, placesPage(places, content.Place{}))
}

func showPlace(w http.ResponseWriter, r *http.Request, place *content.Place) error {
	return ui.Render(w, r, placePage(*place))
}

// savePlace adds one, unless the address names it.
func (p Pages) savePlace(w http.ResponseWriter, r *http.Request) error {
	id, _ := uuid.Parse(r.PathValue("id"))
	typed := content.Place{ID: id, Name: r.PostFormValue("name"), Street: r.PostFormValue("street"), PostalCode: r.PostFormValue("postal-code"), City: r.PostFormValue("city")}
	place, refusal := p.Content.SavePlace(r.Context(), typed)
	switch {
	case refusal == nil:
		return ui.Done(w, r, placesPath, "The place “%s” is saved.", place.Name)
	case id != uuid.Nil:
		return ui.Refuse(w, r, refusal, placePage(typed))
	}
	places, err := p.Content.Places(r.Context())
	return ui.Refuse(w, r, cmp.Or(err, refusal), placesPage(places, typed))
}

func (p Pages) deletePlace(w http.ResponseWriter, r *http.Request, place *content.Place) error {
	if _, err := p.Content.DeletePlace(r.Context(), place.ID); err != nil {
		return err
	}
	return ui.Done(w, r, placesPath, "“%s” is off the list. Its events keep their place.", place.Name)
}
