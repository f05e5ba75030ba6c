package upload_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/internal/app"
	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/format/argot"
	"github.com/shelfwire/shelfwire/internal/format/marc"
	"github.com/shelfwire/shelfwire/internal/intake/ticket"
	"github.com/shelfwire/shelfwire/internal/intake/upload"
	"github.com/shelfwire/shelfwire/internal/queue"
	"github.com/shelfwire/shelfwire/internal/store"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

// Each private value has the word "secret", and each of its public neighbours the word "shown".
const (
	privateMARC = danishBook + `=541  0\$6880-01$aGift of a secret donor
=541  1\$aGift of a shown donor
=542  0\$asecret
=561  0\$asecret
=583  0\$asecret
=583  1\$aRebound$xsecret$zshown
=590  0\$asecret
=852  \\$822$bMAIN$xAvailable to the secret society$zshown
=856  40$uhttps://example.org/shown$xsecret
=856  40$ufile:///home/secret/a.pdf$ysecret scan
=866  \\$822$av.1-9$xsecret
=876  \\$p41$xsecret
=880  \\$6541-01$asecret
=940  \\$bMAIN$p41$xsecret
=940  \\$bMAIN$p42$xChecked out
=952  \\$aMAIN$p43$xsecret
`
	privateBibTeX = `@book{k, title={Waves}, pdf={secret_waves.pdf}, annote={secret}, url={file:///home/secret/a.pdf},
		note={Copy at C:{\textbackslash}Users{\textbackslash}secret{\textbackslash}a.pdf}, abstract={shown}}`
)

func uploadAs(t *testing.T, hub *hubtest.Server, token, query, data string) *ticket.Ticket {
	t.Helper()
	reply := hub.Send(t, token, http.MethodPost, "/upload?"+query, strings.NewReader(data), "Content-Type", "text/plain").Want(t, http.StatusFound)
	return hub.Attend(t, uuid.MustParse(strings.TrimPrefix(reply.Header.Get("Location"), "/ticket/")))
}

const wholeRecords = `{ records { nodes { bibjson marc argot privateFields } } }`

func wantNoSecrets(t *testing.T, server *hubtest.Server, token string) {
	t.Helper()
	paths := []string{
		"/collections/papers.json", "/oai?verb=ListRecords&metadataPrefix=marc21", "/oai?verb=ListRecords&metadataPrefix=oai_dc",
		"/export/bibtex?collection=papers", "/export/marcxml?collection=papers&marc_only=1", "/export/argot?collection=papers&marc_only=1",
	}
	for _, r := range stored(t, server) {
		paths = append(paths, r.Path())
	}
	for _, path := range paths {
		server.Send(t, token, http.MethodGet, path, nil).Want(t, http.StatusOK, "shown").WantNone(t, "secret")
	}
	server.Ask(t, token, wholeRecords, nil).Want(t, http.StatusOK, "Checked out", "a shown donor", "Rebound").WantNone(t, "secret")
	server.Ask(t, token, `{ records(search: "secret") { totalCount } }`, nil).Want(t, http.StatusOK, `"totalCount":0`)
}

func follow(t *testing.T, hub *hubtest.Server, id *uuid.UUID) *hubtest.Server {
	t.Helper()
	site := hub.NewSite(t)
	site.Do(t, `mutation($id: String!) { createSubscription(input: {collection: $id, publish: true}) { id } }`, hubtest.M{"id": id})
	site.Sync(t)
	return site
}

func TestWhatIsPrivateReachesTheOwnerAlone(t *testing.T) {
	hub := hubtest.NewHub(t)
	owner, editor := hub.NewToken(t, auth.Contributor), hub.NewToken(t, auth.Editor)
	for _, data := range []string{privateMARC, privateBibTeX} {
		ticket := uploadAs(t, hub, owner, "collection=Papers&public=1", data)
		hub.Send(t, editor, http.MethodGet, ticket.Path()+"/data", nil).Want(t, http.StatusForbidden)
		hub.Ask(t, editor, `query($id: ID!) { ticket(id: $id) { preview } }`, hubtest.M{"id": ticket.ID}).Want(t, http.StatusOK, "shown").WantNone(t, "secret")
	}
	wantNoSecrets(t, hub, "")
	wantNoSecrets(t, hub, editor)
	wantNoSecrets(t, follow(t, hub, &stored(t, hub)[0].Collection.ID), "")

	own := hub.Ask(t, owner, wholeRecords, nil)
	if got, want := strings.Count(own.Get("data.records.nodes.0.marc").Raw, "secret"), strings.Count(privateMARC, "secret"); got != want {
		t.Errorf("the owner has %d of %d secrets", got, want)
	}
	hubtest.Want(t, own.Get("data.records"), "nodes.1.privateFields", `["link","annote","note","pdf"]`)
	hub.Send(t, owner, http.MethodGet, stored(t, hub)[0].Path(), nil).Want(t, http.StatusOK, "shown only to the collection", "MARC 541", "MARC 852 $x")
}

func TestLocalPathsInAnyBibTeXFieldArePrivate(t *testing.T) {
	hub := hubtest.NewHub(t)
	hub.Load(t, upload.Upload{Collection: "Papers", Public: true}, `@book{k, title={shown}, fulltext={My Papers/secret.pdf}, x={file:secret.pdf},
		comment={\\\\nas\\bo\\secret.docx}, location={C:\Users\bo\My secret.pdf}, note={see \\nas\bo\a secret}}`)
	hub.Ask(t, "", wholeRecords, nil).Want(t, http.StatusOK, "shown").WantNone(t, "secret")
	wantValues(t, hub, "address", `"C:\\Users\\bo\\My secret.pdf"`)
}

func TestAnEditorIsToldThatTheOwnersNoteStays(t *testing.T) {
	hub := hubtest.NewHub(t)
	owner, editor := hub.NewToken(t, auth.Contributor), hub.NewToken(t, auth.Editor)
	into := "collection=" + uploadAs(t, hub, owner, "collection=Papers", "@book{k, title={Waves}, annote={secret}}").CollectionID.String()
	wantOutcome(t, uploadAs(t, hub, editor, into, "@book{k, title={Waves}, volume=7, annote={Mine}}"), "done 1 changed 1 warnings")
	wantValues(t, hub, "[volume,annote]", `["7","secret"]`)
}

func TestAProfileNamesMoreThatIsPrivate(t *testing.T) {
	profile := profileWith(t, "private: [500, 952g]\nstatuses: [Udlånt]\nfields: {items: {tag: 952, library: a, status: x}}")
	hub := hubtest.NewHub(t, func(o *app.Options) { o.Config.Imports.Argot.Profile = profile })
	hub.Load(t, upload.Upload{Collection: "Papers", Public: true}, danishBook+"=500  \\\\$asecret\n=952  \\\\$aMAIN$gsecret$xUdlånt\n")
	hub.Ask(t, "", wholeRecords, nil).Want(t, http.StatusOK, `\"status\":\"Udlånt\"`).WantNone(t, "secret")
}

// unscreen leaves a server's one record as the first stored format had it.
func unscreen(t *testing.T, server *hubtest.Server, document string) {
	t.Helper()
	for origin, err := range marc.ReadMRK(t.Context(), strings.NewReader(privateMARC)) {
		hubtest.Must(t, err)
		converted, err := argot.Converter{Profile: argot.DefaultProfile()}.Convert(origin)
		hubtest.Must(t, err)
		hubtest.Must(t, server.Store.InTx(t.Context(), func(tx *store.Tx) error {
			return tx.Record.Update().SetBibjson(document).SetArgot(string(converted.JSON)).ClearPublicBibjson().Exec(t.Context())
		}))
	}
}

func TestRecordsAndCopiesOfTheFirstFormatLoseTheirSecrets(t *testing.T) {
	for _, upgraded := range []string{"hub", "site"} {
		t.Run(upgraded, func(t *testing.T) {
			hub := hubtest.NewHub(t)
			site := follow(t, hub, hub.Load(t, upload.Upload{Collection: "Papers", Public: true}, privateMARC).CollectionID)
			whole := string(stored(t, hub)[0].BibJSON)
			unscreen(t, hub, whole)
			unscreen(t, site, whole)
			server := map[string]*hubtest.Server{"hub": hub, "site": site}[upgraded]
			wantNoSecrets(t, server, "")

			hubtest.Must(t, server.Records.Schedule(t.Context()))
			hubtest.Must(t, server.Queues.WorkNow(t.Context(), queue.FixedID("argot")))
			site.Sync(t)
			wantNoSecrets(t, server, "")
			if held := stored(t, site)[0]; strings.Contains(string(held.BibJSON)+string(held.Argot), "secret") {
				t.Errorf("the site still holds %s", held.BibJSON)
			}
			if string(stored(t, hub)[0].BibJSON) != whole {
				t.Error("the owner's record changed")
			}
		})
	}
}

func TestAnEditorErasesNothingPrivate(t *testing.T) {
	hub := hubtest.NewHub(t)
	owner, editor := hub.NewToken(t, auth.Contributor), hub.NewToken(t, auth.Editor)
	uploadAs(t, hub, owner, "collection=Papers", privateMARC)
	uploadAs(t, hub, owner, "collection=Papers", `[{"title": "Without an id", "annote": "secret"}]`)
	into := "collection=" + uploadAs(t, hub, owner, "collection=Papers", privateBibTeX).CollectionID.String()
	secrets := func() (count int) {
		for _, r := range stored(t, hub) {
			count += strings.Count(string(r.BibJSON), "secret")
		}
		return count
	}
	want := secrets()
	exported := hub.Send(t, editor, http.MethodGet, "/collections/papers.json", nil).Body
	wantOutcome(t, uploadAs(t, hub, editor, into+"&replace=1", exported), "done 3 unchanged")

	changed := strings.NewReplacer(`{"b":"MAIN"}`, `{"b":"LAW"}`, `"abstract":"shown"`, `"link":[{"url":"https://example.org"}]`).Replace(exported)
	for _, data := range []string{changed, danishBook, "@book{k, title={Waves}, edition=2, annote={Mine}}"} {
		ticket := uploadAs(t, hub, editor, into, data)
		if got := secrets(); ticket.Changed == 0 || got != want {
			t.Fatalf("%d changed, and %d of %d secrets are left after %s", ticket.Changed, got, want, data)
		}
		hub.Ask(t, editor, wholeRecords, nil).WantNone(t, "secret")
	}
	for _, r := range stored(t, hub) {
		hub.Ask(t, editor, `mutation($id: ID!) { updateRecord(id: $id, bibjson: {title: "Bare"}) { bibjson } }`, hubtest.M{"id": r.ID}).
			Want(t, http.StatusOK, `{"title":"Bare"}`)
	}
	if got := secrets(); got != want {
		t.Errorf("%d of %d secrets are left after an edit", got, want)
	}
}
