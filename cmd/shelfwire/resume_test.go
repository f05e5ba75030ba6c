package main

import (
	"fmt"
	"sync"
	"testing"

	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

const manyNodes = 3000

func (p *process) publishMany(t *testing.T, term string) {
	const atOnce = 500
	for first := 0; first < manyNodes; first += atOnce {
		batch := make([]M, atOnce)
		for i := range batch {
			batch[i] = hubtest.Article(fmt.Sprint("Wave ", first+i), M{"termIds": L{term}})
		}
		p.Save(t, batch...)
	}
}

// countWith counts the published nodes that have a term.
func (p *process) countWith(t *testing.T, term string) int64 {
	return p.Do(t, `query($term: ID) { nodes(termId: $term, status: true) { totalCount } }`, M{"term": term}).Get("nodes.totalCount").Int()
}

// killDuring kills the server once a mutation has committed some of its work, and starts it again.
func (p *process) killDuring(t *testing.T, mutation string, variables M, hasBegun func() bool) {
	var asking sync.WaitGroup
	asking.Go(func() { p.acknowledges(t.Context(), mutation, variables) })
	hubtest.Eventually(t, "the work has begun", hasBegun)
	p.kill()
	asking.Wait()
	p.start(t)
	p.awaitReady(t)
}

func TestAKilledMergeOfTermsIsFinished(t *testing.T) {
	t.Parallel()
	hub := startServer(t, newData(t, hubtest.NewDatabase(t)))
	from, into := hub.Term(t, "Sea"), hub.Term(t, "Ocean")
	hub.publishMany(t, from)
	hub.killDuring(t, `mutation($from: ID!, $into: ID!) { mergeTerms(from: $from, into: $into) { id } }`, M{"from": from, "into": into},
		func() bool { return hub.countWith(t, into) > 0 })
	hubtest.Eventually(t, "all nodes have moved", func() bool { return hub.countWith(t, into) == manyNodes })
}

func TestAKilledDeletionOfASubscriptionIsFinished(t *testing.T) {
	t.Parallel()
	hub, site := startServer(t, newData(t, hubtest.NewDatabase(t))), startServer(t, newData(t, hubtest.NewDatabase(t)))
	term := hub.Term(t, "Sea")
	hub.publishMany(t, term)
	site.pairWith(t, hub)
	subscription := site.Subscribe(t, term)
	hubtest.Eventually(t, "the site has all nodes", func() bool { return site.countWith(t, term) == manyNodes })
	hub.kill()
	site.killDuring(t, `mutation($id: ID!) { deleteSubscription(id: $id, nodes: UNPUBLISH) }`, M{"id": subscription},
		func() bool { return site.countWith(t, term) < manyNodes })
	hubtest.Eventually(t, "the subscription and its nodes are gone", func() bool {
		return site.countWith(t, term) == 0 && site.Do(t, `{ subscriptions { id } }`, nil).Get("subscriptions.#").Int() == 0
	})
}
