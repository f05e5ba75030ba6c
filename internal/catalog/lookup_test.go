package catalog_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/shelfwire/shelfwire/internal/catalog"
	"github.com/shelfwire/shelfwire/internal/catalog/standin"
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
	l.run(catalog.Done, "Alma answered 500", "AVAILABILITY.FAILED=1", "STORE.CHANGED=1")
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
