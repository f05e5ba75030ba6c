package format_test

import (
	"errors"
	"flag"
	"io"
	"os"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/shelfwire/shelfwire/internal/format"
	"github.com/shelfwire/shelfwire/internal/format/source"
)

func TestMain(m *testing.M) {
	// The command line, parsed later, can still choose another seed.
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

var (
	prose    = rapid.StringMatching(`[A-Z][a-zéøü]{2,8}( [a-zéøü0-9]{1,9}[,;:.%]?| "[a-z]{3}"| [&@<=]){0,12}`)
	name     = rapid.StringMatching(`[A-Z][a-zéøü]{2,9}`)
	someWork = rapid.Custom(func(t *rapid.T) work {
		return work{
			Title: prose.Draw(t, "title"), Journal: prose.Draw(t, "journal"), Abstract: prose.Draw(t, "abstract"),
			Family: name.Draw(t, "family"), Given: name.Draw(t, "given"),
			Year: rapid.StringMatching(`1[5-9]\d\d`).Draw(t, "year"),
			DOI:  rapid.StringMatching(`10\.5555/[a-z]{1,5}\.\d{1,3}`).Draw(t, "doi"),
		}
	})
	encodings = []encoding.Encoding{
		unicode.UTF8, unicode.UTF8BOM, charmap.Windows1252,
		unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	}
)

// readWorks returns the works up to the first error.
func readWorks(t *rapid.T, r io.Reader, opts format.Options) ([]work, error) {
	works := []work{}
	for record, err := range format.Parse(t.Context(), r, opts) {
		if err != nil {
			return works, err
		}
		if len(record.Author) != 1 {
			t.Fatalf("want one author in %s", record.AppendJSON(nil))
		}
		works = append(works, work{
			record.Title, record.Author[0].Lastname, record.Author[0].Firstname, record.Journal.Name,
			record.Year, record.IdentifierOf("doi"), record.Abstract,
		})
	}
	return works, nil
}

func TestWorksSurviveEveryFormatHoweverSaved(t *testing.T) {
	for _, w := range writers {
		t.Run(w.format, rapid.MakeCheck(func(t *rapid.T) {
			want := rapid.SliceOfN(someWork, 1, 4).Draw(t, "works")
			text := strings.ReplaceAll(w.write(want), "\n", rapid.SampledFrom([]string{"\n", "\r\n", "\r"}).Draw(t, "line ending"))
			saved, err := encodings[rapid.IntRange(0, len(encodings)-1).Draw(t, "encoding")].NewEncoder().String(text)
			if err != nil {
				t.Fatal(err)
			}
			got, err := readWorks(t, iotest.HalfReader(strings.NewReader(saved)), format.Options{})
			if diff := cmp.Diff(want, got); diff != "" || err != nil {
				t.Fatalf("%v (-want +got):\n%s", err, diff)
			}
		}))
	}
}

func TestCutOffFileKeepsItsWholeRecords(t *testing.T) {
	for _, w := range writers {
		if !w.marksEnds {
			continue
		}
		t.Run(w.format, rapid.MakeCheck(func(t *rapid.T) {
			works := rapid.SliceOfN(someWork, 2, 4).Draw(t, "works")
			whole, text := works[:len(works)-1], w.write(works)
			// The cut falls after the last record's first tag and before its end.
			from := len(w.write(whole)) - len(w.end) + len(w.between) + len("TY  -")
			cut := rapid.IntRange(from, len(text)-len(w.end)-1).Draw(t, "cut")
			got, err := readWorks(t, strings.NewReader(text[:cut]), format.Options{})
			if diff := cmp.Diff(whole, got); diff != "" || !errors.Is(err, source.ErrCutOff) {
				t.Fatalf("%v (-want +got):\n%s", err, diff)
			}
		}))
	}
}

// Long files cross the edges of every buffer, at a different place each time.
func TestLongFiles(t *testing.T) {
	for _, w := range writers {
		t.Run(w.format, func(t *testing.T) {
			want := manyWorks(3000)
			count := 0
			for record, err := range format.Parse(t.Context(), strings.NewReader(w.write(want)), format.Options{}) {
				if err != nil || record.Title != want[count].Title || record.Abstract != want[count].Abstract {
					t.Fatalf("record %d: %v: %s", count, err, record.AppendJSON(nil))
				}
				count++
			}
			if count != len(want) {
				t.Errorf("got %d records, want %d", count, len(want))
			}
		})
	}
}

// manyWorks returns the same works on every call, with abstracts of a usual length.
func manyWorks(n int) []work {
	works := make([]work, n)
	for i := range works {
		works[i] = works[i%97]
		if i < 97 {
			works[i] = someWork.Example(i)
			works[i].Abstract += strings.Repeat(" The finches of the islands differ in their beaks.", i%20)
		}
	}
	return works
}
