// Package bibtex reads BibTeX and BibLaTeX.
package bibtex

import (
	"context"
	"errors"
	"io"
	"iter"
	"slices"
	"strings"
	"sync"

	"github.com/shelfwire/shelfwire/internal/format/bibjson"
	"github.com/shelfwire/shelfwire/internal/format/latex"
	"github.com/shelfwire/shelfwire/internal/format/source"
	"github.com/shelfwire/shelfwire/internal/platform/parallel"
)

// SourceKey names the object in which a record keeps, under BibTeX's own field
// names, the LaTeX of each field that its other keys do not give back as it
// was written: one with markup or protective braces, or one that was renamed.
const SourceKey = "bibtex"

// Parser reads BibTeX and BibLaTeX.
type Parser struct{}

// Recognize reports whether a file is BibTeX.
func Recognize(head source.Head) bool {
	return nextEntry(head.Text, 0, len(head.Text)) < len(head.Text)
}

// Parse implements format.Parser.
func (Parser) Parse(ctx context.Context, r io.Reader) iter.Seq2[bibjson.Record, error] {
	return func(yield func(bibjson.Record, error) bool) {
		file := source.NewSpool(r)
		defer file.Close()
		var tex latex.Decoder
		convert := func(_ int, w work) (bibjson.Record, error) {
			c := converters.Get().(*converter)
			c.tex = &tex
			record, err := source.Finish(c.convert(&w.entry), w.line, w.number)
			converters.Put(c) // not after a panic, which would leave half a record in it
			return record, err
		}
		for works := (workReader{scanner: newScanner(ctx, file.Open()), ctx: ctx, file: file}); !works.ended; {
			for record, err := range parallel.Stream(works.untilPreamble, work.size, convert) {
				if !yield(record, err) {
					return
				}
			}
			// Only now is nothing being converted, which a new command would change.
			if !works.ended {
				tex.Define(strings.Clone(works.entry.get("preamble")))
			}
		}
	}
}

// A work is an entry with what it inherits, and its place.
type work struct {
	entry        entry
	line, number int
}

func (w work) size() int { return w.entry.size() }

type workReader struct {
	*scanner
	ctx     context.Context
	file    *source.Spool
	parents parents // nil until an entry needs one
	ended   bool
}

func (r *workReader) untilPreamble(yield func(work, error) bool) {
	for !r.ended {
		err := r.scan()
		if err == nil && r.entry.parentKeys() != nil {
			if r.parents == nil {
				r.parents, err = findParents(r.ctx, r.file)
			}
			r.parents.inherit(&r.entry)
		}
		switch e := r.entry; {
		case errors.Is(err, io.EOF):
			r.ended = true
		case err != nil:
			r.ended = !yield(work{}, err) || !source.IsSkipped(err)
		case e.typ == "preamble":
			return
		case e.typ == "xdata":
			// It is a store of fields for other entries, and no work.
		default:
			e.fields = slices.Clone(e.fields)
			r.ended = !yield(work{e, r.line, r.count}, nil)
		}
	}
}

// renamed gives BibJSON's key for the fields that BibLaTeX and exporters call
// something else.
var renamed = map[string]string{
	"journaltitle": "journal", "shortjournal": "journal_abbreviation", "journal-iso": "journal_abbreviation",
	"abbrev_source_title": "journal_abbreviation", "location": "address", "issue": "number",
	"keyword": "keywords", "author_keywords": "keywords", "eissn": "issn", "pubmed_id": "pmid", "arxivid": "arxiv",
	"link": "url", "type": "work_type", "id": "other_id",
}

// A converter turns entries into records, and keeps its buffers between them.
type converter struct {
	tex     *latex.Decoder
	builder bibjson.Builder
	written bibjson.Fields
	json    []byte
}

var converters = sync.Pool{New: func() any { return new(converter) }}

func (c *converter) convert(e *entry) *bibjson.Builder {
	b := &c.builder
	b.Type, c.written = e.typ, c.written[:0]
	b.Add("id", e.key)
	// ACM gives both the publisher's address and the conference's location.
	hasAddress, hasNumber := e.get("address") != "", e.get("number") != ""
	for _, f := range e.fields {
		written := unwrap(f)
		key, isRenamed := renamed[f.name]
		if !isRenamed || f.name == "location" && hasAddress || f.name == "issue" && hasNumber {
			key, isRenamed = keyOf(f.name), false
		}
		text := c.add(key, written)
		// The list of identifiers is this program's own, and is written anew from the record.
		if key != "identifiers" && (text != written || isRenamed || strings.Contains(written, `\`) || strings.Contains(written, "$")) {
			c.written.Add(f.name, written)
		}
	}
	if eprint := e.get("eprint"); eprint != "" {
		switch scheme := strings.ToLower(e.get("eprinttype") + e.get("archiveprefix")); {
		case strings.HasPrefix(scheme, "arxiv") || strings.HasPrefix(eprint, "arXiv:"):
			b.Add("arxiv", eprint)
		case scheme == "pubmed":
			b.Add("pmid", eprint)
		}
	}
	if len(c.written) > 0 {
		c.json = c.written.AppendJSON(c.json[:0])
		b.Keep(bibjson.Field{Key: SourceKey, Value: string(c.json), IsJSON: true})
	}
	return b
}

// unwrap puts a value on one line. EndNote gives each keyword a line of its
// own, and there the breaks become semicolons.
func unwrap(f field) string {
	text := bibjson.Clean(f.value)
	if f.name == "keywords" && strings.Count(text, "\n") > strings.Count(text, ",")+strings.Count(text, ";") {
		return strings.ReplaceAll(text, "\n", "; ")
	}
	return strings.ReplaceAll(text, "\n", " ")
}

func keyOf(name string) string {
	if name == SourceKey || name == "" || name[0] == '_' {
		return "other_" + name
	}
	return strings.ReplaceAll(name, " ", "_")
}

// add adds a field and returns its text, which for names is empty if BibTeX
// could not be given the list again from the people alone.
func (c *converter) add(key, written string) string {
	b := &c.builder
	switch key {
	case "author", "editor":
		people := &b.Author
		if key == "editor" {
			people = &b.Editor
		}
		if b.Admit(written) {
			*people = append(*people, parseNames(written, c.tex)...)
		}
		if strings.ContainsAny(written, `{\=`) || strings.HasSuffix(written, "others") {
			return ""
		}
		return written
	case "translator":
		// Only BibTeX's own rules can tell the parts of a name, and a person from a body.
		if b.Admit(written) {
			b.Add(key, bibjson.JoinNames(parseNames(written, c.tex)))
			return ""
		}
	case "pages":
		// A dash between pages is always "--" in BibTeX, and needs no keeping.
		if !strings.ContainsAny(written, `{\$~`) {
			b.Add(key, written)
			return written
		}
	}
	var text string
	if isVerbatim(key) || bibjson.LaTeXHidesPath(key, written) {
		text = latex.Verbatim(written)
	} else {
		text = c.tex.Decode(written)
	}
	b.Add(key, text)
	return text
}

// isVerbatim reports whether a field holds an address or a file's name, and no LaTeX.
func isVerbatim(key string) bool {
	return key == "doi" || key == "eprint" || key == "file" || key == "pdf" || strings.Contains(key, "url")
}
