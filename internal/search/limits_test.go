package search_test

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/shelfwire/shelfwire/internal/search"
	"github.com/shelfwire/shelfwire/internal/search/index"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

func TestAFarPageIsRightAndCostsLittleMemory(t *testing.T) {
	const total = 12_000
	hub := hubtest.NewHub(t)
	var table strings.Builder
	table.WriteString("id,title,year\n")
	for n := range total {
		fmt.Fprintf(&table, "%d,Title %05d of a length that titles often have,%d\n", n, n*7919%total/2, 1900+n%100)
	}
	load(t, hub, "Many", table.String())
	page := func(order index.Order, w search.Window) (ids []string, allocated uint64) {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		result, err := hub.Search.Records(t.Context(), search.Query{Order: order}, w)
		runtime.ReadMemStats(&after)
		hubtest.Must(t, err)
		for _, r := range result.Items {
			ids = append(ids, r.ID.String())
		}
		return ids, after.TotalAlloc - before.TotalAlloc
	}
	for _, order := range []index.Order{index.ByTitle, index.ByNewest} {
		var all []string
		for r, err := range hub.Search.Stream(t.Context(), search.Query{Order: order}) {
			hubtest.Must(t, err)
			all = append(all, r.ID.String())
		}
		if len(slices.Compact(slices.Sorted(slices.Values(all)))) != total {
			t.Fatalf("by %s, the stream lacks records", order)
		}
		_, first := page(order, search.Window{First: 5})
		for _, skip := range []int{1_001, 9_998, total - 2, total} {
			got, allocated := page(order, search.Window{First: 5, Skip: skip})
			if !slices.Equal(got, all[skip:min(skip+5, total)]) {
				t.Errorf("by %s, the page at %d is wrong", order, skip)
			}
			// Holding every hit would take 64 bytes for each, besides its title. Under the race detector pools keep nothing.
			if allocated > 5*first+total*32 {
				t.Errorf("by %s, the page at %d allocated %d bytes, and the first %d", order, skip, allocated, first)
			}
		}
	}
}

func TestAnIndexThatCannotBeWrittenAnswersWithWhatItHas(t *testing.T) {
	hub := hubtest.NewHub(t)
	load(t, hub, "Papers", papers)
	// No file can be written where a folder is.
	obstacle := filepath.Join(hub.Options.DataDir, search.Folder, "records", "manifest.new")
	hubtest.Must(t, os.Mkdir(obstacle, 0o700))
	id := ask(t, hub, "", words("lund"), "nodes { id }").Get("nodes.0.id").Str
	hub.Do(t, `mutation($id: ID!) { updateRecord(id: $id, bibjson: {id: "a", title: "Dunes"}) { id } }`, M{"id": id})

	hubtest.Want(t, ask(t, hub, "", words("holm"), "totalCount catchingUp"), "totalCount", "1", "catchingUp", "true")
	hubtest.Must(t, os.Remove(obstacle))
	wantFound(t, hub, words("dunes"), "a")
}

func TestOnlyAKnownStatusSaysThatNothingIsAvailable(t *testing.T) {
	hub := hubtest.NewHub(t)
	var file strings.Builder
	for _, c := range [][2]string{
		{"out", `=940  \\$bMAIN$xChecked out`},
		{"in", `=940  \\$bMAIN$xavailable`},
		{"silent", `=940  \\$bMAIN`},
		{"noted", `=940  \\$bMAIN$xAvailable once Bo has mended it`},
		{"partly", `=940  \\$bMAIN$xMissing` + "\n" + `=940  \\$bLAW`},
		{"holding", `=852  \\$bMAIN$xUnavailable` + "\n" + `=940  \\$bMAIN`},
		{"holdings", `=852  \\$bMAIN$xUnavailable` + "\n" + `=852  \\$bLAW`},
	} {
		fmt.Fprintf(&file, "=LDR  00000nam a2200000 a 4500\n=001  %s\n=245  10$aTides\n%s\n\n", c[0], c[1])
	}
	load(t, hub, "Catalogue", file.String())
	wantFound(t, hub, `filters: [{field: AVAILABILITY, value: "Not available"}]`, "out holding")
	wantFound(t, hub, `filters: [{field: AVAILABILITY, value: "Available"}]`, "in")
}
