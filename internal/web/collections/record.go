package collections

import (
	"net/http"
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
	if err != nil {
		return err
	}
	return ui.Render(w, r, recordPage(record, related))
}

func (p Pages) showRecordForm(w http.ResponseWriter, r *http.Request, record *records.Record) error {
	return p.renderRecordForm(w, r, record, formOf(record), nil)
}

func (p Pages) renderRecordForm(w http.ResponseWriter, r *http.Request, record *records.Record, form recordForm, refusal error) error {
	deletable, err := p.isEditable(r, record.Collection)
	if err != nil {
		return err
	}
	return ui.Answer(w, r, refusal, recordFormPage(record, form, deletable))
}

func (p Pages) saveRecord(w http.ResponseWriter, r *http.Request, record *records.Record) error {
	form := recordForm{}
	for name := range r.PostForm {
		form[name] = strings.TrimSpace(typed(r, name))
	}
	document, err := form.document(r.Context(), record)
	if err == nil {
		_, err = p.Records.UpdateRecord(r.Context(), record.ID, document, new(postedPosition(r, "position")))
	}
	if err != nil {
		return p.renderRecordForm(w, r, record, form, err)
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
