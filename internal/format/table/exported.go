package table

import (
	"io"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/internal/format/bibjson"
)

// A row of an export comes back with these keys: the UUID of its record, and
// what kinds of column its table still has, parted by spaces.
const (
	IDKey      = "_id"
	ColumnsKey = "_columns"
)

// RevisionKey holds the position that a record had when it was exported.
// From a table it comes back among the kinds of column, after RevisionMark.
const (
	RevisionKey  = "_revision"
	RevisionMark = "@"
)

// noteExport finds the column in which an export names its records.
func (t *table) noteExport() {
	t.idColumn = slices.IndexFunc(t.header.names, func(name string) bool { return strings.EqualFold(strings.TrimSpace(name), IDKey) })
	if t.idColumn < 0 && slices.ContainsFunc(t.header.names, func(name string) bool { return bibjson.Fold(name) == "key" }) {
		// Whoever tidied the headings has taken the underscore.
		t.idColumn = slices.IndexFunc(t.header.names, func(name string) bool { return bibjson.Fold(name) == "id" })
	}
	t.revisionColumn = slices.IndexFunc(t.header.names, func(name string) bool { return strings.EqualFold(strings.TrimSpace(name), RevisionKey) })
	var kinds []string
	for i, c := range t.columns {
		if c.index == t.revisionColumn {
			t.columns[i].isIgnored = true
		} else if c.index != t.idColumn && c.key != "" {
			kinds = append(kinds, c.key)
		}
	}
	t.kinds = strings.Join(slices.Compact(kinds), " ")
}

// addRecordID reports whether a cell names an exported record. Other programs have a column "_id" too.
func (t *table) addRecordID(b *bibjson.Builder, c column, cell string, cells []string) bool {
	if c.index != t.idColumn || uuid.Validate(cell) != nil {
		return false
	}
	b.Fields.Add(IDKey, cell)
	kinds := t.kinds
	if at := t.revisionColumn; at >= 0 && at < len(cells) {
		if m := wholeNumber.FindStringSubmatch(unwrap(cells[at])); m != nil {
			kinds += " " + RevisionMark + bibjson.Fold(m[1])
		}
	}
	b.Fields.Add(ColumnsKey, kinds)
	return true
}

// ReadBack gives a record as it is read from its own row in an export, of which only some kinds of column are left.
func ReadBack(r *bibjson.Record, kinds []string) (bibjson.Record, error) {
	h, own := header{separator: ','}, row{}
	headings := Headings()
	for i, cell := range sheetCells(r) {
		if headings[i] != IDKey && slices.Contains(kinds, meanings[bibjson.Fold(headings[i])].key) {
			h.names = append(h.names, headings[i])
			own.cells = append(own.cells, strings.ReplaceAll(cell, "\n", " "))
		}
	}
	isRead := false
	t, err := Parser{}.newTable(h, func() (row, error) {
		if isRead {
			return row{}, io.EOF
		}
		isRead = true
		return own, nil
	}, nil)
	if err != nil {
		return bibjson.Record{}, err
	}
	t.build(own.cells)
	return t.builder.Finish()
}
