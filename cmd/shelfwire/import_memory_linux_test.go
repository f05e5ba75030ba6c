package main

import (
	"bytes"
	"fmt"
	"image"
	"image/jpeg"
	"image/png"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

var highWaterMark = regexp.MustCompile(`VmHWM:\s*(\d+) kB`)

// peakMB is the most memory that the process has had.
func (p *process) peakMB(t *testing.T) int {
	t.Helper()
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.cmd.Process.Pid))
	hubtest.Must(t, err)
	kilobytes, err := strconv.Atoi(string(highWaterMark.FindSubmatch(status)[1]))
	hubtest.Must(t, err)
	return kilobytes >> 10
}

// growthDuring gives the megabytes by which some work raises the peak.
func (p *process) growthDuring(t *testing.T, work func()) int {
	before := p.peakMB(t)
	work()
	growth := p.peakMB(t) - before
	t.Logf("the peak rose by %d MB", growth)
	return growth
}

// importAll has a new server run an importer, and gives the state and the failure of each batch.
func importAll(t *testing.T, settings string, source http.HandlerFunc, most int) string {
	begin := make(chan struct{})
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		select {
		case <-begin:
			source(w, r)
		case <-r.Context().Done():
		}
	}))
	t.Cleanup(site.Close)
	config := writeFile(t, "c.yaml", fmt.Sprintf("importers:\n  big: {period: one, timezone: UTC, pace: 0s, urls: ['%s/{channel}'], %s}", site.URL, settings))
	server := startServer(t, newData(t, hubtest.NewDatabase(t)), "--config", config)
	var batches string
	growth := server.growthDuring(t, func() {
		close(begin)
		for deadline := time.Now().Add(3 * time.Minute); time.Now().Before(deadline); time.Sleep(100 * time.Millisecond) {
			batches = server.Do(t, `{ importer(name: "big") { channels { batches { state items failure } } } }`, nil).Raw
			if !strings.Contains(batches, "waiting") {
				break
			}
		}
	})
	if growth > most {
		t.Errorf("the import took %d MB, want at most %d", growth, most)
	}
	return batches
}

func TestLargeSourcesAreImportedInBoundedMemory(t *testing.T) {
	seats := repeated(`{"n":#}`, ",", 280)
	text := strings.Repeat("An evening by the sea. ", 50)
	for name, c := range map[string]struct {
		channels       int
		settings, want string
		body           func() string
	}{
		"json with many values": {2, "format: json, items: '.events[]', drop: [.made], fields: {key: .id, title: .name}", `"items":10000`, func() string {
			return `{"made": 1, "events": [` + repeated(`{"id":#,"name":"Talk #","seats":[`+seats+`]}`, ",", 10_000) + "]}"
		}},
		"json with many items": {1, "format: json, items: .events, fields: {key: .id, title: .name, start: .at, description: .text}", `"items":49000`, func() string {
			return `{"events": [` + repeated(`{"id":#,"name":"Talk #","at":"2030-01-05T19:00","text":"`+text[:480]+`"}`, ",", 49_000) + "]}"
		}},
		"json that is seen whole": {2, "format: json, items: '.. | .event? // empty', fields: {title: .name}", "more than 250000 values", func() string {
			return "[" + strings.Repeat(`{"a":1},`, 3_500_000) + "1]"
		}},
		"xml": {2, "format: xml, items: //e, fields: {key: '@id', title: t}", `"items":5000`, func() string {
			return "<r>" + repeated(`<e id="#"><t>Talk #</t>`+strings.Repeat("<p>"+text[:45]+"</p>", 57)+"</e>", "", 5000) + "</r>"
		}},
		"ical": {1, "format: ical", `"items":5000`, func() string {
			event := "BEGIN:VEVENT\nUID:#\nSUMMARY:Talk\nDTSTART:20270105T190000Z\nDESCRIPTION:" + text + "\n" + strings.Repeat("X-NOTE:"+text[:40]+"\n", 100) + "END:VEVENT\n"
			return "BEGIN:VCALENDAR\n" + repeated(event, "", 5000) + "END:VCALENDAR\n"
		}},
		"html": {2, "format: html, items: li, fields: {key: '@id', title: b}", `"items":5000`, func() string {
			return repeated(`<li id="#"><b>Talk #</b>`+strings.Repeat("<p>"+text[:90]+"</p>", 57)+"</li>", "", 5000)
		}},
	} {
		t.Run(name, func(t *testing.T) {
			body := c.body()
			channels := ", channels: {" + repeated("c#: {}", ", ", c.channels) + "}"
			batches := importAll(t, c.settings+channels, func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, body) }, 220)
			if strings.Count(batches, c.want) != c.channels {
				t.Errorf("%d MB gave %s", len(body)>>20, batches)
			}
		})
	}
}

func TestAFeedIsFetchedNoFurtherThanItsLimit(t *testing.T) {
	var sent atomic.Int64
	megabyte := bytes.Repeat([]byte("<item/> "), 1<<17)
	batches := importAll(t, "format: feed, channels: {a: {}, b: {}}", func(w http.ResponseWriter, _ *http.Request) {
		for range 261 {
			if _, err := w.Write(megabyte); err != nil {
				return
			}
			sent.Add(1)
		}
	}, 50)
	// Some lies in the sockets' buffers.
	if strings.Count(batches, "larger than 32 MB") != 2 || sent.Load() > 2*64 {
		t.Errorf("%d MB were sent to two channels, and gave %s", sent.Load(), batches)
	}
}

func TestLargePicturesAreScaledInBoundedMemory(t *testing.T) {
	var poster, photo bytes.Buffer
	hubtest.Must(t, (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&poster, image.NewNRGBA(image.Rect(0, 0, 7000, 7000))))
	hubtest.Must(t, jpeg.Encode(&photo, image.NewYCbCr(image.Rect(0, 0, 8000, 6000), image.YCbCrSubsampleRatio420), nil))
	server := startServer(t, newData(t, hubtest.NewDatabase(t)))
	hashes := []string{server.Upload(t, "poster.png", poster.Bytes()), server.Upload(t, "photo.jpg", photo.Bytes())}
	growth := server.growthDuring(t, func() {
		var requests sync.WaitGroup
		for _, hash := range hashes {
			for _, width := range []int{320, 1920} {
				requests.Go(func() {
					reply, err := server.try(t.Context(), http.MethodGet, fmt.Sprintf("/files/%s?width=%d", hash, width), "", "")
					if scaled, _, _ := image.DecodeConfig(strings.NewReader(reply.Body)); scaled.Width != width {
						t.Errorf("asked for %d, got %d: %v", width, scaled.Width, err)
					}
				})
			}
		}
		requests.Wait()
	})
	if growth > 180 {
		t.Errorf("scaling took %d MB", growth)
	}
}
