package marc_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/shelfwire/shelfwire/internal/format/marc"
)

func dataField(tag string, code rune, value string) marc.Field {
	return marc.Field{Tag: tag, Ind1: ' ', Ind2: ' ', Subfields: []marc.Subfield{{Code: code, Value: value}}}
}

func TestConformMendsWhatTheSchemaForbids(t *testing.T) {
	got := marc.Record{Leader: "-----cam", Fields: []marc.Field{
		{Tag: "FMT", Value: "BK"},
		{Tag: "itm", Ind1: 'A', Ind2: '#', Subfields: []marc.Subfield{{Code: 'ø', Value: "a\x1db"}}},
		{Tag: "500", Ind1: ' ', Ind2: ' '},
		dataField("24", 'a', "Title"),
		{Tag: "001", Value: "7"},
	}}
	item := dataField("ITM", '?', "ab")
	item.Ind1 = 'a'
	want := marc.Record{Leader: "00000cam a2200000   4500", Fields: []marc.Field{
		{Tag: "001", Value: "7"}, dataField("FMT", 'a', "BK"), item, dataField("999", 'a', "Title"),
	}}
	got.Conform()
	if diff := cmp.Diff(want, got, cmpopts.IgnoreUnexported(marc.Record{})); diff != "" {
		t.Error(diff)
	}
}

func TestALongRecordIsWrittenAsSeveral(t *testing.T) {
	contents, items := strings.Repeat("漢", 9000), 4000
	long := marc.Record{Fields: []marc.Field{{Tag: "001", Value: "7"}, dataField("245", 'a', "Title"), dataField("505", 'a', contents)}}
	for range items {
		long.Fields = append(long.Fields, dataField("940", 'p', "D000111222333444"))
	}
	long.Conform()
	file := long.AppendBinary(nil)
	for record := range bytes.SplitAfterSeq(file, []byte("\x1d")) {
		if len(record) > 99_999 {
			t.Errorf("a record has %d bytes", len(record))
		}
	}
	parts := bytes.SplitAfter(file, []byte("\x1d"))
	for i := range len(parts) - 1 {
		for _, err := range (marc.Binary{}).Read(t.Context(), bytes.NewReader(bytes.Join(slices.Delete(slices.Clone(parts), i, i+1), nil))) {
			if err == nil {
				t.Errorf("the record is read without its part %d", i+1)
			}
		}
	}
	for record, err := range (marc.Binary{}).Read(t.Context(), bytes.NewReader(file)) {
		if err != nil || record.ID() != "7" || record.First("245") == nil || len(record.Fields) != 2+3+4000 {
			t.Fatalf("the record is not whole: %v", err)
		}
		for _, f := range record.Fields {
			switch f.Tag {
			case "940":
				items--
			case "505":
				contents = strings.TrimPrefix(contents, f.First('a'))
			}
		}
	}
	if items != 0 || contents != "" {
		t.Errorf("%d items and %d bytes of the contents are missing", items, len(contents))
	}
}
