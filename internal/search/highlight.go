package search

import (
	"cmp"
	"slices"
	"strings"

	"github.com/google/uuid"
	"github.com/tidwall/gjson"

	"github.com/shelfwire/shelfwire/internal/format/marcbib"
	"github.com/shelfwire/shelfwire/internal/records"
	"github.com/shelfwire/shelfwire/internal/search/query"
	"github.com/shelfwire/shelfwire/internal/store"
)

// A Highlight shows why a record was found.
type Highlight struct {
	Record         *records.Record
	Title, Authors []query.Span
	// Excerpt is from the abstract, the subjects or a note. It is empty if none of them matches.
	Excerpt []query.Span
	// IsClose says that it is only a close match.
	IsClose bool
	// Editions is nil unless others were gathered under it.
	Editions *Editions
}

// namesShown is how many authors are listed besides those that match.
const namesShown = 5

// Highlights has one for each record of the page.
func (r *Result) Highlights() []Highlight {
	highlighter, highlights := query.NewHighlighter(r.conditions...), make([]Highlight, len(r.Items))
	for i, record := range r.Items {
		highlights[i] = highlight(highlighter, record)
		highlights[i].IsClose, highlights[i].Editions = r.isClose(i), r.editions[record]
	}
	return highlights
}

// Unmarked is Highlights for records that were listed, and not searched for.
func Unmarked(listed []*records.Record) []Highlight {
	return (&Result{Page: store.Page[*records.Record]{Items: listed}}).Highlights()
}

func (o *Outcome) isClose(item int) bool { return len(o.conditions) > 1 && item >= o.firstClose }

func highlight(q *query.Highlighter, record *records.Record) Highlight {
	r := records.Describe(record.PublicBibJSON())
	q.Languages = languagesOf(r)
	h := Highlight{Record: record, Title: q.Highlight(r.Title, query.Title)}
	people := r.Author
	if people == nil {
		people = r.Editor
	}
	var names, subjects []string
	for i, person := range people {
		if i < namesShown || len(names) < 2*namesShown && q.Excerpt(person.Name, query.Author) != nil {
			names = append(names, person.Name)
		}
	}
	if len(names) < len(people) {
		names = append(names, "…")
	}
	h.Authors = q.Highlight(strings.Join(names, "; "), query.Author)

	for _, subject := range r.Subject {
		subjects = append(subjects, subject.Name)
	}
	h.Excerpt = q.Excerpt(r.Abstract, query.Text)
	if h.Excerpt == nil {
		h.Excerpt = q.Excerpt(strings.Join(slices.Concat(r.Keyword, subjects), "; "), query.Subject)
	}
	if h.Excerpt == nil {
		h.Excerpt = firstExcerpt(q, notes(record.Argot))
	}
	return h
}

func notes(argot []byte) (texts []string) {
	for key, values := range gjson.ParseBytes(argot).ForEach {
		if strings.HasPrefix(key.Str, "note_") {
			for _, v := range values.Array() {
				texts = append(texts, marcbib.Readable(cmp.Or(v.Str, v.Get("value").Str)))
			}
		}
	}
	return texts
}

// A NodeHighlight shows why a node was found.
type NodeHighlight struct {
	ID             uuid.UUID
	Title, Excerpt []query.Span
	IsClose        bool
}

// Highlights has one for each node of the page.
func (r *NodeResult) Highlights() []NodeHighlight {
	highlighter, highlights := query.NewHighlighter(r.conditions...), make([]NodeHighlight, len(r.Items))
	for i, n := range r.Items {
		texts := prose(&n.Document)
		highlighter.Languages = nodeLanguages(&n.Document, texts)
		highlights[i] = NodeHighlight{n.ID, highlighter.Highlight(n.Title, query.Title), firstExcerpt(highlighter, texts), r.isClose(i)}
	}
	return highlights
}

func firstExcerpt(q *query.Highlighter, texts []string) []query.Span {
	for _, text := range texts {
		if spans := q.Excerpt(text, query.Text); spans != nil {
			return spans
		}
	}
	return nil
}
