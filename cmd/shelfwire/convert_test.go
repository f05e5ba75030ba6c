package main

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestConvert(t *testing.T) {
	const book = "@book{a, title = {Walden}}\n"
	file := filepath.Join(t.TempDir(), "misleading.csv")
	if err := os.WriteFile(file, []byte(book), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		name, stdin string
		args        []string
		titles      []string // nil wants no output at all
		status      int
		message     string
	}{
		{name: "a file", args: []string{file, "--to", "bibjson"}, titles: []string{"Walden"}},
		{name: "standard input", stdin: book, args: []string{"-"}, titles: []string{"Walden"}},
		{name: "mapped columns", stdin: "What,Who\nWalden,Thoreau\n", args: []string{"--column", "What=title"}, titles: []string{"Walden"}},
		{name: "a guessed encoding", stdin: "Title\n\xcc\xee\n", titles: []string{"Ìî"}, message: "warning: the file is not UTF-8"},
		{name: "a named encoding", stdin: "Title\n\xcc\xee\n", args: []string{"--encoding", "windows-1251"}, titles: []string{"Мо"}},
		{name: "an unknown encoding", args: []string{"--encoding", "klingon"}, status: exitUsage, message: "no known encoding"},
		{name: "a bad record", stdin: "@book{b, title}\n" + book, titles: []string{"Walden"}, status: exitRejected, message: "line 1, record 1"},
		{name: "a cut-off file", stdin: book + "@book{b, ti", titles: []string{"Walden"}, status: exitRejected, message: "line 2, record 2: the file is cut off"},
		{name: "only bad records", stdin: "@book{b, title}\n", status: exitFailed, message: "no record could be read"},
		{name: "a limit", stdin: book + "@book{b, title = " + strings.Repeat("{", 500), titles: []string{"Walden"}, status: exitFailed, message: "nesting"},
		{name: "an empty file", status: exitFailed, message: "the file is empty"},
		{name: "a missing file", args: []string{file + "x"}, status: exitFailed, message: "misleading.csvx"},
		{name: "an unknown source", args: []string{"--from", "word"}, status: exitUsage, message: "bibtex"},
		{name: "an unknown target", args: []string{"--to", "word"}, status: exitUsage, message: "word"},
	} {
		t.Run(c.name, func(t *testing.T) {
			var stdout, stderr strings.Builder
			cmd := newConvertCommand()
			cmd.SilenceUsage = true
			cmd.SetArgs(append([]string{}, c.args...))
			cmd.SetIn(strings.NewReader(c.stdin))
			cmd.SetOut(&stdout)
			cmd.SetErr(&stderr)
			if status := convertStatus(cmd.ExecuteContext(t.Context())); status != c.status || !strings.Contains(stderr.String(), c.message) {
				t.Errorf("status %d with %q, want %d with %q", status, stderr.String(), c.status, c.message)
			}
			var document struct{ Records []struct{ Title string } }
			if err := json.Unmarshal([]byte(stdout.String()), &document); err != nil && stdout.Len() > 0 {
				t.Fatalf("%v in %s", err, stdout.String())
			}
			var titles []string
			for _, record := range document.Records {
				titles = append(titles, record.Title)
			}
			if !slices.Equal(titles, c.titles) || c.titles == nil && stdout.Len() > 0 {
				t.Errorf("wrote %s, want the titles %q", stdout.String(), c.titles)
			}
		})
	}
}

func convertStatus(err error) int {
	switch {
	case err == nil:
		return exitDone
	case errors.As(err, new(usageError)):
		return exitUsage
	case errors.As(err, new(rejectedError)):
		return exitRejected
	}
	return exitFailed
}
