package main

import (
	"archive/zip"
	"cmp"
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
)

// benchmarkWorkbook reads one table as a workbook and as CSV, for their memory.
func benchmarkWorkbook(ctx context.Context, r *run) error {
	count, seed := r.size(20_000), r.random.Uint64()
	eachRow := func(visit func(cells ...string)) {
		w := newWriter(rand.New(rand.NewPCG(seed, 0)))
		visit("Title", "Authors", "Journal", "DOI", "Abstract")
		for i := range count {
			visit(w.text(9), w.text(2), w.text(3), fmt.Sprint("10.5555/", i), w.text(70))
		}
	}
	table, err := r.writeFile("works.csv", func(out io.Writer) {
		eachRow(func(cells ...string) { _, _ = fmt.Fprintln(out, strings.Join(cells, ",")) })
	})
	var zipErr error
	workbook, fileErr := r.writeFile("works.xlsx", func(out io.Writer) { zipErr = writeWorkbook(out, eachRow) })
	if err := cmp.Or(err, zipErr, fileErr); err != nil {
		return err
	}
	peer := r.toBibJSON(table)
	peer.name += ", of the same as CSV"
	return r.race(ctx, "A workbook", count, r.toBibJSON(workbook), peer)
}

// writeWorkbook shares every string, as Excel does, which is the hard case for memory.
func writeWorkbook(out io.Writer, eachRow func(visit func(cells ...string))) (err error) {
	archive := zip.NewWriter(out)
	begin := func(name, start string) {
		part, createErr := archive.Create("xl/" + name)
		err, out = cmp.Or(err, createErr), cmp.Or(part, io.Discard)
		_, _ = io.WriteString(out, start) // Close repeats the error
	}
	begin("workbook.xml", `<workbook><sheet name="Works" id="1"/></workbook>`)
	begin("_rels/workbook.xml.rels", `<Relationships><Relationship Id="1" Type="worksheet" Target="sheet.xml"/>`+
		`<Relationship Id="2" Type="sharedStrings" Target="strings.xml"/></Relationships>`)
	begin("strings.xml", "<sst>")
	eachRow(func(cells ...string) {
		for _, cell := range cells {
			_, _ = fmt.Fprintf(out, "<si><t>%s</t></si>", cell)
		}
	})
	_, _ = io.WriteString(out, "</sst>")
	begin("sheet.xml", "<worksheet>")
	number := 0
	eachRow(func(cells ...string) {
		_, _ = io.WriteString(out, "<row>")
		for range cells {
			_, _ = fmt.Fprintf(out, `<c t="s"><v>%d</v></c>`, number)
			number++
		}
		_, _ = io.WriteString(out, "</row>")
	})
	_, _ = io.WriteString(out, "</worksheet>")
	return cmp.Or(err, archive.Close())
}
