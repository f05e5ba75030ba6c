package model

import (
	"bytes"
	"cmp"
	"strings"

	"github.com/shelfwire/shelfwire/graph/scalar"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
)

// ColumnInput says what a table's column holds.
type ColumnInput struct{ Name, Key string }

// ColumnKeys maps the columns' names to their keys. nil stays nil.
func ColumnKeys(columns []ColumnInput) map[string]string {
	if columns == nil {
		return nil
	}
	keys := make(map[string]string, len(columns))
	for _, column := range columns {
		keys[column.Name] = column.Key
	}
	return keys
}

// Data gives the upload's own data, from whichever of its three places has it, or nil.
func (in *UploadInput) Data(file *scalar.Upload) (*scalar.Upload, error) {
	var given []*scalar.Upload
	if file != nil {
		given = append(given, file)
	}
	if in.Text != nil {
		given = append(given, &scalar.Upload{Data: strings.NewReader(*in.Text)})
	}
	if in.Bibjson != nil {
		given = append(given, &scalar.Upload{Data: bytes.NewReader(in.Bibjson)})
	}
	if len(given) > 1 {
		return nil, fault.New(fault.BadInput, "Give only one of file, text and bibjson.")
	}
	return cmp.Or(given...), nil
}
