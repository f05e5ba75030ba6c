package records

import (
	"context"
	"encoding/json"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/internal/format"
	"github.com/shelfwire/shelfwire/internal/format/argot"
	"github.com/shelfwire/shelfwire/internal/format/bibjson"
	"github.com/shelfwire/shelfwire/internal/format/marc"
	"github.com/shelfwire/shelfwire/internal/format/marcbib"
	"github.com/shelfwire/shelfwire/internal/format/source"
	"github.com/shelfwire/shelfwire/internal/format/table"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/platform/parallel"
	"github.com/shelfwire/shelfwire/internal/store"
)

// Encode appends a record in the form in which it is stored, unless it cannot be stored.
func Encode(dst []byte, r *bibjson.Record) ([]byte, error) {
	format.Unname(r)
	if r.IsBlank() {
		return dst, bibjson.ErrBlank
	}
	encoded := r.AppendJSON(dst)
	if len(encoded)-len(dst) > source.MaxRecordSize {
		return dst, fault.Reason("as BibJSON the record is larger than %d MB", source.MaxRecordSize>>20)
	}
	return encoded, nil
}

// A Draft is a record with all that can be worked out before a transaction.
type Draft struct {
	// public is the document without what is private.
	document, public string
	identity
	// profile is nil without MARC.
	profile *string
	argot   string
	// warnings say what the record is stored without.
	warnings []string
	// suppression names the fields by which the profile keeps the whole record from the public, or is empty.
	suppression string
	// exported is nil unless it comes from an export.
	exported *format.Export
}

// Prepare makes drafts, on all cores, of documents that Encode or Stage wrote.
func (s *Service) Prepare(ctx context.Context, documents [][]byte) ([]Draft, error) {
	var failure atomic.Pointer[error]
	convert := s.converter(ctx)
	drafts := parallel.Map(documents, func(document []byte) Draft {
		d, err := prepare(document, convert)
		if err != nil {
			failure.Store(new(err))
		}
		return d
	})
	if err := failure.Load(); err != nil {
		return nil, *err
	}
	return drafts, nil
}

func prepare(document []byte, convert converter) (Draft, error) {
	var parsed bibjson.Record
	text := string(document)
	if err := parsed.Parse(text); err != nil {
		return Draft{}, err
	}
	from := format.ExportOf(&parsed)
	if from != nil {
		var err error
		if document, err = Encode(nil, &parsed); err != nil {
			return Draft{}, err
		}
		text = string(document)
	}
	// A "marc" key that holds no MARC is a field like any other.
	origin, _ := marcbib.Source(&parsed)
	d := Draft{document: text, identity: identify(&parsed, document, origin), exported: from}
	if isbn := parsed.Fields.Get("other_isbn"); bibjson.IsExponential(isbn) {
		d.warnings = append(d.warnings, fmt.Sprintf(
			"The record is stored without an ISBN: a spreadsheet has rounded it to %s. Format the column as text, and upload the file again.", isbn))
	}
	if pages := parsed.Fields.Get(table.OtherPagesKey); table.IsDate(pages) {
		d.warnings = append(d.warnings, fmt.Sprintf(
			"The record is stored without pages: a spreadsheet has turned them into the date %s. Format the column as text, and type them again.", pages))
	}
	if origin == nil {
		d.public = screen(d.document, nil, nil).document
		return d, nil
	}
	defer origin.Release()
	profile, err := convert()
	if err != nil {
		return Draft{}, err
	}
	d.suppression = suppressionOf(origin, profile)
	if _, err := d.convert(origin, argot.Converter{Profile: profile, AsOf: time.Now()}); err != nil {
		d.warnings = append(d.warnings, fmt.Sprintf("The record is stored without Argot: %v.", err))
	}
	d.profile = new(profile.Digest())
	return d, nil
}

// convert screens the draft, and gives it the Argot of its public MARC.
func (d *Draft) convert(origin *marc.Record, converter argot.Converter) (argotID string, err error) {
	public := screen(d.document, origin, converter.Profile)
	d.public = public.document
	argotID, d.argot, err = converter.ConvertToString(public.marc)
	return argotID, err
}

func (d *Draft) row(collectionID, id uuid.UUID) *store.Record {
	row := &store.Record{
		UUID: id, Fingerprint: d.bytes(), Profile: d.profile,
		BibJSON: d.document, PublicBibJSON: publicColumn(d.document, d.public), Argot: d.argot,
	}
	if d.sourceID != "" {
		row.Alias = new(aliasOf(collectionID, d.sourceID))
	} else if d.public != d.document {
		row.Alias = new(aliasOf(collectionID, d.public)) // all that an editor knows it by
	}
	return row
}

// publicColumn stores a document's public part only if that is not all of it.
func publicColumn(document, public string) *string {
	if public == document {
		return new("")
	}
	return &public
}

// Public gives the record as others would see it, in BibJSON and in Argot.
func (d *Draft) Public() (document, converted json.RawMessage) {
	return json.RawMessage(d.public), json.RawMessage(d.argot)
}
