package graph_test

import (
	"testing"

	"github.com/shelfwire/shelfwire/internal/intake/upload"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

func TestRecordsHaveTypedFields(t *testing.T) {
	hub := newHub(t)
	hub.Load(t, upload.Upload{Collection: "shelf"}, `
		@article{holm, title = {Tides}, author = {Holm, Anna and {The Coast Guard}}, year = 2019, journal = {Sea Letters}, issn = {1234-5679},
			volume = 3, pages = {1--9}, doi = {10.1000/tides}, url = {https://example.org/tides}, keywords = {sea; moon}}
		@book{later, title = {Later}, year = {in press}, publisher = {Harbour Press}, url = {javascript:alert(1)}}`)
	hub.Load(t, upload.Upload{Collection: "shelf"}, `=LDR  00000nam a2200000 a 4500
=001  7
=245  00$aEmma.
=650  \0$aCourtship.
=852  0\$bMAIN$cSTACKS$hPR4034$xAvailable
=940  \\$bMAIN$cSTACKS$hPR4034$p3001$xAvailable
`)
	records := hub.Do(t, `{ records { nodes {
		sourceId type year authors { name firstname lastname } journal { name identifiers { type id } } volume publisher citation(style: APA)
		identifiers { type id } links { url } keywords subjects availability online
		items { library location callNumber barcode availability } holdings { library callNumber availability }
	} } }`, nil).Get("records.nodes")
	hubtest.Want(t, records.Get("0"), "sourceId", "holm", "type", "article", "year", "2019", "volume", "3",
		"citation", "Holm, A., & The Coast Guard. (2019). Tides. Sea Letters, 3, 1–9. https://doi.org/10.1000/tides",
		"authors.0", `{"name":"Holm, Anna","firstname":"Anna","lastname":"Holm"}`, "authors.1.name", "The Coast Guard",
		"journal", `{"name":"Sea Letters","identifiers":[{"type":"issn","id":"1234-5679"}]}`, "identifiers", `[{"type":"doi","id":"10.1000/tides"}]`,
		"links.0.url", "https://example.org/tides", "keywords", `["sea","moon"]`, "items", "[]", "availability", "UNKNOWN")
	hubtest.Want(t, records.Get("1"), "year", "", "journal", "", "publisher", "Harbour Press", "authors", "[]", "links", "[]")
	hubtest.Want(t, records.Get("2"), "subjects", `["Courtship"]`, "availability", "AVAILABLE", "online", "false",
		"items", `[{"library":"MAIN","location":"STACKS","callNumber":"PR4034","barcode":"3001","availability":"AVAILABLE"}]`,
		"holdings", `[{"library":"MAIN","callNumber":"PR4034","availability":"AVAILABLE"}]`)
}
