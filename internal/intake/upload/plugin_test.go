package upload_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/shelfwire/shelfwire/internal/app"
	"github.com/shelfwire/shelfwire/internal/intake/upload"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

func readBy(format string) upload.Upload {
	return upload.Upload{Collection: "Papers", Format: format, Replace: true}
}

func TestPluginsParseScrapeAndReplaceFormats(t *testing.T) {
	const echo = `printf '[{"title": "%s"}]' "$(cat)"`
	hub := hubtest.NewHub(t, hubtest.WithPlugins(t, map[string]string{
		"words": echo, "scraper": echo,
		"bibtex": `echo '{"metadata": {"description": "From the plugin"}, "records": [{"title": "Replaced"}]}'`,
	}))
	hub.Load(t, readBy("words"), "Tides")
	wantTitles(t, hub, "Tides")

	hub.Load(t, upload.Upload{Collection: "Papers", Format: "scraper", Source: " a search; $(exit 1) ", Replace: true}, "")
	wantTitles(t, hub, "a search; $(exit 1)")

	recognised := hub.Load(t, replacing, hubtest.Works(1, 1))
	wantTitles(t, hub, "Replaced")
	if recognised.Collection.Description != "From the plugin" {
		t.Errorf("the description is %q", recognised.Collection.Description)
	}
	list, err := os.ReadFile(filepath.Join(hub.Config.Imports.Uploads.Plugins, "plugins.json"))
	if err != nil || !gjson.GetBytes(list, "scraper.downloads").Bool() || filepath.Base(gjson.GetBytes(list, "words._path").Str) != "words" {
		t.Errorf("plugins.json holds %s: %v", list, err)
	}
}

func TestAPluginHasItsOwnFolderAndNoSecrets(t *testing.T) {
	t.Setenv("SHELFWIRE_SECRET", "hunter2")
	hub := hubtest.NewHub(t, hubtest.WithPlugins(t, map[string]string{"curious": `set -C; : > mark || exit; pwd >&2; env >&2; echo '[{"title": "T"}]'`}))
	for range 2 {
		ticket := hub.Load(t, readBy("curious"), "data")
		dir, _, _ := strings.Cut(ticket.Feedback, "\n")
		if _, err := os.Stat(dir); ticket.State != "done" || err == nil || strings.Contains(ticket.Feedback, "hunter2") {
			t.Errorf("the ticket is %s, its folder gives %v, and the plugin saw:\n%s", ticket.State, err, ticket.Feedback)
		}
	}
}

func TestABrokenPluginFailsOnlyItsTicket(t *testing.T) {
	cases := map[string]struct{ script, cause string }{
		"crashes": {`echo '[{"title": "T"}]'; exit 3`, "exit status 3"},
		"hangs":   {"sleep 60", "more than the limit"},
		"babbles": {"echo rubbish", "not BibJSON"},
		"stops":   {`echo '[{"title": "T"}, {"ti'`, "not BibJSON"},
		"floods":  {"yes", "output"},
		"silent":  {"true", "plugin"},
	}
	scripts := map[string]string{}
	for format, c := range cases {
		scripts[format] = "echo last words >&2; " + c.script
	}
	hub := hubtest.NewHub(t, hubtest.WithPlugins(t, scripts), func(o *app.Options) {
		o.Config.Imports.Uploads.PluginTimeout, o.Config.Imports.Uploads.PluginOutputMB = 2*time.Second, 1
	})
	hub.Load(t, adding, hubtest.Works(1, 1))
	for format, c := range cases {
		ticket := hub.Load(t, readBy(format), "data")
		wantFailure(t, ticket, c.cause)
		if ticket.Feedback != "last words" {
			t.Errorf("%s: the feedback is %q", format, ticket.Feedback)
		}
	}
	wantTitles(t, hub, "Work 1")
}

func TestTheExamplePlugin(t *testing.T) {
	if _, err := exec.LookPath("python3"); err != nil {
		t.Skip("needs python3")
	}
	dir := t.TempDir()
	hubtest.Must(t, os.CopyFS(dir, os.DirFS("../../../examples/plugins")))
	hub := hubtest.NewHub(t, func(o *app.Options) { o.Config.Imports.Uploads.Plugins = dir })
	ticket := hub.Load(t, readBy("reading-list"), "Week 1\r\n\r\nBlixen, Karen (1942). Vinter-Eventyr.\r\nBang, Herman (1880). Haabløse Slægter\r\n")
	wantTitles(t, hub, "Vinter-Eventyr", "Haabløse Slægter")
	if !strings.HasPrefix(ticket.Feedback, "line 1 ") {
		t.Errorf("the feedback is %q", ticket.Feedback)
	}
}
