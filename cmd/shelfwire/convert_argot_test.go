package main

import (
	"strings"
	"testing"
)

func TestConvertToArgot(t *testing.T) {
	const (
		serial    = "=LDR  00000nas\n=001  7\n=008  000101c19009999\n=245  00$aMind.\n\n"
		authority = "=LDR  00000nz\n=001  8\n\n"
		profile   = "../../internal/format/argot/testdata/profile"
	)
	for _, c := range []struct {
		name, stdin string
		args        []string
		output      string
		lines       int
		status      int
		message     string
	}{
		{name: "a record a line", stdin: serial + serial, output: `"title_sort":"mind"`, lines: 2},
		{name: "a date", stdin: serial, args: []string{"--as-of", "1999-12-31"}, output: `"publication_year":[2000]`, lines: 1},
		{name: "a profile", stdin: serial, args: []string{"--profile", profile}, output: `"id":"TOWN7"`, lines: 1},
		{name: "an explanation", stdin: serial, args: []string{"--explain"}, output: "title_sort: \"mind\"\n    =245  00$aMind.\n"},
		{name: "a bad record", stdin: authority + serial, lines: 1, status: exitRejected, message: "record 1: 8: field resource_type"},
		{name: "a missing profile", stdin: serial, args: []string{"--profile", "nowhere"}, status: exitFailed, message: "nowhere"},
		{name: "not MARC", stdin: "@book{a, title = {Walden}}", status: exitFailed, message: "only MARC converts to Argot, and this is BibTeX"},
	} {
		var stdout, stderr strings.Builder
		cmd := newConvertCommand()
		cmd.SilenceUsage = true
		cmd.SetArgs(append(c.args, "--to", "argot"))
		cmd.SetIn(strings.NewReader(c.stdin))
		cmd.SetOut(&stdout)
		cmd.SetErr(&stderr)
		status := convertStatus(cmd.ExecuteContext(t.Context()))
		if status != c.status || !strings.Contains(stderr.String(), c.message) ||
			!strings.Contains(stdout.String(), c.output) || strings.Count("\n"+stdout.String(), "\n{") != c.lines {
			t.Errorf("%s: status %d with %q and %q", c.name, status, stdout.String(), stderr.String())
		}
	}
}
