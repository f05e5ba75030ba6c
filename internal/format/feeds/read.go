// Package feeds reads RSS 0.9 to 2.0, Atom and JSON Feed, and writes Atom.
package feeds

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/antchfx/xmlquery"

	"github.com/shelfwire/shelfwire/internal/format/listing"
	"github.com/shelfwire/shelfwire/internal/format/xmltree"
)

type reader struct {
	listing.ConfiguredURLs
	drops xmltree.Drops
	next  xmltree.Path
}

// stamps are the feed's own dates, which many servers set at each request.
var stamps = xmltree.Drops{"/*/channel/lastBuildDate | /*/channel/pubDate | /*/channel/dc:date | /feed/updated"}

// New makes the format.
func New(c listing.Settings) (listing.Format, error) {
	drops, err := xmltree.NewDrops(c)
	r := &reader{drops: slices.Concat(stamps, drops)}
	if err == nil && c.Next != "" {
		if r.next, err = xmltree.Compile(c.Next); err != nil {
			err = c.ErrorAt(err, "next")
		}
	}
	return r, errors.Join(err, listing.DecodeOptions(c, &struct{}{}))
}

func (*reader) Extensions() (raw, filtered string) { return "xml", "xml" }

const wanted = "an RSS or Atom feed, or a JSON Feed"

func read(raw *listing.Download) (*xmltree.Node, error) {
	if !isJSON(raw) {
		return xmltree.Read(raw, wanted)
	}
	atom, err := jsonFeedAsAtom(raw)
	if err != nil {
		return nil, err
	}
	return xmltree.Parse(bytes.NewReader(atom))
}

func (r *reader) Filter(_ context.Context, _ *listing.Batch, raw *listing.Download) (page listing.Page, err error) {
	doc, err := read(raw)
	if err != nil {
		return page, err
	}
	if !slices.Contains([]string{"rss", "RDF", "feed"}, xmltree.Root(doc).Data) {
		return page, raw.Unexpected(wanted)
	}
	if r.next != "" {
		if links := r.next.Select(doc); len(links) > 0 {
			page.Next = links[0].InnerText()
		}
	}
	r.drops.Apply(doc)
	page.Body = xmltree.AppendInner(make([]byte, 0, raw.Size), doc)
	return page, nil
}

func (*reader) Import(_ context.Context, b *listing.Batch, pages []listing.Page, out *listing.Items) error {
	var items []entry
	for _, page := range pages {
		doc, err := xmltree.Parse(bytes.NewReader(page.Body))
		if err != nil {
			return err
		}
		root := element{node: xmltree.Root(doc), base: page.Base}.based()
		channel := cmp.Or(root.child("channel"), root)
		// RSS 1.0 has its items beside the channel, and RSS 2.0 within it.
		entries := slices.Concat(root.children("entry"), root.children("item"))
		if channel != root {
			entries = append(entries, channel.children("item")...)
		}
		if len(items)+len(entries) > listing.MaxItems {
			return listing.ErrTooMany
		}
		language := cmp.Or(channel.text("language", "dc:language"), root.attr("xml:lang"))
		site := channel.page()
		for _, e := range entries {
			it := e.onSite(site).item(b, out)
			it.Language = cmp.Or(it.Language, language)
			items = append(items, entry{Item: it, isAtom: e.isAtom(), address: e.link()})
		}
	}
	setKeys(items)
	for _, it := range items {
		if err := out.Add(it.Item); err != nil {
			return err
		}
	}
	return nil
}

// An element knows where its relative links start from. The zero value is absent.
type element struct {
	node *xmltree.Node
	base *url.URL
	// hasBase says that the feed itself gave the base, in xml:base.
	hasBase bool
}

func (e element) based() element {
	given := e.attr("xml:base")
	if base, err := e.base.Parse(given); err == nil && given != "" {
		e.base, e.hasBase = base, true
	}
	return e
}

// at makes links start from a page, unless the feed says where they start.
func (e element) at(page string) element {
	if base, err := e.base.Parse(page); err == nil && page != "" && !e.hasBase {
		e.base = base
	}
	return e
}

// onSite makes links start from the feed's site, if the feed is served from elsewhere.
func (e element) onSite(site string) element {
	if moved := e.at(site); moved.base.Host != e.base.Host {
		return moved
	}
	return e
}

func (e element) isAtom() bool { return e.node.Data == "entry" }

func (e element) attr(name string) string {
	if e.node == nil {
		return ""
	}
	return strings.TrimSpace(e.node.SelectAttr(name))
}

// children finds elements by name. One without a prefix has that of e, so that an
// extension's title is not taken for the feed's.
func (e element) children(name string) (found []element) {
	if e.node == nil {
		return nil
	}
	for child := e.node.FirstChild; child != nil; child = child.NextSibling {
		if child.Type == xmlquery.ElementNode &&
			(strings.EqualFold(xmltree.Name(child), name) || child.Prefix == e.node.Prefix && child.Data == name) {
			found = append(found, element{child, e.base, e.hasBase}.based())
		}
	}
	return found
}

// child gives the first element that is not empty, trying the names in order.
func (e element) child(names ...string) element {
	for _, name := range names {
		for _, child := range e.children(name) {
			if strings.TrimSpace(xmltree.Content(child.node)) != "" {
				return child
			}
		}
	}
	return element{}
}

func (e element) text(names ...string) string {
	if child := e.child(names...); child.node != nil {
		return strings.TrimSpace(child.node.InnerText())
	}
	return ""
}

// body reads an element as text or as markup: in Atom as its type says, in RSS by its looks.
func (e element) body(atom bool) (it listing.Item) {
	if e.node == nil {
		return it
	}
	switch kind, content := e.attr("type"), xmltree.Content(e.node); {
	case strings.Contains(kind, "xhtml"):
		it.HTML = string(xmltree.Inner(cmp.Or(e.child("div", "xhtml:div"), e).node))
		it.HTML = strings.NewReplacer("<xhtml:", "<", "</xhtml:", "</").Replace(it.HTML)
	case strings.Contains(kind, "html"):
		it.HTML = content
	case atom:
		it.Text = e.node.InnerText()
	case listing.LooksLikeHTML(content) || content != e.node.InnerText():
		it.HTML = content
	default:
		it.Text = listing.Unescape(content)
	}
	it.HTML = listing.ResolveLinks(e.base, it.HTML)
	return it
}

var (
	// RSS gives an author as "desk@example.org (The Desk)".
	mailAndName = regexp.MustCompile(`^\S+@\S+\s+\((.+)\)$`)
)

func (e element) item(b *listing.Batch, out *listing.Items) listing.Item {
	atom := e.isAtom()
	plain := func(names ...string) string { return new(e.child(names...).body(atom)).PlainBody() }

	// The text was written for the item's page, so its links start from there.
	it := e.at(e.page()).child("content:encoded", "content", "description", "summary", "dc:description", "itunes:summary").body(atom)
	if it.Text == "" && it.HTML == "" {
		it.Text = e.child("media:group").text("media:description")
	}
	if e.child("content:encoded", "content").node != nil {
		it.Summary = plain("description", "summary")
	}
	const titleLength = 80
	it.Title = cmp.Or(listing.OneLine(plain("title", "dc:title")), listing.Excerpt(it.PlainBody(), titleLength))
	it.Key, it.Line, it.Link = cmp.Or(e.text("id", "guid"), e.attr("rdf:about")), e.node.LineNumber, e.link()
	it.Language = cmp.Or(e.attr("xml:lang"), e.text("dc:language"))
	it.Author = mailAndName.ReplaceAllString(cmp.Or(e.child("author").text("name"), e.text("dc:creator", "author")), "$1")

	for _, name := range []string{"published", "pubDate", "issued", "dc:date", "dcterms:issued", "updated", "atom:updated", "modified"} {
		if text := e.text(name); text != "" {
			date, err := b.Clock.Parse(text, b.Period.First)
			it.Published = date.Time
			if err == nil {
				break
			}
			out.Warn(it.Line, "%.60q: %v", it.Title, err)
		}
	}
	return it
}

func (e element) link() string {
	if page := e.page(); page != "" {
		return page
	}
	for _, enclosure := range e.children("enclosure") {
		return listing.Resolve(e.base, enclosure.attr("url"))
	}
	return ""
}

// page gives the address of an item's or a feed's web page, or "".
func (e element) page() string {
	for _, link := range e.children("link") {
		if cmp.Or(link.attr("rel"), "alternate") != "alternate" {
			continue
		}
		if address := listing.Resolve(link.base, cmp.Or(link.attr("href"), link.node.InnerText())); address != "" {
			return address
		}
	}
	if guid := e.text("guid"); strings.HasPrefix(guid, "http") && e.child("guid").attr("isPermaLink") != "false" {
		return listing.Resolve(e.base, guid)
	}
	return ""
}
