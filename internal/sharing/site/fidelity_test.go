package site_test

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/client"
	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/intake/upload"
	"github.com/shelfwire/shelfwire/internal/store"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

type (
	M = hubtest.M
	L = hubtest.L
)

// pair starts a hub with one term, and a site.
func pair(t *testing.T, options ...hubtest.Option) (hub, site *hubtest.Server, term string) {
	t.Helper()
	t.Parallel()
	hub = hubtest.NewHub(t)
	return hub, hub.NewSite(t, options...), hub.Term(t, "News")
}

func stored(t hubtest.T, s *hubtest.Server, id string) *content.Node {
	t.Helper()
	n, err := store.View(t.Context(), s.Store, func(r *store.Reader) (*content.Node, error) {
		return r.NodeByID(t.Context(), uuid.MustParse(id))
	})
	hubtest.Must(t, err)
	return n
}

func wantSameDocument(t hubtest.T, hub, site *hubtest.Server, id string) {
	t.Helper()
	original, copied := stored(t, hub, id), stored(t, site, id)
	if copied == nil {
		t.Fatalf("the site lacks %q", original.Title)
	} else if diff := cmp.Diff(original.Document, copied.Document); diff != "" {
		t.Fatalf("the copy differs (-hub +site):\n%s", diff)
	}
}

func TestEveryFieldOfEveryTypeSurvivesTwoHops(t *testing.T) {
	hub, site, term := pair(t)
	hub.Load(t, upload.Upload{Collection: "books", Public: true}, "@book{51919165, title = {Emma}, author = {Austen, Jane}}")
	ids := hub.Save(t, hub.Everything(t, hub.Publish(t, "Target"), term)...)
	site.Subscribe(t, term)
	site.Sync(t)
	// The site serves its copies as a hub would, so they make the trip back out too.
	third := site.NewSite(t)
	third.Subscribe(t, term)
	third.Sync(t)

	for _, id := range ids {
		wantSameDocument(t, hub, site, id)
		wantSameDocument(t, hub, third, id)
		third.WantNode(t, id, "origin", hub.Store.ServerID().String(), "sync.sourceName", "The Site")
	}
	article := stored(t, third, ids[0])
	if got := *article.Fields.Article.TeaserImage.Byline; got != hubtest.Awkward {
		t.Errorf("the credit is %q", got)
	}
	if got := article.PublicationDate.Time().Format("2006-01-02 15:04"); got != "2026-03-29 00:30" {
		t.Errorf("the date is %s", got)
	}

	// No field of the fixture may be unset, or its loss would go unnoticed.
	page, err := client.Nodes(t.Context(), client.New(third.URL, third.NewToken(t, auth.Reader), http.DefaultClient), new(uuid.MustParse(term)), 10, nil)
	hubtest.Must(t, err)
	text, err := json.Marshal(&page.Nodes)
	hubtest.Must(t, err)
	rest := strings.NewReplacer(`"id":null`, "", `"title":null,"url":"mailto`, "").Replace(string(text))
	if i := strings.Index(rest, ":null"); i >= 0 {
		t.Errorf("a field is null: %s", rest[max(0, i-80):i+5])
	}
	for _, name := range append(content.NodeTypes(), content.ParagraphTypes()...) {
		if name != "ParagraphUnsupported" && !strings.Contains(rest, `"`+name+`"`) {
			t.Errorf("no %s made the trip", name)
		}
	}
}
