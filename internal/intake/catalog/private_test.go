package catalog_test

import (
	"testing"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/intake/catalog"
	"github.com/shelfwire/shelfwire/internal/intake/catalog/standin"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

func TestNeitherTargetsNorEditorsGetWhatIsPrivate(t *testing.T) {
	l := newLibrary(t, fromOAI, toTRLN)
	l.put(1, standin.Book(mms(1), "Tides", "852 $bLAW$xsecret$zshown", "590 $aLocal note"))
	l.run(catalog.Done)
	l.wantParts(l.trln.Index()[mms(1)], "shown", "Local note", "!secret")
	l.wantParts(l.explain(mms(1)).XML, "secret")
	trace, err := l.Catalogs.Explain(auth.As(t.Context(), auth.Caller{Role: auth.Editor}), "main", mms(1))
	hubtest.Must(t, err)
	l.wantParts(trace.XML, "shown", "!secret")

	l.write("own/profile.yaml", "private: [590]")
	l.reconfigure(fromOAI, toTRLN, "profile: own")
	hubtest.Must(t, l.Catalogs.AdoptProfiles(hubtest.Operator(t)))
	l.run(catalog.Done, "STORE.CHANGED=1")
	l.wantParts(l.trln.Index()[mms(1)], "shown", "!Local note")
}

func TestAHarvestReplacesARecordWhateverItSays(t *testing.T) {
	l := newLibrary(t, fromOAI)
	l.put(1, standin.Book(mms(1), "Tides", "520 $aAn abstract"))
	l.run(catalog.Done)
	l.put(1, standin.Book(mms(1), "Another work"))
	l.run(catalog.Done, "STORE.CHANGED=1")
	l.wantRecords(1)
	l.wantParts(l.Page(t, "/collections/main.json").Body, "Another work", "!An abstract")
}
