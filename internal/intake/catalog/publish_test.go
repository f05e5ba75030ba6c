package catalog_test

import (
	"bytes"
	"fmt"
	"io"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/shelfwire/shelfwire/internal/intake/catalog"
	"github.com/shelfwire/shelfwire/internal/intake/catalog/solr"
	"github.com/shelfwire/shelfwire/internal/intake/catalog/standin"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
	"github.com/shelfwire/shelfwire/internal/testkit/servicetest"
)

const toFolderAndTRLN = `publish: [dir: {path: out}, trln: {url: PEERS/trln, owner: town, email: a@example.org, token: stand-in-key}]`

// published gives the folder's files that match, joined in order.
func (l *library) published(pattern string) (text string) {
	paths, err := filepath.Glob(filepath.Join(l.dir, "out", pattern))
	hubtest.Must(l, err)
	for _, path := range paths {
		data, err := os.ReadFile(path)
		hubtest.Must(l, err)
		text += string(data)
	}
	return text
}

func (l *library) wantAtTRLN(want string) {
	l.Helper()
	if got := fmt.Sprint(slices.Sorted(maps.Keys(l.trln.Index()))); got != want {
		l.Errorf("TRLN has %s, want %s", got, want)
	}
}

func TestATargetThatIsDownCatchesUpAndHoldsUpNoOther(t *testing.T) {
	l := newLibrary(t, fromOAI, withAlma, toFolderAndTRLN, "max_deleted_percent: 50")
	l.stock(3)
	l.run(catalog.Done, "PUBLISH.SENT=6")
	l.wantParts(l.published("add-*.xml"), "Book 3", `<subfield code="x">Available`)
	l.wantParts(l.published("add-*.json"), `"available":"Available"`)

	l.put(1, "")
	l.put(4, book(4))
	l.fail("trln", always, http.StatusBadGateway, "")
	l.run(catalog.Failed, "is behind", "TRLN answered 502")
	l.wantParts(l.published("delete-*"), `["`+mms(1)+`"]`)
	l.wantParts(l.Page(t, "/metrics").Body, `shelfwire_catalog_target_waiting{catalog="main",target="trln `+l.peers+`/trln as town"} 2`)
	l.wantParts(fmt.Sprint(l.explain(mms(4)).Receipts), "ACCEPTED", "PENDING TRLN answered 502")

	l.intercept(nil)
	l.StartWorker(t)
	hubtest.Eventually(t, "TRLN catches up", func() bool { return l.status().Targets[1].Waiting == 0 })
	l.wantAtTRLN("[99000002 99000003 99000004]")
}

func TestARejectedRecordIsSetAsideAndShown(t *testing.T) {
	l := newLibrary(t, fromOAI, toTRLN)
	l.trln.Refuses = "Book 2"
	l.stock(3)
	l.put(4, standin.Book(mms(4), ""))
	l.run(catalog.Done, "PUBLISH.SENT=2", "PUBLISH.REJECTED=2", "Record is invalid", "without title_main")
	l.run(catalog.Done, "!PUBLISH")
	target := l.status().Targets[0].ID
	l.wantParts(l.Do(t, `query($id: ID) { concerns { kind count } catalog(name: "main") {
		entries(rejectedBy: $id) { totalCount nodes { key note } } explain(id: "oai:alma.X:99000002") { verdict receipts { delivery } } } }`, hubtest.M{"id": target}).Raw,
		`"REJECTED_RECORDS","count":2`, `"totalCount":2`, "it breaks a rule", "rejected it", `"delivery":"REJECTED"`)

	l.trln.Refuses = ""
	l.put(4, book(4))
	l.Do(t, `mutation($id: ID!) { resendCatalog(name: "main", targetId: $id) { name } }`, hubtest.M{"id": target})
	l.run(catalog.Done, "PUBLISH.SENT=2")
	if l.status().Targets[0].Rejected != 0 {
		t.Error("the rejections are still there")
	}
	hubtest.Must(t, l.Catalogs.Resend(hubtest.Operator(t), "main", target, true))
	l.run(catalog.Done, "PUBLISH.SENT=4")
}

func TestEveryBatchReachesTRLNAndEveryRefusalIsReported(t *testing.T) {
	l := newLibrary(t, fromOAI, toTRLN)
	l.alma.PageSize = 500
	l.trln.Refuses = "Unfit"
	l.stock(2000)
	// More than a transaction's page lists.
	for n := 2; n <= 1200; n += 2 {
		l.alma.Put(mms(n), standin.Book(mms(n), "Unfit"), l.now().Add(-time.Hour))
	}
	l.run(catalog.Done, "PUBLISH.SENT=1400", "PUBLISH.REJECTED=600")
	l.wantRequests("/ingest/", 3)
	l.wantRequests("errors.json", 0)
	if target := l.status().Targets[0]; len(l.trln.Index()) != 1400 || target.Waiting != 0 || target.Rejected != 600 {
		t.Errorf("TRLN has %d records, and the target is %+v", len(l.trln.Index()), target)
	}
}

func TestRefusedRecordsAreFoundWithoutTheTransactionsPage(t *testing.T) {
	l := newLibrary(t, fromOAI, toTRLN)
	l.trln.Refuses = "Book 7"
	l.stock(9)
	l.intercept(func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		if r.Header.Get("Accept") == "text/html" {
			w.WriteHeader(http.StatusUnauthorized)
		} else {
			server.ServeHTTP(w, r)
		}
	})
	l.run(catalog.Done, "PUBLISH.SENT=8", "PUBLISH.REJECTED=1", mms(7)+" was rejected", "errors.json of its transaction")
}

func TestAnIDThatTRLNWouldDropIsSetAside(t *testing.T) {
	l := newLibrary(t, fromOAI, toTRLN)
	fits := strings.Repeat("7", 32)
	l.put(1, standin.Book(fits, "Fits"))
	l.put(2, standin.Book(fits+"7", "Too long"))
	l.run(catalog.Done, "PUBLISH.SENT=1", "PUBLISH.REJECTED=1", "more than 32 characters")
	l.wantAtTRLN("[" + fits + "]")
}

func TestAPageForSigningInIsNoAcceptance(t *testing.T) {
	l := newLibrary(t, fromOAI, toTRLN)
	l.stock(1)
	l.rewrite("trln", func(string) string { return "<html>Sign in</html>" })
	l.run(catalog.Failed, "not a transaction", "!stand-in-key")
}

func TestTargetsFollowAChangeOfIDs(t *testing.T) {
	l := newLibrary(t, fromOAI, toTRLN, "max_deleted_percent: 100")
	l.stock(2)
	l.put(3, standin.Book(mms(1), "Claims the first one's id"))
	l.run(catalog.Done, "STORE.REJECTED=1", "99000001 has the same id")
	l.put(1, "")
	l.run(catalog.Done)
	l.run(catalog.Done)
	l.wantParts(l.trln.Index()[mms(1)], "Claims")

	l.write("own/profile.yaml", "id_prefix: T")
	l.reconfigure(fromOAI, toTRLN, "profile: own")
	l.run(catalog.Held, "shelfwire profile adopt")
	l.wantAtTRLN("[99000001 99000002]")
	hubtest.Must(t, l.Catalogs.AdoptProfiles(hubtest.Operator(t)))
	l.run(catalog.Done, "STORE.CHANGED=2")
	l.wantAtTRLN("[T99000001 T99000002]")
}

func askSolr(t *testing.T, method, path string, body io.Reader) gjson.Result {
	t.Helper()
	req, err := http.NewRequest(method, servicetest.Solr+path, body)
	hubtest.Must(t, err)
	req.Header.Set("Content-Type", "application/octet-stream")
	resp, err := http.DefaultClient.Do(req)
	hubtest.Must(t, err)
	defer resp.Body.Close()
	reply, err := io.ReadAll(resp.Body)
	if err != nil || resp.StatusCode != http.StatusOK {
		t.Fatalf("%s: %v %s", path, err, reply)
	}
	return gjson.ParseBytes(reply)
}

func TestRealRecordsReachARealSolr(t *testing.T) {
	name := servicetest.NewSolrName(t)
	goldens := regexp.MustCompile(`(?s)<record[ >].*?</record>`).FindAllString(corpus(t, "argot/duke.xml")+corpus(t, "argot/other.xml"), -1)
	l := newLibrary(t, fromOAI, "require_inventory: false", "publish: [solr: {url: "+servicetest.Solr+"/"+name+"}]")
	l.alma.PageSize = 100
	controlNumber := regexp.MustCompile(`<controlfield tag=.001.>[^<]*</controlfield>`)
	for n, xml := range goldens {
		l.put(1000+n, controlNumber.ReplaceAllString(xml, ""))
	}
	l.put(1, standin.Book(mms(1), "Bla\u030Abærgrød in quokkas", "100 $aZyzzyva, Ann", "020 $a9781855661806"))
	l.put(2, standin.Book(mms(2), "Too long a term", "650 $a"+strings.Repeat("x", 40_000)))
	l.run(catalog.Failed, "no core or collection")

	var set bytes.Buffer
	hubtest.Must(t, solr.WriteConfigSet(&set))
	askSolr(t, http.MethodPost, "/admin/configs?action=UPLOAD&name="+name, &set)
	askSolr(t, http.MethodGet, "/admin/collections?action=CREATE&numShards=1&name="+name+"&collection.configName="+name, nil)
	t.Cleanup(func() { askSolr(t, http.MethodGet, "/admin/collections?action=DELETE&name="+name, nil) })
	wantFound := func(query string, want int) {
		t.Helper()
		if got := askSolr(t, http.MethodGet, "/"+name+"/select?"+query, nil).Get("response.numFound").Int(); got != int64(want) {
			t.Errorf("%s finds %d, want %d", query, got, want)
		}
	}
	l.run(catalog.Done, "PUBLISH.REJECTED=1", "Record "+mms(2)+" was rejected by solr")
	wantFound("rows=0", l.status().Records()-1)
	wantFound("q=blabaergrod+zyzzyva&sort=title_sort_ssort_single+asc", 1)
	wantFound("q=isbn_number_isbn_stored:978-1-85566-180-6+quokkas&fq=access_type_f:%22At+the+Library%22", 1)
	l.put(1, "")
	l.run(catalog.Done)
	wantFound("q=quokkas", 0)
}
