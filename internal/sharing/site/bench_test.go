package site_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

// BenchmarkFirstSync has hub and site in one process, for profiling.
func BenchmarkFirstSync(b *testing.B) {
	const count = 5000
	hub := hubtest.NewHub(b)
	term := hub.Term(b, "News")
	text := hubtest.TextBody("<p>" + strings.Repeat("seven little words in a row again ", 17) + "</p>")
	for i := 0; i < count; i += 500 {
		inputs := make([]M, 500)
		for j := range inputs {
			inputs[j] = hubtest.Article(fmt.Sprint("The article with the number ", i+j), M{"termIds": L{term}, "paragraphs": L{text, text, text, text}})
		}
		hub.Save(b, inputs...)
	}
	for b.Loop() {
		site := hub.NewSite(b)
		site.Subscribe(b, term)
		site.Sync(b)
	}
	b.ReportMetric(float64(count*b.N)/b.Elapsed().Seconds(), "nodes/s")
}
