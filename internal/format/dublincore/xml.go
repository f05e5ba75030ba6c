package dublincore

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/shelfwire/shelfwire/internal/format/bibjson"
	"github.com/shelfwire/shelfwire/internal/format/source"
	"github.com/shelfwire/shelfwire/internal/format/xmlstream"
)

// Parser reads Dublin Core in XML. That has no element of its own for a record, so a record is
// whatever holds the terms: oai_dc:dc, rdf:Description, DSpace's dublin_core or dim, or any other.
type Parser struct{}

// Recognize reports whether a file is Dublin Core. Feeds and Zotero's RDF only borrow some of its terms.
func Recognize(head source.Head) bool {
	if !strings.HasPrefix(head.Text, "<") || strings.Contains(head.Text, "zotero.org/namespaces") || xmlstream.Contains(head, "channel", "feed") {
		return false
	}
	_, err := newDecoder(strings.NewReader(head.Text)).find()
	return err == nil
}

// Parse implements format.Parser.
func (Parser) Parse(ctx context.Context, r io.Reader) iter.Seq2[bibjson.Record, error] {
	return func(yield func(bibjson.Record, error) bool) {
		d := newDecoder(r)
		for number := 1; ; number++ {
			record, err := d.next(number)
			if err = cmp.Or(ctx.Err(), err); errors.Is(err, io.EOF) {
				return
			}
			if !yield(record, err) || err != nil && !source.IsSkipped(err) {
				return
			}
		}
	}
}

type decoder struct {
	xml *xmlstream.Reader
	// prefixes are those of Dublin Core's namespaces. The empty one is among them while it stands for one.
	prefixes map[string]bool
	// schema is that of DSpace's values, which its file names once.
	schema string
	// id is from the OAI-PMH header, or the RDF subject, that the next record comes after.
	id string
}

func newDecoder(r io.Reader) *decoder {
	return &decoder{xml: xmlstream.NewReader(r), prefixes: map[string]bool{"dc": true, "dcterms": true}}
}

// containers are the names of records that are in a namespace of Dublin Core's, or in none.
var containers = []string{"dc", "qualifieddc", "simpledc", "metadata", "record", "records", "collection", "dcCollection", "header", "about", "resumptionToken"}

// term gives what the element at hand is in Dublin Core, or "".
func (d *decoder) term() string {
	name := string(d.xml.Name())
	for attr, value := range d.xml.Attrs {
		if prefix, declares := bytes.CutPrefix(attr, []byte("xmlns")); declares && len(d.prefixes) < 100 {
			d.prefixes[strings.TrimPrefix(string(prefix), ":")] = bytes.Contains(value, []byte("purl.org/dc/"))
		}
	}
	if element := d.xml.Attr("element"); element != nil && (name == "dcvalue" || name == "field") {
		term, qualifier := string(element), string(d.xml.Attr("qualifier"))
		if qualifier != "" && qualifier != "none" {
			term += "." + qualifier
		}
		return termIn(cmp.Or(string(d.xml.Attr("mdschema")), d.schema), term)
	}
	prefix := strings.TrimSuffix(strings.TrimSuffix(string(d.xml.FullName()), name), ":")
	if !d.prefixes[prefix] || slices.Contains(containers, name) {
		return ""
	}
	return strings.ToLower(name)
}

// find moves to the first term of the next record.
func (d *decoder) find() (term string, err error) {
	for headerDepth := 0; ; {
		if err := d.xml.FindAny(); err != nil {
			return "", err
		}
		if term := d.term(); term != "" {
			return term, nil
		}
		switch string(d.xml.Name()) {
		case "header":
			d.prefixes[""] = false
			headerDepth = d.xml.Depth()
		case "identifier":
			if d.xml.Depth() == headerDepth+1 {
				id, err := d.xml.Content()
				if err != nil {
					return "", err
				}
				d.id = string(id)
			}
		case "dublin_core":
			d.schema = string(d.xml.Attr("schema"))
		case "dc", "qualifieddc":
			d.prefixes[""] = true // hand-written files leave out the namespace
		}
		if about := d.xml.Attr("about"); about != nil {
			d.id = string(about)
		}
	}
}

var errNoWork = errors.New("the record has no title, author or identifier")

func (d *decoder) next(number int) (bibjson.Record, error) {
	term, err := d.find()
	if err != nil {
		return bibjson.Record{}, err
	}
	line, depth := d.xml.Line(), d.xml.Depth()-1
	var b bibjson.Builder
	b.Add("id", d.id)
	d.id = ""
	description, err := d.read(term, max(depth, 1))
	if errors.Is(err, xmlstream.ErrMismatch) && depth > 0 {
		mismatch := source.Skip(d.xml.Line(), number, errors.Unwrap(err))
		if err = d.xml.Abandon(depth); err == nil {
			return bibjson.Record{}, mismatch
		}
	}
	if err != nil {
		return bibjson.Record{}, source.Stop(line, number, err)
	}
	description.Build(&b)
	if b.Title == "" && len(b.Author)+len(b.Identifier)+len(b.Link) == 0 {
		return bibjson.Record{}, source.Skip(line, number, errNoWork)
	}
	return source.Finish(&b, line, number)
}

// read goes from a record's first term to the end of the element that is open at depth.
func (d *decoder) read(term string, depth int) (*Description, error) {
	description := &Description{}
	for {
		if err := d.readValues(description, term); err != nil {
			return nil, err
		}
		if description.count > source.MaxValues {
			return nil, source.ErrValues
		}
		for kind := xmlstream.End; kind != xmlstream.Start; {
			if d.xml.Depth() < depth {
				return description, nil
			}
			var err error
			if kind, err = d.xml.Next(); err != nil {
				return nil, err
			}
		}
		term = cmp.Or(d.term(), strings.ToLower(string(d.xml.Name())))
	}
}

// readValues reads one element. In RDF its value may be an address, or a list of items.
func (d *decoder) readValues(description *Description, term string) error {
	if scheme := strings.ToLower(string(d.xml.Attr("type"))); term == "identifier" {
		if qualified := term + "." + scheme[strings.IndexByte(scheme, ':')+1:]; keysByTerm[qualified] != "" {
			term = qualified
		}
	}
	description.Add(term, string(d.xml.Attr("resource")))
	var text []byte
	for depth := d.xml.Depth(); d.xml.Depth() >= depth; {
		kind, err := d.xml.Next()
		if err != nil {
			return err
		}
		if kind == xmlstream.Text {
			text = append(text, d.xml.Text()...)
		} else if kind == xmlstream.End && string(d.xml.Name()) == "li" {
			description.Add(term, string(text))
			text = text[:0]
		}
	}
	description.Add(term, string(text))
	return nil
}
