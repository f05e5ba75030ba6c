package records

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/google/uuid"
	"github.com/tidwall/gjson"

	"github.com/shelfwire/shelfwire/internal/format/bibjson"
	"github.com/shelfwire/shelfwire/internal/format/table"
)

// An exported draft names the record that it was exported from.
type exported struct {
	id uuid.UUID
	// columns are the kinds that its table has; nil for BibJSON, which has every field.
	columns []string
}

// exportOf is nil for a record that names none.
func exportOf(r *bibjson.Record) *exported {
	text := r.Fields.Get(table.IDKey)
	if text == "" {
		return nil
	}
	id, err := uuid.Parse(text)
	if err != nil {
		return nil
	}
	from := &exported{id: id}
	if kinds := r.Fields.Get(table.ColumnsKey); kinds != "" {
		from.columns = strings.Fields(kinds)
	}
	// An ISBN that a spreadsheet has rounded is no edit.
	if bibjson.IsExponential(r.Fields.Get("other_isbn")) {
		from.columns = slices.DeleteFunc(from.columns, func(kind string) bool { return kind == "isbn" })
	}
	return from
}

// Stage is Encode for a record that is on its way to a Load. It keeps what ties it to an export.
func Stage(dst []byte, r *bibjson.Record) ([]byte, error) {
	if exportOf(r) == nil {
		return Encode(dst, r)
	}
	whole := *r
	whole.Fields = slices.Clone(r.Fields)
	if _, err := Encode(dst, r); err != nil {
		return dst, err
	}
	return whole.AppendJSON(dst), nil
}

// applyExport makes the changes by which a draft differs from what an export of the record would bring back.
func (e *edit) applyExport(ctx context.Context, d *Draft) (err error) {
	// A file with nothing private may have been exported by one who does not see that.
	e.seesPrivate = e.seesPrivate && d.public != d.document
	shown := e.document
	if !e.seesPrivate {
		if shown, err = e.public(shown); err != nil {
			return err
		}
	}
	stored, baseline, row := fieldsOf(shown), fieldsOf(shown), fieldsOf(d.document)
	if d.exported.columns != nil {
		read, err := table.ReadBack(Describe(shown), d.exported.columns)
		if err != nil {
			return err
		}
		baseline = fieldsOf(string(read.AppendJSON(nil)))
		if d.sourceID == d.exported.id.String() { // the table has no other column of ids
			row["id"] = baseline["id"]
		}
		if bibjson.IsExponential(gjson.Parse(row["other_isbn"]).Str) {
			delete(row, "other_isbn")
		}
	}
	for _, key := range differing(baseline, row) {
		if d.exported.columns == nil {
			stored[key] = row[key]
		} else if onOneLine(baseline[key]) != onOneLine(row[key]) && stored[key] != row[key] {
			stored[key] = patch(key, stored[key], baseline[key], row[key])
			delete(stored, subtitleKeys[key])
		}
	}
	if len(differing(stored, fieldsOf(shown))) == 0 {
		return nil
	}
	document, err := stored.document()
	if err != nil {
		return err
	}
	return e.set(ctx, document)
}

// subtitleKeys has what a table writes in one cell with each title.
var subtitleKeys = map[string]string{"title": "subtitle", "booktitle": "booksubtitle"}

// onOneLine evens out the line breaks of a JSON value, which a workbook keeps and CSV does not.
func onOneLine(value string) string {
	return strings.Join(strings.Fields(strings.ReplaceAll(value, `\n`, " ")), " ")
}

// patch gives a stored value the change from baseline to edited, and keeps the details that a table lacks.
func patch(key, stored, baseline, edited string) string {
	switch {
	case strings.HasPrefix(stored, "["):
		return patchList(key, itemsOf(stored), itemsOf(baseline), itemsOf(edited))
	case strings.HasPrefix(stored, "{") && !strings.HasPrefix(edited, `"`):
		object, was, now := fieldsOf(stored), fieldsOf(baseline), fieldsOf(edited)
		for _, key := range differing(was, now) {
			object[key] = patch(key, object[key], was[key], now[key])
		}
		return object.object()
	}
	return edited
}

func patchList(key string, stored, baseline, edited []string) string {
	indexIn := func(list []string, item string) int {
		return slices.IndexFunc(list, func(other string) bool { return itemName(other) == itemName(item) })
	}
	items := slices.Clone(edited)
	for i, item := range edited {
		if at := indexIn(stored, item); at >= 0 {
			items[i] = stored[at]
		} else if at := slices.Index(baseline, item); at >= 0 && len(baseline) == len(stored) {
			items[i] = stored[at] // a name that the table spells otherwise
		}
	}
	for _, item := range stored {
		// These share a list, though the table may have lost the column of some.
		if (key == "identifier" || key == "link") && indexIn(baseline, item) < 0 && indexIn(edited, item) < 0 {
			items = append(items, item)
		}
	}
	return listOf(items)
}

// itemName is what a table shows of a person, a subject, a link or an identifier.
func itemName(item string) string {
	value := gjson.Parse(item)
	return cmp.Or(value.Get("name").Str, value.Get("id").Str, value.Get("url").Str, item)
}
