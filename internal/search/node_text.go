package search

import (
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/search/index"
	"github.com/shelfwire/shelfwire/internal/search/query"
)

// describeNode leaves out the names of terms, which change without the node's changing.
func describeNode(d *index.Document, n *content.Document) {
	d.Add(query.Title, n.Title)
	for byline := range content.All[*content.Byline](&n.Fields) {
		if byline.OverrideAuthor != nil && (byline.ShowOverrideAuthor == nil || *byline.ShowOverrideAuthor) {
			d.Add(query.Author, *byline.OverrideAuthor)
		}
	}
	if subtitle := n.Teaser().Subtitle; subtitle != nil {
		d.Add(query.OtherTitles, *subtitle)
	}
	for _, text := range prose(n) {
		d.Add(query.Text, text)
	}
}

// prose lists, as plain text, what a node says below its title.
func prose(n *content.Document) (texts []string) {
	add := func(optional ...*string) {
		for _, text := range optional {
			if text != nil && *text != "" {
				texts = append(texts, *text)
			}
		}
	}
	add(n.Teaser().TeaserText)
	for text := range content.All[*content.Text](n) {
		add(new(plain(text)))
	}
	for part := range content.All[any](n) {
		switch p := part.(type) {
		case *content.Page:
			add(p.HeroTitle)
		case *content.GoCategory:
			add(&p.CategoryMenuTitle)
		case *content.Event:
			add(p.Location, new(strings.Join(p.Genres, " ")))
		case *content.Credit:
			add(&p.Name)
		case *content.Link:
			add(p.Title)
		case *content.MediaDocument:
			add(&p.Name)
		case content.Searchable:
			add(p.SearchedStrings()...)
		}
	}
	return texts
}

// inlineElements can stand in the middle of a word.
var inlineElements = []string{"a", "abbr", "b", "cite", "code", "del", "em", "i", "ins", "mark", "s", "small", "span", "strong", "sub", "sup", "u"}

func plain(text *content.Text) string {
	if !text.IsHTML() {
		return text.Value
	}
	var out strings.Builder
	for tokens := html.NewTokenizer(strings.NewReader(text.Value)); ; {
		switch tokens.Next() {
		case html.ErrorToken:
			return strings.TrimSpace(out.String())
		case html.TextToken:
			out.Write(tokens.Text())
		default:
			if name, _ := tokens.TagName(); !slices.Contains(inlineElements, string(name)) {
				out.WriteByte(' ')
			}
		}
	}
}
