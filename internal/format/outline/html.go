package outline

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"github.com/shelfwire/shelfwire/internal/format/mapped"
	"github.com/shelfwire/shelfwire/internal/format/markup"
)

// elementsPerItem bounds how far into an item its parts are sought.
const elementsPerItem = 150

var (
	// frames hold no items, and phrases are none.
	frames  = strings.Fields("head nav header footer aside select script style svg noscript template")
	phrases = strings.Fields("html body span b i em strong br img td th h1 h2 h3 h4 h5 h6 time input label button source")
	// lastingClass leaves out those that number an item or place it, such as post-17 and odd.
	lastingClass = regexp.MustCompile(`^[A-Za-z][A-Za-z_-]*$`)
	placingClass = regexp.MustCompile(`(?:^|-)(?:odd|even|first|last|active|clearfix|featured)$`)
	plainElement = regexp.MustCompile(`^[a-z][a-z0-9-]*$`)
)

func htmlLists(text string) []*List {
	doc, err := mapped.ParseHTML(text)
	if err != nil {
		return nil
	}
	items := map[string][]*html.Node{}
	var order []string
	var walk func(parent *html.Node)
	walk = func(parent *html.Node) {
		for n := range parent.ChildNodes() {
			if n.Type != html.ElementNode || slices.Contains(frames, n.Data) {
				continue
			}
			if selector := itemSelector(n); selector != "" {
				if items[selector] == nil {
					order = append(order, selector)
				}
				items[selector] = append(items[selector], n)
			}
			walk(n)
		}
	}
	walk(doc)
	var found candidates
	for _, selector := range order {
		if len(items[selector]) == 1 && items[selector][0].Data != "article" {
			continue
		}
		if l := found.list(selector); l != nil {
			for _, item := range items[selector] {
				if l.nextItem() {
					l.addHTML(item)
				}
			}
		}
	}
	return found.all
}

func classesOf(n *html.Node) []string {
	return slices.DeleteFunc(strings.Fields(markup.Attribute(n.Attr, "class")), func(class string) bool {
		return !lastingClass.MatchString(class) || placingClass.MatchString(class)
	})
}

// selectorOf is an element's name with its first class.
func selectorOf(n *html.Node) string {
	return strings.TrimSuffix(n.Data+"."+cmp.Or(classesOf(n)...), ".")
}

// itemSelector names an element without a class by its parents, so that it is not every li of the page.
func itemSelector(n *html.Node) string {
	if slices.Contains(phrases, n.Data) || !plainElement.MatchString(n.Data) {
		return ""
	}
	selector := selectorOf(n)
	for range 2 {
		if strings.ContainsAny(selector, ".#") || selector == "article" || n.Parent.Type != html.ElementNode || !plainElement.MatchString(n.Parent.Data) {
			break
		}
		n = n.Parent
		if id := markup.Attribute(n.Attr, "id"); lastingClass.MatchString(id) {
			selector = "#" + id + " > " + selector
		} else {
			selector = selectorOf(n) + " > " + selector
		}
	}
	return selector
}

var classWord = regexp.MustCompile(`[A-Za-z]+$`)

func (l *List) addHTML(item *html.Node) {
	if href := markup.Attribute(item.Attr, "href"); href != "" {
		l.add("@href", href, "href")
	}
	// A selector finds the first of its kind, so later ones are no parts.
	seen, left := map[string]bool{}, elementsPerItem
	for n := range item.Descendants() {
		if n.Type != html.ElementNode || !plainElement.MatchString(n.Data) || n.Data == "script" || n.Data == "style" {
			continue
		}
		left--
		if left == 0 {
			return
		}
		selector, names := selectorOf(n), []string{markup.Attribute(n.Attr, "itemprop"), n.Data}
		if n.Data == "td" && selector == n.Data {
			selector = cellSelector(n)
		}
		if seen[selector] {
			continue
		}
		seen[selector], seen[n.Data] = true, true
		for _, class := range classesOf(n) {
			names = append(names, class, classWord.FindString(class)) // as in event__title
		}
		switch n.Data {
		case "a":
			l.add(selector+"@href", markup.Attribute(n.Attr, "href"), "href")
		case "img":
			l.add(selector+"@src", markup.Attribute(n.Attr, "src"), "img")
		}
		l.add(selector, cmp.Or(markup.Attribute(n.Attr, "datetime"), markup.Attribute(n.Attr, "content"), markup.Opening(n)), names...)
	}
}

func cellSelector(cell *html.Node) string {
	column := 1
	for n := cell.PrevSibling; n != nil; n = n.PrevSibling {
		if n.Type == html.ElementNode {
			column++
		}
	}
	return "td:nth-child(" + strconv.Itoa(column) + ")"
}
