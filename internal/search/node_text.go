package search

import (
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/search/index"
	"github.com/shelfwire/shelfwire/internal/search/query"
	"github.com/shelfwire/shelfwire/internal/search/words"
	"github.com/shelfwire/shelfwire/internal/store"
)

// describeNode leaves out the names of terms, which change without the node's changing.
func describeNode(d *index.Document, n *content.Node) {
	date := n.PublicationDate
	if event := n.Fields.Event; event != nil {
		date = event.Start
	}
	d.Values = []index.Value{
		{Facet: index.Scope, Text: nodeScope(n.Deleted, n.Status, n.Type())},
		{Facet: NodeType.facet(), Text: n.Type()},
		{Facet: NodeMonth.facet(), Text: date.Time().Format(MonthLayout)},
	}
	for _, term := range n.Terms {
		if value := (index.Value{Facet: NodeTerm.facet(), Text: term.ID.String()}); !slices.Contains(d.Values, value) {
			d.Values = append(d.Values, value)
		}
	}
	d.SortTitle = placeInList(n.PublicationDate.Time().Unix(), store.Newest, n.ID)
	d.Add(query.Title, n.Title)
	addTitleMarks(d, n.Title, words.Fold(n.Title))
	for byline := range content.All[*content.Byline](&n.Fields) {
		if byline.OverrideAuthor != nil && (byline.ShowOverrideAuthor == nil || *byline.ShowOverrideAuthor) {
			d.Add(query.Author, *byline.OverrideAuthor)
		}
	}
	if subtitle := n.Teaser().Subtitle; subtitle != nil {
		d.Add(query.OtherTitles, *subtitle)
	}
	texts := prose(&n.Document)
	for _, text := range texts {
		d.Add(query.Text, text)
	}
	d.Languages = nodeLanguages(&n.Document, texts)
}

func nodeLanguages(n *content.Document, prose []string) words.Languages {
	var stated words.Languages
	if n.Language != nil {
		stated = statedLanguages(*n.Language)
	}
	return words.LanguagesOf(stated, append([]string{n.Title}, prose[:min(len(prose), 2)]...)...)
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
			add(new(p.Where()), new(strings.Join(p.Genres, " ")))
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
