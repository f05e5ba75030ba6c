package index_test

import (
	"bufio"
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/shelfwire/shelfwire/internal/search/index"
)

func segmentsIn(t *testing.T, dir string) []string {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(dir, "*.segment"))
	must(t, err)
	return paths
}

func isOnDisk(t *testing.T, dir, text string) bool {
	t.Helper()
	return slices.ContainsFunc(segmentsIn(t, dir), func(path string) bool {
		data, err := os.ReadFile(path)
		must(t, err)
		return bytes.Contains(data, []byte(text))
	})
}

func filled(t *testing.T, size int) (*index.Index, *fakeFeed, string) {
	t.Helper()
	random, f, dir := rand.New(rand.NewPCG(1, 2)), &fakeFeed{}, t.TempDir()
	for range size {
		f.save(randomItem(random))
	}
	ix := index.New(dir, f)
	must(t, ix.CatchUp(t.Context()))
	return ix, f, dir
}

func TestExpungingLeavesNothingOfWhatIsOutdated(t *testing.T) {
	ix, f, dir := filled(t, 100)
	removed, replaced, kept := f.items[0], f.items[1], f.items[2]
	f.save(item{key: removed.key, removed: true})
	f.save(item{key: replaced.key, scope: scopes[0]})
	must(t, ix.CatchUp(t.Context()))
	if !isOnDisk(t, dir, removed.stamp()) {
		t.Fatal("the test cannot see an item in the files")
	}
	must(t, ix.Expunge(t.Context()))
	if isOnDisk(t, dir, removed.stamp()) || isOnDisk(t, dir, replaced.stamp()) || !isOnDisk(t, dir, kept.stamp()) {
		t.Error("the files have an outdated item, or lack a current one")
	}
}

func TestMergingJoinsSegmentsAndDropsWhatIsRemoved(t *testing.T) {
	ix, f, dir := filled(t, 100)
	removed := f.items[0]
	f.save(item{key: removed.key, removed: true})
	for range 30 {
		f.save(item{scope: scopes[0]})
		must(t, ix.CatchUp(t.Context()))
	}
	if count := len(segmentsIn(t, dir)); count > 8 {
		t.Errorf("30 edits without a pause left %d segments", count)
	}
	for merged := true; merged; {
		var err error
		merged, err = ix.Merge(t.Context())
		must(t, err)
	}
	if count := len(segmentsIn(t, dir)); count != 1 || isOnDisk(t, dir, removed.stamp()) {
		t.Errorf("there are %d segments, or the removed item is still there", count)
	}
}

func TestAFileThatIsCutShortWhileInUseIsNoticed(t *testing.T) {
	ix, f, dir := filled(t, 3_000)
	must(t, os.Truncate(segmentsIn(t, dir)[0], 100))
	wantRight(t, ix, f, rand.New(rand.NewPCG(3, 4)))
}

// history gives a feed after some rounds of changes, which are the same in each process.
func history(rounds int, afterEach func(*fakeFeed)) *fakeFeed {
	random, f := rand.New(rand.NewPCG(5, 6)), &fakeFeed{}
	for range rounds {
		for range 10 {
			f.change(random)
		}
		afterEach(f)
	}
	return f
}

const (
	writerVariable = "SHELFWIRE_TEST_INDEX_WRITER"
	writerRounds   = 200
)

// writeUntilKilled is what the test below runs in another process.
func writeUntilKilled(t *testing.T, dir string) {
	t.Helper()
	var ix *index.Index
	history(writerRounds, func(f *fakeFeed) {
		if ix == nil {
			ix = index.New(dir, f)
		}
		must(t, []func() error{
			func() error { return ix.CatchUp(t.Context()) },
			func() error { return ix.Expunge(t.Context()) },
			func() error { return ix.Rebuild(t.Context()) },
		}[f.head%3]())
		fmt.Println("written")
	})
}

func TestTheIndexSurvivesAKillAtAnyMoment(t *testing.T) {
	if dir := os.Getenv(writerVariable); dir != "" {
		writeUntilKilled(t, dir)
		return
	}
	random, f := rand.New(rand.NewPCG(7, 8)), history(writerRounds, func(*fakeFeed) {})
	for range 10 {
		dir := t.TempDir()
		writer := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
		writer.Env = append(os.Environ(), writerVariable+"="+dir)
		out, err := writer.StdoutPipe()
		must(t, err)
		must(t, writer.Start())
		lines := bufio.NewScanner(out)
		for range 1 + random.IntN(6) {
			if !lines.Scan() || lines.Text() != "written" {
				t.Fatalf("the writer said %q", lines.Text())
			}
		}
		time.Sleep(time.Duration(random.IntN(10_000)) * time.Microsecond)
		must(t, writer.Process.Kill())
		_ = writer.Wait() // it says that it was killed

		ix := index.New(dir, f)
		wantRight(t, ix, f, random)
		must(t, ix.Expunge(t.Context()))
		if left, _ := filepath.Glob(filepath.Join(dir, "*", "*")); left != nil {
			t.Errorf("the killed writer left %s", left)
		}
	}
}
