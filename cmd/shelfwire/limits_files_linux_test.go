package main

import (
	"bytes"
	"compress/gzip"
	"errors"
	"flag"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

var largeLimits = flag.Bool("large-limits", false, "also try the limits that take long to reach")

// A text is written as it is read, since one that is far over a limit may not fit in memory.
type text func(w io.Writer, n int)

// padded has n copies of a unit between a head and a tail. A # in the unit is the copy's number.
func padded(head, unit, tail string) text {
	return func(w io.Writer, n int) {
		_, err := io.WriteString(w, head)
		const atOnce = 4096
		block := strings.Repeat(unit, atOnce)
		for done := 0; done < n && err == nil; done += atOnce {
			part := block[:len(unit)*min(atOnce, n-done)]
			if pieces := strings.Split(part, "#"); len(pieces) > 1 {
				for i := range pieces[1:] {
					pieces[i] += strconv.Itoa(done + i)
				}
				part = strings.Join(pieces, "")
			}
			_, err = io.WriteString(w, part)
		}
		_, _ = io.WriteString(w, tail) // the reader may have refused it
	}
}

func nested(head, opening, closing, tail string) text {
	return func(w io.Writer, n int) {
		padded(head, opening, "")(w, n)
		padded("", closing, tail)(w, n)
	}
}

func gzipped(data []byte) []byte {
	var packed bytes.Buffer // which takes every write
	w, _ := gzip.NewWriterLevel(&packed, gzip.BestSpeed)
	_, _ = w.Write(data)
	_ = w.Close()
	return packed.Bytes()
}

// A fileLimit is one on what a command reads.
type fileLimit struct {
	what        string
	under, over int
	// says is the part of the refusal that names the limit.
	says    string
	isLarge bool
	run     reading
}

// A reading runs a command on an input of some size, and gives what it said.
type reading func(t *testing.T, n int) (said string, _ error)

// capped runs a command with 1.5 GB to allocate and two minutes of a processor's time.
func capped(t *testing.T, stdin io.Reader, args ...string) (said string, _ error) {
	cmd := exec.CommandContext(t.Context(), "sh", append([]string{"-c", `ulimit -d 1536000 && ulimit -t 120 && exec shelfwire "$@"`, "sh"}, args...)...)
	var out strings.Builder
	cmd.Stdin, cmd.Stderr = stdin, &out
	if args[0] != "convert" {
		cmd.Stdout = &out
	}
	err := cmd.Run()
	return out.String(), err
}

func converting(format string, file text) reading { return piping(file, "convert", "--from", format) }

// uploading stores a file, with the settings of a configuration file.
func uploading(config string, file text, args ...string) reading {
	return func(t *testing.T, n int) (string, error) {
		path := writeFile(t, "c.yaml", withPlugin(t, config))
		return piping(file, append([]string{"import", "-", "--collection", "big", "--config", path, "--data", t.TempDir()}, args...)...)(t, n)
	}
}

// withPlugin installs one where a configuration has PLUGINS. It reads a number, and prints so many
// megabytes as the plugin "big" for uploads, or as "bigger" for an importer.
func withPlugin(t *testing.T, config string) string {
	const script = `#!/bin/sh
[ "$1" = -bibserver ] && exec echo '{"bibserver_plugin": true, "display_name": "Big", %s}'
read -r n
echo '{"%s": ['
line=$(printf '%%16383s' '')
seq "$n" | while read -r i; do
	yes "$line" | head -n 64
	echo '{"title": "Talk '$i'", "start": "2040-01-05T19:00"},'
done
echo '{"title": "Last", "start": "2040-01-05T19:00"}]}'
`
	dir := t.TempDir()
	hubtest.Must(t, os.WriteFile(filepath.Join(dir, "big"), fmt.Appendf(nil, script, `"format": "big"`, "records"), 0o700))
	hubtest.Must(t, os.WriteFile(filepath.Join(dir, "bigger"), fmt.Appendf(nil, script, `"format": "bigger", "importer": "events"`, "items"), 0o700))
	return strings.ReplaceAll(config, "PLUGINS", dir)
}

func number(w io.Writer, n int) { _, _ = fmt.Fprintln(w, n) }

func piping(file text, args ...string) reading {
	return func(t *testing.T, n int) (string, error) {
		in, out := io.Pipe()
		defer in.Close()
		go func() { file(out, n); _ = out.Close() }()
		return capped(t, in, args...)
	}
}

// fetching runs the source named big. URL in its configuration is where the handler answers.
func fetching(t *testing.T, config string, handler http.HandlerFunc) (string, error) {
	source := httptest.NewServer(handler)
	defer source.Close()
	path, data := writeFile(t, "c.yaml", withPlugin(t, strings.ReplaceAll(config, "URL", source.URL))), t.TempDir()
	command(t, "token", "create", "test", "--role", "admin", "--data", data)
	return capped(t, nil, "run", "big", "--config", path, "--data", data)
}

func importerConfig(settings string) string {
	return "importers:\n  big: {period: one, timezone: UTC, pace: 0s, urls: ['URL'], channels: {main: {}}, " + settings + "}"
}

func importing(settings string, file text) reading {
	return func(t *testing.T, n int) (string, error) {
		return fetching(t, importerConfig(settings), func(w http.ResponseWriter, _ *http.Request) { file(w, n) })
	}
}

const (
	mb         = 1 << 20
	jsonEvents = "format: json, items: .events, fields: {key: .id, title: .name, start: .at}"
	jsonEvent  = `{"id": "last", "name": "Talk", "at": "2040-01-05T19:00"}`
	modsHead   = `<mods xmlns="http://www.loc.gov/mods/v3"><titleInfo><title>T</title></titleInfo>`
	icalEvent  = "BEGIN:VEVENT\nUID:1\nSUMMARY:Talk\nDTSTART:20400105T190000Z\n"
)

var formatLimits = []fileLimit{
	{"bytes in a BibTeX record", 16*mb - 100, 400 * mb, "16 MB", false, converting("bibtex", padded("@book{a, title = {T}, abstract = {", "x", "}}"))},
	{"bytes in a RIS record", 16*mb - 100, 400 * mb, "16 MB", false, converting("ris", padded("TY  - BOOK\nTI  - T\nAB  - ", "x", "\nER  - \n"))},
	{"bytes in a JSON record", 16*mb - 100, 400 * mb, "16 MB", false, converting("bibjson", padded(`[{"title": "T", "abstract": "`, "x", `"}]`))},
	{"bytes in an XML record", 16*mb - 200, 400 * mb, "16 MB", false, converting("mods", padded(modsHead+"<abstract>", "x", "</abstract></mods>"))},
	{"bytes in a row", 16*mb - 100, 400 * mb, "16 MB", false, converting("csv", padded("title,abstract\nT,", "x", "\n"))},
	{"bytes between records", 16*mb - 100, 400 * mb, "16 MB", false, converting("bibtex", padded("@book{a, title = {T}}\n", "x", "\n@book{b, title = {U}}"))},
	{"values in a JSON record", 499_990, 7_000_000, "500000 values", false, converting("bibjson", padded(`[{"title": "T", "seats": [`, "1,", "1]}]"))},
	{"elements in an XML record", 499_990, 3_000_000, "500000 values", false, converting("mods", padded(modsHead, "<a/>", "</mods>"))},
	{"subfields in a record", 499_990, 4_000_000, "500000 values", false, converting("mrk", padded("=LDR  00000nam a2200000 a 4500\n=245  10$aT\n=999  10", "$ax", "\n"))},
	{"authors", 39_000, 600_000, "1 MB", false, converting("bibtex", padded("@book{a, title = {T}, author = {", "Holm, Author# and ", "Berg, Ida}}"))},
	{"levels of braces", 198, 5_000_000, "200 levels", false, converting("bibtex", nested("@book{a, title = {T", "{", "}", "}}"))},
	{"levels of JSON", 197, 5_000_000, "200 levels", false, converting("bibjson", nested(`[{"title": "T", "deep": `, "[", "]", "}]"))},
	{"levels of XML", 198, 2_000_000, "200 levels", false, converting("mods", nested(modsHead, "<a>", "</a>", "</mods>"))},
	{"archives within each other", 4, 200, "limit of 4", false, converting("bibtex", func(w io.Writer, n int) {
		file := []byte(hubtest.Works(1, 1))
		for range n {
			file = gzipped(file)
		}
		_, _ = w.Write(file)
	})},
	{"bytes in a @string", 64<<10 - 10, 10 * mb, "64 KB", false, converting("bibtex", padded(`@string{s = "`, "x", "\"}\n@book{a, title = {T}, note = s}"))},
	{"definitions of 1 KB", 16_000, 200_000, "16 MB", false, converting("bibtex", padded("", `@string{s# = "`+strings.Repeat("x", 1024)+"\"}\n", "@book{a, title = s1}"))},
	{"cross-referenced entries of 1 MB", 63, 400, "64 MB", true, converting("bibtex", func(w io.Writer, n int) {
		for i := range n {
			padded(fmt.Sprintf("@inbook{c%d, title = {C}, crossref = {p%[1]d}}\n@book{p%[1]d, title = {P}, note = {", i), "x", "}}\n")(w, mb)
		}
	})},
	{"megabytes unpacked", 8100, 100_000, "8192 MB", true, converting("ris", func(w io.Writer, n int) {
		member := gzipped([]byte("TY  - BOOK\nTI  - T\nER  - \n" + strings.Repeat(strings.Repeat(" ", 1023)+"\n", 1024)))
		for range n {
			_, _ = w.Write(member)
		}
	})},
}

// risMegabytes has a record in each megabyte.
func risMegabytes(w io.Writer, n int) {
	blank := strings.Repeat(strings.Repeat(" ", 1023)+"\n", 1023)
	for i := range n {
		if _, err := fmt.Fprintf(w, "TY  - BOOK\nTI  - T%d\nER  - \n%s", i, blank); err != nil {
			return
		}
	}
}

var uploadLimits = []fileLimit{
	{"megabytes in an upload", 2040, 100_000, "2 GB", true, uploading("", risMegabytes)},
	{"megabytes from a plugin", 2040, 100_000, "2048 MB|2 GB", true, uploading("uploads: {plugins: PLUGINS}", number, "--from", "big")},
	{"megabytes from a plugin that may print 4", 3, 100_000, "4 MB", false, uploading("uploads: {plugins: PLUGINS, plugin_output_mb: 4}", number, "--from", "big")},
	{"problems on a ticket", 99_999, 1_000_000, "lists 100000", true, func(t *testing.T, n int) (string, error) {
		said, _ := uploading("", padded("title,year\nTides,2001\n", "a,b,c\n", ""))(t, n) // it ends with the status for rejected records
		switch listed := regexp.MustCompile(`lists (\d+)`).FindStringSubmatch(said); {
		case listed == nil || !strings.Contains(said, fmt.Sprint(n, " rejected")):
			return said, errors.New("not all are counted")
		case listed[1] != strconv.Itoa(n):
			return listed[0], errors.New("not all are listed")
		}
		return said, nil
	}},
}

var sourceLimits = []fileLimit{
	{"megabytes in a download for a collection", 2040, 100_000, "2 GB|2048 MB", true, importing("format: ris, collection: big", risMegabytes)},
	{"megabytes from an importer's plugin", 31, 100_000, "32 MB", false, func(t *testing.T, n int) (string, error) {
		config := importerConfig("format: plugin, options: {name: bigger}") + "\nuploads: {plugins: PLUGINS}"
		return fetching(t, config, func(w http.ResponseWriter, _ *http.Request) { number(w, n) })
	}},
	{"megabytes after the filter", 31, 199, "32 MB", true, func(t *testing.T, n int) (string, error) {
		return fetching(t, importerConfig(jsonEvents+", next: .next"), pagesOfEvents(n, mb))
	}},
	{"megabytes for jq", 400, 100_000, "512 MB", true, func(t *testing.T, n int) (string, error) {
		return importing(fmt.Sprintf(`format: json, items: .events, fields: {start: .at, title: '[range(%d) as $i | .name * 262144] | length | tostring'}`, n),
			padded(`{"events": [`+jsonEvent, " ", "]}"))(t, 0)
	}},
	{"periods ahead", 1000, 1_000_000_000, "0 to 1000", true, func(t *testing.T, n int) (string, error) {
		config := strings.NewReplacer("period: one", fmt.Sprint("period: daily, behind: 1000, ahead: ", n), "'URL'", "'URL/{date}'").Replace(importerConfig(jsonEvents))
		return fetching(t, config, func(w http.ResponseWriter, r *http.Request) {
			_, _ = fmt.Fprintf(w, `{"events": [{"id": %q, "name": "Talk", "at": "%[1]sT19:00"}]}`, r.URL.Path[1:])
		})
	}},
	{"bytes in a picture", 20*mb - 1000, 4000 * mb, "20 MB", false, func(t *testing.T, n int) (string, error) {
		said, err := fetching(t, importerConfig(`format: json, items: .events, fields: {title: .name, start: .at, picture: '"/cover.png"'}`), func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Path == "/cover.png" {
				_, _ = w.Write(hubtest.PNG(9))
				padded("", "\x00", "")(w, n)
			} else {
				_, _ = io.WriteString(w, `{"events": [`+jsonEvent+"]}")
			}
		})
		if err == nil && strings.Contains(said, "picture") {
			err = errors.New("the event has no picture")
		}
		return said, err
	}},
	{"bytes in a download", 32*mb - 100, 400 * mb, "32 MB", false, importing(jsonEvents, padded(`{"events": [`+jsonEvent, " ", "]}"))},
	{"bytes in a page of XML", 16*mb - 100, 31 * mb, "16 MB", false, importing("format: xml, items: //e, fields: {title: t, start: at}",
		padded("<r><e><t>Talk</t><at>2040-01-05T19:00</at></e>", " ", "</r>"))},
	{"elements in a page of XML", 599_900, 4_000_000, "600000", false, importing("format: xml, items: /r/e, fields: {title: t, start: at}",
		padded("<r><e><t>Talk</t><at>2040-01-05T19:00</at></e>", "<a/>", "</r>"))},
	{"elements in a page of HTML", 599_900, 8_000_000, "600000", false, importing("format: html, items: li, fields: {title: b, start: i}",
		padded("<li><b>Talk</b><i>2040-01-05T19:00</i></li>", "<br>", ""))},
	{"lines in a calendar", 599_900, 7_000_000, "600000", false, importing("format: ical", padded("BEGIN:VCALENDAR\n"+icalEvent, "X:1\n", "END:VEVENT\nEND:VCALENDAR\n"))},
	{"JSON values at once", 249_900, 15_000_000, "250000", false, importing(jsonEvents, padded(`{"events": [`+jsonEvent+`], "seats": [`, "1,", "1]}"))},
	{"items in a batch", 49_999, 500_000, "50000", true, importing(jsonEvents, padded(`{"events": [`, `{"id":#,"name":"Talk","at":"2040-01-05T19:00"},`, jsonEvent+"]}"))},
	{"megabytes of XMLTV", 1000, 4000, "1024 MB|1 GB", true, importing("format: xmltv", padded(`<tv><programme channel="main" start="20400105190000 +0000"><title>Talk</title></programme>`,
		`<programme channel="other" start="20400105190000 +0000"><title>T</title><desc>`+strings.Repeat("x", 920)+"</desc></programme>", "</tv>").times(1024))},
	{"pages in a batch", 200, 1_000_000, "200 pages", false, func(t *testing.T, n int) (string, error) {
		return fetching(t, importerConfig(jsonEvents+", next: .next"), pagesOfEvents(n, 0))
	}},
	{"bytes in the configuration", 4*mb - 1000, 100 * mb, "4 MB", false, func(t *testing.T, n int) (string, error) {
		return fetching(t, importerConfig(jsonEvents)+"\n#"+strings.Repeat("x", n), func(w http.ResponseWriter, _ *http.Request) {
			_, _ = io.WriteString(w, `{"events": [`+jsonEvent+"]}")
		})
	}},
	{"megabytes in a harvest's reply", 127, 2000, "128 MB", true, func(t *testing.T, n int) (string, error) {
		reply := padded(`<OAI-PMH xmlns="http://www.openarchives.org/OAI/2.0/"><responseDate>2027-01-01T00:00:00Z</responseDate><ListRecords>`,
			`<record><header status="deleted"><identifier>oai:x:#</identifier><datestamp>2026-01-01</datestamp></header>`+strings.Repeat(" ", mb/256-120)+"</record>",
			"</ListRecords></OAI-PMH>").times(256)
		from := &publisher{}
		return fetching(t, "catalogs:\n  big: {oai: {url: 'URL/oai'}}", func(w http.ResponseWriter, r *http.Request) {
			if r.FormValue("verb") == "ListRecords" {
				reply(w, n)
			} else {
				from.ServeHTTP(w, r)
			}
		})
	}},
}

// pagesOfEvents serves n, each with one event and a text of some size.
func pagesOfEvents(n, size int) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		page, _ := strconv.Atoi(r.FormValue("page")) // the first has none
		next := "null"
		if page+1 < n {
			next = fmt.Sprintf(`"?page=%d"`, page+1)
		}
		padded(fmt.Sprintf(`{"events": [{"id": %d, "name": "Talk", "at": "2040-01-05T19:00"}], "next": %s, "about": "`, page, next), "x", `"}`)(w, size)
	}
}

// times has each step of n stand for many.
func (write text) times(factor int) text { return func(w io.Writer, n int) { write(w, n*factor) } }

func TestFilesLimitsJustUnderAndFarOver(t *testing.T) {
	t.Parallel()
	for _, limit := range slices.Concat(formatLimits, uploadLimits, sourceLimits) {
		if limit.isLarge && !*largeLimits {
			continue
		}
		t.Run(limit.what, func(t *testing.T) {
			if said, err := limit.run(t, limit.under); err != nil {
				t.Errorf("%d gave %v: %.400s", limit.under, err, said)
			}
			if said, err := limit.run(t, limit.over); err == nil || !regexp.MustCompile(limit.says).MatchString(said) {
				t.Errorf("%d gave %v: %.400s", limit.over, err, said)
			}
		})
	}
}
