package mapped

import (
	"bytes"
	"context"

	"github.com/shelfwire/shelfwire/internal/format/listing"
	"github.com/shelfwire/shelfwire/internal/format/xmltree"
)

// NewXML makes the format whose expressions are XPath.
func NewXML(c listing.Settings) (listing.Format, error) { return newReader(c, xpath{}) }

type xpath struct{}

func (xpath) Extension() string { return "xml" }

func (xpath) Compile(expression string) (xmltree.Path, error) { return xmltree.Compile(expression) }

func (xpath) Filter(_ context.Context, raw *listing.Download, drops []xmltree.Path, next *xmltree.Path) (page listing.Page, err error) {
	doc, err := xmltree.Read(raw, "XML")
	if err != nil {
		return page, err
	}
	if next != nil {
		page.Next = xmlValue(next.Evaluator(), doc, doc, linkField)
	}
	xmltree.Drops(drops).Apply(doc)
	page.Body = xmltree.AppendInner(make([]byte, 0, raw.Size), doc)
	return page, nil
}

func (xpath) Rows(_ context.Context, page listing.Page, items xmltree.Path, fields map[field]xmltree.Path, add func(row) error) error {
	doc, err := xmltree.Parse(bytes.NewReader(page.Body))
	if err != nil {
		return err
	}
	evaluators := map[field]xmltree.Evaluator{}
	for f, path := range fields {
		evaluators[f] = path.Evaluator()
	}
	for _, item := range items.Select(doc) {
		r := row{line: item.LineNumber}
		for f, evaluate := range evaluators {
			r.values[f] = xmlValue(evaluate, doc, item, f)
		}
		if err := add(r); err != nil {
			return err
		}
	}
	return nil
}

func xmlValue(evaluate xmltree.Evaluator, doc, item *xmltree.Node, f field) string {
	nodes, text := evaluate(doc, item)
	switch {
	case len(nodes) == 0:
		return text
	case f == descriptionField:
		return xmltree.Content(nodes[0])
	case f.isFlag() && nodes[0].FirstChild == nil:
		return "true" // as in <cancelled/>
	}
	return nodes[0].InnerText()
}
