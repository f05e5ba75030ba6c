package catalog_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/shelfwire/shelfwire/internal/intake/catalog"
	"github.com/shelfwire/shelfwire/internal/intake/catalog/standin"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

// onSecondPage calls act when the harvest asks for it.
func (l *library) onSecondPage(act func()) {
	l.intercept(func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		if strings.Contains(r.URL.RawQuery, "resumptionToken") {
			act()
		}
		server.ServeHTTP(w, r)
	})
}

func TestARecordThatComesAndGoesInOneHarvestHoldsNothing(t *testing.T) {
	l := newLibrary(t, fromOAI, toTRLN)
	l.stock(6)
	l.rewrite("resumptionToken", func(reply string) string {
		gone := standin.Wrap(standin.Header("oai:alma.01TOWN_INST:"+mms(1), "2026-03-02T09:00:00Z", true), "")
		return strings.Replace(reply, "</ListRecords>", gone+"</ListRecords>", 1)
	})
	l.run(catalog.Done, "STORE.REMOVED=1")
	l.wantRecords(5)
	if _, isSent := l.trln.Index()[mms(1)]; isSent {
		t.Error("the target has the deleted record")
	}
}

func TestOfTwoVersionsInOnePageTheLastIsStored(t *testing.T) {
	l := newLibrary(t, fromOAI)
	l.stock(1)
	l.rewrite("ListRecords", func(reply string) string {
		later := standin.Wrap(standin.Header("oai:alma.01TOWN_INST:"+mms(1), "2026-03-02T09:00:00Z", false), standin.Book(mms(1), "Later"))
		return strings.Replace(reply, "</ListRecords>", later+"</ListRecords>", 1)
	})
	l.run(catalog.Done, "SORT.PHYSICAL=1", "STORE.ADDED=1")
	l.wantParts(l.records().Raw, "Later", "!Book 1")
}

func TestAPageIsStoredWhileTheHarvestGoesOn(t *testing.T) {
	l := newLibrary(t, fromOAI)
	l.stock(6)
	l.onSecondPage(func() {
		hubtest.Eventually(t, "the first page", func() bool { return len(l.records().Array()) == 5 })
	})
	l.run(catalog.Done, "STORE.ADDED=6")
}

func TestRecordsAreStoredWithTheirStatusWhileLookUpsGoOn(t *testing.T) {
	l := newLibrary(t, fromOAI, withAlma)
	l.alma.PageSize = 300
	l.stock(501)
	l.shelves.Lend(mms(1))
	stored := func() int { return len(l.records().Array()) }
	var atCalls []int
	l.intercept(func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		if strings.Contains(r.URL.Path, "almaws") {
			atCalls = append(atCalls, stored())
		}
		server.ServeHTTP(w, r)
	})
	l.run(catalog.Done, "STORE.ADDED=501", "!STORE.CHANGED", "!STORE.UNCHANGED")
	if want := []int{0, 0, 0, 0, 0, 500}; !slices.Equal(atCalls, want) {
		t.Errorf("at each call the collection had %v, want %v", atCalls, want)
	}
	l.wantShelf(mms(1), "[Unavailable]")
}

func TestWhatALaterFileWithdrawsIsNeverStored(t *testing.T) {
	l := newLibrary(t, "files: {dir: drop}")
	l.drop("drop/bibs_20260301_090000_new.tar.gz", "<collection>"+book(1)+book(2)+"</collection>")
	l.drop("drop/bibs_20260302_080000_delete.tar.gz", "<collection>"+book(1)+"</collection>")
	l.drop("drop/bibs_20260302_080000_new.tar.gz", "<collection>"+book(3)+"</collection>")
	l.run(catalog.Done, "STORE.ADDED=2", "!STORE.REMOVED")
	l.wantParts(l.records().Raw, "!Book 1", "Book 2", "Book 3")
}

func TestAHarvestedRecordIsFoundByItsSourcesID(t *testing.T) {
	l := newLibrary(t, fromOAI)
	l.put(1, book(1))
	l.put(2, standin.Book("other", "Renumbered"))
	l.run(catalog.Done)
	for id, want := range map[string]int{mms(1): 1, "other": 1, mms(2): 0} {
		found, err := l.Records.RecordsCalled(hubtest.Operator(t), "main", id)
		if err != nil || len(found) != want {
			t.Errorf("%s finds %d records, want %d: %v", id, len(found), want, err)
		}
	}
}
