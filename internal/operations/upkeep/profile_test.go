package upkeep_test

import (
	"log/slog"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/shelfwire/shelfwire/internal/app"
	"github.com/shelfwire/shelfwire/internal/intake/upload"
	"github.com/shelfwire/shelfwire/internal/operations/upkeep"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

func TestAForgottenProfileIsNamedUntilItIsAdopted(t *testing.T) {
	hub := hubtest.NewHub(t, func(o *app.Options) { o.Config.Imports.Argot.Profile = "../../format/argot/testdata/profile" })
	hub.Load(t, upload.Upload{Collection: "Books"}, "=LDR  00000nam a2200000 a 4500\n=001  7\n=245  10$aTides\n")
	wantNamed := func(want bool) {
		t.Helper()
		var log strings.Builder
		hub.Upkeep.WarnOfProfile(t.Context(), slog.New(slog.NewTextHandler(&log, nil)))
		findings, err := hub.Upkeep.Examine(hubtest.Operator(t))
		hubtest.Must(t, err)
		for where, got := range map[string]bool{
			"the log":       strings.Contains(log.String(), "shelfwire profile adopt"),
			"the doctor":    slices.ContainsFunc(findings, func(f upkeep.Finding) bool { return f.Check == "profile" && f.Verdict == upkeep.Faulty }),
			"the concerns":  strings.Contains(hub.Do(t, `{ concerns { kind } }`, nil).Raw, "OTHER_PROFILE"),
			"the dashboard": strings.Contains(hub.Page(t, "/admin").Want(t, http.StatusOK).Body, "No MARC is converted"),
		} {
			if got != want {
				t.Errorf("%s names it: %t", where, got)
			}
		}
	}
	wantNamed(false)
	hub.Options.Config.Imports.Argot.Profile = ""
	hub.Restart(t)
	wantNamed(true)
	hubtest.Must(t, hub.Records.AdoptProfile(hubtest.Operator(t)))
	wantNamed(false)
}
