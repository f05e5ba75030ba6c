package playground_test

import (
	"html"
	"net/http"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

func TestEveryExampleRuns(t *testing.T) {
	hub := hubtest.NewHub(t)
	runAll := func() {
		_, examples, _ := strings.Cut(hub.Get(t, "/playground").Want(t, http.StatusOK).Body, `data-examples="`)
		examples, _, _ = strings.Cut(examples, `"`)
		for _, example := range gjson.Parse(html.UnescapeString(examples)).Array() {
			if !strings.Contains(example.Str, "subscription Listen") {
				hub.Do(t, example.Str, nil)
			}
		}
	}
	runAll() // on an empty server
	hubtest.Want(t, hub.Do(t, `{ termUsage { nodeCount } }`, nil), "termUsage.0.nodeCount", "1")

	popular := hub.Term(t, "Two\nlines "+hubtest.Awkward)
	hub.Save(t, hubtest.Article("Newest", hubtest.M{"termIds": hubtest.L{popular}, "publicationDate": hubtest.M{"timestamp": "2090-01-01T00:00:00Z", "timezone": "UTC"}}))
	runAll()
	hubtest.Want(t, hub.Do(t, `query($id: ID) { nodes(termId: $id) { totalCount } }`, hubtest.M{"id": popular}), "nodes.totalCount", "2")
}
