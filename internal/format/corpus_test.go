package format_test

import (
	"bytes"
	"encoding/json"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/shelfwire/shelfwire/internal/format"
	"github.com/shelfwire/shelfwire/internal/format/bibjson"
	"github.com/shelfwire/shelfwire/internal/testkit/formatstest"
)

// corpus holds public exports with their right values. It lies beside the
// repository, since their licences are their own.
const corpus = "../../../shared/corpus"

type corpusFile struct {
	File, Format string
	Count        *int
	Records      []struct {
		Index            int
		Title, Year, DOI string
		FirstAuthor      string `json:"first_author"`
	}
}

func TestCorpus(t *testing.T) {
	for _, folder := range []string{"formats", "pitfalls"} {
		list, err := os.ReadFile(filepath.Join(corpus, folder, "expected.json"))
		if err != nil {
			t.Skipf("the corpus is absent: %v", err)
		}
		var files []corpusFile
		if err := json.Unmarshal(list, &files); err != nil {
			t.Fatal(err)
		}
		for _, file := range files {
			t.Run(file.File, func(t *testing.T) {
				records := file.read(t, must(os.ReadFile(filepath.Join(corpus, folder, file.File))))
				file.check(t, records)
				checkReadsBack(t, records)
			})
		}
	}
}

func (f corpusFile) read(t *testing.T, data []byte) (records []bibjson.Record) {
	want, err := format.Lookup(f.Format)
	if err != nil {
		t.Fatal(err)
	}
	read := func(file format.File) iter.Seq2[bibjson.Record, error] {
		if file.Format.Name != want.Name {
			t.Errorf("recognised as %s, want %s", file.Format.Name, want.Name)
		}
		return file.Format.Parser.Parse(t.Context(), file.Content)
	}
	for record, err := range format.Each(t.Context(), bytes.NewReader(data), format.Options{}, read) {
		if err != nil {
			t.Log(err) // some files are damaged on purpose; the count judges
			continue
		}
		records = append(records, record)
	}
	return records
}

func (f corpusFile) check(t *testing.T, records []bibjson.Record) {
	if f.Count != nil && len(records) != *f.Count || len(records) < len(f.Records) {
		t.Fatalf("got the wrong number of records, %d", len(records))
	}
	fold := bibjson.Fold
	for _, want := range f.Records {
		got := records[want.Index]
		hasDOI := func(id bibjson.Identifier) bool { return id.Type == "doi" && fold(id.ID) == fold(want.DOI) }
		if !strings.HasPrefix(fold(got.Title), fold(want.Title)) ||
			want.Year != "" && got.Year != want.Year ||
			want.DOI != "" && !slices.ContainsFunc(got.Identifier, hasDOI) ||
			want.FirstAuthor != "" && (len(got.Author) == 0 || !strings.Contains(fold(got.Author[0].Name), fold(want.FirstAuthor))) {
			t.Errorf("got %.600s, want %+v", got.AppendJSON(nil), want)
		}
	}
}

// checkReadsBack asserts that converting the output again changes nothing.
func checkReadsBack(t *testing.T, records []bibjson.Record) {
	var document bytes.Buffer
	var want []string
	w := bibjson.NewWriter(&document)
	for _, record := range records {
		must(0, w.Write(&record))
		want = append(want, string(record.AppendJSON(nil)))
	}
	must(0, w.Close())
	if diff := cmp.Diff(want, formatstest.Describe(format.Parse(t.Context(), &document, format.Options{}))); diff != "" {
		t.Errorf("read back (-want +got):\n%.2000s", diff)
	}
}
