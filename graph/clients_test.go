package graph_test

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/shelfwire/shelfwire/graph"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

// Each script in testdata/clients uses a hub through one of the libraries that front ends are built with.
func TestRealClients(t *testing.T) {
	modules := os.Getenv("SHELFWIRE_TEST_NODE_MODULES")
	if modules == "" {
		t.Skip("SHELFWIRE_TEST_NODE_MODULES does not name the node_modules that .ci/services installs")
	}
	for _, client := range []string{"apollo", "streams", "relay"} {
		t.Run(client, func(t *testing.T) {
			hub, dir := newHub(t), t.TempDir()
			hubtest.Must(t, os.CopyFS(dir, os.DirFS("testdata/clients")))
			hubtest.Must(t, os.Symlink(modules, filepath.Join(dir, "node_modules")))
			var printed bytes.Buffer
			graph.WriteSchema(&printed)
			hubtest.Must(t, os.WriteFile(filepath.Join(dir, "schema.graphql"), printed.Bytes(), 0o600))
			node := exec.CommandContext(t.Context(), "node", "--test", "--test-timeout=120000", client+".mjs")
			node.Dir, node.Env = dir, append(os.Environ(), "API="+hub.URL+"/graphql", "TOKEN="+hub.Token)
			if out, err := node.CombinedOutput(); err != nil {
				t.Errorf("%v\n%s", err, out)
			}
		})
	}
}
