package main

import (
	"bytes"
	"context"
	"fmt"
	"strings"
)

const convertRuns = 3

// A converter is a command that reads a file, and writes its mark once for each record.
type converter struct {
	name, mark string
	command    []string
}

func (r *run) toBibJSON(path string) converter {
	return converter{"shelfwire convert", "\n{", []string{r.binary, "convert", path}}
}

// benchmarkBibutils times BibTeX and RIS to BibJSON beside bibutils' conversion to MODS.
func benchmarkBibutils(ctx context.Context, r *run) error {
	count := r.size(20_000)
	for _, format := range []struct{ name, template, peer string }{{"BibTeX", bibTeXWork, "bib2xml"}, {"RIS", risWork, "ris2xml"}} {
		path, err := r.writeWorks(format.name, format.template, count)
		if err != nil {
			return err
		}
		if err := r.race(ctx, format.name, count, r.toBibJSON(path), converter{format.peer, "<mods ", []string{format.peer, path}}); err != nil {
			return err
		}
	}
	return nil
}

// benchmarkMODS times bibutils' own MODS to BibJSON, beside its conversion to RIS.
func benchmarkMODS(ctx context.Context, r *run) error {
	count := r.size(5_000)
	path, err := r.writeWorks("works.bib", bibTeXWork, count)
	if err == nil {
		path, err = r.outputOf(ctx, "works.xml", "bib2xml", path)
	}
	if err != nil {
		return err
	}
	return r.race(ctx, "MODS", count, r.toBibJSON(path), converter{"xml2ris", "TY  - ", []string{"xml2ris", path}})
}

// race checks that each converter writes all records, then times them in turns into
// /dev/null, and reports their medians.
func (r *run) race(ctx context.Context, work string, count int, ours, peer converter) error {
	converters := []converter{ours, peer}
	for _, c := range converters {
		marks := markCounter{mark: []byte(c.mark)}
		if _, err := timed(ctx, &marks, c.command[0], c.command[1:]...); err != nil {
			return err
		}
		if marks.count != count {
			return fmt.Errorf("%s wrote %d records of %d", strings.Join(c.command, " "), marks.count, count)
		}
	}
	var runs [2][]measurement
	for i := range convertRuns * len(converters) {
		c := converters[i%2]
		m, err := timed(ctx, nil, c.command[0], c.command[1:]...)
		if err != nil {
			return err
		}
		runs[i%2] = append(runs[i%2], m)
	}
	our, their := quantile(runs[0], 0.5), quantile(runs[1], 0.5)
	work = fmt.Sprintf("%s, %d records", work, count)
	r.report.add(work, ours.name, our, fmt.Sprintf("%.2f of the peer's wall time, %.2f of its CPU time",
		our.wall.Seconds()/their.wall.Seconds(), our.cpu.Seconds()/their.cpu.Seconds()))
	r.report.add(work, peer.name, their, "")
	return nil
}

// A markCounter counts a mark in all that it is given.
type markCounter struct {
	mark, pending []byte
	count         int
}

func (c *markCounter) Write(p []byte) (int, error) {
	c.pending = append(c.pending, p...)
	c.count += bytes.Count(c.pending, c.mark)
	// A mark may lie across two writes.
	c.pending = append(c.pending[:0], c.pending[max(0, len(c.pending)-len(c.mark)+1):]...)
	return len(p), nil
}
