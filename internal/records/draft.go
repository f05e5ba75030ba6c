package records

import (
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/internal/argot"
	"github.com/shelfwire/shelfwire/internal/bibjson"
	"github.com/shelfwire/shelfwire/internal/fault"
	"github.com/shelfwire/shelfwire/internal/formats/marcbib"
	"github.com/shelfwire/shelfwire/internal/formats/source"
	"github.com/shelfwire/shelfwire/internal/marc"
	"github.com/shelfwire/shelfwire/internal/parallel"
)

// Encode appends a record in the form in which it is stored, unless it cannot be stored.
func Encode(dst []byte, r *bibjson.Record) ([]byte, error) {
	// An export's "_id" is the UUID that some server gave it, and says nothing of the work.
	if r.Fields = slices.DeleteFunc(r.Fields, func(f bibjson.Field) bool { return f.Key == "_id" }); r.IsBlank() {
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
	document string
	identity
	// profile is nil without MARC.
	profile *string
	argot   string
	// warnings say what the record is stored without.
	warnings []string
}

// Prepare makes drafts, on all cores, of documents that Encode wrote.
func (s *Service) Prepare(documents [][]byte) ([]Draft, error) {
	var failure atomic.Pointer[error]
	drafts := parallel.Map(documents, func(document []byte) Draft {
		d, err := s.prepare(document)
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

func (s *Service) prepare(document []byte) (Draft, error) {
	var parsed bibjson.Record
	if err := parsed.UnmarshalJSON(document); err != nil {
		return Draft{}, err
	}
	// A "marc" key that holds no MARC is a field like any other.
	origin, _ := marcbib.Source(&parsed)
	d := Draft{document: string(document), identity: identify(&parsed, document, origin)}
	if isbn := parsed.Fields.Get("other_isbn"); bibjson.IsExponential(isbn) {
		d.warnings = append(d.warnings, fmt.Sprintf(
			"The record is stored without an ISBN: a spreadsheet has rounded it to %s. Format the column as text, and upload the file again.", isbn))
	}
	if origin == nil {
		return d, nil
	}
	return d, s.convert(&d, origin)
}

func (s *Service) convert(d *Draft, origin *marc.Record) error {
	profile, err := s.profile()
	if err != nil {
		return err
	}
	converted, err := argot.Converter{Profile: profile, AsOf: time.Now()}.Convert(origin)
	if d.profile, d.argot = new(profile.Digest()), string(converted.JSON); err != nil {
		d.warnings = append(d.warnings, fmt.Sprintf("The record is stored without Argot: %v.", err))
	}
	return nil
}

func (d *Draft) row(collectionID, id uuid.UUID) *ent.Record {
	row := &ent.Record{UUID: id, Fingerprint: d.bytes(), Profile: d.profile, Bibjson: d.document, Argot: d.argot}
	if d.sourceID != "" {
		row.Alias = new(aliasOf(collectionID, d.sourceID))
	}
	return row
}
