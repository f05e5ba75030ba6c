package graph_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/shelfwire/shelfwire/internal/intake/upload"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

// addBranch adds a term with an article, which points at a draft and a page and recommends a work in a collection of its own.
func addBranch(t *testing.T, hub *hubtest.Server, n int) {
	t.Helper()
	work := fmt.Sprintf("@book{%d, title = {Book %d}}", 51919160+n, n)
	hub.Load(t, upload.Upload{Collection: fmt.Sprint("Shelf ", n), Public: true}, work+hubtest.Works(1, 2))
	named := hub.Save(t, hubtest.Article("Draft", M{"status": false}), M{"page": M{"title": fmt.Sprint("Page ", n), "status": true}})
	hub.Save(t, hubtest.Article(fmt.Sprint("Article ", n), M{"termIds": L{hub.Term(t, fmt.Sprint("Term ", n))}, "paragraphs": L{
		M{"cardGridManual": M{"gridContentUuids": named}},
		hubtest.LinksTo(named...),
		M{"recommendation": M{"recommendationWorkId": M{"work_id": fmt.Sprint("work-of:870970-basis:", 51919160+n)}}},
	}}))
}

const wholeGraph = `{
	collections { name records(first: 2) { nodes { title } pageInfo { hasNextPage } } tickets { nodes { added } } }
	terms { name nodes { totalCount nodes { title html paragraphs {
		... on NodeListParagraph { nodes { title } }
		... on ParagraphLinks { link { node { title } } }
		... on ParagraphRecommendation { recommendationWorkId { record { title } } }
	} } } }
}`

func TestTheGraphLeadsOnlyToWhatTheCallerMayRead(t *testing.T) {
	hub := newHub(t)
	addBranch(t, hub, 1)
	addBranch(t, hub, 2)
	const article = "terms.1.nodes.nodes.0."
	visitor := hub.Ask(t, "", wholeGraph, nil).Get("data")
	hubtest.Want(t, visitor,
		"collections.1.records.nodes.#.title", `["Book 2","Work 1"]`, "collections.1.records.pageInfo.hasNextPage", "true", "collections.1.tickets", "",
		"terms.1.nodes.totalCount", "1", article+"title", "Article 2",
		article+"paragraphs.0.nodes", `[{"title":"Page 2"}]`,
		article+"paragraphs.1.link", `[{"node":null},{"node":{"title":"Page 2"}}]`,
		article+"paragraphs.2.recommendationWorkId.record.title", "Book 2")
	if html := visitor.Get(article + "html").Str; !strings.Contains(html, `href="`+hub.URL+"/") || !strings.Contains(html, "Book 2") || strings.Contains(html, `href="/`) || strings.Contains(html, "Draft") {
		t.Errorf("a visitor's HTML is %s", html)
	}
	hubtest.Want(t, hub.Do(t, wholeGraph, nil), "collections.0.tickets.nodes.0.added", "3", article+"paragraphs.0.nodes.#.title", `["Draft","Page 2"]`)
}

func TestMoreItemsTakeNoMoreQueries(t *testing.T) {
	hub := newHub(t)
	queries := func() int64 {
		hub.Do(t, wholeGraph, nil) // this brings the index up to date
		before := hub.Store.Queries()
		hub.Do(t, wholeGraph, nil)
		return hub.Store.Queries() - before
	}
	addBranch(t, hub, 0)
	forOne := queries()
	for n := range 8 {
		addBranch(t, hub, n+1)
	}
	if forNine := queries(); forOne == 0 || forNine > forOne {
		t.Errorf("one of each took %d queries, and nine took %d", forOne, forNine)
	}
}

func TestAPictureHasItsSizeAndScaledAddresses(t *testing.T) {
	hub := newHub(t)
	hub.Save(t, hubtest.Article("Cover", M{"teaserImage": hubtest.Image(hub.Upload(t, "cover.png", hubtest.PNG(1)))}))
	const fields = `width height scaledUrl(width: 300) srcset`
	data := hub.Do(t, `{ pictures { nodes { `+fields+` } } nodes { nodes { ... on NodeArticle { teaserImage { ... on MediaImage { mediaImage { `+fields+` } } } } } } }`, nil)
	for _, path := range []string{"pictures.nodes.0", "nodes.nodes.0.teaserImage.mediaImage"} {
		picture := data.Get(path)
		hubtest.Want(t, picture, "width", "48", "height", "32")
		for _, address := range []string{picture.Get("scaledUrl").Str, strings.TrimSuffix(picture.Get("srcset").Str, " 48w")} {
			hub.Get(t, strings.TrimPrefix(address, hub.URL)).Want(t, 200, "PNG")
		}
	}
}
