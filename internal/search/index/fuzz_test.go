package index_test

import (
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/shelfwire/shelfwire/internal/search/index"
	"github.com/shelfwire/shelfwire/internal/search/query"
)

func FuzzAnyQueryFindsEachItemOnce(f *testing.F) {
	random, feed := rand.New(rand.NewPCG(1, 2)), &fakeFeed{}
	for range 200 {
		feed.save(randomItem(random))
	}
	for range 5 {
		f.Add(randomQuestion(random, 3).text)
	}
	f.Add(`author:"Kopp, O." -(isbn:0306406152 OR callnumber:QA76) 10.5555/t 潮汐 wom?n`)
	f.Add(`(dc.title = "ebb*" or creator all holm) not year > 1990`)
	ix := index.New(f.TempDir(), feed)
	f.Fuzz(func(t *testing.T, typed string) {
		for _, text := range []string{typed, query.FromCQL(typed)} {
			a := ask(t, ix, feed, text, scopes[:1])
			slices.Sort(a.byTitle)
			slices.Sort(a.byRelevance)
			if !slices.Equal(slices.Compact(a.byTitle), a.byRelevance) {
				t.Errorf("%q finds other items in another order", text)
			}
			for _, it := range feed.items {
				if it.scope != scopes[0] && slices.Contains(a.byTitle, it.key) {
					t.Errorf("%q finds an item of another scope", text)
				}
			}
		}
	})
}

func FuzzADamagedFileChangesNoAnswer(f *testing.F) {
	random, feed, whole := rand.New(rand.NewPCG(1, 2)), &fakeFeed{}, f.TempDir()
	for range 30 {
		feed.save(randomItem(random))
	}
	if err := index.New(whole, feed).CatchUp(f.Context()); err != nil {
		f.Fatal(err)
	}
	f.Add(false, uint16(0), []byte{0xFF}, false)
	f.Add(true, uint16(20), []byte("9"), true)
	f.Fuzz(func(t *testing.T, inManifest bool, fromEnd uint16, rubbish []byte, cutsShort bool) {
		dir := t.TempDir()
		must(t, os.CopyFS(dir, os.DirFS(whole)))
		path := segmentsIn(t, dir)[0]
		if inManifest {
			path = filepath.Join(dir, "manifest")
		}
		data, err := os.ReadFile(path)
		must(t, err)
		at := len(data) - 1 - int(fromEnd)%len(data)
		if end := at + copy(data[at:], rubbish); cutsShort {
			data = data[:end]
		}
		must(t, os.WriteFile(path, data, 0o600))
		ix, random := index.New(dir, feed), rand.New(rand.NewPCG(uint64(fromEnd), 0))
		for range 4 {
			q := randomQuestion(random, 2)
			if got, want := ask(t, ix, feed, q.text, scopes), bruteForce(feed, q, scopes); !slices.Equal(got.byTitle, want.byTitle) || !maps.Equal(got.counts, want.counts) {
				t.Fatalf("%s finds %v, want %v", q.text, got.byTitle, want.byTitle)
			}
		}
	})
}
