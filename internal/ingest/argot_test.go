package ingest_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/shelfwire/shelfwire/internal/hubtest"
)

func TestStoredArgotFollowsTheProfile(t *testing.T) {
	hub := hubtest.NewHub(t)
	hub.Load(t, adding, "=LDR  00000nam a2200000 a 4500\n=001  7\n=008  010101s2001    dk            000 0 dan d\n=245  10$aTides\n")
	hub.Load(t, adding, hubtest.Works(1, 1))
	argot := func() string {
		return hub.Do(t, `{ records { nodes { argot } } }`, nil).Get(`records.nodes.[0.argot.title_main.0.value,0.argot.language,1.argot]`).Raw
	}
	if got := argot(); got != `["Tides",["Danish"],null]` {
		t.Fatalf("the Argot is %s", got)
	}
	before := stored(t, hub)

	hub.Options.Config.Imports.Argot.Profile = t.TempDir()
	for name, text := range map[string]string{"profile.yaml": "institution: town\n", "marc_languages.yaml": "dan: Dansk\n"} {
		hubtest.Must(t, os.WriteFile(filepath.Join(hub.Options.Config.Imports.Argot.Profile, name), []byte(text), 0o600))
	}
	hub.Restart(t)
	hub.StartWorker(t)
	hubtest.Eventually(t, "the record is converted again", func() bool { return argot() == `["Tides",["Dansk"],null]` })
	if after := stored(t, hub); after[0].Position == before[0].Position || after[1].Position != before[1].Position {
		t.Error("the feed must carry the record whose Argot changed, and no other")
	}
}
