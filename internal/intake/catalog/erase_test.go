package catalog_test

import (
	"testing"

	"github.com/shelfwire/shelfwire/internal/intake/catalog"
	"github.com/shelfwire/shelfwire/internal/intake/catalog/standin"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

func TestAPurgeErasesWhatWasHarvested(t *testing.T) {
	l := newLibrary(t, fromOAI, "public: true")
	l.stock(10)
	l.put(11, standin.Book(mms(11), "Confidential memoirs"))
	l.run(catalog.Done)
	id := *l.explain(mms(11)).RecordID
	l.put(11, standin.Suppress(standin.Book(mms(11), "Confidential memoirs")))
	l.run(catalog.Done)

	l.Do(t, `mutation($id: ID!) { purgeRecord(id: $id) }`, hubtest.M{"id": id})
	l.wantParts(l.explain(mms(11)).XML, "!Confidential")

	_, err := l.Catalogs.Run(hubtest.Operator(t), "main", catalog.RunOptions{Full: true}, func(catalog.Step) {})
	hubtest.Must(t, err)
	trace := l.explain(mms(11))
	l.wantParts(trace.XML+trace.Verdict(), "!Confidential", "purged here")
}
