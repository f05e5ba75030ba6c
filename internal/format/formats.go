// Package format reads bibliographic files of any supported format as BibJSON.
package format

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/shelfwire/shelfwire/internal/format/bibjson"
	"github.com/shelfwire/shelfwire/internal/format/jsonstream"
	"github.com/shelfwire/shelfwire/internal/format/marcbib"
	"github.com/shelfwire/shelfwire/internal/format/source"
	"github.com/shelfwire/shelfwire/internal/format/table"
)

// A Parser turns one source format into BibJSON. A bad record yields an error
// for which source.IsSkipped holds, and parsing goes on with the next one. Any
// other error is the last thing yielded. The caller may keep the records.
type Parser interface {
	Parse(ctx context.Context, r io.Reader) iter.Seq2[bibjson.Record, error]
}

// A Format is a kind of file that can be recognised and parsed.
type Format struct {
	// Name is what commands and uploads call the format.
	Name string
	// Label is what people call it.
	Label string
	// Aliases are other names that Lookup accepts.
	Aliases []string
	// Recognize reports whether a file that starts so is in this format.
	Recognize func(source.Head) bool
	Parser    Parser
	// IsBinary says that the parser takes the file's bytes, and not its text.
	IsBinary bool
	// HasEnd reports whether a file that starts so has a closing mark. It is nil if none has.
	HasEnd func(source.Head) bool
}

// ErrUnknownFormat says that a name or a file belongs to no built-in format.
var ErrUnknownFormat = errors.New("unknown format")

// Lookup returns the format with a name or alias, in any letter case.
func Lookup(name string) (Format, error) {
	lower := strings.ToLower(name)
	for _, format := range All() {
		if format.Name == lower || slices.Contains(format.Aliases, lower) {
			return format, nil
		}
	}
	return Format{}, fmt.Errorf("%w %q; the formats are %s", ErrUnknownFormat, name, strings.Join(Names(), ", "))
}

// Names returns the names of the built-in formats, sorted.
func Names() []string {
	var names []string
	for _, format := range All() {
		names = append(names, format.Name)
	}
	slices.Sort(names)
	return names
}

// Options say how to read. The zero value recognises everything from content.
type Options struct {
	// Format is the name of the format of every file; empty recognises each.
	Format string
	// Columns maps the columns of a table to keys; see table.Parser.
	Columns map[string]string
	// Survey and TakesAnyHeader are as in table.Parser.
	Survey         func([]table.Column)
	TakesAnyHeader bool
	// Encoding is that of every file; zero leaves it to each.
	Encoding source.Encoding
	// Warn, if set, is told what costs no record but may be wrong, such as a guessed encoding.
	Warn func(error)
	// Metadata, if set, is given the "metadata" object of each BibJSON file.
	Metadata func(json.RawMessage)
	// MaxUnpackedSize is in bytes; 0 means the constant of that name.
	MaxUnpackedSize int64
}

// configure hands a format the options that concern it.
func (r *reading) configure(format Format) Format {
	switch parser := format.Parser.(type) {
	case marcbib.Parser:
		if format.IsBinary {
			format.Parser = marcbib.Parser{Read: r.binaryMARC().Read}
		}
	case table.Parser:
		parser = r.tableParser()
		format.Parser, format.Recognize = parser, parser.Recognize
	case table.Workbook:
		parser.Parser, parser.Warn = r.tableParser(), r.warn
		format.Parser = parser
	case jsonstream.Schema:
		parser.Metadata = r.Metadata
		format.Parser = parser
	}
	return format
}

func (o Options) tableParser() table.Parser {
	return table.Parser{Columns: o.Columns, Survey: o.Survey, TakesAnyHeader: o.TakesAnyHeader}
}

// Parse yields the records of a file, or of all files in an archive, in order.
// Its errors are those of a Parser.
func Parse(ctx context.Context, r io.Reader, opts Options) iter.Seq2[bibjson.Record, error] {
	return Each(ctx, r, opts, func(file File) iter.Seq2[bibjson.Record, error] {
		return file.Format.Parser.Parse(ctx, file.Content)
	})
}
