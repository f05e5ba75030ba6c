package jsonwalk_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/shelfwire/shelfwire/internal/format/jsonwalk"
)

func FuzzValuesAreThoseOfTheLibrary(f *testing.F) {
	f.Add(`["a\"b\\", {"c": [1, "]}\u00e6"], "a long key of some words": {}}, -1.5e3, null, "\ud83d\ude00"]`)
	f.Fuzz(func(t *testing.T, text string) {
		var got []string
		r := jsonwalk.New(text)
		for range r.List {
			got = append(got, r.Raw())
		}
		var want []json.RawMessage
		if json.Unmarshal([]byte(text), &want) != nil || !utf8.ValidString(text) {
			return
		}
		if r.Failed() || !slices.EqualFunc(got, want, func(a string, b json.RawMessage) bool { return a == string(b) }) {
			t.Fatalf("got %q, want %q", got, want)
		}
		for _, value := range got {
			var wantText string
			isText := json.Unmarshal([]byte(value), &wantText) == nil
			// Half a surrogate pair is no text, and libraries differ on what to put in its place.
			if text := jsonwalk.New(value).Text(); isText && text != wantText && !strings.ContainsRune(wantText, utf8.RuneError) {
				t.Errorf("%s reads as %q", value, text)
			}
		}
	})
}
