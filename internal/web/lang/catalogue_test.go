package lang

import (
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"github.com/a-h/templ/parser/v2"
	"github.com/a-h/templ/parser/v2/visitor"
)

var verb = regexp.MustCompile(`%(?:\[\d\])?([\d.]*[a-z])`)

func verbs(text string) (found []string) {
	for _, match := range verb.FindAllStringSubmatch(text, -1) {
		found = append(found, match[1])
	}
	slices.Sort(found)
	return found
}

func TestEveryTextHasItsDanish(t *testing.T) {
	texts, entries := textsInUse(t), map[string]entry{}
	err := eachEntry(func(file, key string, e entry) error {
		if other, ok := entries[key]; ok && other != e {
			t.Errorf("%s: another file translates %q differently", file, key)
		}
		entries[key] = e
		if texts[key] == "" {
			t.Errorf("%s: nothing uses %q", file, key)
		}
		forms := []string{e.danish}
		if e.danish == "" {
			forms = slices.Concat(e.plurals.EN[:], e.plurals.DA[:])
		}
		for _, form := range forms {
			if form == "" || !slices.Equal(verbs(form), verbs(key)) {
				t.Errorf("%s: %q does not fit the arguments of %q", file, form, key)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	for text, place := range texts {
		if _, ok := entries[text]; !ok {
			t.Errorf("%s: no Danish for %q", place, text)
		}
	}
}

func TestTemplatesHoldNoBareWords(t *testing.T) {
	word := regexp.MustCompile(`(?:^|[^&\pL])\pL{2}`)
	spoken := []string{"alt", "title", "placeholder", "label", "aria-label", "hx-confirm"}
	templates := 0
	err := filepath.WalkDir("..", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".templ" {
			return err
		}
		templates++
		file, err := parser.Parse(path)
		if err != nil {
			return err
		}
		v := visitor.New()
		v.Text = func(n *parser.Text) error {
			if word.MatchString(n.Value) {
				t.Errorf("%s: %q does not go through lang.T", path, n.Value)
			}
			return nil
		}
		v.ConstantAttribute = func(n *parser.ConstantAttribute) error {
			if slices.Contains(spoken, n.Key.String()) && word.MatchString(n.Value) {
				t.Errorf("%s: %s=%q does not go through lang.T", path, n.Key, n.Value)
			}
			return nil
		}
		return file.Visit(v)
	})
	if err != nil || templates == 0 {
		t.Fatalf("read %d templates: %v", templates, err)
	}
}
