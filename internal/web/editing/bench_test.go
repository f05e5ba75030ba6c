package editing_test

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/internal/content"
	"github.com/shelfwire/shelfwire/internal/editorial"
	"github.com/shelfwire/shelfwire/internal/hubtest"
)

// BenchmarkPages times the public pages and the editors' on a server with 100,000 articles.
func BenchmarkPages(b *testing.B) {
	const nodes = 100_000
	hub := hubtest.NewHub(b)
	term := hub.Term(b, "News")
	for done := 0; done < nodes; done += editorial.MaxPageSize {
		drafts := make([]editorial.Draft, editorial.MaxPageSize)
		for i := range drafts {
			drafts[i] = editorial.Draft{Status: new(true), TermIDs: []uuid.UUID{uuid.MustParse(term)}, Document: content.Document{
				Title: fmt.Sprint("What to read, part ", done+i), Fields: content.FieldsOf(&content.Article{}),
			}}
		}
		_, err := hub.Content.SaveNodes(hubtest.Operator(b), drafts)
		hubtest.Must(b, err)
	}
	id := hub.Publish(b, "One", term)
	for _, page := range [][2]string{
		{"front", "/"}, {"articles", "/articles"}, {"node", "/articles/one"}, {"term", "/tags/news"}, {"topics", "/topics"},
		{"list", "/admin/content"}, {"list by term", "/admin/content?term=" + term}, {"no drafts", "/admin/content?state=draft"},
		{"no such title", "/admin/content?q=zebra"}, {"editor", editPath(id)}, {"terms", "/admin/terms"},
	} {
		b.Run(page[0], func(b *testing.B) {
			for b.Loop() {
				hub.Page(b, page[1]).Want(b, http.StatusOK)
			}
		})
	}
}
