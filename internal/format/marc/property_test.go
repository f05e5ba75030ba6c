package marc

import (
	"errors"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"golang.org/x/text/unicode/norm"
	"pgregory.net/rapid"

	"github.com/shelfwire/shelfwire/internal/format/source"
)

var (
	someText     = rapid.StringMatching(`[a-zA-Zéø書Ж$\{\}\\<>&"'=]([a-z éø書Ж$\{\}\\<>&"'=]{0,20}[a-z.])?`)
	someSubfield = rapid.Custom(func(t *rapid.T) Subfield {
		return Subfield{rapid.RuneFrom([]rune("abz06E")).Draw(t, "code"), someText.Draw(t, "value")}
	})
	// The tags leave out those that tell another dialect.
	someField = rapid.Custom(func(t *rapid.T) Field {
		indicators := rapid.StringMatching(`[ 0-9]{2}`).Draw(t, "indicators")
		return Field{
			Tag: rapid.StringMatching(`[4-9]\d\d|245|ITM`).Draw(t, "tag"), Ind1: indicators[0], Ind2: indicators[1],
			Subfields: rapid.SliceOfN(someSubfield, 1, 4).Draw(t, "subfields"),
		}
	})
	someRecord = rapid.Custom(func(t *rapid.T) *Record {
		r := &Record{Fields: append([]Field{{Tag: "001", Value: someText.Draw(t, "id")}}, rapid.SliceOfN(someField, 0, 5).Draw(t, "fields")...)}
		r.Leader = writeBinary(r)[:leaderSize]
		return r
	})
)

var serialisations = []struct {
	name       string
	read       reader
	write      func(*Record) string
	start, end string
}{
	{"binary", Binary{}.Read, writeBinary, "", ""},
	{"XML", ReadXML, writeXML, "<collection>", "</collection>"},
	{"mrk", ReadMRK, writeMRK, "", ""},
}

func TestWhatIsWrittenIsRead(t *testing.T) {
	for _, s := range serialisations {
		t.Run(s.name, rapid.MakeCheck(func(t *rapid.T) {
			want := rapid.SliceOfN(someRecord, 1, 3).Draw(t, "records")
			var file strings.Builder
			for _, r := range want {
				file.WriteString(s.write(r))
			}
			got := readAll(s.read, s.start+file.String()+s.end)
			if diff := cmp.Diff(want, got.records, cmpopts.IgnoreUnexported(Record{})); diff != "" || got.stop != nil || got.skipped != nil {
				t.Fatal(diff, got)
			}
		}))
	}
}

func TestACutFileKeepsItsWholeRecords(t *testing.T) {
	for _, s := range serialisations[:2] { // only these mark the end of a record
		t.Run(s.name, rapid.MakeCheck(func(t *rapid.T) {
			whole, last := someRecord.Draw(t, "whole"), s.write(someRecord.Draw(t, "last"))
			got := readAll(s.read, s.start+s.write(whole)+last[:rapid.IntRange(1, len(last)-2).Draw(t, "cut")])
			if !cmp.Equal(got.records, []*Record{whole}, cmpopts.IgnoreUnexported(Record{})) || !errors.Is(got.stop, source.ErrCutOff) {
				t.Fatal(got)
			}
		}))
	}
}

// fuzzReader holds a reader to its contract, and each record to surviving storage as JSON.
func fuzzReader(f *testing.F, read reader, seeds ...string) {
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, input string) {
		for _, record := range readAll(read, input).records {
			stored := string(record.AppendJSON(nil))
			again, err := ParseJSON(stored)
			if err != nil || !utf8.ValidString(stored) || len(again.Fields) != len(record.Fields) {
				t.Fatalf("%s: %v", stored, err)
			}
			if restored := string(again.AppendJSON(nil)); restored != stored {
				t.Fatalf("%s came back as %s", stored, restored)
			}
		}
	})
}

func FuzzReadBinary(f *testing.F) {
	fuzzReader(f, Binary{}.Read, emma, iso2709("24510\x1fa\xe2e\x1b$1!0!"))
}
func FuzzReadXML(f *testing.F) { fuzzReader(f, ReadXML, emmaXML) }
func FuzzReadMRK(f *testing.F) {
	fuzzReader(f, ReadMRK, emmaMRK, "=500  \\\\$a{acute}e{esc}(N{U+41}\n")
}

func FuzzDecodeMARC8(f *testing.F) {
	f.Add("\xe2e\x1b$1!0!\x1b)Q\xc0&#x20AC;")
	f.Fuzz(func(t *testing.T, input string) {
		got := DecodeMARC8(input)
		if !utf8.ValidString(got) || !norm.NFC.IsNormalString(got) || strings.Contains(got, "\x1b") && !strings.Contains(input, "&#x") {
			t.Errorf("DecodeMARC8(%q) = %q", input, got)
		}
	})
}
