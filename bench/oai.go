package main

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"
)

// benchmarkOAI times whole harvests of a catalogue, and the harvest of its last few changes.
func benchmarkOAI(ctx context.Context, r *run) error {
	count, added := r.size(100_000), 100
	s, err := r.serve(ctx, "oai")
	if err != nil {
		return err
	}
	defer s.stop()
	if err := r.importWorks(ctx, s.dir, marcWork, count); err != nil {
		return err
	}
	for _, list := range [][2]string{{"ListRecords", "marc21"}, {"ListRecords", "oai_dc"}, {"ListIdentifiers", "marc21"}} {
		m, err := s.harvest(ctx, list[0], "metadataPrefix="+list[1], count)
		if err != nil {
			return err
		}
		r.report.add(fmt.Sprintf("%s as %s, %d records", list[0], list[1], count), "shelfwire serve", m, fmt.Sprintf("%.0f records/s", float64(count)/m.wall.Seconds()))
	}
	time.Sleep(time.Second) // datestamps are whole seconds
	from := time.Now().UTC().Format(time.RFC3339)
	if err := r.importWorks(ctx, s.dir, strings.Replace(marcWork, "=001  ", "=001  new", 1), added); err != nil {
		return err
	}
	m, err := s.harvest(ctx, "ListRecords", "metadataPrefix=marc21&from="+from, added)
	r.report.add(fmt.Sprintf("  then the %d records changed since", added), "shelfwire serve", m, "")
	return err
}

// harvest follows a list to its end, and checks that it has count different records.
func (s *server) harvest(ctx context.Context, verb, arguments string, count int) (measurement, error) {
	began, cpu := time.Now(), s.cpu()
	seen, items := map[string]bool{}, 0
	for arguments != "resumptionToken=" {
		request, err := http.NewRequestWithContext(ctx, http.MethodGet, s.url+"/oai?verb="+verb+"&"+arguments, nil)
		if err != nil {
			return measurement{}, err
		}
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			return measurement{}, err
		}
		page, err := io.ReadAll(response.Body)
		if err := cmp.Or(err, response.Body.Close()); err != nil {
			return measurement{}, err
		}
		for _, item := range bytes.Split(page, []byte("<identifier>"))[1:] {
			seen[textBefore(item)], items = true, items+1
		}
		_, token, _ := bytes.Cut(page, []byte("<resumptionToken>"))
		arguments = "resumptionToken=" + textBefore(token)
	}
	if items != count || len(seen) != count {
		return measurement{}, fmt.Errorf("%s gave %d items, %d of them different, of %d", verb, items, len(seen), count)
	}
	return measurement{wall: time.Since(began), cpu: s.cpu() - cpu, peakMB: s.peakMB()}, nil
}

// textBefore gives the text up to the next tag.
func textBefore(xml []byte) string {
	text, _, _ := bytes.Cut(xml, []byte("<"))
	return string(text)
}
