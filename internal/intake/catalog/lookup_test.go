package catalog_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/shelfwire/shelfwire/internal/intake/catalog"
	"github.com/shelfwire/shelfwire/internal/intake/catalog/standin"
)

// wantShelf compares the statuses of a record's holdings in its Argot.
func (l *library) wantShelf(id, want string) {
	l.Helper()
	if got := fmt.Sprint(gjson.GetBytes(l.explain(id).Argot, "holdings.#.@fromstr.status").Value()); got != want {
		l.Errorf("the holdings of %s are %s, want %s", id, got, want)
	}
}

func TestPrimoMustBeReadBeforeAnythingElse(t *testing.T) {
	l := newLibrary(t, fromOAI, withSummon)
	l.stock(2)
	l.run(catalog.Held, "The folder cannot be read")
	l.write("primo/notes.txt", "")
	l.run(catalog.Held, "No Primo ids have been read yet")
	l.drop("primo/IEP1.tar.gz", strings.Replace(standin.PrimoMember("2101", mms(1)), `tag="001"`, `tag="009"`, 1))
	l.run(catalog.Held, "has no MMS ID in 001", "primo.mms_id")
	for _, broken := range []string{"\x1f\x8b\x08cut off", "", "not an archive"} {
		l.write("primo/IEP1.tar.gz", broken)
		l.run(catalog.Held, "IEP1.tar.gz is broken")
		l.wantRequests("", 0)
	}
	l.drop("primo/IEP1.tar.gz", standin.PrimoMember("2101", mms(1)), standin.PrimoMember("5101", mms(1)))
	l.shelves.Lend("2101")
	l.run(catalog.Done, "PRIMO.IDS=2", "AVAILABILITY.LOOKED_UP=1", "STORE.ADDED=2")
	l.wantRequests("?s.id=2101", 1)
	l.wantRequests("5101", 0)
	l.wantShelf(mms(1), "[Unavailable]")
	l.wantShelf(mms(2), "[Check holdings]")
	l.run(catalog.Done, "!PRIMO", "!AVAILABILITY")

	l.drop("primo/IEP2.tar.gz", standin.PrimoMember("2102", mms(2)), standin.PrimoMember("5101", ""))
	l.run(catalog.Done, "STORE.CHANGED=1")
	l.wantShelf(mms(2), "[Available]")
	l.wantParts(fmt.Sprint(l.explain(mms(1)).PrimoIDs), "[2101]")
}

func TestAFailedLookUpKeepsTheLastStatusAndIsTriedAgain(t *testing.T) {
	l := newLibrary(t, fromOAI, withAlma)
	l.stock(3)
	l.fail("almaws", 2, http.StatusTooManyRequests, "")
	l.run(catalog.Done, "AVAILABILITY.CALLS=3", "AVAILABILITY.LOOKED_UP=3")

	l.shelves.Lend(mms(1))
	l.put(1, standin.Book(mms(1), "Changed"))
	l.fail("almaws", always, http.StatusInternalServerError, "")
	l.run(catalog.Failed, "Alma answered 500", "AVAILABILITY.FAILED=1", "STORE.CHANGED=1")
	l.wantShelf(mms(1), "[Available]")
	l.intercept(nil)
	l.run(catalog.Done, "AVAILABILITY.LOOKED_UP=1")
	l.wantShelf(mms(1), "[Unavailable]")
	l.wantParts(gjson.GetBytes(l.explain(mms(1)).Argot, "[items.0.@fromstr.status,available]").Raw, `["Unavailable"]`)

	l.wait(25 * time.Hour)
	l.rewrite("almaws", func(string) string { return `{"total_record_count": 0}` })
	l.run(catalog.Done, "AVAILABILITY.FAILED=3", "!STORE")
}

func TestAvailabilityIsRefreshedWithinTheDailyCalls(t *testing.T) {
	l := newLibrary(t, fromOAI, "availability: {alma: {url: PEERS, api_key: stand-in-key}, pace: 0s, batch: 2, daily_calls: 5}")
	l.stock(12)
	l.run(catalog.Done, "AVAILABILITY.CALLS=5", "are spent", "STORE.ADDED=12")
	l.run(catalog.Done, "!CALLS")
	l.shelves.Lend(mms(1))
	l.wait(25 * time.Hour)
	l.run(catalog.Done, "AVAILABILITY.CALLS=4", "STORE.CHANGED=3")
	l.wantShelf(mms(1), "[Unavailable]")
	l.wantShelf(mms(12), "[Available]")
	l.put(20, book(20))
	l.run(catalog.Done, "AVAILABILITY.CALLS=1")
	l.wantShelf(mms(20), "[Available]")
}

func (l *library) concerns() string { return l.Do(l, `{ concerns { kind } }`, nil).Raw }

func TestConstantRefusalsFailTheRunAndRaiseAConcern(t *testing.T) {
	// With three calls, they are spent before a request has been repeated to its end.
	for _, calls := range []string{"10000", "3"} {
		t.Run(calls, func(t *testing.T) {
			l := newLibrary(t, fromOAI, toTRLN, "availability: {alma: {url: PEERS, api_key: stand-in-key}, pace: 0s, daily_calls: "+calls+"}")
			l.stock(3)
			l.fail("almaws", always, http.StatusTooManyRequests, "")
			l.run(catalog.Failed, "Alma answered 429", "PUBLISH.SENT=3")
			l.wantParts(l.concerns(), "FAILING_LOOKUPS", "!STOPPED_CATALOGS")
			l.intercept(nil)
			l.wait(24 * time.Hour)
			l.run(catalog.Done, "AVAILABILITY.LOOKED_UP=3")
			l.wantParts(l.concerns(), "!FAILING_LOOKUPS")
		})
	}
}

const inSmallBatches = "availability: {alma: {url: PEERS, api_key: stand-in-key}, pace: 0s, batch: 1}"

func TestAlmasDailyThresholdEndsTheDaysCalls(t *testing.T) {
	l := newLibrary(t, fromOAI, inSmallBatches)
	l.stock(3)
	l.shelves.Leave(0)
	l.run(catalog.Failed, "daily threshold", "STORE.ADDED=3")
	l.wantRequests("almaws", 1)
	l.run(catalog.Done)
	l.wantRequests("almaws", 0)
	l.wantParts(l.concerns(), "FAILING_LOOKUPS")

	l.wait(24 * time.Hour)
	l.shelves.Leave(50_000)
	l.run(catalog.Done, "AVAILABILITY.LOOKED_UP=3")
	l.wantParts(l.concerns(), "!FAILING_LOOKUPS")
}

func TestTheInstitutionsLastCallsAreLeftToItsOtherPrograms(t *testing.T) {
	l := newLibrary(t, fromOAI, inSmallBatches)
	l.stock(5)
	l.shelves.Leave(2002)
	l.run(catalog.Done, "AVAILABILITY.CALLS=2", "2000 more API calls today", "STORE.ADDED=5")
	l.run(catalog.Done, "!CALLS")
	l.wantParts(l.concerns(), "FAILING_LOOKUPS")
	l.reconfigure(fromOAI, "availability: {alma: {url: PEERS, api_key: stand-in-key, reserve: 100}, pace: 0s}")
	l.run(catalog.Done, "AVAILABILITY.LOOKED_UP=3")
}

func TestAnIDThatAlmaRefusesCostsNoOtherItsStatus(t *testing.T) {
	for name, message := range map[string]string{"named": "mmsId %s is not numeric", "not named": "An id is not numeric%.0s"} {
		t.Run(name, func(t *testing.T) {
			l := newLibrary(t, fromOAI, withAlma)
			l.stock(98)
			l.alma.Put("b1234x", standin.Book("b1234x", "From the old system"), l.now())
			l.intercept(func(w http.ResponseWriter, r *http.Request, server http.Handler) {
				if strings.Contains(r.FormValue("mms_id"), mms(50)) {
					standin.AlmaError(w, http.StatusBadRequest, "402204", fmt.Sprintf(message, mms(50)))
				} else {
					server.ServeHTTP(w, r)
				}
			})
			l.run(catalog.Done, "AVAILABILITY.LOOKED_UP=97", "AVAILABILITY.FAILED=2")
			l.wantRequests("b1234x", 0)
		})
	}
}

func TestAlmasRealAnswersGiveTheirStatuses(t *testing.T) {
	wanted := map[string]string{
		"9919392043506421": "[Available]", "9922486553506421": "[Unavailable]", "9943506421": "[Check holdings]", "9959958323506421": "[Available]",
	}
	l := newLibrary(t, fromOAI, withAlma)
	var bibs []string
	for id := range wanted {
		bibs = append(bibs, gjson.Get(corpus(t, "harvest/alma-api/"+id+".json"), "bib.0").Raw)
		l.alma.Put(id, standin.MARC(id, "A book", "940 $bMAIN"), l.now())
	}
	l.rewrite("almaws", func(string) string { return `{"bib": [` + strings.Join(bibs, ",") + "]}" })
	l.run(catalog.Done)
	for id, want := range wanted {
		l.wantShelf(id, want)
	}
}
