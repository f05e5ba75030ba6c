package searching

import (
	"cmp"
	"net/http"
	"strings"

	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/web/ui"
)

// maxSynonymsForm has room for the longest list, in which a byte can take three.
const maxSynonymsForm = 16 << 20

// A synonymsForm is the list as it is being edited.
type synonymsForm struct {
	text, version string
	// theirs is the list that someone else has saved since the form was shown, or nil.
	theirs *string
}

func (p Pages) showSynonyms(w http.ResponseWriter, r *http.Request) error {
	stored, err := p.Search.Synonyms(r.Context())
	if err != nil {
		return err
	}
	return ui.Render(w, r, synonymsPage(synonymsForm{text: strings.Join(stored.Lines, "\n"), version: stored.Version()}))
}

func (p Pages) saveSynonyms(w http.ResponseWriter, r *http.Request) error {
	form := synonymsForm{text: r.PostFormValue("synonyms"), version: r.PostFormValue("version")}
	_, refusal := p.Search.SaveSynonyms(r.Context(), strings.Split(form.text, "\n"), cmp.Or(form.version, "unknown"))
	if refusal == nil {
		return ui.Done(w, r, synonymsPath, "The synonyms are saved.")
	}
	if fault.CodeOf(refusal) == fault.Conflict {
		stored, err := p.Search.Synonyms(r.Context())
		if err != nil {
			return err
		}
		form.version, form.theirs = stored.Version(), new(strings.Join(stored.Lines, "\n"))
	}
	return ui.Refuse(w, r, refusal, synonymsPage(form))
}
