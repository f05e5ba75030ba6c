package table

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/shelfwire/shelfwire/internal/format/bibjson"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
)

// What a column can be mapped to, beside the key of a record.
const (
	// Ignore leaves the column out.
	Ignore = "ignore"
	// OwnField is followed by the name of a field that takes the column's text as it is.
	OwnField = "field:"
)

// mappedMeaning is what a mapping's key says of a column. It reports false for an unknown key.
func mappedMeaning(column, key string) (meaning, bool) {
	key = strings.ToLower(strings.TrimSpace(key))
	name, isOwn := strings.CutPrefix(key, OwnField)
	switch known := meanings[bibjson.Fold(key)].key; {
	case key == Ignore:
		return meaning{isIgnored: true}, true
	case isOwn:
		return meaning{field: bibjson.Key(name)}, bibjson.Key(name) != ""
	case columnNames[key] != "":
		return meaning{key: key, rank: -1}, true
	case known != "":
		return meaning{key: known, rank: -1}, true
	}
	// A column that is given its own name cannot have been meant for another key.
	return meaning{field: bibjson.Key(key)}, bibjson.Fold(key) == bibjson.Fold(column)
}

// CheckMapping refuses a key that is not known, since a misspelt one would leave its field empty.
func CheckMapping(columns map[string]string) error {
	for _, column := range slices.Sorted(maps.Keys(columns)) {
		if _, known := mappedMeaning(column, columns[column]); !known {
			return fault.Reason("the column %.60q is mapped to %.60q, which is not a key; give one such as title, author, year or doi, or field:NAME for a field of its own, or ignore",
				column, columns[column])
		}
	}
	return nil
}

// A Column is one of a table's, as it is read.
type Column struct {
	Name string
	// Key is empty for one that is kept under its own name, and for a part of something else, such as a name.
	Key string
	// IsRecognised is false for one that is kept under its own name, where no citation or export finds it.
	IsRecognised bool
	// Values has the first few that are not empty.
	Values []string
}

// survey describes the named columns, in their order. It gives the sample anew.
func (t *table) survey(sample rowSource) ([]Column, rowSource) {
	const rowsRead, valuesShown = 20, 3
	all := make([]Column, len(t.header.names))
	for _, c := range t.columns {
		described := Column{Name: strings.TrimSpace(t.header.names[c.index])}
		described.IsRecognised = c.key != "" && !c.isExtra || c.isNamePart || c.isTerm || c.index == t.idColumn || c.index == t.revisionColumn || t.isWebOfScience
		if !c.isExtra && !c.isNamePart {
			described.Key = c.key
		}
		all[c.index] = described
	}
	var read []row
	for len(read) < rowsRead {
		r, err := sample()
		if err != nil {
			break
		}
		r.cells = slices.Clone(r.cells)
		read = append(read, r)
		for i, cell := range r.cells[:min(len(r.cells), len(all))] {
			cell = unwrap(cell)
			if cell != "" && len(all[i].Values) < valuesShown {
				all[i].Values = append(all[i].Values, fmt.Sprintf("%.80s", cell))
			}
		}
	}
	again := replay(read, nil)
	return slices.DeleteFunc(all, func(c Column) bool { return c.Name == "" }), func() (row, error) {
		if r, err := again(); err == nil {
			return r, nil
		}
		return sample()
	}
}
