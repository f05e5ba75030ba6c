package source

import (
	"encoding/csv"
	"strings"
)

// A Row is the cells of a line, or of several if a cell has line breaks.
type Row struct {
	Line  int
	Cells []string
}

// Cell gives a cell without the space around it, or "" past the last.
func (r Row) Cell(column int) string {
	if column >= len(r.Cells) {
		return ""
	}
	return strings.TrimSpace(r.Cells[column])
}

// IsBlank reports whether the row says nothing.
func (r Row) IsBlank() bool { return strings.TrimSpace(strings.Join(r.Cells, "")) == "" }

// Readings gives a small table as it reads with each usual separator, without its blank
// rows. The caller knows what the columns must hold, and so which reading is meant.
func Readings(text string) (readings [][]Row) {
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	for _, separator := range "\t;,|" {
		reader := csv.NewReader(strings.NewReader(text))
		reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes = separator, -1, true
		reader.TrimLeadingSpace = separator != '\t'
		var rows []Row
		// With lazy quotes and any number of cells, only the end is an error.
		for cells, err := reader.Read(); err == nil; cells, err = reader.Read() {
			line, _ := reader.FieldPos(0)
			if row := (Row{line, cells}); !row.IsBlank() {
				rows = append(rows, row)
			}
		}
		readings = append(readings, rows)
	}
	return readings
}
