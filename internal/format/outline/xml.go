package outline

import (
	"slices"
	"strings"

	"github.com/antchfx/xmlquery"

	"github.com/shelfwire/shelfwire/internal/format/xmltree"
)

func xmlLists(text string) []*List {
	var found candidates
	if doc, err := xmltree.Parse(strings.NewReader(text)); err == nil {
		found.walkXML(doc, "", partDepth+2)
	}
	return found.all
}

func elementsOf(parent *xmltree.Node) (elements []*xmltree.Node) {
	for child := parent.FirstChild; child != nil; child = child.NextSibling {
		if child.Type == xmlquery.ElementNode {
			elements = append(elements, child)
		}
	}
	return elements
}

// walkXML takes every element with parts for an item, since a list may have only one today.
func (c *candidates) walkXML(parent *xmltree.Node, path string, depth int) {
	for _, element := range elementsOf(parent) {
		if hasParts := len(element.Attr) >= 2 || len(elementsOf(element)) > 0; depth == 0 || !hasParts {
			continue
		}
		items := path + "/" + xmltree.Name(element)
		if l := c.list(items); l != nil && l.nextItem() && path != "" {
			l.addXML(element, nil, nil)
		}
		c.walkXML(element, items, depth-1)
	}
}

// addXML takes the steps to an element from its item, and their names without prefixes.
func (l *List) addXML(element *xmltree.Node, steps, path []string) {
	below := func(step, name string) (_, _ []string) {
		return append(slices.Clip(steps), step), append(slices.Clip(path), name)
	}
	for _, a := range element.Attr {
		if a.Name.Space == "" && a.Name.Local != "xmlns" {
			steps, path := below("@"+a.Name.Local, a.Name.Local)
			l.add(strings.Join(steps, "/"), a.Value, namesOf(path)...)
		}
	}
	children := elementsOf(element)
	if len(children) == 0 && len(path) > 0 {
		l.add(strings.Join(steps, "/"), element.InnerText(), namesOf(path)...)
	}
	for _, child := range children[:min(len(children), maxParts)] {
		if len(path) < partDepth {
			steps, path := below(xmltree.Name(child), child.Data)
			l.addXML(child, steps, path)
		}
	}
}
