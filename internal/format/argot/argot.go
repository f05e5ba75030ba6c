// Package argot converts MARC records to Argot, the JSON that the TRLN
// libraries send to their shared catalogue.
//
// Each Argot field is one rule, and each file holds one family of rules. What
// is particular to a library comes from its Profile.
package argot

import (
	"bytes"
	"fmt"
	"slices"
	"time"

	"github.com/shelfwire/shelfwire/internal/format/dialect"
	"github.com/shelfwire/shelfwire/internal/format/marc"
)

var rules = slices.Concat(
	idRules, standardNumberRules, titleRules, nameRules, workRules, publicationRules, placeRules,
	descriptionRules, subjectRules, noteRules, resourceTypeRules, mediaRules,
	itemRules, callNumberRules, holdingRules, linkRules,
)

// A Converter converts records for one library. It is safe for concurrent use.
type Converter struct {
	Profile *Profile
	// AsOf is the day of the conversion. Its year dates serials that still
	// appear, and bounds the years that are believed.
	AsOf time.Time
}

// A Document is one record in Argot.
type Document struct {
	// ID is the value of the id field.
	ID string
	// JSON is an object on one line. Equal input gives equal bytes.
	JSON []byte
}

// Convert applies the profile's local rules to a record, and then Argot's. An error names the record and the rule.
func (c Converter) Convert(source *marc.Record) (converted Document, err error) {
	err = c.convert(source, func(id string, json []byte) { converted = Document{ID: id, JSON: bytes.Clone(json)} })
	return converted, err
}

// ConvertToString is Convert for a caller that keeps the JSON as a string.
func (c Converter) ConvertToString(source *marc.Record) (id, document string, err error) {
	err = c.convert(source, func(argotID string, json []byte) { id, document = argotID, string(json) })
	return id, document, err
}

// convert gives keep JSON that it must copy.
func (c Converter) convert(source *marc.Record, keep func(id string, json []byte)) error {
	local, err := c.Profile.Rules.Apply(source)
	if err != nil {
		return err
	}
	r := c.newRecord(dialect.MARC21(local))
	defer r.release()
	out := r.out[:0]
	out = append(out, '{')
	for _, rule := range rules {
		before := len(out)
		out = append(append(append(out, '"'), rule.field...), '"', ':')
		named := len(out)
		if out, err = rule.apply(r, out); err != nil {
			return err
		}
		if len(out) > named {
			out = append(out, ',')
		} else {
			out = out[:before]
		}
	}
	out[len(out)-1] = '}' // in place of the last comma: every record has an id
	r.out = out
	keep(r.id(), out)
	return nil
}

// A RuleError says why a record could not be converted.
type RuleError struct {
	// ID is the record's Argot id, and Field the rule that failed.
	ID, Field string
	Err       error
}

func (e *RuleError) Error() string { return fmt.Sprintf("%s: field %s: %v", e.ID, e.Field, e.Err) }
func (e *RuleError) Unwrap() error { return e.Err }
