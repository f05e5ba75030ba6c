package importer_test

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/shelfwire/shelfwire/internal/intake/importer"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

const replacing = "format: bibtex\nperiod: one\nurls: SOURCE/papers.bib\ncollection: Papers\noptions: {replace: true}\n"

func (w *world) papers() int {
	return int(w.Do(w.t, `{ records(collection: "papers") { totalCount } }`, nil).Get("records.totalCount").Int())
}

func (w *world) wantPapers(want int) {
	w.t.Helper()
	if got := w.papers(); got != want {
		w.t.Fatalf("the collection has %d records, want %d", got, want)
	}
}

// newHeldWorld has an importer whose source has lost 208 of 212 records, and gained one.
func newHeldWorld(t *testing.T) *world {
	w := newWorld(t, replacing)
	w.serve("/papers.bib", hubtest.Works(1, 212))
	w.wantRun("changed +212")
	w.serve("/papers.bib", hubtest.Works(209, 213))
	w.wantRun("failed: The run would delete 208 of the collection's 212 records")
	w.wantPapers(213)
	return w
}

func TestASourceThatShrinksIsHeldUntilItIsMended(t *testing.T) {
	w := newHeldWorld(t)
	if failure := w.Do(t, `{ importer(name: "test") { channels { batches { failure } } } }`, nil).Get("importer.channels.0.batches.0.failure").Str; !strings.HasSuffix(failure, "--force.") {
		t.Errorf("the failure is %q, want one full stop at its end", failure)
	}
	hubtest.Want(t, w.Do(t, `{ concerns { kind } importer(name: "test") { channels { batches { state heldDeletions } } } }`, nil),
		"importer.channels.0.batches.0", `{"state":"held","heldDeletions":208}`, "concerns.#.kind", `["FAILED_BATCHES"]`)
	w.wantRun("failed: The run would delete 208")
	if w.ticketCount() != 2 {
		t.Errorf("there are %d tickets, want one for the hold", w.ticketCount())
	}
	// Growth does not let the deletions through.
	w.serve("/papers.bib", hubtest.Works(209, 2500))
	w.wantRun("failed: The run would delete 208 of the collection's 212")
	w.wantRun("failed: The run would delete 208 of the collection's 212")
	w.serve("/papers.bib", hubtest.Works(2, 2500))
	w.wantRun("changed +0 ~0 -1")
}

func TestHeldDeletionsAreConfirmed(t *testing.T) {
	for way, confirm := range map[string]func(*world){
		"by command": func(w *world) {
			w.run(importer.Selection{Deletions: 207, Force: true})
			w.wantPapers(213)
			w.run(importer.Selection{Deletions: 208})
		},
		"in the API": func(w *world) {
			w.Do(w.t, `mutation { runImporter(name: "test", confirmDeletions: 208) { name } }`, nil)
		},
		"on the page": func(w *world) {
			const page = "/admin/importers/test/main_all"
			w.Page(w.t, page).Want(w.t, http.StatusOK, "Confirm the deletions", `name="deletions" value="208"`)
			w.Post(w.t, w.Token, page, url.Values{"deletions": {"208"}}).WantRedirect(w.t, page)
		},
	} {
		t.Run(way, func(t *testing.T) {
			w := newHeldWorld(t)
			confirm(w)
			w.StartWorker(t)
			hubtest.Eventually(t, "the records are deleted", func() bool { return w.papers() == 5 })

			// The confirmation is spent.
			w.serve("/papers.bib", hubtest.Works(213, 213))
			w.wantRun("failed: The run would delete 4 of the collection's 5")
		})
	}
}

func TestAnImporterMayBeAllowedToDeleteMore(t *testing.T) {
	w := newHeldWorld(t)
	w.reconfigure(replacing + "max_deleted_percent: 100")
	w.wantRun("changed +0 ~0 -208")
}
