package catalog_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/intake/catalog"
	"github.com/shelfwire/shelfwire/internal/intake/catalog/standin"
	"github.com/shelfwire/shelfwire/internal/intake/upload"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/records"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

func TestRecordsAreSortedByTheirLocalFields(t *testing.T) {
	l := newLibrary(t, fromOAI, "suppressed: {field: 999s}")
	for n, xml := range []string{
		book(0), standin.MARC(mms(1), "Online", "943 $dhttps://example.org"), standin.MARC(mms(2), "Package", "944 $b61"), standin.MARC(mms(3), "Half", "944 $aName"),
		standin.MARC(mms(4), "On order"), standin.Suppress(book(5)), standin.Book(mms(6), "Staff only", "999 $sTrue"), standin.Book(mms(7), "Shown", "999 $sfalse"),
	} {
		l.put(n, xml)
	}
	l.run(catalog.Done, "SORT.PHYSICAL=2", "SORT.ELECTRONIC=1", "SORT.COLLECTION=2", "SORT.FLAGGED=1", "SORT.SUPPRESSED=2", "STORE.ADDED=5",
		mms(3)+" is kept, but its 944 is incomplete", mms(4)+" is left out: it has no 940, 943 or 944", mms(5)+" is left out: its leader/05", mms(6)+" is left out: its 999s")
}

func TestAnotherLayoutHoldsTheFirstRunUntilTheProfileNamesIt(t *testing.T) {
	l := newLibrary(t, fromOAI)
	l.alma.Put(mms(1), standin.MARC(mms(1), "One", "ITM $bMAIN", "996 $ax", "650 $aCats"), l.now().AddDate(0, 0, -1))
	l.run(catalog.Held, "Their local tags are 996, ITM.", "fields.items.tag", "require_inventory: false")
	l.run(catalog.Held)
	l.write("own/profile.yaml", "institution: town\nid_prefix: TOWN\nfields: {items: {tag: ITM}}")
	l.reconfigure(fromOAI, "profile: own")
	l.run(catalog.Done, "!RECEIVED", "SORT.PHYSICAL=1", "STORE.ADDED=1")

	// The server's own profile, which is another, leaves a catalogue's records alone.
	hubtest.Must(t, l.Records.AdoptProfile(hubtest.Operator(t)))
	l.wantParts(l.Do(t, `{ queues { name waiting } }`, nil).Get(`queues.#(name=="argot")`).Raw, `"waiting":0`)
	l.wantParts(l.records().Raw, `"TOWN`+mms(1))
}

func TestSuppressedRecordsAndRawHarvestsAreNeverPublic(t *testing.T) {
	l := newLibrary(t, fromOAI, "public: true")
	l.stock(10)
	l.put(11, standin.Book(mms(11), "Confidential memoirs"))
	l.put(12, standin.Suppress(standin.Book(mms(12), "Confidential letters")))
	l.run(catalog.Done)
	const search = `{ records(search: "confidential") { totalCount nodes { title } } }`
	l.wantParts(l.Ask(t, "", search, nil).Body, "memoirs", "!letters")
	record := "/records/" + l.explain(mms(11)).RecordID.String()

	l.put(11, standin.Suppress(standin.Book(mms(11), "Confidential memoirs")))
	l.run(catalog.Done)
	l.wantParts(l.Ask(t, "", search, nil).Body, `"totalCount":0`)
	l.wantParts(l.explain(mms(11)).XML, "Confidential")
	for _, token := range []string{"", l.NewToken(t, auth.Reader), l.NewToken(t, auth.Contributor)} {
		for _, path := range []string{
			record, record + ".json", "/collections/main", "/collections/main.json", "/oai?verb=ListRecords&metadataPrefix=marc21",
			"/admin/catalogs/main/why?id=" + mms(11), l.status().LastRun.Path(),
		} {
			l.Send(t, token, http.MethodGet, path, nil).WantNone(t, "Confidential", "is deleted")
		}
		l.wantParts(l.Ask(t, token, `{ catalog(name: "main") { explain(id: "`+mms(11)+`") { xml } } }`, nil).Body, "errors", "!Confidential")
	}
}

func TestOnlyTheSourceChangesACataloguesRecords(t *testing.T) {
	l := newLibrary(t, fromOAI, toTRLN)
	l.stock(3)
	l.run(catalog.Done)
	ctx := hubtest.Operator(t)
	_, uploadErr := l.Uploads.Submit(ctx, upload.Upload{Collection: "main", Source: l.peers, Replace: true})
	for _, err := range []error{uploadErr, l.Records.DeleteRecord(ctx, *l.explain(mms(1)).RecordID)} {
		if fault.CodeOf(err) != fault.Conflict {
			t.Errorf("got %v, want a conflict", err)
		}
	}
	hubtest.Must(t, l.Records.DeleteCollection(ctx, l.status().Collection.ID))
	l.run(catalog.Done, "STORE.ADDED=3", "!REMOVED")
	l.wantRecords(3)
}

func TestADryRunForeseesTheRunAndChangesNothing(t *testing.T) {
	l := newLibrary(t, fromOAI, withAlma, toTRLN, "max_deleted_percent: 0")
	dryRun := func(parts ...string) {
		t.Helper()
		head, before := l.head(), l.Do(t, `{ catalogs { runs { seconds } classes { count } } }`, nil).Raw
		forecast, err := l.Catalogs.DryRun(hubtest.Operator(t), "main", catalog.RunOptions{})
		hubtest.Must(t, err)
		l.wantParts(forecast.Failure+describe(forecast.Steps)+strings.Join(forecast.Remarks, "\n"), parts...)
		if after := l.Do(t, `{ catalogs { runs { seconds } classes { count } } }`, nil).Raw; l.head() != head || after != before {
			t.Errorf("it changed %s to %s", before, after)
		}
	}
	l.stock(12)
	dryRun("STORE.ADDED=12")
	l.wantRequests("trln", 0)
	l.wantRequests("almaws", 0)
	l.run(catalog.Done, "STORE.ADDED=12")

	l.put(1, "")
	l.put(2, standin.Book(mms(2), "Changed"))
	l.put(20, book(20))
	l.alma.Forget(mms(3))
	l.wait(week)
	dryRun("STORE.ADDED=1", "STORE.CHANGED=1", "STORE.REMOVED=2", "would delete 2", mms(3))
	l.run(catalog.Held, "STORE.ADDED=1", "STORE.CHANGED=1")
	dryRun("STORE.REMOVED=1", "would delete 2", "!ADDED")
	l.put(1, book(1))
	dryRun("STORE.ADDED=1", "would delete 1")
}

func TestMistakesInTheConfigurationNameTheirLine(t *testing.T) {
	l := &library{T: t, dir: t.TempDir(), peers: "http://127.0.0.1:1"}
	for mistake, want := range map[string]string{
		"files: {dir: x}":          "line 2: catalogs.main: give it one source",
		"profile: nowhere":         "line 4: catalogs.main.profile",
		"max_deleted_percent: 200": "line 4: catalogs.main.max_deleted_percent",
		"availability: {summon: {url: PEERS, client_key: k}}": "add primo",
		"availability: {alma: {url: PEERS}}":                  "availability.alma.api_key",
		"publish: [solr: {url: 'me:secret@solr'}]":            "publish.0.solr.url: give an address",
		"publish: [dir: {path: a}, dir: {path: a}]":           "publish.1: it is there twice",
		"publish: [{}]": "publish.0: give each target",
	} {
		_, err := catalog.Compile(l.load([]string{fromOAI, mistake}), "")
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "secret") {
			t.Errorf("%s: got %v, want %s", mistake, err, want)
		}
	}
}

func TestACataloguesPagesOfferNoChangeThatIsRefused(t *testing.T) {
	l := newLibrary(t, fromOAI)
	l.stock(1)
	l.run(catalog.Done, "STORE.ADDED=1")
	found := l.Do(t, `{ records { nodes { id collection { id } } } }`, nil).Get("records.nodes.0")
	id := found.Get("collection.id").Str
	l.Page(t, "/collections/main").Want(t, http.StatusOK, "Tickets").WantNone(t, "/upload?collection=")
	l.Page(t, "/records/"+found.Get("id").Str).Want(t, http.StatusOK, "The ticket that brought it", "/edit")
	l.Page(t, "/records/"+found.Get("id").Str+"/edit").Want(t, http.StatusOK).WantNone(t, "/delete")
	l.Page(t, "/upload?collection="+id).Want(t, http.StatusOK).WantNone(t, `value="main"`)

	c, err := l.Records.Collection(hubtest.Operator(t), id)
	hubtest.Must(t, err)
	_, err = l.Records.UpdateCollection(hubtest.Operator(t), c.ID, records.CollectionChanges{Public: new(!c.Public)})
	l.wantParts(fmt.Sprint(err), "Set public in the configuration file")
}
