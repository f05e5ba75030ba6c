package upload_test

import (
	"testing"

	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

func TestAVolumeHasTheTitleAndTheAuthorOfItsHead(t *testing.T) {
	const (
		head    = "001 00 *a1 0*b870970\n004 00 *rn*ah\n008 00 *ldan*a1990\n100 00 *aHolm*hAnna\n245 00 *aHavet*eAnna Holm\n260 00 *aRibe*bEbbe*c1990-\n$\n"
		section = "001 00 *a20*b870970\n004 00 *rn*as\n014 00 *a1 0\n245 00 *nDel 1*oKysten\n$\n"
		volume  = "001 00 *a30*b870970\n004 00 *rn*ab\n008 00 *a2001\n014 00 *a20\n245 00 *gBind 2*aKlitter\n260 00 *c2001\n$\n"
		whole   = `["Havet. Del 1. Kysten. Bind 2. Klitter","Holm, Anna","2001","Ebbe","dan"]`
	)
	for name, files := range map[string][]string{
		"the head first":    {head + section + volume},
		"the head last":     {volume + section + head},
		"an earlier upload": {head, section, volume},
		"the volume again":  {head + section + volume, volume},
	} {
		t.Run(name, func(t *testing.T) {
			hub := hubtest.NewHub(t)
			for _, file := range files {
				if done := hub.Load(t, adding, file); done.State != "done" || done.Warnings+done.Changed > 0 {
					t.Fatalf("the ticket is %s, with %+v", done.State, done.Result)
				}
			}
			wantOutcome(t, hub.Load(t, adding, hub.Page(t, "/export/marcxchange?collection=papers").Body), "done 3 unchanged")
			found := hub.Do(t, `{ records(search: "klitter") { nodes { bibjson } } }`, nil)
			hubtest.Want(t, found.Get("records.nodes.0.bibjson"), "[title,author.0.name,year,publisher,language]", whole)
		})
	}

	hub := hubtest.NewHub(t)
	hub.Load(t, adding, head+"001 00 *a40\n004 00 *ab\n014 00 *a10\n$\n")
	wantTitles(t, hub, "Havet", "Havet")
	alone := hub.Load(t, adding, volume+"001 00 *a20\n004 00 *as\n014 00 *a20\n245 00 *n1\n$\n")
	wantOutcome(t, alone, "done 2 added 2 warnings")
	wantProblems(t, hub, alone.ID, "a volume of 20")
}
