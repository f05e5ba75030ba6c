package mappers_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

// Inside this module, the example could import from internal and nothing would tell.
func TestTheExampleWorksInAnotherModule(t *testing.T) {
	hub := hubtest.NewHub(t)
	foldOut := hubtest.M{"accordion": hubtest.M{"accordionTitle": hubtest.M{"value": "And then..."}}}
	hub.Save(t, hubtest.Article("Summer reads", hubtest.M{"paragraphs": hubtest.L{foldOut}}))

	root, err := filepath.Abs("..")
	hubtest.Must(t, err)
	dir := t.TempDir()
	hubtest.Must(t, os.CopyFS(dir, os.DirFS("../examples/headlines")))
	goCommand := func(args ...string) string {
		t.Helper()
		cmd := exec.CommandContext(t.Context(), "go", args...)
		cmd.Dir = dir
		cmd.Env = append(os.Environ(), "GOFLAGS=", "GOWORK=")
		cmd.Stderr = t.Output()
		out, err := cmd.Output()
		if err != nil {
			t.Fatalf("go %v: %v", args, err)
		}
		return string(out)
	}
	goCommand("mod", "init", "example.org/headlines")
	goCommand("work", "init", ".", root)
	if got, want := goCommand("run", ".", hub.URL), "Summer reads\n  And then…\n"; got != want {
		t.Errorf("the example printed %q, want %q", got, want)
	}
}
