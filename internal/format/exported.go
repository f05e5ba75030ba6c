package format

import (
	"bytes"
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/internal/format/bibjson"
	"github.com/shelfwire/shelfwire/internal/format/bibtex"
	"github.com/shelfwire/shelfwire/internal/format/csl"
	"github.com/shelfwire/shelfwire/internal/format/marc"
	"github.com/shelfwire/shelfwire/internal/format/marcbib"
	"github.com/shelfwire/shelfwire/internal/format/mods"
	"github.com/shelfwire/shelfwire/internal/format/ris"
	"github.com/shelfwire/shelfwire/internal/format/table"
)

// ownScheme is that of the identifier by which an export names its record where the format has no place for an "_id".
const ownScheme = "shelfwire"

// rewriters write a file of one record, in each format that carries that identifier.
var rewriters = map[string]func(*bibjson.Record) []byte{
	"bibtex":   func(r *bibjson.Record) []byte { return new(bibtex.Writer).Append(nil, r) },
	"ris":      func(r *bibjson.Record) []byte { return ris.Append(nil, r) },
	"csl-json": func(r *bibjson.Record) []byte { return new(csl.Writer).Append(nil, r) },
	"mods":     func(r *bibjson.Record) []byte { return append(mods.Append([]byte(mods.Start), r), mods.End...) },
}

// InMARC stands for every serialisation of MARC in an Export.
const InMARC = "marc"

// formatPrefix tells a format's name from a table's kinds of column.
const formatPrefix = "format:"

// An Export says where a record that is read was exported from, and so how much of the stored one it can hold.
type Export struct {
	ID uuid.UUID
	// Format is empty for BibJSON, which holds everything, and for a table, which has its Columns.
	Format  string
	Columns []string
	// Position is the record's when it was exported, or zero if the file does not say.
	Position int64
}

// versionPrefix begins the 035 with which exported MARC names its record and version.
const versionPrefix = "(" + ownScheme + ")"

// versionName is a record's UUID with the position that it has as it is exported.
func versionName(id uuid.UUID, position int64) string {
	return id.String() + table.RevisionMark + strconv.FormatInt(position, 10)
}

// NameRecord has a description carry its record's UUID and position.
func NameRecord(r *bibjson.Record, id uuid.UUID, position int64) {
	r.Identifier = append(slices.Clip(r.Identifier), bibjson.Identifier{Type: ownScheme, ID: versionName(id, position)})
}

// NameMARC has an 035 carry the record's UUID and position. MARC without a control number, which other
// systems need, gets the UUID for that too.
func NameMARC(r *marc.Record, id uuid.UUID, position int64) {
	r.Fields = slices.DeleteFunc(r.Fields, isVersion) // a catalogue may have harvested another server's
	number := marc.Field{Tag: "001", Value: ownScheme + ":" + id.String()}
	version := marc.Field{Tag: "035", Ind1: ' ', Ind2: ' ', Subfields: []marc.Subfield{{Code: 'a', Value: versionPrefix + versionName(id, position)}}}
	if r.Dialect == marc.DanMARC2 {
		number = marc.Field{Tag: "001", Ind1: '0', Ind2: '0', Subfields: []marc.Subfield{{Code: 'a', Value: number.Value}}}
		version.Ind1, version.Ind2 = '0', '0'
	}
	at := 0
	for at < len(r.Fields) && (r.Fields[at].Tag <= version.Tag || r.Fields[at].IsControl()) {
		at++
	}
	r.Fields = slices.Insert(r.Fields, at, version)
	if r.First("001") == nil {
		r.Fields = slices.Insert(r.Fields, 0, number)
	}
}

func isVersion(f marc.Field) bool {
	return f.Tag == "035" && strings.HasPrefix(f.First('a'), versionPrefix)
}

// unnameMARC takes out of a record what NameMARC put in, and gives the name. That is empty if there was none.
func unnameMARC(r *bibjson.Record) (name string) {
	number, isOurs := strings.CutPrefix(r.ID, ownScheme+":")
	if !isOurs && !strings.Contains(marcbib.Text(r), `"`+versionPrefix) {
		return ""
	}
	origin, _ := marcbib.Source(r)
	if origin == nil {
		return ""
	}
	if isOurs {
		name = number
	}
	if at := slices.IndexFunc(origin.Fields, isVersion); at >= 0 {
		name = strings.TrimPrefix(origin.Fields[at].First('a'), versionPrefix)
	}
	origin.Fields = slices.DeleteFunc(origin.Fields, func(f marc.Field) bool { return isVersion(f) || isOurs && f.Tag == "001" })
	*r = marcbib.Map(origin)
	return name
}

// NoteExport turns the name that an export in a format gave a record into the keys that ExportOf reads.
func NoteExport(r *bibjson.Record, formatName string) {
	name := r.IdentifierOf(ownScheme)
	// In a BibJSON file the MARC is one key among others, which mapping it again would lose.
	if formatName != "bibjson" {
		if inMARC := unnameMARC(r); inMARC != "" {
			name, formatName = inMARC, InMARC
		}
	}
	id, position, _ := strings.Cut(name, table.RevisionMark)
	if id != "" && (formatName == InMARC || rewriters[formatName] != nil) {
		Unname(r)
		r.Fields.Add(table.IDKey, id)
		r.Fields.Add(table.RevisionKey, position)
		r.Fields.Add(table.ColumnsKey, formatPrefix+formatName)
	}
}

// ExportOf is nil for a record that names none.
func ExportOf(r *bibjson.Record) *Export {
	text := r.Fields.Get(table.IDKey)
	if text == "" {
		return nil
	}
	id, err := uuid.Parse(text)
	if err != nil {
		return nil
	}
	from, shape := &Export{ID: id}, r.Fields.Get(table.ColumnsKey)
	position := r.Fields.Get(table.RevisionKey)
	if name, isFormat := strings.CutPrefix(shape, formatPrefix); isFormat {
		from.Format = name
	} else if shape != "" {
		shape, position, _ = strings.Cut(shape, table.RevisionMark)
		from.Columns = strings.Fields(shape)
	}
	from.Position, _ = strconv.ParseInt(position, 10, 64)
	// An ISBN that a spreadsheet has rounded is no edit.
	if bibjson.IsExponential(r.Fields.Get("other_isbn")) {
		from.Columns = slices.DeleteFunc(from.Columns, func(kind string) bool { return kind == "isbn" })
	}
	// Nor are pages that it has made a date of.
	if table.IsDate(r.Fields.Get(table.OtherPagesKey)) {
		from.Columns = slices.DeleteFunc(from.Columns, func(kind string) bool { return kind == "pages" })
	}
	return from
}

// IsWhole reports whether the export holds all of its record.
func (e *Export) IsWhole() bool { return e.Format == "" && e.Columns == nil }

// Unname takes from a record what ties it to an export. That is some server's UUID, and says nothing of the work.
func Unname(r *bibjson.Record) {
	r.Fields = slices.DeleteFunc(r.Fields, func(f bibjson.Field) bool {
		return f.Key == table.IDKey || f.Key == table.RevisionKey || f.Key == table.ColumnsKey
	})
	r.Identifier = slices.DeleteFunc(r.Identifier, func(id bibjson.Identifier) bool { return id.Type == ownScheme })
}

// ReadBack gives a description as it would come back, unedited, from a table or from a format other than MARC.
func (e *Export) ReadBack(ctx context.Context, r *bibjson.Record) (bibjson.Record, error) {
	write := rewriters[e.Format]
	if write == nil {
		return table.ReadBack(r, e.Columns)
	}
	written, err := Lookup(e.Format)
	if err != nil {
		return bibjson.Record{}, err
	}
	NameRecord(r, e.ID, e.Position)
	for read, err := range written.Parser.Parse(ctx, bytes.NewReader(write(r))) {
		Unname(&read)
		return read, err
	}
	return bibjson.Record{}, ErrNoRecords
}
