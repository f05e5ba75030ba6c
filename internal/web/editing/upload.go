package editing

import (
	"net/http"

	"github.com/shelfwire/shelfwire/internal/web/ui"
)

// The editor's pickers post a file here as the whole body. Unlike GraphQL, a
// page refuses it in the editor's language.
const uploadsPath = "/admin/uploads"

func (p Pages) uploadPicture(w http.ResponseWriter, r *http.Request) error {
	picture, err := p.Content.AddPicture(r.Context(), r.URL.Query().Get("name"), r.Body)
	if err != nil {
		return err
	}
	return ui.JSON(w, http.StatusOK, map[string]string{
		"hash": picture.Hash, "url": picture.URL, "name": picture.Name, "alt": picture.Alt, "credit": picture.Credit,
	})
}

func (p Pages) uploadFile(w http.ResponseWriter, r *http.Request) error {
	file, err := p.Content.Upload(r.Context(), r.URL.Query().Get("name"), r.Body)
	if err != nil {
		return err
	}
	return ui.JSON(w, http.StatusOK, map[string]string{"hash": file.Hash})
}
