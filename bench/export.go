package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
)

// marcWork takes what bibTeXWork does, and is in MARCMaker's text.
const marcWork = "=LDR  00000nab a2200000 a 4500\n=001  %[1]s\n=008  260101s%[6]d\\\\\\\\dk\\\\\\\\\\\\\\\\\\\\\\\\000\\0\\eng\\d\n" +
	"=024  7\\$a%[7]s$2doi\n=100  1\\$a%[3]s\n=245  10$a%[2]s\n=520  \\\\$aCafé %[8]s\n=700  1\\$a%[4]s\n=773  0\\$t%[5]s\n\n"

// importWorks fills the public collection Works in a data folder.
func (r *run) importWorks(ctx context.Context, data, template string, count int) error {
	path, err := r.writeWorks("works", template, count)
	if err == nil {
		_, err = r.shelfwire(ctx, "import", path, "--collection", "Works", "--public", "--data", data)
	}
	return err
}

// benchmarkExport times exports from the database beside programs that write the same
// format from a file of the same records, in the format that they read best.
func benchmarkExport(ctx context.Context, r *run) error {
	many, few := r.size(50_000), r.size(5_000) // pandoc and bibutils hold all records in memory
	for _, race := range []struct {
		template     string
		count        int
		format, mark string
		// The peer reads our export in the format from, after prepare, if any, has converted that.
		from, prepare, peer, peerMark string
	}{
		{bibTeXWork, few, "bibtex", "@article{", "bibtex", "bib2xml", "xml2bib", "@Article{"},
		{bibTeXWork, few, "ris", "TY  - ", "bibtex", "bib2xml", "xml2ris", "TY  - "},
		{bibTeXWork, few, "csl-json", "\n{", "csl-json", "", "pandoc -f csljson -t csljson", "\n  {"},
		{marcWork, many, "marcxml", "<record", "marc21", "", "yaz-marcdump -o marcxml", "<record"},
		{marcWork, many, "marc21", "\x1d", "marcxml", "", "yaz-marcdump -i marcxml -o marc", "\x1d"},
	} {
		data := filepath.Join(r.dir, fmt.Sprint(race.template[:4], race.count))
		if _, err := os.Stat(data); err != nil {
			if err := r.importWorks(ctx, data, race.template, race.count); err != nil {
				return err
			}
		}
		export, err := r.onDatabase(ctx, []string{r.binary, "export", "works", "--data", data})
		if err != nil {
			return err
		}
		export = append(export, "--to")
		input, err := r.outputOf(ctx, "export", append(export, race.from)...)
		if err == nil && race.prepare != "" {
			input, err = r.outputOf(ctx, "prepared", race.prepare, input)
		}
		if err != nil {
			return err
		}
		peer := strings.Fields(race.peer)
		err = r.race(ctx, "export as "+race.format, race.count,
			converter{"shelfwire export", race.mark, append(export, race.format)}, converter{peer[0], race.peerMark, append(peer, input)})
		if err != nil {
			return err
		}
	}
	return nil
}

// outputOf runs a command into a file, and gives its path.
func (r *run) outputOf(ctx context.Context, name string, command ...string) (string, error) {
	var runErr error
	path, err := r.writeFile(name, func(w io.Writer) { _, runErr = timed(ctx, w, command[0], command[1:]...) })
	return path, cmp.Or(runErr, err)
}
