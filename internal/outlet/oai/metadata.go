package oai

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"slices"
	"strings"

	"github.com/shelfwire/shelfwire/internal/format/bibjson"
	"github.com/shelfwire/shelfwire/internal/platform/optional"
	"github.com/shelfwire/shelfwire/internal/records"
	"github.com/shelfwire/shelfwire/internal/store"
)

// A format is a kind of metadata.
type format struct {
	Prefix    string `xml:"metadataPrefix"`
	Schema    string `xml:"schema"`
	Namespace string `xml:"metadataNamespace"`

	needsMARC bool
	// write gives nil for a record that lacks what the format needs.
	write func(r *records.Record, publicURL string) []byte
}

const (
	dcNamespace, dcSchema     = "http://www.openarchives.org/OAI/2.0/oai_dc/", "http://www.openarchives.org/OAI/2.0/oai_dc.xsd"
	marcNamespace, marcSchema = "http://www.loc.gov/MARC21/slim", "http://www.loc.gov/standards/marcxml/schema/MARC21slim.xsd"

	// Each piece of metadata declares all that it uses, since harvesters take it out of its reply.
	locating = ` xmlns:xsi="` + xsiNamespace + `" xsi:schemaLocation="`
	dcStart  = `<oai_dc:dc xmlns:oai_dc="` + dcNamespace + `" xmlns:dc="http://purl.org/dc/elements/1.1/"` + locating + dcNamespace + " " + dcSchema + `">`
)

var formats = []*format{
	{Prefix: "oai_dc", Schema: dcSchema, Namespace: dcNamespace, write: writeDublinCore},
	{Prefix: "marc21", Schema: marcSchema, Namespace: marcNamespace, write: writeMARC, needsMARC: true},
}

func writeMARC(r *records.Record, _ string) []byte {
	origin := r.ConformingMARC()
	if origin == nil {
		return nil
	}
	return slices.Insert(origin.AppendXML(nil), len("<record"), []byte(locating+marcNamespace+" "+marcSchema+`"`)...)
}

// dublinCore gathers the elements of one oai_dc:dc.
type dublinCore struct{ bytes.Buffer }

func (dc *dublinCore) add(name string, values ...string) {
	if dc.Len() == 0 {
		dc.WriteString(dcStart)
	}
	for _, value := range values {
		if value != "" {
			dc.WriteString("<dc:" + name + ">")
			_ = xml.EscapeText(dc, []byte(value)) // writing to memory cannot fail
			dc.WriteString("</dc:" + name + ">")
		}
	}
}

func (dc *dublinCore) finish() []byte { return append(dc.Bytes(), "</oai_dc:dc>"...) }

func writeDublinCore(stored *records.Record, publicURL string) []byte {
	var dc dublinCore
	r := stored.Description()
	dc.add("title", r.Title)
	for _, p := range r.Author {
		dc.add("creator", p.Name)
	}
	for _, p := range r.Editor {
		dc.add("contributor", p.Name)
	}
	dc.add("subject", slices.Concat(r.Subjects(), r.Keyword)...)
	dc.add("description", r.Abstract)
	dc.add("publisher", r.Publisher)
	dc.add("date", cmp.Or(r.Date(), r.Year))
	dc.add("type", r.Type)
	dc.add("identifier", publicURL+stored.Path())
	for _, id := range r.Identifier {
		dc.add("identifier", uriOf(id))
	}
	dc.add("identifier", r.URLs()...)
	dc.add("source", sourceOf(r))
	for _, id := range r.Journal.Identifier {
		dc.add("source", uriOf(id))
	}
	dc.add("language", r.Language)
	dc.add("relation", r.Series)
	dc.add("rights", r.Licenses()...)
	if len(r.License) == 0 {
		dc.add("rights", stored.Collection.License)
	}
	return dc.finish()
}

func uriOf(id bibjson.Identifier) string {
	switch id.Type {
	case "doi":
		return "https://doi.org/" + id.ID
	case "isbn", "issn":
		return "urn:" + id.Type + ":" + id.ID
	}
	return strings.TrimPrefix(id.Type+":"+id.ID, ":")
}

// sourceOf cites where a work appeared, as "Nature, 171(4356), 737-738".
func sourceOf(r *bibjson.Record) string {
	container, issue := cmp.Or(r.Journal.Name, r.Booktitle), r.Volume
	if container == "" {
		return ""
	}
	if r.Number != "" {
		issue += "(" + r.Number + ")"
	}
	return optional.Join(", ", container, issue, r.Pages)
}

func describeSet(c *store.Collection) *foreignXML {
	if c.Description == "" && c.License == "" {
		return nil
	}
	var dc dublinCore
	dc.add("description", c.Description)
	dc.add("rights", c.License)
	return &foreignXML{dc.finish()}
}
