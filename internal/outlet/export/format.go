package export

import (
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/internal/format"
	"github.com/shelfwire/shelfwire/internal/format/bibjson"
	"github.com/shelfwire/shelfwire/internal/format/bibtex"
	"github.com/shelfwire/shelfwire/internal/format/csl"
	"github.com/shelfwire/shelfwire/internal/format/marc"
	"github.com/shelfwire/shelfwire/internal/format/mods"
	"github.com/shelfwire/shelfwire/internal/format/ris"
	"github.com/shelfwire/shelfwire/internal/format/table"
	"github.com/shelfwire/shelfwire/internal/format/xlsx"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/records"
)

// A Format is a way to write records.
type Format struct {
	// Name is for addresses and commands, and Label for people.
	Name, Label          string
	Extension, MediaType string
	// NeedsMARC says that only records from MARC can be written.
	NeedsMARC bool
	// Editable has MARC name each record's version, as the other formats always do. Programs get it as it came.
	Editable bool

	start, separator, end string
	// open gives the encoder for one file.
	open func(Format) encoder
	// pack, if set, gives what the encoded records are written through. Such a file is not text.
	pack func(io.Writer) io.WriteCloser
}

// An encoder reads a record, and gives what appends it, once, or nil if the format cannot hold it.
// Records are read on all cores, and appended in their order.
type encoder func(r *records.Record) appender

type appender func(dst []byte) []byte

const utf8 = "; charset=utf-8"

// Formats lists them in the order in which they are offered.
var Formats = []Format{
	{
		Name: "bibtex", Label: "BibTeX", Extension: ".bib", MediaType: "application/x-bibtex" + utf8,
		open: func(Format) encoder { return fromBibJSON(new(bibtex.Writer).Append) },
	},
	{
		Name: "ris", Label: "RIS", Extension: ".ris", MediaType: "application/x-research-info-systems" + utf8,
		open: func(Format) encoder { return fromBibJSON(ris.Append) },
	},
	{
		Name: "csl-json", Label: "CSL-JSON", Extension: ".csl.json", MediaType: "application/vnd.citationstyles.csl+json",
		start: "[\n", separator: ",\n", end: "\n]\n",
		open: func(Format) encoder { return fromBibJSON(new(csl.Writer).Append) },
	},
	{
		Name: "csv", Label: "CSV", Extension: ".csv", MediaType: "text/csv" + utf8, start: table.Header,
		open: func(Format) encoder { return asRow(table.Append) },
	},
	{
		Name: "xlsx", Label: "Excel", Extension: ".xlsx", MediaType: xlsx.MediaType,
		open: func(Format) encoder { return asRow(table.AppendToSheet) },
		pack: func(w io.Writer) io.WriteCloser { return xlsx.NewWriter(w, table.Headings()) },
	},
	{
		Name: "mods", Label: "MODS", Extension: ".mods.xml", MediaType: "application/mods+xml", start: mods.Start, end: mods.End,
		open: func(Format) encoder { return fromBibJSON(mods.Append) },
	},
	{
		Name: "bibjson", Label: "BibJSON", Extension: ".json", MediaType: "application/json",
		start: bibJSONStart, separator: ",\n", end: "\n]}\n",
		open: func(Format) encoder { return asBibJSON },
	},
	{
		Name: "marcxchange", Label: "MarcXchange", Extension: ".marcxchange.xml", MediaType: "application/xml", NeedsMARC: true,
		start: marc.ExchangeStart, separator: "\n", end: "\n" + marc.XMLEnd,
		open: func(f Format) encoder {
			return f.fromMARC((*records.Record).UntranslatedMARC, (*marc.Record).AppendExchange)
		},
	},
	{
		Name: "marcxml", Label: "MARCXML", Extension: ".xml", MediaType: "application/marcxml+xml", NeedsMARC: true,
		start: marc.XMLStart, separator: "\n", end: "\n" + marc.XMLEnd,
		open: func(f Format) encoder { return f.fromMARC((*records.Record).ConformingMARC, (*marc.Record).AppendXML) },
	},
	{
		Name: "marc21", Label: "MARC 21", Extension: ".mrc", MediaType: "application/marc", NeedsMARC: true,
		open: func(f Format) encoder {
			return f.fromMARC((*records.Record).ConformingMARC, (*marc.Record).AppendBinary)
		},
	},
	{
		Name: "argot", Label: "Argot", Extension: ".jsonl", MediaType: "application/jsonl", NeedsMARC: true,
		open: func(Format) encoder { return asArgot },
	},
}

const bibJSONStart = `{"records":[` + "\n"

// Names lists the names of the formats.
func Names() []string {
	names := make([]string, len(Formats))
	for i, f := range Formats {
		names[i] = f.Name
	}
	return names
}

// Lookup finds a format by its name or its extension, whatever their case and punctuation.
func Lookup(name string) (Format, error) {
	i := slices.IndexFunc(Formats, func(f Format) bool {
		return bibjson.Fold(name) == bibjson.Fold(f.Name) || bibjson.Fold(name) == bibjson.Fold(f.Extension)
	})
	if i < 0 {
		return Format{}, fault.New(fault.BadInput, "%.40q is not a format to export to. Choose one of %s.", name, strings.Join(Names(), ", "))
	}
	return Formats[i], nil
}

// ForFile finds the format that a file's name ends in.
func ForFile(name string) (Format, bool) {
	i := slices.IndexFunc(Formats, func(f Format) bool { return strings.HasSuffix(strings.ToLower(name), f.Extension) })
	return Formats[max(i, 0)], i >= 0
}

// Text gives a file of one record, or nil if the format cannot hold it.
func (f Format) Text(r *records.Record) (*string, error) {
	if f.pack != nil {
		return nil, fault.New(fault.BadInput, "%s is not text. Download it from exportUrl.", f.Label)
	}
	appendTo := f.open(f)(r)
	if appendTo == nil {
		return nil, nil
	}
	return new(string(append(appendTo([]byte(f.start)), f.end...))), nil
}

func asBibJSON(r *records.Record) appender { return r.AppendJSON }

func asArgot(r *records.Record) appender {
	if r.Argot == nil {
		return nil
	}
	return func(dst []byte) []byte { return append(append(dst, r.Argot...), '\n') }
}

// fromBibJSON names each record among its identifiers, so that the file can be edited and uploaded again.
func fromBibJSON(write func([]byte, *bibjson.Record) []byte) encoder {
	return func(r *records.Record) appender {
		description := r.Description()
		if r.ID != uuid.Nil {
			format.NameRecord(description, r.ID, r.Position)
		}
		return func(dst []byte) []byte { return write(dst, description) }
	}
}

// asRow names each record in its row, so that the table can be edited and uploaded again.
func asRow(write func([]byte, *bibjson.Record) []byte) encoder {
	return func(r *records.Record) appender {
		description := r.Description()
		if r.ID != uuid.Nil {
			description.Fields.Add(table.RevisionKey, strconv.FormatInt(r.Position, 10))
			description.Fields.Add(table.IDKey, r.ID.String())
		}
		return func(dst []byte) []byte { return write(dst, description) }
	}
}

func (f Format) fromMARC(read func(*records.Record) *marc.Record, write func(*marc.Record, []byte) []byte) encoder {
	return func(r *records.Record) appender {
		origin := read(r)
		if origin == nil {
			return nil
		}
		if r.ID != uuid.Nil && (f.Editable || origin.First("001") == nil) {
			format.NameMARC(origin, r.ID, r.Position)
		}
		return func(dst []byte) []byte {
			defer origin.Release()
			return write(origin, dst)
		}
	}
}
