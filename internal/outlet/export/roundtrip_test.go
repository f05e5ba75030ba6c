package export

import (
	"bytes"
	"context"
	"encoding/csv"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/tidwall/gjson"
	"pgregory.net/rapid"

	"github.com/shelfwire/shelfwire/internal/format"
	"github.com/shelfwire/shelfwire/internal/format/bibjson"
	"github.com/shelfwire/shelfwire/internal/records"
)

// A tester is a test or a property.
type tester interface {
	Helper()
	Fatalf(format string, args ...any)
	Context() context.Context
}

// read gives a file's records as they would be stored. A strict reading allows no bad one.
func read(t tester, file []byte, strict bool) (stored []*records.Record) {
	t.Helper()
	for r, err := range format.Parse(t.Context(), bytes.NewReader(file), format.Options{}) {
		var document []byte
		if err == nil {
			document, err = records.Encode(nil, &r)
		}
		if err == nil {
			stored = append(stored, &records.Record{BibJSON: document})
		} else if strict {
			t.Fatalf("%v\n%.2000s", err, file)
		}
	}
	return stored
}

func write(t tester, name string, stored []*records.Record) []byte {
	t.Helper()
	format, err := Lookup(name)
	e := Export{Format: format, records: func(yield func(*records.Record, error) bool) {
		for _, r := range stored {
			yield(r, nil)
		}
	}}
	var file bytes.Buffer
	if err == nil {
		_, err = e.Write(t.Context(), &file)
	}
	if err != nil {
		t.Fatalf("%v", err)
	}
	return file.Bytes()
}

// An essence is what every format must keep.
type essence struct {
	Title, Year          string
	Authors, Identifiers []string
}

func essenceOf(stored *records.Record) essence {
	r := stored.Description()
	words := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	e := essence{Title: words(r.FullTitle()), Year: r.Year}
	for _, p := range r.Author {
		e.Authors = append(e.Authors, words(p.Name))
	}
	for _, id := range slices.Concat(r.Identifier, r.Journal.Identifier) {
		if id.Type == "isbn" || id.Type == "issn" {
			id.ID = strings.ReplaceAll(id.ID, "-", "")
		}
		e.Identifiers = append(e.Identifiers, id.Type+":"+id.ID)
	}
	slices.Sort(e.Identifiers)
	e.Identifiers = slices.Compact(e.Identifiers)
	return e
}

func corpus(t *testing.T) (all, fromMARC []*records.Record) {
	t.Helper()
	paths, _ := filepath.Glob("../../../../shared/corpus/formats/*/*")
	if len(paths) == 0 {
		t.Skip("the corpus is not in ../shared")
	}
	for _, path := range paths {
		file, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, read(t, file, false)...)
	}
	// A table's reader takes a row with none of these for a stray note.
	all = slices.DeleteFunc(all, func(stored *records.Record) bool {
		r := stored.Description()
		return r.Title+r.Booktitle == "" && len(r.Author)+len(r.Editor)+len(r.Identifier) == 0
	})
	// Its continuations would be counted as records; TestALongRecord in package marc covers them.
	return all, slices.DeleteFunc(slices.Clone(all), func(r *records.Record) bool {
		return r.MARC() == nil || bytes.Count(r.ConformingMARC().AppendBinary(nil), []byte("\x1d")) > 1
	})
}

func TestTheCorpusComesBackFromEachFormat(t *testing.T) {
	all, fromMARC := corpus(t)
	for name, sent := range map[string][]*records.Record{
		"bibjson": all, "bibtex": all, "ris": all, "csl-json": all, "csv": all, "xlsx": all, "mods": all,
		"marcxchange": fromMARC, "marcxml": fromMARC, "marc21": fromMARC,
	} {
		t.Run(name, func(t *testing.T) {
			back := read(t, write(t, name, sent), true)
			if len(back) != len(sent) {
				t.Fatalf("%d records of %d came back", len(back), len(sent))
			}
			for i := range sent {
				want, got := essenceOf(sent[i]), essenceOf(back[i])
				for n := range min(len(want.Authors), len(got.Authors)) {
					if (name == "csv" || name == "xlsx") && n == len(want.Authors)-1 {
						want.Authors[n] = bibjson.TrimEtAl(want.Authors[n]) // in a table it ends the list, and is no part of a name
					}
					// Tables and RIS part names with these, so within a name they become commas.
					if strings.ContainsAny(want.Authors[n], ";|") {
						want.Authors[n], got.Authors[n] = bibjson.Fold(want.Authors[n]), bibjson.Fold(got.Authors[n])
					}
				}
				if eprint := sent[i].Description().Fields.Get("eprint"); want.Identifiers == nil && strings.HasPrefix(eprint, "arXiv:") {
					got.Identifiers = nil // BibTeX's reader makes one of it
				}
				if !reflect.DeepEqual(want, got) {
					t.Errorf("record %d of %d:\n%s", i, len(sent), cmp.Diff(want, got))
				}
			}
		})
	}
}

func TestOtherProgramsReadTheExports(t *testing.T) {
	all, fromMARC := corpus(t)
	for _, peer := range []struct {
		format, command, mark string
		sent                  []*records.Record
	}{
		{"bibtex", "pandoc -f biblatex -t csljson", "\n  {", all},
		{"csl-json", "pandoc -f csljson -t csljson", "\n  {", all},
		{"bibtex", "bib2xml", "<mods ID=", all},
		{"ris", "ris2xml", "<mods ID=", all},
		{"mods", "xml2ris", "TY  - ", all},
		{"marcxchange", "yaz-marcdump -i marcxchange -o marcxml /dev/stdin", "<record>", fromMARC},
		{"marc21", "yaz-marcdump -o marcxml /dev/stdin", "<record>", fromMARC},
		{"marcxml", "yaz-marcdump -i marcxml -o marcxml /dev/stdin", "<record>", fromMARC},
	} {
		t.Run(peer.format+" by "+peer.command, func(t *testing.T) {
			args := strings.Fields(peer.command)
			if _, err := exec.LookPath(args[0]); err != nil {
				t.Skip(args[0], " is not installed")
			}
			var complaints bytes.Buffer
			cmd := exec.CommandContext(t.Context(), args[0], args[1:]...)
			cmd.Stdin, cmd.Stderr = bytes.NewReader(write(t, peer.format, peer.sent)), &complaints
			out, err := cmd.Output()
			if count := bytes.Count(out, []byte(peer.mark)); err != nil || count != len(peer.sent) || bytes.Contains(out, []byte("<!-- ")) {
				t.Errorf("it read %d records of %d: %v\n%.1000s", count, len(peer.sent), err, &complaints)
			}
		})
	}
}

func TestBibTeXKeepsWhatWasWritten(t *testing.T) {
	fields := []string{
		`author = {{Barnes and Noble} and M{\"u}ller, J{\"o}rg and others}`,
		`title = {The {DNA} of $\alpha^2$ and \emph{{E}. coli}}`,
		`journaltitle = {Nature}`, `month = mar`, `pages = {45--62}`, `url = {https://example.org/a_b%20c}`,
		`abstract = {In $\mathcal{O}(n)$ time}`, `shelf-mark = {B 12}`, `howpublished = {\url{https://example.org}}`,
	}
	stored := read(t, []byte("@article{O'Neill:2001/a,\n"+strings.Join(fields, ",\n")+"}"), true)
	file := string(write(t, "bibtex", stored))
	for _, field := range append(fields, "@article{O'Neill:2001/a,") {
		if !strings.Contains(file, field) {
			t.Errorf("%s is not in\n%s", field, file)
		}
	}

	stored[0].BibJSON = bytes.Replace(stored[0].BibJSON, []byte(`"title":"The DNA`), []byte(`"title":"Edited DNA`), 1)
	file = string(write(t, "bibtex", append(stored, stored[0])))
	if !strings.Contains(file, "title = {Edited DNA") || !strings.Contains(file, "{O'Neill:2001/a-2,") {
		t.Errorf("after an edit, and with its key repeated:\n%s", file)
	}
}

func TestTextStaysText(t *testing.T) {
	pieces := []string{
		"{", "}", `\`, `\input{x}`, "$", "%", "&", "#", "_", "^", "~", "--", "''", "``", `"`, "'", ",", "=1+1", "+", "-", "@", "@book{x,",
		"\nER  - \nTY  - BOOK\n", " ", " and ", "word", "Ø", "漢",
	}
	text := rapid.Map(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 6), func(parts []string) string {
		return strings.Join(strings.Fields(strings.Join(parts, "")+"x"), " ")
	})
	rapid.Check(t, func(t *rapid.T) {
		r := bibjson.Record{
			ID: text.Draw(t, "id"), Type: "book", Title: text.Draw(t, "title"), Year: "2001",
			Author:     []bibjson.Person{bibjson.NewPerson(strings.ReplaceAll(text.Draw(t, "name"), ",", ""), "Ann", "")},
			Identifier: []bibjson.Identifier{{Type: "local", ID: text.Draw(t, "identifier")}},
			Abstract:   strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 6).Draw(t, "abstract"), ""),
		}
		r.Fields.Add("x"+text.Draw(t, "key"), text.Draw(t, "value"))
		r.Fields.AddJSON("bibtex", gjson.Parse(string(bibjson.AppendString([]byte(`{"title":`), text.Draw(t, "before")+r.Title))+"}"))
		sent := &records.Record{BibJSON: r.AppendJSON(nil)}
		for _, name := range citationFormats[1:] {
			file := write(t, name, []*records.Record{sent, sent})
			if back := read(t, file, true); len(back) != 2 || !reflect.DeepEqual(essenceOf(sent), essenceOf(back[1])) {
				t.Fatalf("%d records came back, or other than %+v, from\n%s", len(back), essenceOf(sent), file)
			}
		}
		rows, err := csv.NewReader(bytes.NewReader(write(t, "csv", []*records.Record{sent}))).ReadAll()
		for _, cell := range slices.Concat(rows...) {
			if strings.IndexAny(strings.TrimSpace(cell), "=+-@") == 0 {
				t.Fatalf("the cell %q is a formula", cell)
			}
		}
		if err != nil {
			t.Fatalf("%v", err)
		}
	})
}
