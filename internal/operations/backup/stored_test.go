package backup_test

import (
	"archive/zip"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/uuid"
	"github.com/tidwall/gjson"

	"github.com/shelfwire/shelfwire/internal/app"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

var storeFormat = flag.Bool("store-format", false, "write testdata/format-N.zip for the newest format, if there is none")

// Each testdata/format-N.zip holds a data folder as that format's release wrote it, its
// backup, and a query with the answer that it gave then. None of them is ever rewritten.
func TestStoredDataOfEachFormatOpensWhole(t *testing.T) {
	migrations, err := filepath.Glob("../../../migrations/sqlite/*.sql")
	if err != nil || migrations == nil {
		t.Fatalf("no migrations: %v", err)
	}
	for i := range migrations {
		path := fmt.Sprintf("testdata/format-%d.zip", i+1)
		if _, err := os.Stat(path); errors.Is(err, os.ErrNotExist) && *storeFormat && i == len(migrations)-1 {
			writeStored(t, path)
		}
		for name, open := range map[string]func(hub *hubtest.Server, dir string){
			"the data folder": func(hub *hubtest.Server, dir string) {
				hub.Stop(t)
				hub.Options.DataDir, hub.Options.Database = filepath.Join(dir, "data"), ""
				hub.Start(t)
			},
			"the backup": func(hub *hubtest.Server, dir string) {
				hub.Restore(t, filepath.Join(dir, "backup.tar.gz"), hubtest.NewDatabase(t))
			},
		} {
			t.Run(filepath.Base(path)+", "+name, func(t *testing.T) {
				archive, err := zip.OpenReader(path)
				hubtest.Must(t, err)
				defer archive.Close()
				dir := t.TempDir()
				hubtest.Must(t, os.CopyFS(dir, archive))
				read := func(name string) string {
					data, err := os.ReadFile(filepath.Join(dir, name))
					hubtest.Must(t, err)
					return string(data)
				}
				hub := hubtest.NewHub(t, atStoredURL)
				open(hub, dir)
				hub.Token = read("token")
				if got, want := hub.Do(t, read("query.graphql"), nil).Raw, read("answer.json"); got != want {
					t.Fatalf("the answer is\n%s\nand was\n%s", got, want)
				}
				wantFiles(t, hub, uuid.MustParse(read("ticket")))
				node := gjson.Get(read("answer.json"), "nodes.nodes.0.id").Str
				hub.Retitle(t, node, "Changed in a later release")
				hub.WantNode(t, node, "title", "Changed in a later release")
			})
		}
	}
}

func atStoredURL(o *app.Options) { o.Config.PublicURL = "https://hub.example.org" }

func writeStored(t *testing.T, path string) {
	t.Helper()
	dir := t.TempDir()
	hub := hubtest.NewHub(t, atStoredURL, func(o *app.Options) { o.DataDir, o.Database = filepath.Join(dir, "data"), "" })
	hub.NewSite(t)
	_, ticket := fill(t, hub, hub.Term(t, "News"))
	query := strings.Replace(everything, " changes(first: 0) { head { cursor } }", "", 1)
	for name, text := range map[string]string{"token": hub.Token, "ticket": ticket.String(), "query.graphql": query, "answer.json": hub.Do(t, query, nil).Raw} {
		hubtest.Must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
	hubtest.Must(t, os.Rename(hub.Backup(t), filepath.Join(dir, "backup.tar.gz")))
	hub.Stop(t)

	hubtest.Must(t, os.MkdirAll(filepath.Dir(path), 0o750))
	file, err := os.Create(path)
	hubtest.Must(t, err)
	archive := zip.NewWriter(file)
	hubtest.Must(t, errors.Join(archive.AddFS(os.DirFS(dir)), archive.Close(), file.Close()))
}
