package format_test

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"io"
	"iter"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/shelfwire/shelfwire/internal/format"
	"github.com/shelfwire/shelfwire/internal/format/bibjson"
	"github.com/shelfwire/shelfwire/internal/format/source"
	"github.com/shelfwire/shelfwire/internal/testkit/formatstest"
)

const (
	risA    = "TY  - BOOK\nTI  - A\nER  - \n"
	bibtexB = "@book{b, title = {B}}\n"
	wantA   = `{"title": "A"}`
	wantB   = `{"title": "B"}`
)

// anyFormat makes format.Parse a Parser.
type anyFormat format.Options

func (o anyFormat) Parse(ctx context.Context, r io.Reader) iter.Seq2[bibjson.Record, error] {
	return format.Parse(ctx, r, format.Options(o))
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func gzipped(content string) string {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	must(io.WriteString(w, content))
	must(0, w.Close())
	return out.String()
}

// zipped and tarred take names and contents in turn.
func zipped(files ...string) string {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for i := 0; i < len(files); i += 2 {
		must(io.WriteString(must(w.Create(files[i])), files[i+1]))
	}
	must(0, w.Close())
	return out.String()
}

func tarred(files ...string) string {
	var out bytes.Buffer
	w := tar.NewWriter(&out)
	for i := 0; i < len(files); i += 2 {
		must(0, w.WriteHeader(&tar.Header{Name: files[i], Size: int64(len(files[i+1]))}))
		must(io.WriteString(w, files[i+1]))
	}
	must(0, w.Close())
	return out.String()
}

func without(n int, s string) string { return s[:len(s)-n] }

func before(mark, s string) string { return strings.Split(s, mark)[0] }

var cases = []formatstest.Case{
	{Name: "gzip", Input: gzipped(risA), Want: []string{wantA}},
	{Name: "tar in gzip", Input: gzipped(tarred("a", risA, "._a", "\x00", "b", bibtexB)), Want: []string{wantA, wantB}},
	{Name: "gzip in zip", Input: zipped("d/", "", "d/a.gz", gzipped(risA), "__MACOSX/a", "x", "b", bibtexB), Want: []string{wantA, wantB}},
	{Name: "a member that is no export", Input: zipped("README", "Hello", "a", risA), Want: []string{"skip: README: unknown format", wantA}},
	{Name: "a member that is cut off", Input: zipped("a", risA+"TY  - JOUR", "b", bibtexB), Want: []string{wantA, wantB, "cut: a, line 4, record 2"}},
	{Name: "a gzip that is cut off", Input: without(4, gzipped(risA)), Want: []string{wantA, "cut: the file is cut off"}},
	{Name: "a gzip that is damaged", Input: without(8, gzipped(risA)) + "12345678", Want: []string{"stop: checksum"}},
	{Name: "a zip that is cut off", Input: before("PK\x01\x02", zipped("a", risA, "b", bibtexB)), Want: []string{wantA, wantB, "cut: no directory"}},
	{Name: "a tar that is cut off", Input: without(1024, tarred("a", risA)), Want: []string{wantA, "cut: no closing block"}},
	{Name: "archives too deep", Input: gzipped(gzipped(gzipped(gzipped(gzipped(risA))))), Want: []string{"limit: archives within each other"}},
	{Name: "an empty archive", Input: zipped(), Want: []string{"stop: the archive has no files"}},
	{Name: "empty", Input: "\uFEFF \r\n", Want: []string{"stop: the file is empty"}},
	{Name: "no records", Input: `{"records": []}`, Want: []string{"stop: holds no records in the BibJSON format"}},
	{Name: "an error page", Input: "<!DOCTYPE html>\n<title>403 Forbidden</title>\n" + bibtexB, Want: []string{`stop: web page (HTML), titled "403 Forbidden"`}},
	{Name: "a workbook", Input: zipped("[Content_Types].xml", "<Types/>"), Want: []string{"stop: save it as CSV"}},
	{Name: "a PDF", Input: "%PDF-1.7\n", Want: []string{"stop: is a PDF"}},
	{Name: "other XML", Input: `<?xml version="1.0"?><rss/>`, Want: []string{"stop: XML with the root <rss>"}},
	{Name: "other JSON", Input: `{"error": "no such key"}`, Want: []string{"stop: JSON without bibliographic records"}},
	{Name: "another table", Input: "id,date\n1,2\n", Want: []string{"stop: a column mapping"}},
	{Name: "binary", Input: "\x00\x01\x02", Want: []string{"stop: is binary"}},
	{Name: "prose", Input: "Dear reader\n", Want: []string{`stop: starts "Dear reader"`}},
	{Name: "a last character outside ASCII", Input: "Title\nCafé", Want: []string{`{"title": "Café"}`}},
}

func TestParse(t *testing.T) { formatstest.Run(t, anyFormat{}, cases) }
func FuzzParse(f *testing.F) { formatstest.Fuzz(f, anyFormat{MaxUnpackedSize: 1 << 20}, cases) }

func TestNamedFormat(t *testing.T) {
	formatstest.Run(t, anyFormat{Format: "BibLaTeX"}, []formatstest.Case{
		{Name: "unrecognisable", Input: "See @book{b, title = {B}}", Want: []string{wantB}},
		{Name: "another format", Input: risA, Want: []string{"stop: holds no records in the BibTeX format"}},
		{Name: "an error page", Input: "<html><body>No</body></html>", Want: []string{"stop: web page"}},
	})
}

func TestUnpackedSize(t *testing.T) {
	padded := risA + strings.Repeat("\n", 2<<20)
	formatstest.Run(t, anyFormat{MaxUnpackedSize: 1 << 20}, []formatstest.Case{
		{Name: "gzip", Input: gzipped(padded), Want: []string{wantA, "limit: 1 MB when unpacked"}},
		{Name: "zip, by its directory", Input: zipped("a", padded), Want: []string{"limit: 1 MB when unpacked"}},
	})
}

func TestMetadata(t *testing.T) {
	var got string
	opts := format.Options{Metadata: func(metadata json.RawMessage) { got = string(metadata) }}
	formatstest.Want(t, format.Parse(t.Context(), strings.NewReader(`{"records": [{"title": "A"}], "metadata": {"label": "L"}}`), opts), wantA)
	if want := `{"label": "L"}`; got != want {
		t.Errorf("metadata = %s, want %s", got, want)
	}
}

func TestParsersPassOnWhatEndsTheirInput(t *testing.T) {
	errDisk := errors.New("disk failure")
	for _, w := range writers {
		t.Run(w.format, func(t *testing.T) {
			parser := must(format.Lookup(w.format)).Parser
			text := w.write(manyWorks(1000))
			lastError := func(ctx context.Context, r io.Reader) (last error) {
				for _, err := range parser.Parse(ctx, r) {
					last = err
				}
				return last
			}
			failing := io.MultiReader(strings.NewReader(without(100, text)), iotest.ErrReader(errDisk))
			if err := lastError(t.Context(), failing); !errors.Is(err, errDisk) || source.IsSkipped(err) {
				t.Errorf("a failed read gave %v", err)
			}
			ctx, cancel := context.WithCancel(t.Context())
			cancel()
			if err := lastError(ctx, strings.NewReader(text)); !errors.Is(err, context.Canceled) {
				t.Errorf("cancelling gave %v", err)
			}
			// The runtime panics if a parser yields after a break.
			for range format.Parse(t.Context(), strings.NewReader(zipped("a", text, "b", text)), format.Options{}) {
				break
			}
		})
	}
}
