package feeds

import (
	"cmp"
	"errors"
	"io"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/shelfwire/shelfwire/internal/format/bibjson"
	"github.com/shelfwire/shelfwire/internal/format/jsonstream"
	"github.com/shelfwire/shelfwire/internal/format/listing"
	"github.com/shelfwire/shelfwire/internal/format/source"
	"github.com/shelfwire/shelfwire/internal/format/xmlstream"
)

func isJSON(raw *listing.Download) bool {
	start, _ := io.ReadAll(io.LimitReader(raw.Open(), 1024)) // an error comes again when all of it is read
	return strings.HasPrefix(source.NewHead(start).Text, "{")
}

// jsonFeedAsAtom rewrites JSON Feed 1 or 1.1, so that one reader and the same settings serve all feeds.
func jsonFeedAsAtom(raw *listing.Download) ([]byte, error) {
	text, err := raw.Text()
	if err != nil {
		return nil, err
	}
	if err := jsonstream.CheckShape([]byte(text)); err != nil {
		return nil, err
	}
	feed := gjson.Parse(text)
	if !strings.Contains(feed.Get("version").Str, "jsonfeed.org") && !feed.Get("items.0.content_html").Exists() && !feed.Get("items.0.content_text").Exists() {
		return nil, raw.Unexpected(wanted)
	}
	if !gjson.Valid(text) || !feed.Get("items").IsArray() {
		return nil, errors.New("the JSON Feed is cut off, is not valid JSON, or has no list of items")
	}
	atom := atomWriter(`<feed xmlns="http://www.w3.org/2005/Atom"`)
	atom.attribute("xml:lang", feed.Get("language").Str)
	atom = append(atom, '>')
	atom.link("alternate", feed.Get("home_page_url").Str)
	atom.link("next", feed.Get("next_url").Str)
	author := authorsOf(feed)
	for _, item := range feed.Get("items").ForEach {
		atom.entry(item, author)
		if len(atom) > listing.MaxTextSize {
			return nil, listing.ErrTooLarge
		}
	}
	return append(atom, "\n</feed>"...), nil
}

// authorsOf reads version 1.1's list, or version 1's single author.
func authorsOf(object gjson.Result) string {
	var names []string
	for _, name := range object.Get("authors.#.name").ForEach {
		names = append(names, name.Str)
	}
	return cmp.Or(strings.Join(names, ", "), object.Get("author.name").Str)
}

type atomWriter []byte

func (a *atomWriter) entry(item gjson.Result, feedAuthor string) {
	get := func(key string) string { return bibjson.Printable(item.Get(key).String()) } // an id may be a number
	*a = append(*a, "\n<entry"...)
	a.attribute("xml:lang", get("language"))
	*a = append(*a, '>')
	a.element("id", "", get("id"))
	a.element("title", "", get("title"))
	a.link("alternate", cmp.Or(get("url"), get("external_url"), get("attachments.0.url")))
	a.element("summary", "", get("summary"))
	a.element("content", "html", get("content_html"))
	a.element("content", "text", get("content_text"))
	a.element("published", "", get("date_published"))
	a.element("updated", "", get("date_modified"))
	*a = append(*a, "<author>"...)
	a.element("name", "", cmp.Or(authorsOf(item), feedAuthor))
	*a = append(*a, "</author>"...)
	for _, tag := range item.Get("tags").ForEach {
		*a = append(*a, "<category"...)
		a.attribute("term", tag.Str)
		*a = append(*a, "/>"...)
	}
	*a = append(*a, "</entry>"...)
}

func (a *atomWriter) attribute(name, value string) {
	if value != "" {
		*a = append(xmlstream.AppendText(append(*a, " "+name+`="`...), value), '"')
	}
}

func (a *atomWriter) element(name, typ, text string) {
	if text != "" {
		*a = append(*a, "<"+name...)
		a.attribute("type", typ)
		*a = append(xmlstream.AppendText(append(*a, '>'), text), "</"+name+">"...)
	}
}

func (a *atomWriter) link(relation, address string) {
	if address != "" {
		*a = append(*a, "<link"...)
		a.attribute("rel", relation)
		a.attribute("href", address)
		*a = append(*a, "/>"...)
	}
}
