package catalog_test

import (
	"encoding/json"
	"strings"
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
	hubtest.Must(t, l.Records.WithholdNewlyPrivate(t.Context()))
	l.wantParts(l.records().Raw, "shown", "!Local note")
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

func TestACorrectionOutlastsAHarvest(t *testing.T) {
	l := newLibrary(t, fromOAI, toTRLN)
	l.put(1, standin.Book(mms(1), "Tdies", "852 $bLAW$xsecret"))
	l.run(catalog.Done)
	record := l.records().Get("0")
	corrected := json.RawMessage(strings.Replace(record.Get("bibjson").Raw, "Tdies", "Tides", 1))
	l.Do(t, `mutation($id: ID!, $json: JSON!) { updateRecord(id: $id, bibjson: $json) { id } }`, hubtest.M{"id": record.Get("id").Str, "json": corrected})
	l.wantParts(l.records().Raw, "Tides", "!Tdies")

	l.put(1, standin.Book(mms(1), "Tdies", "520 $aAn abstract", "852 $bLAW$xsecret"))
	l.run(catalog.Done, "STORE.CHANGED=1")
	l.wantParts(l.records().Raw, "Tides", "An abstract", "!Tdies", "!secret")
	l.wantParts(l.trln.Index()[mms(1)], "Tides", "An abstract", "!Tdies", "!secret")

	l.put(1, standin.Book(mms(1), "Dunes"))
	l.run(catalog.Done, "STORE.CHANGED=1")
	conflicts := l.Do(t, `{ recordConflicts(collection: "main") { nodes { conflicts { field source } } } }`, nil)
	hubtest.Want(t, conflicts, "recordConflicts.nodes.0.conflicts", `[{"field":"title","source":"Dunes"}]`)
	l.Do(t, `mutation($id: ID!) { resolveRecordConflict(id: $id, field: "title", takeSource: true) { id } }`, hubtest.M{"id": record.Get("id").Str})
	l.wantParts(l.records().Raw, "Dunes", "!Tides")
}
