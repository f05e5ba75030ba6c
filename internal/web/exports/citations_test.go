package exports_test

import (
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/shelfwire/shelfwire/internal/app"
	"github.com/shelfwire/shelfwire/internal/intake/upload"
	"github.com/shelfwire/shelfwire/internal/testkit/browsertest"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

const papers = `@article{a, author = {Holm, Anna}, title = {Tides & <Moons>}, journal = {Sea Letters}, year = 2019, volume = 3, pages = {1--9}, crdt = {Quokka}}
@book{b, author = {Berg, Jens}, title = {On Lending}, publisher = {Harbour Press}, year = 2021}`

func TestAVisitorCitesARecordAndKeepsAList(t *testing.T) {
	hub, b := hubtest.NewHub(t), browsertest.New(t)
	hub.Load(t, upload.Upload{Collection: "papers", Public: true}, papers)
	b.Open(hub.URL + "/search?q=tides")
	b.Click(".save input[type=checkbox]")
	b.WantText(".save", "Show the list")
	b.Follow(".citations > li > a")
	hub.Get(t, strings.TrimPrefix(b.Location(), hub.URL)).Want(t, http.StatusOK,
		`<meta name="citation_author" content="Holm, Anna">`, `<meta name="citation_lastpage" content="9">`).WantNone(t, "Quokka", "Id in the source")
	b.Click(".cite summary")
	b.WantText("#cite-APA", "Holm, A. (2019). Tides & <Moons>. Sea Letters, 3, 1–9.")
	b.Click("[data-copy=cite-APA]")
	b.WantText("[data-copy=cite-APA]", "Copied")
	b.Check("record-cited")

	b.Follow(`.masthead a[href="/saved"]`)
	b.Check("saved")
	ris := browsertest.Eval[string](b, `document.querySelector("a[href^='/export/ris']").getAttribute("href")`)
	hub.Get(t, ris).Want(t, http.StatusOK, "Tides").WantNone(t, "Lending")
	b.Click(".export summary")
	b.Press("List of references")
	b.Press("Vancouver")
	b.WantText("#references", "1. Holm A. Tides & <Moons>. Sea Letters. 2019;3:1–9.")
	b.Check("references")
}

func TestOtherSitesGetOnlyPublicPublications(t *testing.T) {
	const origin = "https://www.example.org"
	hub := hubtest.NewHub(t, func(o *app.Options) { o.Config.CORSOrigins = []string{origin} })
	hub.Load(t, upload.Upload{Collection: "papers", Public: true}, papers)
	hub.Load(t, upload.Upload{Collection: "closed"}, `@book{c, author = {Holm, Anna}, title = {Unfinished}, year = 2022}`)
	framed := hub.Page(t, "/citations/embed?style=harvard")
	framed.WantNone(t, "Unfinished")
	if !regexp.MustCompile(`(?s)<h2>2021.*<i>On Lending</i>.*<h2>2019`).MatchString(framed.Body) || !strings.Contains(framed.Header.Get("Content-Security-Policy"), "frame-ancestors *") {
		t.Errorf("got %v\n%s", framed.Header, framed.Body)
	}
	for from, want := range map[string]string{origin: origin, "https://other.example": ""} {
		header := hub.Send(t, "", http.MethodGet, "/export/csl-json?collection=papers", nil, "Origin", from).Header
		if header.Get("Access-Control-Allow-Origin") != want || header.Get("Access-Control-Allow-Credentials") != "" {
			t.Errorf("%s got %v", from, header)
		}
	}
}
