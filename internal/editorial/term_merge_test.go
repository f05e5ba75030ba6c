package editorial_test

import (
	"fmt"
	"testing"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/internal/store"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

const taggedNodes = 2*store.BatchSize + 1

func newHubWithTwoTerms(t *testing.T) (hub *hubtest.Server, from, into uuid.UUID) {
	hub = hubtest.NewHub(t)
	from, into = uuid.MustParse(hub.Term(t, "Sea")), uuid.MustParse(hub.Term(t, "Ocean"))
	var batch []hubtest.M
	for n := 1; n <= taggedNodes; n++ {
		batch = append(batch, hubtest.Article(fmt.Sprint("Wave ", n), hubtest.M{"termIds": []uuid.UUID{from}}))
		if len(batch) == store.BatchSize || n == taggedNodes {
			hub.Save(t, batch...)
			batch = nil
		}
	}
	return hub, from, into
}

func nodesWith(t *testing.T, hub *hubtest.Server, term uuid.UUID) int {
	ids, err := store.View(t.Context(), hub.Store, func(r *store.Reader) ([]uuid.UUID, error) { return r.NodesWithTerm(t.Context(), term, taggedNodes) })
	hubtest.Must(t, err)
	return len(ids)
}

func TestAMergeReturnsWhenItIsDone(t *testing.T) {
	hub, from, into := newHubWithTwoTerms(t)
	hub.Do(t, `mutation($from: ID!, $into: ID!) { mergeTerms(from: $from, into: $into) { id } }`, hubtest.M{"from": from, "into": into})
	if moved := nodesWith(t, hub, into); moved != taggedNodes {
		t.Errorf("%d nodes have moved", moved)
	}
}

func TestAWorkerFinishesAMergeThatHasNoJob(t *testing.T) {
	hub, from, into := newHubWithTwoTerms(t)
	hubtest.Must(t, hub.Store.InTx(t.Context(), func(tx *store.Tx) error { return tx.MergeTerm(t.Context(), from, into) }))
	hub.StartWorker(t)
	hubtest.Eventually(t, "all nodes have moved", func() bool { return nodesWith(t, hub, into) == taggedNodes })
}
