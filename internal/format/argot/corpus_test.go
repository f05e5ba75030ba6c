package argot

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/shelfwire/shelfwire/internal/format/marc"
)

// corpus holds records with the output of TRLN's converter, and Duke's profile.
const corpus = "../../../../shared/corpus/argot/"

func readCorpus(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(corpus + name)
	if err != nil {
		t.Skipf("the corpus is absent: %v", err)
	}
	return data
}

func corpusRecords(t testing.TB, name string) (records []*marc.Record) {
	for record, err := range marc.ReadXML(t.Context(), bytes.NewReader(readCorpus(t, name+".xml"))) {
		if err != nil {
			t.Fatal(err)
		}
		records = append(records, record)
	}
	return records
}

// unpack parses a document, and the objects in its strings.
func unpack(t *testing.T, line []byte) (fields map[string]any) {
	if err := json.Unmarshal(line, &fields); err != nil {
		t.Fatal(err)
	}
	for _, value := range fields {
		list, _ := value.([]any)
		for i, item := range list {
			var object map[string]any
			if text, ok := item.(string); ok && json.Unmarshal([]byte(text), &object) == nil {
				list[i] = []any{object}
			}
		}
	}
	return fields
}

func TestGoldens(t *testing.T) {
	// Each is one of the differences that docs/argot.md lists.
	want := []string{
		"duke 1 url", "duke 2 misc_id", "duke 14 title_variant", "duke 30 url", "duke 72 url",
		"duke 104 origin_place_search", "duke 105 origin_place_search",
		"other 40 note_dissertation", "other 44 related_work", "other 79 short_title", "other 81 title_variant",
		"other 150 title_variant", "other 152 short_title", "other 153 physical_description",
		"wide 22 publisher", "wide 31 publication_year", "wide 114 imprint_main", "wide 120 imprint_main", "wide 120 series_work",
		"wide 125 entity_id", "wide 125 names", "wide 128 entity_id", "wide 128 imprint_main", "wide 128 names", "wide 135 imprint_main", "wide 147 imprint_main",
		"wide 151 imprint_main", "wide 151 series_work", "wide 151 this_work",
	}
	var got []string
	for _, name := range []string{"duke", "other", "wide"} {
		goldens := slices.Collect(bytes.Lines(readCorpus(t, name+".argot.jsonl")))
		c := newConverter(t, corpus+"duke")
		for i, record := range corpusRecords(t, name) {
			document, err := c.Convert(record)
			if err != nil {
				t.Fatal(err)
			}
			ours, theirs := unpack(t, document.JSON), unpack(t, goldens[i])
			either := maps.Clone(ours)
			maps.Copy(either, theirs)
			for _, field := range slices.Sorted(maps.Keys(either)) {
				if !cmp.Equal(ours[field], theirs[field]) {
					got = append(got, fmt.Sprint(name, " ", i+1, " ", field))
				}
			}
		}
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("the fields that differ from the reference (-want +got):\n%s", diff)
	}
}

func TestOutlineAgreesWithTRLN(t *testing.T) {
	var theirs class
	if err := json.Unmarshal(readCorpus(t, "duke/lcc_callnums.json"), &theirs); err != nil {
		t.Fatal(err)
	}
	ours := DefaultProfile().outline
	var ranges, placed, equal int
	for _, main := range theirs.Children {
		for _, subclass := range main.Children {
			// W and QS to QZ are the National Library of Medicine's.
			if subclass.Label >= "QS" && subclass.Label < "R" || subclass.Label[0] == 'W' || len(subclass.Bounds) == 0 {
				continue
			}
			if len(ours.paths(subclass.Bounds[0])) < 2 {
				t.Errorf("no subclass for %s", subclass.Label)
			}
			for _, r := range subclass.Children {
				if len(r.Bounds) == 0 {
					continue
				}
				ranges++
				if paths := ours.paths(r.Bounds[0]); len(paths) == 3 {
					placed++
					key := r.Bounds[0]
					if n := ours.nodes[ours.childFor(ours.childFor(ours.childFor(0, key), key), key)]; ours.text[n.low:n.end] == key+r.Bounds[1] {
						equal++
					}
				}
			}
		}
	}
	t.Logf("of %d ranges, %d begin inside one of ours and %d have the same bounds", ranges, placed, equal)
	if placed < ranges*95/100 || equal < ranges*75/100 {
		t.Error("want 95% and 75%")
	}
}

func TestOutlineRangesCanBeReached(t *testing.T) {
	for _, main := range builtInClasses().Children {
		for _, subclass := range main.Children {
			for _, c := range append(subclass.Children, subclass) {
				if paths := DefaultProfile().outline.paths(c.Bounds[0]); !slices.ContainsFunc(paths, func(path string) bool { return strings.HasSuffix(path, c.Label) }) {
					t.Errorf("the start of %s falls under %q", c.Label, paths)
				}
			}
		}
	}
}

func BenchmarkConvert(b *testing.B) {
	records := slices.Concat(corpusRecords(b, "duke"), corpusRecords(b, "other"))
	c := newConverter(b, corpus+"duke")
	for i := 0; b.Loop(); i++ {
		if _, err := c.Convert(records[i%len(records)]); err != nil {
			b.Fatal(err)
		}
	}
}
