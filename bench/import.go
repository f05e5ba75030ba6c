package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"mime/multipart"
	"os"
	"strings"
	"time"

	"github.com/tidwall/gjson"
)

const probeInterval = 100 * time.Millisecond

// benchmarkImport uploads a hundred thousand records, and a million, each to a new
// server, and meanwhile times that server's reads and writes.
func benchmarkImport(ctx context.Context, r *run) error {
	var firstRate float64
	for _, count := range []int{r.size(100_000), r.size(1_000_000)} {
		path, err := r.writeWorks("works.bib", bibTeXWork, count)
		if err != nil {
			return err
		}
		m, reads, writes, err := r.timeImport(ctx, path, count)
		if err != nil {
			return err
		}
		rate := float64(count) / m.wall.Seconds()
		note := fmt.Sprintf("%.0f records/s", rate)
		if firstRate == 0 {
			firstRate = rate
		} else {
			note += fmt.Sprintf(", %.2f of the first rate", rate/firstRate)
		}
		r.report.add(fmt.Sprintf("import %d records", count), "shelfwire serve", m, note)
		for i, probes := range [][]measurement{reads, writes} {
			r.report.add([]string{"  a page of records meanwhile", "  a write meanwhile"}[i], "", quantile(probes, 0.5),
				fmt.Sprintf("99%% within %s, all within %s", duration(quantile(probes, 0.99).wall), duration(quantile(probes, 1).wall)))
		}
	}
	return nil
}

// timeImport runs from the upload's first byte until its ticket is done.
func (r *run) timeImport(ctx context.Context, path string, count int) (m measurement, reads, writes []measurement, err error) {
	s, err := r.serve(ctx, fmt.Sprint("import", count))
	if err != nil {
		return m, nil, nil, err
	}
	defer s.stop()
	began := time.Now()
	id, err := s.upload(ctx, path)
	var answer gjson.Result
	probe := func(times *[]measurement, query string, variables object) {
		if began := time.Now(); err == nil {
			answer, err = s.ask(ctx, query, variables)
			*times = append(*times, measurement{wall: time.Since(began)})
		}
	}
	for err == nil && !answer.Get("ticket.finished").Bool() {
		time.Sleep(probeInterval)
		probe(&writes, `mutation($name: String!) { saveTerm(input: {name: $name}) { id } }`, object{"name": fmt.Sprint("Term ", len(writes))})
		probe(&reads, `query($id: ID!) { ticket(id: $id) { finished added failure } records(first: 20) { totalCount nodes { bibjson } } }`, object{"id": id})
	}
	m = measurement{wall: time.Since(began), cpu: s.cpu(), peakMB: s.peakMB()}
	if err == nil {
		answer, err = s.ask(ctx, `query($id: ID!) { ticket(id: $id) { added failure } records(first: 0) { totalCount } }`, object{"id": id})
	}
	if err == nil && (answer.Get("ticket.added").Int() != int64(count) || answer.Get("records.totalCount").Int() != int64(count)) {
		err = fmt.Errorf("of %d records: %s", count, answer)
	}
	return m, reads, writes, err
}

// upload streams a file through GraphQL, and returns its ticket's ID.
func (s *server) upload(ctx context.Context, path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	var head bytes.Buffer
	form := multipart.NewWriter(&head) // writing to memory cannot fail
	_ = form.WriteField("operations", `{"query": "mutation($f: Upload) { upload(file: $f, input: {collection: \"Works\"}) { id } }", "variables": {"f": null}}`)
	_ = form.WriteField("map", `{"0": ["variables.f"]}`)
	_, _ = form.CreateFormFile("0", "works.bib")
	answer, err := s.post(ctx, form.FormDataContentType(), io.MultiReader(&head, file, strings.NewReader("\r\n--"+form.Boundary()+"--\r\n")))
	return answer.Get("upload.id").Str, err
}
