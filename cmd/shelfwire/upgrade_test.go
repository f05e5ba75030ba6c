package main

import (
	"net/http"
	"net/url"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

// allNodes asks for all that the tables of nodes hold.
const allNodes = `query($term: ID, $id: ID!) {
	nodes(first: 100) { totalCount nodes { id title url status revision changed { timestamp } terms { id }
		sync { state pendingReferences subscriptions { id } } } }
	ofTerm: nodes(termId: $term, first: 2) { totalCount nodes { id } pageInfo { endCursor } }
	deleted: nodes(deleted: true) { nodes { id } }
	revisions(nodeId: $id) { nodes { number node { title } } }
	holders(nodeId: $id) { name following }
	subscriptions { id nodeCount }
	changes(termId: $term) { changes { id position state } } }`

func firstRelease(t *testing.T) (program string) {
	program = os.Getenv("SHELFWIRE_TEST_FIRST_RELEASE")
	if program == "" {
		t.Skip("SHELFWIRE_TEST_FIRST_RELEASE does not name the program of the first release")
	}
	return program
}

func TestANetworkOfTheFirstReleaseIsUpgradedHubFirst(t *testing.T) {
	released := firstRelease(t)
	t.Parallel()
	oldData := func() []string { return newData(t, hubtest.NewUnmigratedDatabase(t)) }
	hub := startServerOf(t, released, oldData(), "--config", writeFile(t, "shelfwire.yaml", "oai: {page_size: 2}"))
	site := startServerOf(t, released, oldData())
	site.pairWith(t, hub)
	term, picture := hub.Term(t, "News"), hub.Upload(t, "cover.png", hubtest.PNG(1))
	site.Subscribe(t, term)
	target, deleted, departed := hub.Publish(t, "Pointed at"), hub.Publish(t, "Deleted", term), hub.Publish(t, "Departed", term)
	id := hub.Save(t, hubtest.Article("First", M{"termIds": L{term}, "teaserImage": hubtest.Image(picture), "paragraphs": L{hubtest.LinksTo(target)}}))[0]
	awaitSame(t, hub, site)
	hub.Retitle(t, id, "Second")
	hub.Delete(t, deleted)
	hub.Update(t, departed, M{"removeTermIds": L{term}})
	awaitSame(t, hub, site)
	hub.Send(t, hub.Token, http.MethodPost, "/upload?collection=papers&format=bibtex&public=1", strings.NewReader(hubtest.Works(1, 3)))
	variables := M{"term": term, "id": id}
	hubtest.Eventually(t, "the hub has the records and the site's report", func() bool {
		return hub.Do(t, allNodes, variables).Get("holders.#").Int() == 1 && hub.Ask(t, "", `{ records { totalCount } }`, nil).Get("data.records.totalCount").Int() == 3
	})
	cursor := hub.Do(t, `{ changes(first: 0) { head { cursor } } }`, nil).Get("changes.head.cursor").Str
	token := regexp.MustCompile(`<resumptionToken[^>]*>([^<]+)`).FindStringSubmatch(hub.Get(t, "/oai?verb=ListRecords&metadataPrefix=oai_dc").Body)[1]

	upgrade := func(p *process) {
		before := p.Do(t, allNodes, variables)
		p.restartAs(t, "shelfwire")
		if after := p.Do(t, allNodes, variables); after.Raw != before.Raw {
			t.Errorf("the upgrade changed:\n%s", cmp.Diff(before.Value(), after.Value()))
		}
		p.Get(t, "/files/"+picture).Want(t, http.StatusOK)
	}
	upgrade(hub)
	added := hub.Publish(t, "After the hub's upgrade", term)
	hubtest.Want(t, hub.Do(t, `query($term: ID, $after: String) { changes(termId: $term, after: $after) { changes { id } } }`, M{"term": term, "after": cursor}),
		"changes.changes.#", "1", "changes.changes.0.id", added)
	if rest := hub.Get(t, "/oai?verb=ListRecords&resumptionToken="+url.QueryEscape(token)).Body; strings.Count(rest, "<record>") != 1 {
		t.Errorf("the rest of the harvest is %s", rest)
	}
	hub.Retitle(t, id, "Third")
	awaitSame(t, hub, site)

	upgrade(site)
	hub.Retitle(t, id, "Fourth")
	hub.Publish(t, "After the site's upgrade", term)
	awaitSame(t, hub, site)
}

func TestHubAndSiteShareBothWaysWhicheverIsUpgradedFirst(t *testing.T) {
	released := firstRelease(t)
	t.Parallel()
	for name, programs := range map[string]struct{ hub, site string }{"the hub": {"shelfwire", released}, "the site": {released, "shelfwire"}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			hub := startServerOf(t, programs.hub, newData(t, hubtest.NewUnmigratedDatabase(t)))
			site := startServerOf(t, programs.site, newData(t, hubtest.NewUnmigratedDatabase(t)))
			site.pairWith(t, hub)
			term := hub.Term(t, "News")
			site.Subscribe(t, term)
			id := hub.Publish(t, "First", term)
			awaitSame(t, hub, site)
			hub.Retitle(t, id, "Second")
			awaitSame(t, hub, site)

			hub.Send(t, hub.Token, http.MethodPost, "/upload?collection=papers&format=bibtex&public=1", strings.NewReader(hubtest.Works(1, 3)))
			commandOf(t, programs.site, append([]string{"subscription", "create", "--collection", "papers"}, site.data...)...)
			hubtest.Eventually(t, "the site has the records", func() bool { return len(site.titles(t, "papers")) == 3 })

			site.Do(t, `mutation($id: ID!) { submitNode(id: $id) { state } }`, M{"id": site.Publish(t, "From the site")})
			hubtest.Eventually(t, "the submission waits on the hub", func() bool {
				return hub.Do(t, `{ submissions { nodes { id } } }`, nil).Get("submissions.nodes.#").Int() == 1
			})
		})
	}
}
