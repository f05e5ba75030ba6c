package site_test

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/google/uuid"
	"github.com/tidwall/gjson"

	"github.com/shelfwire/shelfwire/internal/app"
	"github.com/shelfwire/shelfwire/internal/store"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
	"github.com/shelfwire/shelfwire/mappers"
)

const firstLink = "paragraphs.0.link.0.url"

func linking(id, title string, targets ...string) M {
	return hubtest.Article(title, M{"id": id, "paragraphs": L{hubtest.LinksTo(targets...)}})
}

func TestCyclesResolveAndLongChainsEndAtTheHub(t *testing.T) {
	hub, site, _ := pair(t)
	ids := make([]string, 6)
	for i := range ids {
		ids[i] = uuid.NewString()
	}
	for i, id := range ids {
		// Each points onward, back to the root, and at itself.
		hub.Save(t, linking(id, fmt.Sprint("Link ", i), ids[(i+1)%len(ids)], ids[0], id))
	}
	var mu sync.Mutex
	var fetched []string
	hub.Intercept(on("Versions", func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		body, _ := io.ReadAll(r.Body)
		r.Body = io.NopCloser(bytes.NewReader(body))
		mu.Lock()
		fetched = append(fetched, hubtest.Strings(gjson.GetBytes(body, "variables.ids"))...)
		mu.Unlock()
		server.ServeHTTP(w, r)
	}))
	site.Import(t, ids[0])
	site.Sync(t)

	mu.Lock()
	if !slices.Equal(fetched, ids[:4]) {
		t.Errorf("fetched %v; want the root and three links, once each", fetched)
	}
	mu.Unlock()
	site.WantNode(t, ids[0], firstLink, site.URL+"/articles/link-1", "sync.pendingReferences", "[]")
	site.WantNode(t, ids[3], firstLink, hub.URL+"/node/"+ids[4], "paragraphs.0.link.1.url", site.URL+"/articles/link-0", "status", "false")
	site.WantNoNode(t, ids[4])

	// Visitors are sent to the hub rather than to a draft.
	site.Update(t, ids[0], M{"status": true})
	public := site.Ask(t, "", `query($id: ID!) { node(id: $id) { ... on NodeArticle { paragraphs { ... on ParagraphLinks { link { url } } } } } }`, M{"id": ids[0]})
	hubtest.Want(t, public.Get("data.node"), firstLink, hub.URL+"/node/"+ids[1])
}

func TestAPendingReferenceConnectsWhenItsTargetAppears(t *testing.T) {
	hub, site, term := pair(t)
	site.Subscribe(t, term)
	draft := hub.Save(t, hubtest.Article("Draft", M{"status": false}))[0]
	deleted, unwritten := hub.Publish(t, "Deleted"), uuid.NewString()
	hub.Delete(t, deleted)
	page := hub.Save(t, hubtest.Article("Page", M{"termIds": L{term}, "paragraphs": L{hubtest.LinksTo(draft, deleted, unwritten)}}))[0]
	site.Sync(t)
	site.WantNode(t, page, "status", "true", "paragraphs.0.link.#", "3", "sync.pendingReferences.#", "3", firstLink, hub.URL+"/node/"+draft)

	hub.Update(t, draft, M{"status": true})
	hub.Save(t, hubtest.Article("Written at last", M{"id": unwritten}))
	site.Sync(t)
	site.WantNode(t, page, firstLink, site.URL+"/articles/draft", "sync.pendingReferences", `["`+deleted+`"]`, "revision", "1")
	site.WantNode(t, unwritten, "status", "true")
}

func TestAnUnknownTypeKeepsItsPlaceUntilAnUpgrade(t *testing.T) {
	hub, site, term := pair(t, func(o *app.Options) {
		o.Federation.KnownTypes = slices.DeleteFunc(mappers.Default().KnownTypes(), func(name string) bool {
			return slices.Contains([]string{"ParagraphAccordion", "MediaVideotool", "NodeEvent"}, name)
		})
	})
	ids := hub.Save(t,
		hubtest.Article("Mixed", M{"termIds": L{term}, "paragraphs": L{
			hubtest.TextBody("<p>Before</p>"),
			M{"accordion": M{"accordionTitle": M{"value": "New"}}},
			M{"video": M{"embedVideo": M{"videotool": M{"mediaVideotool": "https://videotool.example/1"}}}},
			hubtest.TextBody("<p>After</p>"),
		}}),
		M{"event": M{"title": "Event", "status": true, "termIds": L{term}, "start": M{"timestamp": 1}}},
		hubtest.Article("Plain", M{"termIds": L{term}}))
	site.Subscribe(t, term)
	wantSetAside(t, site, 1)
	site.WantNode(t, ids[0], "sync.missingTypes", `["ParagraphAccordion","MediaVideotool"]`,
		"paragraphs.#.__typename", `["ParagraphTextBody","ParagraphUnsupported","ParagraphUnsupported","ParagraphTextBody"]`)
	wantContains(t, site.SetAside(t).Get("0.reason").Str, "NodeEvent")
	site.WantNode(t, ids[2], "status", "true")

	site.Options.Federation.KnownTypes = nil
	site.Restart(t)
	site.StartWorker(t)
	awaitNode(t, site, ids[0], "sync.missingTypes", "[]")
	awaitNode(t, site, ids[1], "status", "true")
	wantSameDocument(t, hub, site, ids[0])
}

func TestANodeThatCannotBeReadOrTrustedHoldsUpNoOther(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ from, to, reason string }{
		"a type that was not asked for": {`"ParagraphLinks"`, `"ParagraphHologram"`, "ParagraphHologram"},
		"a script for a link":           {"https://example.org/", "javascript:alert(1)", "not a web address"},
		"an empty title":                {`"title":"Odd"`, `"title":" "`, "the title is empty"},
	} {
		t.Run(name, func(t *testing.T) {
			hub, site, term := pair(t)
			ids := hub.Save(t,
				hubtest.Article("Odd", M{"termIds": L{term}, "paragraphs": L{M{"links": M{"link": L{M{"url": "https://example.org/"}}}}}}),
				hubtest.Article("Sound", M{"termIds": L{term}}))
			hub.Intercept(on("Versions", rewrite(c.from, c.to)))
			site.Subscribe(t, term)
			wantSetAside(t, site, 1)
			wantContains(t, site.SetAside(t).Get("0.reason").Str, c.reason)
			site.WantNoNode(t, ids[0])
			site.WantNode(t, ids[1], "status", "true")
		})
	}
}

func TestASiteSanitisesWhatTheHubSends(t *testing.T) {
	hub, site, _ := pair(t)
	id := hub.Save(t, hubtest.Article("Node", M{"paragraphs": L{hubtest.TextBody("<p>Text MARK</p>")}}))[0]
	hub.Intercept(on("Versions", rewrite("MARK", `<script>alert(1)</script><b onclick=\"alert(1)\">bold</b>`)))
	site.WantNode(t, site.Import(t, id), "paragraphs.0.body.value", "<p>Text <b>bold</b></p>")
}

func TestNoAddressOfTheSourceLeaksAndNoLinkDisappears(t *testing.T) {
	hub, site, term := pair(t)
	target, hash := hub.Publish(t, "Target"), hub.Upload(t, "inline.png", hubtest.PNG(1))
	id := hub.Save(t, hubtest.Article("Node", M{"termIds": L{term}, "paragraphs": L{
		M{"links": M{"link": L{M{"id": target}, M{"url": "/opening-hours?day=1"}, M{"url": "https://example.org/untitled"}}}},
		hubtest.TextBody(fmt.Sprintf(`<a href="../about?a=1&amp;b=2">a</a><a href="#top">b</a><a href="/node/%s">c</a><img src="%s/files/%s-inline.png">`,
			target, hub.URL, hash)),
	}}))[0]
	site.Subscribe(t, term)
	site.Sync(t)
	site.WantNode(t, id,
		"paragraphs.0.link.0.id", target,
		"paragraphs.0.link.#.url", fmt.Sprintf(`["%s/articles/target","%s/opening-hours?day=1","https://example.org/untitled"]`, site.URL, hub.URL),
		"paragraphs.1.body.value", fmt.Sprintf(`<a href="%s/about?a=1&amp;b=2">a</a><a href="#top">b</a><a href="%s/node/%s">c</a><img src="%[2]s/files/%[4]s-inline.png">`,
			hub.URL, site.URL, target, hash),
		"sync.sourceUrl", hub.URL+"/articles/node")
	hub.Stop(t)
	if got := site.Get(t, "/files/"+hash+"-inline.png").Body; got != string(hubtest.PNG(1)) {
		t.Errorf("the site does not have the inline picture: %q", got)
	}
}

func TestAnUpdatedCopyEqualsAFreshImport(t *testing.T) {
	hub, site, term := pair(t)
	full := hub.Everything(t, hub.Publish(t, "Target"), term)[0]
	id := hub.Save(t, full)[0]
	site.Subscribe(t, term)
	site.Sync(t)

	hub.Save(t, hubtest.Article("Bare", M{"id": id}))
	site.Sync(t)
	wantSameDocument(t, hub, site, id)
	site.WantNode(t, id, termNames, "[]", "paragraphs", "[]")
	hubtest.Must(t, site.Store.Read(t.Context(), func(r *store.Reader) error {
		if links, files := r.NodeLink.Query().CountX(t.Context()), r.NodeFile.Query().CountX(t.Context()); links+files > 0 {
			t.Errorf("%d links and %d files are left over", links, files)
		}
		return nil
	}))
}

func TestASyncThatIsStoppedAnywhereLeavesWholeNodes(t *testing.T) {
	hub, _, term := pair(t)
	var ids []string
	for i := range 6 {
		picture := hubtest.Image(hub.Upload(t, "cover.png", hubtest.PNG(uint8(i))))
		ids = append(ids, hub.Save(t, hubtest.Article(fmt.Sprint("Node ", i),
			M{"termIds": L{term, hub.Term(t, fmt.Sprint("Term ", i))}, "teaserImage": picture, "paragraphs": L{hubtest.TextBody("<p>Text</p>")}}))...)
	}
	wantWhole := func(site *hubtest.Server, sub, id string) {
		wantSameDocument(t, hub, site, id)
		site.WantNode(t, id, "terms.#", "2", "sync.subscriptions.0.id", sub, "revision", "1")
		if got := site.Get(t, "/files/"+stored(t, site, id).Teaser().TeaserImage.MediaImage.Hash).Status; got != http.StatusOK {
			t.Fatalf("a copy's picture gives %d", got)
		}
	}
	for stopAt, stopped := int32(1), true; stopped; stopAt++ {
		site := hub.NewSite(t, pagesOf(2))
		sub := site.Subscribe(t, term)
		ctx, stop := context.WithCancel(hubtest.Operator(t))
		var requests atomic.Int32
		hub.Intercept(func(w http.ResponseWriter, r *http.Request, server http.Handler) {
			server.ServeHTTP(w, r)
			if requests.Add(1) == stopAt {
				stop()
			}
		})
		_, _ = site.Site.Sync(ctx)
		stopped = requests.Load() >= stopAt
		stop()
		hub.Intercept(nil)

		site.Restart(t)
		for _, id := range ids {
			if stored(t, site, id) != nil {
				wantWhole(site, sub, id)
			}
		}
		site.Sync(t)
		for _, id := range ids {
			wantWhole(site, sub, id)
		}
		site.Stop(t)
	}
}

func TestFilesAreStoredByContent(t *testing.T) {
	hub, site, term := pair(t)
	one, two := hub.Upload(t, "cover.jpg", hubtest.PNG(1)), hub.Upload(t, "cover.jpg", hubtest.PNG(2))
	covered := func(hash string) M {
		return hubtest.Article("Node", M{"termIds": L{term}, "teaserImage": hubtest.Image(hash)})
	}
	ids := hub.Save(t, covered(one), covered(one), covered(two))
	cover := func(id string) string {
		url := site.Do(t, `query($id: ID!) { node(id: $id) { ... on NodeArticle { teaserImage { ... on MediaImage { mediaImage { url } } } } } }`,
			M{"id": id}).Get("node.teaserImage.mediaImage.url").Str
		return site.Get(t, url[len(site.URL):]).Body
	}
	site.Subscribe(t, term)

	hub.Intercept(on("file", answer(http.StatusOK, "other bytes")))
	wantSetAside(t, site, 3)
	wantContains(t, site.SetAside(t).Get("0.reason").Str, "do not match")

	var downloads atomic.Int32
	hub.Intercept(on("file", func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		downloads.Add(1)
		server.ServeHTTP(w, r)
	}))
	site.Sync(t)
	hub.Retitle(t, ids[0], "Edited")
	site.Sync(t)
	kept := 0
	hubtest.Must(t, filepath.WalkDir(filepath.Join(site.Options.DataDir, "files"), func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			kept++
		}
		return err
	}))
	if downloads.Load() != 2 || kept != 2 {
		t.Errorf("two files took %d downloads and are kept as %d", downloads.Load(), kept)
	}
	if cover(ids[0]) != string(hubtest.PNG(1)) || cover(ids[2]) != string(hubtest.PNG(2)) {
		t.Error("files of one name overwrote each other")
	}

	hubtest.Want(t, hub.Do(t, `mutation($old: String!, $new: String!) { replaceFile(hash: $old, with: $new) }`,
		M{"old": one, "new": hub.Upload(t, "cover.jpg", hubtest.PNG(3))}), "replaceFile", "2")
	site.Sync(t)
	if cover(ids[0]) != string(hubtest.PNG(3)) || cover(ids[1]) != string(hubtest.PNG(3)) {
		t.Error("a replaced file did not reach the site")
	}
}
