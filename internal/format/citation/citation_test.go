package citation_test

import (
	"bytes"
	"html"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/shelfwire/shelfwire/internal/format"
	"github.com/shelfwire/shelfwire/internal/format/bibjson"
	"github.com/shelfwire/shelfwire/internal/format/citation"
	"github.com/shelfwire/shelfwire/internal/format/csl"
)

const stylesDir = "/usr/share/citation-style-language/styles"

var (
	italics = regexp.MustCompile(`</?(?:em|i)>`)
	listing = regexp.MustCompile(`<div class="csl-left-margin">\d+\. |<[^>]*>`)
)

func starred(c citation.Citation) string { return strings.Join(c, "*") }

func TestEachStyleAgreesWithCiteproc(t *testing.T) {
	if _, err := os.Stat(stylesDir); err != nil {
		t.Skip("pandoc and citation-style-language-styles are needed")
	}
	file, err := os.ReadFile("testdata/works.bib")
	if err != nil {
		t.Fatal(err)
	}
	var works []bibjson.Record
	var writer csl.Writer
	var items [][]byte
	for work, err := range format.Parse(t.Context(), bytes.NewReader(file), format.Options{}) {
		if err != nil {
			t.Fatal(err)
		}
		works, items = append(works, work), append(items, writer.Append(nil, &work))
	}
	bibliography := filepath.Join(t.TempDir(), "works.json")
	if err := os.WriteFile(bibliography, slices.Concat([]byte("["), bytes.Join(items, []byte(",")), []byte("]")), 0o600); err != nil {
		t.Fatal(err)
	}
	for id, name := range map[string]string{
		"APA": "apa", "MLA": "modern-language-association", "CHICAGO": "chicago-author-date", "HARVARD": "harvard-cite-them-right", "VANCOUVER": "vancouver",
	} {
		pandoc := exec.CommandContext(t.Context(), "pandoc", "--citeproc", "--csl", filepath.Join(stylesDir, name+".csl"), "--bibliography", bibliography, "--wrap=none")
		pandoc.Stdin = strings.NewReader("---\nnocite: '@*'\n---\n")
		out, err := pandoc.Output()
		if err != nil {
			t.Fatal(err)
		}
		var theirs []string
		for line := range strings.Lines(string(out)) {
			line = strings.TrimSpace(html.UnescapeString(listing.ReplaceAllString(italics.ReplaceAllString(line, "*"), "")))
			// It leaves the semicolon that would come before a year.
			if bare, open := strings.CutSuffix(line, ";"); open {
				line = bare + "."
			}
			theirs = append(theirs, line)
		}
		style, _ := citation.Lookup(id)
		for _, work := range works {
			if ours := starred(style.Cite(&work)); !slices.Contains(theirs, ours) {
				t.Errorf("%s gives\n%s\nand citeproc\n%s", id, ours, theirs[max(0, slices.IndexFunc(theirs, func(line string) bool { return strings.Contains(line, work.Title) }))])
			}
		}
	}
}

func TestAwkwardRecordsAreCitedInPlainWords(t *testing.T) {
	apa, _ := citation.Lookup("apa")
	for want, record := range map[string]bibjson.Record{
		"(n.d.).": {},
		"Kopp, O. J. (in press). *Two lines* (12th ed.).": {Title: "Two\n\x00lines", Year: "in press", Edition: "12. udgave", Author: []bibjson.Person{bibjson.NewPerson("Kopp", "OJ", "")}},
		"Ørum, É.-M. (n.d.). *Why?* (Revised).":           {Title: "Why?", Edition: "Revised", Author: []bibjson.Person{bibjson.NewPerson("Ørum", "É.-M.", "")}},
	} {
		if got := starred(apa.Cite(&record)); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
