package editing

import (
	"cmp"
	"errors"
	"io"
	"net/http"
	"net/url"

	"github.com/shelfwire/shelfwire/internal/editorial"
	"github.com/shelfwire/shelfwire/internal/web/ui"
)

const (
	picturesSize = 24
	pictureTypes = "image/jpeg,image/png,image/gif,image/webp"
)

// showPictures answers with the library, or with the choices in the editor's dialog.
func (p Pages) showPictures(w http.ResponseWriter, r *http.Request) error {
	return p.listPictures(w, r, nil)
}

func (p Pages) listPictures(w http.ResponseWriter, r *http.Request, refusal error) error {
	search := r.URL.Query().Get("q")
	page, err := p.Content.Pictures(r.Context(), search, picturesSize, ui.After(r.Context()))
	switch {
	case err != nil:
		return err
	case refusal == nil && ui.IsFragment(r):
		return ui.Render(w, r, pictureChoices(page))
	}
	return ui.Answer(w, r, refusal, picturesPage(search, page))
}

// addPictures keeps those of the posted files that are pictures, and names the first that is not.
func (p Pages) addPictures(w http.ResponseWriter, r *http.Request) error {
	ctx := r.Context()
	unreadable := ui.Unreadable(ctx)
	parts, err := r.MultipartReader()
	if err != nil {
		return unreadable
	}
	var added []*editorial.Picture
	var refusal error
	for {
		part, err := parts.NextPart()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return cmp.Or(refusal, unreadable)
		}
		if picture, err := p.Content.AddPicture(ctx, part.FileName(), part); err != nil {
			refusal = cmp.Or(refusal, err)
		} else {
			added = append(added, picture)
		}
	}
	if refusal != nil {
		return p.listPictures(w, r, refusal)
	}
	ui.Flash(w, r, "%d pictures are added.", len(added))
	if len(added) == 1 {
		return ui.Redirect(w, r, picturePath(added[0]))
	}
	return ui.Redirect(w, r, picturesPath)
}

func picturePath(picture *editorial.Picture) string { return picturesPath + "/" + picture.Hash }

func (p Pages) withPicture(h func(http.ResponseWriter, *http.Request, *editorial.Picture) error) ui.Handler {
	return ui.WithNamed("hash", p.Content.Picture, h)
}

func (p Pages) showPicture(w http.ResponseWriter, r *http.Request, picture *editorial.Picture) error {
	return p.pictureForm(w, r, picture, ui.Edit(r, pictureValues(picture)))
}

func pictureValues(picture *editorial.Picture) url.Values {
	return url.Values{"name": {picture.Name}, "alt": {picture.Alt}, "credit": {picture.Credit}}
}

func (p Pages) pictureForm(w http.ResponseWriter, r *http.Request, picture *editorial.Picture, refusal error) error {
	q := editorial.ListQuery{First: listSize, After: ui.After(r.Context())}
	q.FileHash = &picture.Hash
	uses, err := p.Content.Nodes(r.Context(), q)
	return ui.Answer(w, r, cmp.Or(err, refusal), picturePage(picture, uses))
}

func (p Pages) describePicture(w http.ResponseWriter, r *http.Request, picture *editorial.Picture) error {
	refusal := ui.Edit(r, pictureValues(picture))
	picture.PictureTexts = editorial.PictureTexts{Name: r.PostFormValue("name"), Alt: r.PostFormValue("alt"), Credit: r.PostFormValue("credit")}
	if refusal == nil {
		_, refusal = p.Content.DescribePicture(r.Context(), picture.Hash, picture.PictureTexts)
	}
	if refusal != nil {
		return p.pictureForm(w, r, picture, refusal)
	}
	return ui.Done(w, r, picturesPath, "The picture is saved.")
}

func (p Pages) removePicture(w http.ResponseWriter, r *http.Request, picture *editorial.Picture) error {
	if _, err := p.Content.RemovePicture(r.Context(), picture.Hash); err != nil {
		return p.pictureForm(w, r, picture, cmp.Or(ui.Edit(r, pictureValues(picture)), err))
	}
	return ui.Done(w, r, picturesPath, "The picture is taken out of the library.")
}
