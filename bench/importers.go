package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"time"
)

const listedDays = 14

// benchmarkImporters imports a file of XMLTV for each channel and day, and then checks them
// again. The source sends no validators, so the second round downloads every file too.
func benchmarkImporters(ctx context.Context, r *run) error {
	folder, channels := filepath.Join(r.dir, "listings"), r.size(200)
	files, programmes, err := r.writeListings(folder, channels)
	if err != nil {
		return err
	}
	source := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		listing, _ := os.ReadFile(filepath.Join(folder, filepath.Base(req.URL.Path))) // an empty reply fails the run
		_, _ = w.Write(listing)
	}))
	defer source.Close()

	var settings bytes.Buffer
	fmt.Fprintf(&settings, "importers:\n  tv:\n    format: xmltv\n    period: daily\n    behind: 0\n    ahead: %d\n    pace: 0\n", listedDays-1)
	fmt.Fprintf(&settings, "    urls: ['%s/{channel}_{date}.xml']\n    channels:\n", source.URL)
	for i := range channels {
		fmt.Fprintf(&settings, "      c%d.example.org: {name: Channel %[1]d, lang: en}\n", i)
	}
	config := filepath.Join(r.dir, "shelfwire.yaml")
	if err := os.WriteFile(config, settings.Bytes(), 0o600); err != nil {
		return err
	}
	round := func(want string) (measurement, error) {
		var out strings.Builder
		m, err := r.timed(ctx, &out, "run", "tv", "--config", config, "--data", filepath.Join(r.dir, "data"))
		if err == nil && !strings.Contains(out.String(), want) {
			err = fmt.Errorf("want %s, got %s", want, &out)
		}
		return m, err
	}
	first, err := round(fmt.Sprintf("items: %d added", programmes))
	if err != nil {
		return err
	}
	second, err := round(fmt.Sprintf("0 changed, %d unchanged", len(files)))
	if err != nil {
		return err
	}
	peer, err := timed(ctx, io.Discard, "tv_cat", files...)
	if err != nil {
		return err
	}
	work := fmt.Sprintf("%d programmes in %d files", programmes, len(files))
	r.report.add("read and rewrite "+work, "tv_cat", peer, "")
	r.report.add("import "+work, "shelfwire run", first,
		fmt.Sprintf("%.1f times tv_cat's speed, %.1f by CPU", peer.wall.Seconds()/first.wall.Seconds(), peer.cpu.Seconds()/first.cpu.Seconds()))
	r.report.add("  an unchanged round", "shelfwire run", second,
		fmt.Sprintf("%.2f of the import's time, %.2f by CPU", second.wall.Seconds()/first.wall.Seconds(), second.cpu.Seconds()/first.cpu.Seconds()))
	return nil
}

// writeListings fills each day from today with programmes of a quarter of an hour to an hour and a half.
func (r *run) writeListings(folder string, channels int) (files []string, programmes int, err error) {
	if err := os.Mkdir(folder, 0o700); err != nil {
		return nil, 0, err
	}
	const layout = "20060102150405 -0700"
	today, prose := time.Now().UTC().Truncate(24*time.Hour), newWriter(r.random)
	for channel := range channels {
		id, titles := fmt.Sprintf("c%d.example.org", channel), make([]string, 60)
		for i := range titles {
			titles[i] = prose.text(3) // series come back day after day
		}
		for day, at := today, today; day.Before(today.AddDate(0, 0, listedDays)); day = day.AddDate(0, 0, 1) {
			var listing bytes.Buffer
			fmt.Fprintf(&listing, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<tv>\n<channel id=%q><display-name>Channel %d</display-name></channel>\n", id, channel)
			for ; at.Before(day.AddDate(0, 0, 1)); programmes++ {
				start := at
				at = at.Add(time.Duration(1+r.random.IntN(6)) * 15 * time.Minute)
				fmt.Fprintf(&listing, `<programme start=%q stop=%q channel=%q>
  <title lang="en">%s</title>
  <sub-title lang="en">%s</sub-title>
  <desc lang="en">%s.</desc>
  <category lang="en">series</category>
</programme>
`, start.Format(layout), at.Format(layout), id, titles[r.random.IntN(len(titles))], prose.text(4), prose.text(30))
			}
			listing.WriteString("</tv>\n")
			files = append(files, filepath.Join(folder, id+day.Format("_2006-01-02.xml")))
			if err := os.WriteFile(files[len(files)-1], listing.Bytes(), 0o600); err != nil {
				return nil, 0, err
			}
		}
	}
	return files, programmes, nil
}
