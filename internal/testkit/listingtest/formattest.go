// Package listingtest takes a format through its steps for a test, without a server.
package listingtest

import (
	"cmp"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/shelfwire/shelfwire/internal/format/clock"
	"github.com/shelfwire/shelfwire/internal/format/listing"
	"github.com/shelfwire/shelfwire/internal/format/period"
	"github.com/shelfwire/shelfwire/internal/format/yamlfile"
)

// A Source is a format with its settings, and the batch that it is to read.
type Source struct {
	New func(listing.Settings) (listing.Format, error)
	// Settings are an importer's keys in YAML, such as "options: {a: 1}". The period
	// is one and the zone is Europe/Copenhagen unless they say otherwise.
	Settings string
	// Date is within the batch's period. It is 2027-01-01 if empty, and the horizon is a year on.
	Date    string
	Channel listing.Channel
}

// Compile gives the format and the batch, or the error that would stop a server.
func (s Source) Compile(t testing.TB) (listing.Format, *listing.Batch, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "config.yaml")
	settings := strings.ReplaceAll("\nevery: 1h\n"+s.Settings, "\n", "\n    ")
	must(t, os.WriteFile(path, []byte("importers:\n  test:"+settings), 0o600))
	var loaded struct {
		Importers map[string]listing.Settings `yaml:"importers"`
	}
	file, err := yamlfile.Read(path, &loaded)
	must(t, err)
	c := loaded.Importers["test"]
	c.Location = file.At("importers", "test")
	zone, err := time.LoadLocation(cmp.Or(c.Timezone, "Europe/Copenhagen"))
	must(t, err)
	date, err := time.Parse(time.DateOnly, cmp.Or(s.Date, "2027-01-01"))
	must(t, err)

	steps, err := s.New(c)
	return steps, &listing.Batch{
		Channel: cmp.Or(s.Channel, listing.Channel{ID: "main", Name: "Main"}), OwnFile: s.Channel.Info == "",
		Period: period.Kind(cmp.Or(c.Period, "one")).At(date), Until: date.AddDate(1, 0, 0),
		Clock: clock.Clock{Zone: zone, Layouts: c.Layouts},
	}, err
}

// Filter gives the filter's output for a download.
func (s Source) Filter(t testing.TB, body string) (listing.Page, error) {
	t.Helper()
	steps, batch, err := s.Compile(t)
	must(t, err)
	return filter(t, steps, batch, body)
}

func filter(t testing.TB, steps listing.Format, batch *listing.Batch, body string) (listing.Page, error) {
	t.Helper()
	raw, err := listing.NewDownload(strings.NewReader(body), "")
	must(t, err)
	defer raw.Close()
	page, err := steps.Filter(t.Context(), batch, raw)
	page.Base = &url.URL{Scheme: "https", Host: "example.org", Path: "/source/"}
	return page, err
}

// Try filters and imports a download from https://example.org/source/.
func (s Source) Try(t testing.TB, body string) (*listing.Items, error) {
	t.Helper()
	steps, batch, err := s.Compile(t)
	must(t, err)
	return try(t, steps, batch, body)
}

func try(t testing.TB, steps listing.Format, batch *listing.Batch, body string) (*listing.Items, error) {
	t.Helper()
	items := &listing.Items{}
	page, err := filter(t, steps, batch, body)
	if err == nil {
		err = steps.Import(t.Context(), batch, []listing.Page{page}, items)
	}
	return items, err
}

// Read is Try for a download that must be accepted.
func (s Source) Read(t testing.TB, body string) *listing.Items {
	t.Helper()
	items, err := s.Try(t, body)
	must(t, err)
	return items
}

// Want checks a download's items, and then its problems, against lines such as
//
//	2027-01-05T19:00+01 2027-01-05T20:30+01 Author's evening
//	rejected: an item has no title
func (s Source) Want(t testing.TB, body string, want ...string) *listing.Items {
	t.Helper()
	items := s.Read(t, body)
	var got []string
	for _, it := range items.List {
		got = append(got, describe(it))
	}
	for _, p := range items.Problems {
		got = append(got, map[bool]string{false: "warning: ", true: "rejected: "}[p.Rejected]+p.Message)
	}
	if got, want := strings.Join(got, "\n"), strings.Join(want, "\n"); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	return items
}

// WantFailure checks that a download fails its batch, with a message that holds part.
func (s Source) WantFailure(t testing.TB, body, part string) {
	t.Helper()
	if _, err := s.Try(t, body); !strings.Contains(fmt.Sprint(err), part) {
		t.Errorf("%.60q: the error is %v, want %q", body, err, part)
	}
}

func describe(it listing.Item) (line string) {
	for _, t := range []time.Time{it.Published, it.Start, it.End} {
		if !t.IsZero() {
			line += t.Format("2006-01-02T15:04-07 ")
		}
	}
	line += it.Title
	if it.AllDay {
		line += " (all day)"
	}
	if it.Cancelled {
		line += " (cancelled)"
	}
	return line
}

// Corpus reads one of the public files that lie beside the repository, or skips the test.
func Corpus(t testing.TB, name string) string {
	t.Helper()
	// Each format's tests run in a folder beside this one.
	data, err := os.ReadFile("../../../../shared/corpus/harvest/" + name)
	if err != nil {
		t.Skipf("the corpus is absent: %v", err)
	}
	return string(data)
}

// Expected gives the rows of a corpus folder's table of right values.
func Expected(t testing.TB, folder string) (rows [][]string) {
	t.Helper()
	for line := range strings.Lines(Corpus(t, folder+"/expected.tsv")) {
		rows = append(rows, strings.Split(strings.TrimSpace(line), "\t"))
	}
	return rows[1:]
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Fuzz checks that whatever is taken from a download could be stored as it is.
func (s Source) Fuzz(f *testing.F, bodies ...string) {
	steps, batch, err := s.Compile(f)
	must(f, err)
	for _, body := range bodies {
		if len(s.Read(f, body).List) == 0 {
			f.Fatalf("%.60q has no item", body)
		}
		f.Add(body)
	}
	f.Fuzz(func(t *testing.T, body string) {
		items, _ := try(t, steps, batch, body)
		for _, it := range items.List {
			isBackwards := !it.End.IsZero() && it.End.Before(it.Start)
			if it.Key == "" || it.Title == "" || !utf8.ValidString(it.Title) || isBackwards {
				t.Errorf("%+v", it)
			}
		}
	})
}
