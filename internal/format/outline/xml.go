package outline

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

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

var xmlName = regexp.MustCompile(`^([\pL_][\pL\d_.-]*:)?[\pL_][\pL\d_.-]*$`)

// isStep reports whether XPath can spell a name. The parser takes any, and XPath knows only some of Unicode's letters.
func isStep(name string) bool {
	if !xmlName.MatchString(name) {
		return false
	}
	if utf8.RuneCountInString(name) == len(name) {
		return true
	}
	_, err := xmltree.Compile(name)
	return err == nil
}

// elementsOf leaves out those that no expression could name.
func elementsOf(parent *xmltree.Node) (elements []*xmltree.Node) {
	for child := parent.FirstChild; child != nil; child = child.NextSibling {
		if child.Type == xmlquery.ElementNode && isStep(xmltree.Name(child)) {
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
		if a.Name.Space == "" && a.Name.Local != "xmlns" && isStep(a.Name.Local) {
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
