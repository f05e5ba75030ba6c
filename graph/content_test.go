package graph_test

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/app"
	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/editorial"
	"github.com/shelfwire/shelfwire/internal/testkit/bnftest"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

type (
	M = hubtest.M
	L = hubtest.L
)

func newHub(t *testing.T, options ...hubtest.Option) *hubtest.Server {
	t.Helper()
	t.Parallel()
	return hubtest.NewHub(t, options...)
}

func wantError(t *testing.T, r hubtest.Response, code, words string) {
	t.Helper()
	if r.Code() != code || !strings.Contains(r.Get("errors.0.message").Str, words) {
		t.Errorf("want %s with %q, got status %d: %.600s", code, words, r.Status, r.Body)
	}
}

func head(t *testing.T, s *hubtest.Server) string {
	t.Helper()
	return s.Do(t, `{ changes(first: 0) { head { cursor } } }`, nil).Get("changes.head.cursor").Str
}

func TestSavingKeepsWhatIsOmittedAndRevisionsKeepTheRest(t *testing.T) {
	hub := newHub(t)
	id := hub.Save(t, M{"article": M{"title": "First title", "paragraphs": L{hubtest.TextBody("<p>One</p>")}}})[0]
	hub.WantNode(t, id, "status", "false", "revision", "1", "sync.state", "LOCAL", "url", hub.URL+"/articles/first-title")

	second := hubtest.Article("Læs på øen", M{"id": id, "publicationDate": M{"timestamp": 1000}, "baseRevision": 1})
	hub.Save(t, second)
	hub.Save(t, M{"article": M{"id": id, "title": "Third title"}})
	// The address followed the title only until the node was published.
	hub.WantNode(t, id, "status", "true", "revision", "3", "url", hub.URL+"/articles/laes-paa-oeen")
	hubtest.Want(t, hub.Do(t, `{ nodes { nodes { publicationDate { timestamp } } } }`, nil), "nodes.nodes.0.publicationDate.timestamp", "1000")

	wantError(t, hub.Ask(t, hub.Token, hubtest.SaveNodes, M{"input": L{second}}), "STALE_REVISION", "now at revision 3")
	const revisions = `query($id: ID!, $after: String) { revisions(nodeId: $id, first: 1, after: $after) {
		nodes { number author node { title status paragraphs { ... on ParagraphTextBody { body { value format } } } } } pageInfo { hasNextPage endCursor } } }`
	page := hub.Do(t, revisions, M{"id": id}).Get("revisions")
	hubtest.Want(t, page, "nodes.0.number", "2", "nodes.0.node.title", "Læs på øen", "nodes.0.author", "admin", "pageInfo.hasNextPage", "true")
	hubtest.Want(t, hub.Do(t, revisions, M{"id": id, "after": page.Get("pageInfo.endCursor").Str}).Get("revisions"),
		"nodes.0.node.status", "false", "nodes.0.node.paragraphs.0.body", `{"value":"<p>One</p>","format":"basic"}`, "pageInfo.hasNextPage", "false")
}

func TestSavingEqualContentChangesNothing(t *testing.T) {
	hub := newHub(t)
	inputs := hub.Everything(t, uuid.NewString(), hub.Term(t, "News"))
	for _, input := range inputs {
		for _, fields := range input {
			fields.(M)["id"] = uuid.NewString()
		}
	}
	ids := hub.Save(t, inputs...)
	before := head(t, hub)
	hub.Save(t, inputs...)
	hub.Update(t, ids[0], M{"status": true})
	hub.Term(t, " NEWS ")
	if head(t, hub) != before {
		t.Error("the feed moved")
	}
}

func TestBadInputIsNamedAndSavesNothing(t *testing.T) {
	hub := newHub(t)
	text := hub.Upload(t, "a.png", []byte("<svg onload='alert(1)'/>"))
	with := func(paragraph M) M {
		return hubtest.Article("Bad", M{"paragraphs": L{hubtest.TextBody("Fine"), paragraph}})
	}
	link := func(link M) M { return with(M{"links": M{"link": L{link}}}) }
	event := func(fields M) M { fields["title"] = "Bad"; return M{"event": fields} }
	good := hubtest.Article("Good", M{"id": uuid.NewString()})
	for words, input := range map[string]M{
		"Node 2 of 2: the title is empty": hubtest.Article(" "),
		"longer than 500":                 hubtest.Article(strings.Repeat("å", 501)),
		"U+0000":                          hubtest.Article("a\x00b"),
		"is not a UUID":                   hubtest.Article("Bad", M{"id": "17"}),
		"given twice":                     good,
		"no term with the id":             hubtest.Article("Bad", M{"termIds": L{uuid.NewString()}}),
		"exactly one member":              {"article": M{"title": "a"}, "page": M{"title": "b"}},
		"such as article, not 0":          {},
		"paragraph 2: exactly one type of paragraph": with(M{}),
		"exactly one type of film":                   with(M{"video": M{"embedVideo": M{}}}),
		"needs an address":                           link(M{"title": "Nowhere"}),
		"is not a web address":                       link(M{"url": "JavaScript:alert(1)"}),
		"upload it first":                            hubtest.Article("Bad", M{"teaserImage": hubtest.Image(strings.Repeat("0", 64))}),
		"is not the hash":                            hubtest.Article("Bad", M{"teaserImage": hubtest.Image("../shelfwire.db")}),
		"is not a JPEG":                              hubtest.Article("Bad", M{"teaserImage": hubtest.Image(text)}),
		"content_color_1":                            with(M{"goLinkbox": M{"title": "a", "goDescription": "b", "goColor": "red", "goLinkParagraph": M{"link": M{"url": "/"}}}}),
		"ends before it starts":                      event(M{"start": M{"timestamp": 2}, "end": M{"timestamp": 1}}),
		"give Unix seconds":                          event(M{"start": M{"timestamp": 1767225600000}}),
		`"Local" is unknown`:                         event(M{"start": M{"timestamp": 1, "timezone": "Local"}}),
		"is not a time":                              event(M{"start": M{"timestamp": "1 May"}}),
		"the limit is 1048576":                       with(hubtest.TextBody(strings.Repeat("a", 1<<20))),
		"the limit is 500":                           hubtest.Article("Bad", M{"paragraphs": slices.Repeat(L{hubtest.TextBody("a")}, 501)}),
	} {
		wantError(t, hub.Ask(t, hub.Token, hubtest.SaveNodes, M{"input": L{good, input}}), "BAD_INPUT", words)
	}
	hubtest.Want(t, hub.Do(t, `{ nodes { totalCount } }`, nil), "nodes.totalCount", "0")
}

func TestUpdateNodesChangesAllOrNone(t *testing.T) {
	hub := newHub(t)
	id := hub.Publish(t, "Kept")
	wantError(t, hub.Ask(t, hub.Token, `mutation($ids: [ID!]!) { updateNodes(ids: $ids, set: {status: false}) { id } }`,
		M{"ids": L{id, uuid.NewString()}}), "NOT_FOUND", "Node 2 of 2")
	hub.WantNode(t, id, "status", "true")
	hubtest.Want(t, hub.Do(t, `mutation($id: ID!) { a: deleteNode(id: $id) b: deleteNode(id: $id) }`, M{"id": id}), "a", "true", "b", "false")
	hub.WantNoNode(t, id)
}

func TestListsFilterAndPage(t *testing.T) {
	hub := newHub(t)
	term := hub.Term(t, "News")
	event := func(title string, start, end int) M {
		return M{"event": M{"title": title, "status": true, "termIds": L{term}, "publicationDate": M{"timestamp": start},
			"start": M{"timestamp": start}, "end": M{"timestamp": end}}}
	}
	ids := hub.Save(t, event("Early", 0, 60), event("Long", 30, 600), event("Late", 300, 300), event("No longer an event", 40, 500),
		M{"page": M{"title": "Draft", "termIds": L{term}, "publicationDate": M{"timestamp": 1000}}})
	hub.Save(t, hubtest.Article("Article", M{"id": ids[3]}))
	const filter = `query($term: ID) { nodes(termId: $term, %s) { totalCount nodes { title } } }`
	for arguments, want := range map[string]string{
		"first: 50":                                           `["Draft","Late","Article","Long","Early"]`,
		"types: [NodePage, NodeArticle]":                      `["Draft","Article"]`,
		"status: false":                                       `["Draft"]`,
		"syncState: FOLLOWING":                                `[]`,
		"order: SOONEST":                                      `["Early","Long","Late"]`,
		`eventFrom: "1970-01-01T00:01:00Z"`:                   `["Late","Long"]`,
		`eventFrom: "1970-01-01T00:05:00Z"`:                   `["Late","Long"]`,
		`eventTo: "1970-01-01T01:05:00+01:00"`:                `["Long","Early"]`,
		`changedBefore: "2020-01-01T00:00:00Z"`:               `[]`,
		`changedAfter: "2020-01-01T00:00:00Z", status: false`: `["Draft"]`,
	} {
		list := hub.Do(t, fmt.Sprintf(filter, arguments), nil).Get("nodes")
		hubtest.Want(t, list, "nodes.#.title", want, "totalCount", list.Get("nodes.#").String())
		hubtest.Want(t, hub.Do(t, fmt.Sprintf(filter, arguments), M{"term": term}), "nodes.nodes.#.title", strings.NewReplacer(`"Article",`, "", `,"Article"`, "").Replace(want))
	}

	// Equal dates, and nodes so large that a page ends early.
	large := hubtest.Article("Large", M{"termIds": L{term}, "publicationDate": M{"timestamp": 300}, "paragraphs": L{hubtest.TextBody(strings.Repeat("a", 900<<10))}})
	hub.Save(t, slices.Repeat([]M{large}, 7)...)
	for termID, want := range map[*string]int{nil: 12, &term: 11} {
		var listed []string
		pages := 0
		for after, more := "", true; more; pages++ {
			page := hub.Do(t, `query($term: ID, $after: String) { nodes(termId: $term, first: 20, after: $after) { nodes { url } pageInfo { hasNextPage endCursor } } }`,
				M{"term": termID, "after": after}).Get("nodes")
			listed = append(listed, hubtest.Strings(page.Get("nodes.#.url"))...)
			after, more = page.Get("pageInfo.endCursor").Str, page.Get("pageInfo.hasNextPage").Bool()
		}
		slices.Sort(listed)
		if len(listed) != want || len(slices.Compact(listed)) != want || pages != 2 {
			t.Errorf("%d pages list %v; want %d different addresses", pages, listed, want)
		}
	}
	wantError(t, hub.Ask(t, "", `{ nodes(after: "page 2") { totalCount } }`, nil), "BAD_INPUT", "not a cursor")
}

func TestWhatEachRoleSeesOfAnUnpublishedNode(t *testing.T) {
	hub := newHub(t)
	term, hash := hub.Term(t, "News"), hub.Upload(t, "secret.png", hubtest.PNG(1))
	inputs := hub.Everything(t, uuid.NewString(), term)
	withdrawn := hub.Save(t, inputs...)
	for _, id := range withdrawn {
		hub.Update(t, id, M{"status": false})
	}
	draft := hub.Save(t, hubtest.Article("Æbler", M{"status": false, "termIds": L{term}, "teaserImage": hubtest.Image(hash)}))[0]

	getNode := strings.Replace(bnftest.GetNodeQuery(), "... on NodePage", "... on NodeEvent { title location start { timezone } } ... on NodePage", 1)

	for _, role := range []auth.Role{auth.Anonymous, auth.Site, auth.Reader, auth.Contributor, auth.Editor} {
		token, editor := "", role == auth.Editor
		if role != auth.Anonymous {
			token = hub.NewToken(t, role)
		}
		for _, id := range append(withdrawn, draft) {
			reply := hub.Ask(t, token, getNode, M{"id": id})
			wantNode := editor || (role == auth.Site && id != draft)
			if reply.Code() != "" || reply.Get("data.node").IsObject() != wantNode || strings.Contains(reply.Body, "bler") != editor {
				t.Errorf("role %q got %.300s", role, reply.Body)
			}
		}
		reply := hub.Ask(t, token, `query($term: ID!, $uuid: String!) {
			nodes(status: false) { totalCount nodes { title } } termUsage { nodeCount }
			changes(termId: $term) { changes { id node { title url } } } newContent(uuid: $uuid, since: "1970-01-01T00:00:00Z") { uuids } }`, M{"term": term, "uuid": term})
		if strings.Contains(reply.Body, "bler") != editor || strings.Contains(reply.Body, draft) != editor || (reply.Get("data.nodes.totalCount").Int() > 0) != editor {
			t.Errorf("role %q got %.1000s", role, reply.Body)
		}
		if got := hub.Send(t, token, http.MethodGet, "/files/"+hash, nil).Status; (got == http.StatusOK) != editor {
			t.Errorf("role %q got %d for a draft's file", role, got)
		}
	}
}

func TestFilesAreNeverServedAsActiveContent(t *testing.T) {
	hub := newHub(t)
	upload := hub.TryUpload(t, hub.Token, `Ø "x"; a.html`, []byte("<html><script>alert(1)</script>")).Get("data.uploadFile")
	file := hub.Send(t, hub.Token, http.MethodGet, strings.TrimPrefix(upload.Get("url").Str, hub.URL), nil)
	for name, want := range map[string]string{
		"Content-Type": "application/octet-stream", "Content-Disposition": "attachment; filename=oe-x-a.html",
		"X-Content-Type-Options": "nosniff", "Content-Security-Policy": "default-src 'none'; sandbox",
	} {
		if got := file.Header.Get(name); got != want {
			t.Errorf("%s is %q, want %q", name, got, want)
		}
	}
	hubtest.Want(t, hub.TryUpload(t, hub.Token, "photo.txt", hubtest.PNG(1)).Get("data.uploadFile"), "contentType", "image/png")
	wantError(t, hub.TryUpload(t, hub.Token, "empty.png", nil), "BAD_INPUT", "empty")
	wantError(t, hub.TryUpload(t, "", "a.png", hubtest.PNG(1)), "UNAUTHENTICATED", "")
}

func TestALongPollEndsWithTheFirstChangeThatItMaySee(t *testing.T) {
	hub := newHub(t)
	term := hub.Term(t, "News")
	const poll = `query($term: ID, $after: String, $wait: Int) { changes(termId: $term, after: $after, wait: $wait) { changes { node { title } } end { cursor } } }`
	after := head(t, hub)
	hubtest.Want(t, hub.Ask(t, "", poll, M{"after": after, "wait": 1}).Get("data.changes"), "changes", "[]", "end.cursor", after)

	answered := make(chan hubtest.Response)
	go func() { answered <- hub.Ask(t, "", poll, M{"term": term, "after": after, "wait": 60}) }()
	hub.Publish(t, "Another term's")
	hub.Save(t, hubtest.Article("A draft", M{"termIds": L{term}, "status": false}))
	// A commit by another process must wake it too.
	other, err := app.Open(t.Context(), hub.Options)
	hubtest.Must(t, err)
	defer other.Close()
	_, err = other.Content.SaveNodes(hubtest.Operator(t), []editorial.Input{{
		Document: content.Document{Title: "Wanted", Fields: content.FieldsOf(&content.Article{})},
		Status:   new(true), TermIDs: []uuid.UUID{uuid.MustParse(term)},
	}})
	hubtest.Must(t, err)
	hubtest.Want(t, (<-answered).Get("data.changes"), "changes.#.node.title", `["Wanted"]`)

	stranger := hubtest.NewHub(t)
	stranger.Publish(t, "Elsewhere")
	wantError(t, hub.Ask(t, "", poll, M{"after": head(t, stranger)}), "CURSOR_LOST", "")
}

func TestALongPollHoldsNoPlaceAmongCostlyQueries(t *testing.T) {
	hub := newHub(t)
	ctx, cancel := context.WithTimeout(t.Context(), 30*time.Second)
	defer cancel()
	query := url.QueryEscape(`{ changes(first: 1, wait: 60) { hasMore } nodes(first: 500) { nodes { id title } } }`)
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, hub.URL+"/graphql?query="+query, nil)
	hubtest.Must(t, err)
	reply, err := http.DefaultClient.Do(request)
	hubtest.Must(t, err)
	defer reply.Body.Close()
	if body, _ := io.ReadAll(reply.Body); string(bytes.TrimSpace(body)) != `{"data":{"changes":{"hasMore":false},"nodes":{"nodes":[]}}}` {
		t.Errorf("the answer is %s", body)
	}
}

func TestATermCountsTheNodesThatItLists(t *testing.T) {
	hub := newHub(t)
	term, other := hub.Term(t, "News"), hub.Term(t, "Other")
	hub.Publish(t, "Listed", term, other)
	hub.Publish(t, "Another term's", other)
	hub.Save(t, hubtest.Article("Draft", M{"termIds": L{term}, "status": false}))
	hub.Delete(t, hub.Publish(t, "Deleted", term))
	hub.Save(t, hubtest.Article("Departed", M{"id": hub.Publish(t, "Departed", term), "termIds": L{other}}))
	for _, c := range []struct{ token, filter, count string }{
		{"", "", "1"}, {hub.Token, "", "2"}, {hub.Token, "status: false", "1"}, {hub.Token, "deleted: true", "1"}, {hub.Token, `title: "draft"`, "1"},
	} {
		list := hub.Ask(t, c.token, `query($term: ID) { nodes(termId: $term `+c.filter+`) { totalCount nodes { id } } }`, M{"term": term})
		hubtest.Want(t, list.Get("data.nodes"), "totalCount", c.count, "nodes.#", c.count)
	}
}
