package graph_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

// BenchmarkReads calls the handler without a network, for profiling.
func BenchmarkReads(b *testing.B) {
	hub := hubtest.NewHub(b)
	term, inputs := hub.Term(b, "News"), make([]M, 500)
	for i := range inputs {
		text := hubtest.TextBody(strings.Repeat("<p>"+strings.Repeat("seven little words in a row again ", 7)+"</p>", 12))
		inputs[i] = hubtest.Article(fmt.Sprint("The article with the number ", i), M{"termIds": L{term}, "paragraphs": L{text}})
	}
	ids := hub.Save(b, inputs...)
	const fields = `id title changed { timestamp } paragraphs { ... on ParagraphTextBody { body { value } } }`
	for name, query := range map[string]string{
		"one":  `query($id: ID!) { node(id: $id) { ... on NodeArticle { ` + fields + ` } } }`,
		"page": `{ nodes(first: 50) { nodes { ` + fields + ` } pageInfo { endCursor hasNextPage } } }`,
	} {
		b.Run(name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				body, _ := json.Marshal(M{"query": query, "variables": M{"id": ids[i%len(ids)]}})
				r, w := httptest.NewRequestWithContext(b.Context(), http.MethodPost, "/graphql", bytes.NewReader(body)), httptest.NewRecorder()
				r.Header.Set("Content-Type", "application/json")
				r.Header.Set("Authorization", "Bearer "+hub.Token)
				hub.ServeHTTP(w, r)
				if w.Body.Len() < 2900 {
					b.Fatal(w.Body)
				}
			}
		})
	}
}
