package main

import (
	"cmp"
	"context"
	"io"
	"os"
	"path/filepath"
	"regexp"
)

// benchmarkMARC times MARC to BibJSON beside YAZ, which writes it as JSON and maps nothing.
func benchmarkMARC(ctx context.Context, r *run) error {
	count := r.size(50_000)
	xml, err := r.writeGoldens(count)
	if err != nil {
		return err
	}
	var convertErr error
	binary, err := r.writeFile("goldens.mrc", func(out io.Writer) {
		_, convertErr = timed(ctx, out, "yaz-marcdump", "-i", "marcxml", "-o", "marc", xml)
	})
	if err := cmp.Or(err, convertErr); err != nil {
		return err
	}
	if err := r.race(ctx, "MARC 21", count, r.toBibJSON(binary), yaz("marc", binary)); err != nil {
		return err
	}
	return r.race(ctx, "MARCXML", count, r.toBibJSON(xml), yaz("marcxml", xml))
}

// benchmarkArgot times MARCXML to Argot, with Duke's profile, beside the same.
func benchmarkArgot(ctx context.Context, r *run) error {
	count := r.size(50_000)
	xml, err := r.writeGoldens(count)
	if err != nil {
		return err
	}
	command := []string{r.binary, "convert", xml, "--to", "argot", "--profile", filepath.Join(r.corpus, "argot", "duke")}
	return r.race(ctx, "MARCXML to Argot", count, converter{"shelfwire convert --to argot", "\n", command}, yaz("marcxml", xml))
}

func yaz(format, path string) converter {
	return converter{"yaz-marcdump -o json", `"leader"`, []string{"yaz-marcdump", "-i", format, "-o", "json", path}}
}

var marcRecord = regexp.MustCompile(`(?s)<record[ >].*?</record>\n?`)

// goldens gives the records on which Argot is compared.
func (r *run) goldens() (records [][]byte, err error) {
	for _, name := range []string{"duke.xml", "other.xml"} {
		text, err := os.ReadFile(filepath.Join(r.corpus, "argot", name))
		if err != nil {
			return nil, err
		}
		records = append(records, marcRecord.FindAll(text, -1)...)
	}
	return records, nil
}

// writeGoldens repeats those as one file of MARCXML.
func (r *run) writeGoldens(count int) (string, error) {
	records, err := r.goldens()
	if err != nil {
		return "", err
	}
	return r.writeFile("goldens.xml", func(out io.Writer) {
		_, _ = io.WriteString(out, `<collection xmlns="http://www.loc.gov/MARC21/slim">`+"\n")
		for i := range count {
			_, _ = out.Write(records[i%len(records)])
		}
		_, _ = io.WriteString(out, "</collection>\n")
	})
}
