package collections

import (
	"cmp"
	"net/http"
	"strconv"
	"strings"

	"github.com/shelfwire/shelfwire/internal/records"
	"github.com/shelfwire/shelfwire/internal/web/ui"
)

type recordHandler func(http.ResponseWriter, *http.Request, *records.Record) error

// onRecord gives a handler the record in the address.
func (p Pages) onRecord(h recordHandler) ui.Handler {
	return ui.WithItem(p.Records.Record, h)
}

// onOwnRecord is onRecord for a caller who must be allowed to change it.
func (p Pages) onOwnRecord(h recordHandler) ui.Handler {
	return p.onRecord(func(w http.ResponseWriter, r *http.Request, record *records.Record) error {
		if _, err := p.Records.Changeable(r.Context(), record.Collection.ID); err != nil {
			return err
		}
		return h(w, r, record)
	})
}

func (p Pages) showRecord(w http.ResponseWriter, r *http.Request, record *records.Record) error {
	if ui.WantsJSON(r) {
		return ui.JSON(w, http.StatusOK, record)
	}
	related, err := p.Search.Related(r.Context(), record)
	editable, editableErr := p.isEditable(r, record.Collection)
	if err := cmp.Or(err, editableErr); err != nil {
		return err
	}
	return ui.Render(w, r, recordPage(record, related, editable))
}

func showRecordForm(w http.ResponseWriter, r *http.Request, record *records.Record) error {
	return ui.Render(w, r, recordFormPage(record, formOf(record)))
}

func (p Pages) saveRecord(w http.ResponseWriter, r *http.Request, record *records.Record) error {
	form := recordForm{}
	for name := range r.PostForm {
		form[name] = strings.TrimSpace(typed(r, name))
	}
	position, _ := strconv.ParseInt(form["position"], 10, 64) // no record has the position 0
	document, err := form.document(r.Context(), record)
	if err == nil {
		_, err = p.Records.UpdateRecord(r.Context(), record.ID, document, &position)
	}
	if err != nil {
		return ui.Refuse(w, r, err, recordFormPage(record, form))
	}
	ui.Flash(w, r, "The record is saved.")
	return ui.Redirect(w, r, record.Path())
}

func confirmDeleteRecord(w http.ResponseWriter, r *http.Request, record *records.Record) error {
	return ui.Render(w, r, deleteRecordPage(record))
}

func (p Pages) deleteRecord(w http.ResponseWriter, r *http.Request, record *records.Record) error {
	if err := p.Records.DeleteRecord(r.Context(), record.ID); err != nil {
		return err
	}
	ui.Flash(w, r, "The record is deleted.")
	return ui.Redirect(w, r, records.Path(record.Collection))
}
