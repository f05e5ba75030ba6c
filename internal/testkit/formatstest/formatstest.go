// Package formatstest holds what the tests of all parsers share.
package formatstest

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"iter"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/tidwall/gjson"

	"github.com/shelfwire/shelfwire/internal/format/bibjson"
	"github.com/shelfwire/shelfwire/internal/format/source"
)

// Parser is formats.Parser, which a format's own package cannot import.
type Parser interface {
	Parse(ctx context.Context, r io.Reader) iter.Seq2[bibjson.Record, error]
}

// A Case is an input and all that it should yield, in order.
//
// A record is wanted as JSON that holds some of its keys: null says that a key
// is absent, and a string stands for an object of that name. An error is wanted
// as "skip:", "cut:", "limit:" or "stop:" and a part of its message.
type Case struct {
	Name, Input string
	Want        []string
}

// Run checks each case against the parser.
func Run(t *testing.T, parser Parser, cases []Case) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.Name, func(t *testing.T) {
			Want(t, parser.Parse(t.Context(), strings.NewReader(c.Input)), c.Want...)
		})
	}
}

// Want checks all that a parser yields, as for a Case.
func Want(t *testing.T, results iter.Seq2[bibjson.Record, error], want ...string) {
	t.Helper()
	got := Describe(results)
	if len(got) != len(want) {
		t.Fatalf("got %d results, want %d:\n%.3000s", len(got), len(want), strings.Join(got, "\n"))
	}
	for i := range want {
		kind, message, _ := strings.Cut(want[i], ": ")
		matches := strings.HasPrefix(got[i], kind+": ") && strings.Contains(got[i], message)
		if want[i][0] == '{' {
			matches = gjson.Valid(want[i]) && holds(gjson.Parse(got[i]), gjson.Parse(want[i]))
		}
		if !matches {
			t.Errorf("result %d:\n got %.3000s\nwant %s", i, got[i], want[i])
		}
	}
}

// Describe returns each record as JSON, and each error with its kind.
func Describe(results iter.Seq2[bibjson.Record, error]) []string {
	var lines []string
	for record, err := range results {
		switch {
		case err == nil:
			lines = append(lines, string(record.AppendJSON(nil)))
		case source.IsSkipped(err):
			lines = append(lines, "skip: "+err.Error())
		case errors.Is(err, source.ErrCutOff):
			lines = append(lines, "cut: "+err.Error())
		case errors.Is(err, source.ErrLimit):
			lines = append(lines, "limit: "+err.Error())
		default:
			lines = append(lines, "stop: "+err.Error())
		}
	}
	return lines
}

func holds(got, want gjson.Result) bool {
	switch {
	case want.IsObject():
		members := got.Map()
		for key, value := range want.ForEach {
			if !holds(members[key.Str], value) {
				return false
			}
		}
		return got.IsObject()
	case want.IsArray():
		items := got.Array()
		for i, item := range want.Array() {
			if i >= len(items) || !holds(items[i], item) {
				return false
			}
		}
		return got.IsArray() && len(items) == len(want.Array())
	case got.IsObject():
		return want.Type == gjson.String && got.Get("name").Str == want.Str
	}
	return got.Type == want.Type && got.String() == want.String()
}

// Fuzz starts from the inputs of the cases, and asserts the Parser contract:
// nothing follows an error that is not a skip, and every record is JSON without
// a repeated key, whose title and authors can be read back.
func Fuzz(f *testing.F, parser Parser, cases []Case) {
	for _, c := range cases {
		if len(c.Input) < 10_000 {
			f.Add([]byte(c.Input))
		}
	}
	f.Fuzz(func(t *testing.T, input []byte) {
		var stop error
		for record, err := range parser.Parse(t.Context(), bytes.NewReader(input)) {
			if stop != nil {
				t.Fatalf("parsing went on after %v", stop)
			}
			if err == nil {
				checkRecord(t, record)
			} else if !source.IsSkipped(err) {
				stop = err
			}
		}
	})
}

func checkRecord(t *testing.T, record bibjson.Record) {
	data := record.AppendJSON(nil)
	var again bibjson.Record
	if err := json.Unmarshal(data, &again); err != nil || !utf8.Valid(data) {
		t.Fatalf("%s is not JSON in UTF-8: %v", data, err)
	}
	seen := make(map[string]bool)
	for key := range gjson.ParseBytes(data).ForEach {
		if seen[key.Str] {
			t.Fatalf("%s repeats the key %s", data, key.Raw)
		}
		seen[key.Str] = true
	}
	if again.Title != record.Title && utf8.ValidString(record.Title) || len(again.Author) != len(record.Author) {
		t.Fatalf("%s reads back as %s", data, again.AppendJSON(nil))
	}
}
