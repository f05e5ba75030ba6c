package site_test

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

var seeds = flag.Uint64("seeds", 8, "how many seeds the property test tries")

// A world is a hub, a site, and what the site's editors have done.
type world struct {
	t         *testing.T
	random    *rand.Rand
	hub, site *hubtest.Server
	nodes     []string
	terms     []string
	// subscriptions are by term.
	subscriptions map[string]string
	// claimed holds each claimed copy as its editor left it.
	claimed map[string]*content.Node
	deleted map[string]bool
	edits   int
}

func TestFollowedCopiesConvergeAndClaimedOnesNeverChange(t *testing.T) {
	t.Parallel()
	for seed := range *seeds {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			hub, site, term := pair(t, pagesOf(3))
			w := &world{
				t: t, random: rand.New(rand.NewPCG(seed, 0)), hub: hub, site: site,
				terms:         []string{term, hub.Term(t, "B"), hub.Term(t, "C")},
				subscriptions: map[string]string{}, claimed: map[string]*content.Node{}, deleted: map[string]bool{},
			}
			for i := range 10 {
				w.nodes = append(w.nodes, uuid.NewSHA1(uuid.Nil, []byte{byte(i)}).String())
			}
			w.toggleSubscription()
			steps := []func(){
				w.saveOnHub, w.saveOnHub, w.saveOnHub, w.saveOnHub, w.changeOnHub, w.changeOnHub, w.deleteOnHub, w.renameTerm,
				w.toggleClaim, w.toggleClaim, w.importByHand, w.deleteOnSite, w.toggleSubscription,
				w.brokenSync, w.brokenSync, w.brokenSync, w.restart, w.check,
			}
			for range 150 {
				choose(w, steps)()
			}
			w.check()
		})
	}
}

func choose[T any](w *world, items []T) T { return items[w.random.IntN(len(items))] }

func (w *world) some(items []string) []string {
	return slices.DeleteFunc(slices.Clone(items), func(string) bool { return w.random.IntN(len(items)) > 0 })
}

func (w *world) title() string {
	w.edits++
	return fmt.Sprint("Edit ", w.edits)
}

func live(n *content.Node) bool { return n != nil && !n.Deleted }

func (w *world) saveOnHub() {
	fields := M{
		"id": choose(w, w.nodes), "status": w.random.IntN(5) > 0, "termIds": w.some(w.terms),
		"paragraphs": L{hubtest.TextBody("<p>" + w.title() + "</p>"), hubtest.LinksTo(w.some(w.nodes)...)},
	}
	if w.random.IntN(3) == 0 {
		fields["teaserImage"] = hubtest.Image(w.hub.Upload(w.t, "cover.png", hubtest.PNG(uint8(w.edits))))
	}
	w.hub.Save(w.t, hubtest.Article(w.title(), fields))
}

func (w *world) changeOnHub() {
	if id := choose(w, w.nodes); live(stored(w.t, w.hub, id)) {
		w.hub.Update(w.t, id, choose(w, []M{{"status": true}, {"status": false}, {"addTermIds": w.some(w.terms)}, {"removeTermIds": w.some(w.terms)}}))
	}
}

func (w *world) deleteOnHub() { w.hub.Delete(w.t, choose(w, w.nodes)) }

func (w *world) renameTerm() {
	w.hub.Do(w.t, `mutation($id: ID!, $name: String!) { saveTerm(input: {id: $id, name: $name}) { id } }`, M{"id": choose(w, w.terms), "name": w.title()})
}

func (w *world) toggleClaim() {
	id := choose(w, w.nodes)
	switch n := stored(w.t, w.site, id); {
	case !live(n):
	case w.claimed[id] != nil && n.Copy.HubState == content.HubPublished:
		w.site.KeepUpdated(w.t, id, true)
		delete(w.claimed, id)
	default:
		w.site.KeepUpdated(w.t, id, false)
		w.site.Retitle(w.t, id, "Local "+w.title())
		w.claimed[id] = stored(w.t, w.site, id)
	}
}

func (w *world) importByHand() {
	if id := choose(w, w.nodes); live(stored(w.t, w.hub, id)) && stored(w.t, w.hub, id).Status {
		w.site.Import(w.t, id)
		delete(w.deleted, id)
	}
}

func (w *world) deleteOnSite() {
	if id := choose(w, w.nodes); live(stored(w.t, w.site, id)) {
		w.site.Delete(w.t, id)
		delete(w.claimed, id)
		w.deleted[id] = true
	}
}

func (w *world) toggleSubscription() {
	term := choose(w, w.terms)
	if sub, ok := w.subscriptions[term]; ok {
		w.site.Unsubscribe(w.t, sub, choose(w, []string{"KEEP", "KEEP_UPDATED", "UNPUBLISH", "DELETE"}))
		delete(w.subscriptions, term)
	} else {
		w.subscriptions[term] = w.site.Subscribe(w.t, term)
	}
}

// brokenSync drops one reply and stops the sync a few requests later.
func (w *world) brokenSync() {
	ctx, stop := context.WithCancel(hubtest.Operator(w.t))
	defer stop()
	dropAt := 1 + w.random.Int32N(8)
	stopAt := dropAt + w.random.Int32N(3)
	var requests atomic.Int32
	w.hub.Intercept(func(rw http.ResponseWriter, r *http.Request, server http.Handler) {
		number := requests.Add(1)
		if number == stopAt {
			defer stop()
		}
		if number == dropAt {
			cutShort(rw, r, server)
		}
		server.ServeHTTP(rw, r)
	})
	defer w.hub.Intercept(nil)
	_, _ = w.site.Site.Sync(ctx)
}

func (w *world) restart() { choose(w, []*hubtest.Server{w.hub, w.site}).Restart(w.t) }

func (w *world) check() {
	t := w.t
	w.site.Sync(t)
	for _, id := range w.nodes {
		original, copied := stored(t, w.hub, id), stored(t, w.site, id)
		switch {
		case w.deleted[id]:
			w.site.WantNoNode(t, id)
		case w.claimed[id] != nil:
			was := w.claimed[id]
			if diff := cmp.Diff(was.Document, copied.Document); diff != "" || copied.Revision != was.Revision || copied.Copy.Following {
				t.Fatalf("a claimed copy went from revision %d to %d:\n%s", was.Revision, copied.Revision, diff)
			}
		case live(copied) && copied.Copy.Following:
			w.checkFollowing(original, copied)
		case original != nil && original.Public() && slices.ContainsFunc(original.Terms, w.subscribed):
			t.Fatalf("the site does not follow %q, though it subscribes to its term", original.Title)
		}
		if live(copied) && (copied.Copy.HubState == content.HubPublished) != original.Public() {
			t.Fatalf("%q is flagged %s", original.Title, copied.Copy.HubState)
		}
	}
}

func (w *world) subscribed(term content.Term) bool { return w.subscriptions[term.ID.String()] != "" }

func (w *world) checkFollowing(original, copied *content.Node) {
	t, id := w.t, original.ID.String()
	if want := original.Public() && copied.Copy.Publish; copied.Status != want {
		t.Fatalf("the copy of %q has the status %t", original.Title, copied.Status)
	}
	if !original.Public() {
		return
	}
	wantSameDocument(t, w.hub, w.site, id)
	w.site.WantNode(t, id, "terms", w.hub.Node(t, id).Get("terms").Raw)
	targets, _ := copied.References()
	for _, target := range targets {
		if n := stored(t, w.hub, target.String()); n != nil && n.Public() && copied.Copy.Depth < 3 && stored(t, w.site, target.String()) == nil {
			t.Fatalf("%q points at %q, which the site lacks", original.Title, n.Title)
		}
	}
}
