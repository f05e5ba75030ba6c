package importer_test

import (
	"compress/gzip"
	"context"
	"errors"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/internal/app"
	"github.com/shelfwire/shelfwire/internal/format/listing"
	"github.com/shelfwire/shelfwire/internal/format/skeleton"
	"github.com/shelfwire/shelfwire/internal/intake/importer"
	"github.com/shelfwire/shelfwire/internal/intake/ticket"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

var talk = events("1 Talk 2027-02-01T19:00")

func TestRequestsAreConditional(t *testing.T) {
	w := newWorld(t, oneFile)
	w.handle("/all", func(out http.ResponseWriter, r *http.Request) {
		out.Header().Set("ETag", `"1"`)
		http.ServeContent(out, r, "", time.Unix(1e9, 0), strings.NewReader(talk))
	})
	w.wantRun("changed +1")
	w.wantRun("unchanged")
	w.run(importer.Selection{Force: true})
	for i, r := range w.asked() {
		if isConditional := r.Header.Get("If-None-Match") == `"1"` && r.Header.Get("If-Modified-Since") != ""; isConditional != (i == 1) {
			t.Errorf("request %d has the headers %v", i+1, r.Header)
		}
	}
}

func TestTheHeaderNamesTheCharsetOfAFeedThatDoesNot(t *testing.T) {
	w := newWorld(t, "format: feed\nperiod: one\nurls: SOURCE/all")
	w.handle("/all", func(out http.ResponseWriter, _ *http.Request) {
		out.Header().Set("Content-Type", "text/xml; charset=windows-1251")
		_, _ = io.WriteString(out, "<rss><channel><item><title>\xc4\xe0</title></item></channel></rss>")
	})
	w.wantRun("changed +1")
	wantTitles(t, w.Server, "Да")
}

func TestAddressesAreTriedInOrder(t *testing.T) {
	w := newWorld(t, jsonEvents+"period: one\nurls: [SOURCE/missing, SOURCE/maintenance, SOURCE/packed.gz, SOURCE/unused]")
	w.serve("/maintenance", "<html>Back soon</html>")
	w.wantRun("failed: Address 1: the server answered 404 Not Found; address 2: the reply is a web page, not JSON;")
	w.handle("/packed.gz", func(out http.ResponseWriter, _ *http.Request) {
		packed := gzip.NewWriter(out)
		_, _ = io.WriteString(packed, talk)
		_ = packed.Close()
	})
	w.asked()
	w.wantRun("changed +1")
	if len(w.asked()) != 3 {
		t.Error("it went on past the address that answered")
	}
}

func TestPagesAreFollowedAndMustAllCome(t *testing.T) {
	w := newWorld(t, oneFile+"next: .next")
	w.serve("/all", `{"next": "second", "events": [{"id": 1, "name": "Talk", "at": "2027-02-01"}]}`)
	w.serve("/second", `{"next": "all", "events": [{"id": 2, "name": "Film", "at": "2027-02-02"}]}`)
	w.wantRun("changed +2")
	w.serve("/second", events("2 Premiere 2027-02-02"))
	w.wantRun("changed +0 ~1")
	w.handle("/second", nil)
	w.wantRun("failed: Page 2: the server answered 404")
	wantTitles(t, w.Server, "Premiere", "Talk")
}

func TestALinkToAnotherPrivateAddressIsRefused(t *testing.T) {
	w := newWorld(t, oneFile+"next: .next")
	other := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("it was fetched") }))
	defer other.Close()
	w.serve("/all", `{"events": [], "next": "`+other.URL+`"}`)
	if failure := w.wantRun("failed: Page 2")[0].Failure; !strings.Contains(failure, "not public") {
		t.Error(failure)
	}
}

// NonameTV does not verify certificates.
func TestAnUnknownCertificateIsRefused(t *testing.T) {
	source := httptest.NewUnstartedServer(http.HandlerFunc(func(out http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(out, talk) }))
	source.Config.ErrorLog = log.New(io.Discard, "", 0)
	source.StartTLS()
	defer source.Close()
	w := newWorld(t, jsonEvents+"period: one\nurls: "+source.URL)
	if failure := w.wantRun("failed")[0].Failure; !strings.Contains(failure, "certificate") {
		t.Error(failure)
	}
}

func TestACutOffDownloadKeepsTheItems(t *testing.T) {
	w := newWorld(t, "format: skeleton\ntimezone: UTC\nperiod: one\nurls: SOURCE/all")
	w.serve("/all", "19:00 | Talk\n20:00 | Film\n")
	w.wantRun("changed +2")
	w.handle("/all", func(out http.ResponseWriter, _ *http.Request) {
		out.Header().Set("Content-Length", "26")
		_, _ = io.WriteString(out, "19:00 | Talk\n")
	})
	w.wantRun("failed: The download was cut off")
}

func TestRequestsArePacedAndHonourRetryAfter(t *testing.T) {
	w := newWorld(t, jsonEvents+"period: one\nurls: SOURCE/all?c={channel}\npace: 100ms\nchannels: {a: {}, b: {}, c: {}}")
	w.serve("/all", talk)
	began := time.Now()
	w.wantRun("changed", "changed", "changed")
	if time.Since(began) < 200*time.Millisecond {
		t.Error("three requests came within two paces")
	}

	var refused atomic.Bool
	w.handle("/all", func(out http.ResponseWriter, _ *http.Request) {
		if !refused.Swap(true) {
			out.Header().Set("Retry-After", "1")
			out.WriteHeader(http.StatusTooManyRequests)
		}
		_, _ = io.WriteString(out, talk)
	})
	began = time.Now()
	w.wantRun("unchanged", "unchanged", "unchanged")
	if time.Since(began) < time.Second {
		t.Error("it did not wait")
	}

	w.handle("/all", func(out http.ResponseWriter, _ *http.Request) {
		out.Header().Set("Retry-After", "7200")
		out.WriteHeader(http.StatusServiceUnavailable)
	})
	const paused = "failed: The server has asked for a pause"
	w.wantRun(paused, paused, paused)
	w.asked()
	w.wantRun(paused, paused, paused)
	if len(w.asked()) > 0 {
		t.Error("the host was asked during its pause")
	}
}

func TestSecretsAreSentAndNeverShown(t *testing.T) {
	t.Setenv("FEED_KEY", "s3cret-key")
	w := newWorld(t, jsonEvents+`period: one
urls: SOURCE/${FEED_KEY}/all
headers: {X-Key: "${FEED_KEY}", User-Agent: Town}
username: desk
password: ${FEED_KEY}`)
	w.serve("/s3cret-key/all", `{"self": "s3cret-key", "events": [{"id": 1, "name": "Talk", "at": "2027-02-01"}, {"id": 2, "name": "Film", "at": "s3cret-key"}]}`)
	id := *w.wantRun("changed +1")[0].TicketID
	r := w.asked()[0]
	if _, password, _ := r.BasicAuth(); password != "s3cret-key" || r.Header.Get("X-Key") != "s3cret-key" || r.UserAgent() != "Town" {
		t.Errorf("the headers were %v", r.Header)
	}
	shown := w.Do(t, `{ importers { channels { batches { source ticket { source problems { nodes { message } } } } } } }`, nil).Raw +
		w.Do(t, `mutation { tryImporter(name: "test") { url raw filtered items problems { message } } }`, nil).Raw
	file, ticket, err := w.Uploads.OpenData(hubtest.Operator(t), id)
	hubtest.Must(t, err)
	defer file.Close()
	raw, err := io.ReadAll(file)
	hubtest.Must(t, err)
	shown += string(raw)
	if strings.Contains(shown, "s3cret") || !strings.Contains(string(raw), "${FEED_KEY}") || ticket.DataExtension != "json" {
		t.Errorf("shown, as .%s: %s", ticket.DataExtension, shown)
	}
}

func TestTheKeptFileOfAnUploadFormatHasNoSecrets(t *testing.T) {
	t.Setenv("FEED_KEY", "s3cret-key")
	t.Setenv("TOWN", "Aarhus")
	w := newWorld(t, "format: bibtex\nperiod: one\nurls: SOURCE/${TOWN}/${FEED_KEY}\ncollection: Papers")
	w.serve("/Aarhus/s3cret-key", "% made for s3cret-key\n@book{a, title={Aarhus}}")
	id, ctx := *w.wantRun("changed +1")[0].TicketID, hubtest.Operator(t)
	file, ticket, err := w.Uploads.OpenData(ctx, id)
	hubtest.Must(t, err)
	defer file.Close()
	raw, err := io.ReadAll(file)
	hubtest.Must(t, err)
	if string(raw) != "% made for ${FEED_KEY}\n@book{a, title={${TOWN}}}" || ticket.CanRetry(ctx) {
		t.Errorf("kept %q, and can retry: %t", raw, ticket.CanRetry(ctx))
	}
	hubtest.Want(t, w.Do(t, `{ records { nodes { title } } }`, nil), "records.nodes.0.title", "Aarhus")
	_, err = w.Uploads.Undo(ctx, id)
	hubtest.Must(t, err)
}

func TestACompressedUploadLeavesNoSecretInItsTicket(t *testing.T) {
	t.Setenv("FEED_KEY", "s3cret-key")
	w := newWorld(t, "format: bibjson\nperiod: one\nurls: SOURCE/${FEED_KEY}\ncollection: Papers")
	var packed strings.Builder
	packer := gzip.NewWriter(&packed)
	_, err := io.WriteString(packer, `{"metadata": {"next": "/s3cret-key?page=2"}, "records": [{"title": "Tides"}, "s3cret-key"]}`)
	hubtest.Must(t, errors.Join(err, packer.Close()))
	w.serve("/s3cret-key", packed.String())
	id, ctx := *w.wantRun("changed +1")[0].TicketID, hubtest.Operator(t)
	for _, open := range []func(context.Context, uuid.UUID) (io.ReadSeekCloser, *ticket.Ticket, error){w.Uploads.OpenData, w.Uploads.OpenBibJSON} {
		file, _, err := open(ctx, id)
		hubtest.Must(t, err)
		kept, err := io.ReadAll(file)
		hubtest.Must(t, errors.Join(err, file.Close()))
		if strings.Contains(string(kept), "s3cret") || !strings.Contains(string(kept), "/${FEED_KEY}?page=2") {
			t.Errorf("kept %q", kept)
		}
	}
}

func TestTheProblemsOfAnUploadFormatHaveNoSecrets(t *testing.T) {
	t.Setenv("FEED_KEY", "s3cret-key")
	w := newWorld(t, "format: bibtex\nperiod: one\nurls: SOURCE/${FEED_KEY}\ncollection: Papers")
	w.serve("/s3cret-key", "@book{a, title={Tides}}\n@book{s3cret-key, title={Reefs}}\n@book{s3cret-key, title={Dunes}}")
	w.wantRun("changed +3")
	shown := w.Do(t, `{ tickets { nodes { problems { nodes { message } } } } }`, nil).Raw
	if strings.Contains(shown, "s3cret") || !strings.Contains(shown, "${FEED_KEY}") {
		t.Errorf("shown: %s", shown)
	}
}

// signingIn is a compiled importer whose source wants a cookie.
type signingIn struct {
	listing.Format
	address string
}

func (s signingIn) BeginRun(_ context.Context, client *http.Client) error {
	reply, err := client.PostForm(s.address, nil)
	if err != nil {
		return err
	}
	return reply.Body.Close()
}

func (signingIn) BeginChannel(_ context.Context, _ *http.Client, channel listing.Channel) error {
	if channel.ID == "closed" {
		return errors.New("no such account")
	}
	return nil
}

func TestACompiledImporterSignsIn(t *testing.T) {
	w := newWorld(t, "format: members\ntimezone: UTC\nperiod: one\nurls: SOURCE/all\nchannels: {closed: {}, open: {}}", func(o *app.Options) {
		o.Importers.Kinds = map[string]importer.Kind{"members": {New: func(c listing.Settings) (listing.Format, error) {
			steps, err := skeleton.New(c)
			return signingIn{steps, strings.Replace(c.URLs[0], "all", "sign-in", 1)}, err
		}}}
	})
	w.handle("/sign-in", func(out http.ResponseWriter, _ *http.Request) {
		http.SetCookie(out, &http.Cookie{Name: "session", Value: "1"})
	})
	w.handle("/all", func(out http.ResponseWriter, r *http.Request) {
		if _, err := r.Cookie("session"); err == nil {
			_, _ = io.WriteString(out, "19:00 | Talk")
		}
	})
	w.wantRun("failed: Signing in failed: no such account", "changed +1")
}

func TestAScraperIsPolled(t *testing.T) {
	plugins := t.TempDir()
	hubtest.Must(t, os.WriteFile(filepath.Join(plugins, "scraper"), []byte(`#!/bin/sh
if [ "$1" = -bibserver ]; then
  echo '{"display_name": "Scraper", "format": "scraper", "contact": "", "bibserver_plugin": true, "BibJSON_version": "0.81", "downloads": true}'
else
  echo "{\"records\": [{\"id\": \"a\", \"title\": \"From $(basename "$(cat)")\"}]}"
fi`), 0o700))
	w := newWorld(t, "format: scraper\nperiod: one\nurls: SOURCE/list\ncollection: Papers", func(o *app.Options) { o.Config.Imports.Uploads.Plugins = plugins })
	hubtest.Want(t, w.Do(t, `mutation { tryImporter(name: "test") { items failure } }`, nil), "tryImporter.failure", "", "tryImporter.items.0.title", "From list")
	w.wantRun("changed +1")
	w.wantRun("unchanged")
	if w.ticketCount() != 1 {
		t.Errorf("there are %d tickets", w.ticketCount())
	}
}
