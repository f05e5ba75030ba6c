package yamlfile_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/shelfwire/shelfwire/internal/format/yamlfile"
)

func parse(t *testing.T, text string) *yamlfile.Tree {
	t.Helper()
	tree, err := yamlfile.ParseTree(text)
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	return tree
}

func TestATreeKeepsOrderAndSpelling(t *testing.T) {
	tree := parse(t, "z: 007\r\nbase: &b {every: 6h}\nown:\n  <<: *b\n  on: True\ntext: |\n  a\n  b\nto: [{solr: {url: 'a: #b'}}, [], ~]\n")
	const want = `{"z":"007","base":{"every":"6h"},"own":{"every":"6h","on":true},"text":"a\nb\n","to":[{"solr":{"url":"a: #b"}},[],null]}`
	for _, tree := range []*yamlfile.Tree{tree, parse(t, tree.YAML())} {
		if got, _ := json.Marshal(tree); string(got) != want {
			t.Errorf("got %s from\n%s", got, tree.YAML())
		}
	}
}

func FuzzAnyTextSurvivesBeingWritten(f *testing.F) {
	for _, text := range []string{"", " a ", "007", "no", "~", ".events[]", "a\n\tb", `"\`, "${HOME}", "Æ 📚\u00a0\u2028\x01\x7f", "- a", "<<", "1d", "a: b #c", "*x"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if !utf8.ValidString(text) || len(text) > 100 {
			t.Skip("not a text that settings hold")
		}
		tree := &yamlfile.Tree{}
		tree.Set(yamlfile.String(text), "fields", text)
		var settings struct{ Fields map[string]string }
		if err := yamlfile.DecodeTree(parse(t, tree.YAML()), &settings); err != nil || len(settings.Fields) != 1 || settings.Fields[text] != text {
			t.Errorf("%q came back as %q, %v, from\n%s", text, settings.Fields, err, tree.YAML())
		}
	})
}

func TestAMistakeInATreeIsNamedByItsKeys(t *testing.T) {
	for text, want := range map[string]string{
		"short: {every: soon}": `short.every: "soon" is not a length of time`,
		"short: {evry: 1h}":    `short.evry: unknown field`,
		"ahead: many":          "ahead: it takes another kind of value",
		"[a]":                  "keys with values",
	} {
		var settings struct {
			Ahead int
			Short struct{ Every yamlfile.Duration }
		}
		if err := yamlfile.DecodeTree(parse(t, text), &settings); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v", text, err)
		}
	}
}

func TestATreeThatWouldGrowWithoutEndIsRefused(t *testing.T) {
	for _, text := range []string{
		"a: &a [*a]", strings.Repeat("[", 100) + strings.Repeat("]", 100),
		"a: &a [x,x,x,x,x,x,x,x,x,x,x,x,x]\nb: &b [" + strings.Repeat("*a,", 50) + "]\nc: [" + strings.Repeat("*b,", 50) + "]",
	} {
		if _, err := yamlfile.ParseTree(text); err == nil || !strings.Contains(err.Error(), "may have up to") {
			t.Errorf("%.30s gave %v", text, err)
		}
	}
}

func TestAFileIsShownWithTheNamesOfItsVariables(t *testing.T) {
	t.Setenv("KEY", "abc")
	path := filepath.Join(t.TempDir(), "settings.yaml")
	if err := os.WriteFile(path, []byte("one:\n  a: ${KEY}\n  b: \"x ${KEY}\"\n  c: |-\n    ${KEY}\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	var settings map[string]map[string]string
	location, err := yamlfile.Read(path, &settings)
	if err != nil {
		t.Fatal(err)
	}
	written, err := location.At("one").Written()
	if want := "a: \"${KEY}\"\nb: \"x ${KEY}\"\nc: \"${KEY}\"\n"; err != nil || written.YAML() != want || settings["one"]["a"] != "abc" {
		t.Errorf("got %s, %v", written.YAML(), err)
	}
}
