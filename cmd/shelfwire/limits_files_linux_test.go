package main

import (
	"bytes"
	"compress/gzip"
	"flag"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os/exec"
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

func converting(format string, file text) reading {
	return func(t *testing.T, n int) (string, error) {
		in, out := io.Pipe()
		defer in.Close()
		go func() { file(out, n); _ = out.Close() }()
		return capped(t, in, "convert", "--from", format)
	}
}

// fetching runs the source named big. URL in its configuration is where the handler answers.
func fetching(t *testing.T, config string, handler http.HandlerFunc) (string, error) {
	source := httptest.NewServer(handler)
	defer source.Close()
	path, data := writeFile(t, "c.yaml", strings.ReplaceAll(config, "URL", source.URL)), t.TempDir()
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

var sourceLimits = []fileLimit{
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
		return fetching(t, importerConfig(jsonEvents+", next: .next"), func(w http.ResponseWriter, r *http.Request) {
			page, _ := strconv.Atoi(r.FormValue("page")) // the first has none
			next := "null"
			if page+1 < n {
				next = fmt.Sprintf(`"?page=%d"`, page+1)
			}
			_, _ = fmt.Fprintf(w, `{"events": [{"id": %d, "name": "Talk", "at": "2040-01-05T19:00"}], "next": %s}`, page, next)
		})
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

// times has each step of n stand for many.
func (write text) times(factor int) text { return func(w io.Writer, n int) { write(w, n*factor) } }

func TestFilesLimitsJustUnderAndFarOver(t *testing.T) {
	t.Parallel()
	for _, limit := range slices.Concat(formatLimits, sourceLimits) {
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
