package upkeep_test

import (
	"cmp"
	"encoding/pem"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	entsite "github.com/shelfwire/shelfwire/ent/site"
	"github.com/shelfwire/shelfwire/internal/app"
	"github.com/shelfwire/shelfwire/internal/app/config"
	"github.com/shelfwire/shelfwire/internal/intake/upload"
	"github.com/shelfwire/shelfwire/internal/platform/mail"
	"github.com/shelfwire/shelfwire/internal/queue"
	"github.com/shelfwire/shelfwire/internal/store"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
	"github.com/shelfwire/shelfwire/internal/testkit/mailtest"
)

func TestMailGoesThroughARelayWithItsOwnCertificate(t *testing.T) {
	selfSigned := httptest.NewTLSServer(nil)
	selfSigned.Close()
	certificate := filepath.Join(t.TempDir(), "relay.pem")
	hubtest.Must(t, os.WriteFile(certificate, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: selfSigned.Certificate().Raw}), 0o600))
	for _, c := range []struct {
		email   mail.Settings
		failure string
	}{
		{mail.Settings{}, ""},
		{mail.Settings{User: "hub", Password: "secret"}, ""},
		{mail.Settings{TLS: mail.UnverifiedTLS}, ""},
		{mail.Settings{CAFile: certificate}, ""},
		{mail.Settings{TLS: mail.VerifiedTLS}, "ca_file"},
		{mail.Settings{CAFile: certificate + ".gone"}, "no certificate can be read"},
		{mail.Settings{TLS: mail.NoTLS}, "was not sent"},
	} {
		var inbox mailtest.Inbox
		c.email.Server, c.email.From = mailtest.Serve(t, &inbox, selfSigned.TLS.Certificates...), "hub@example.org"
		hub := hubtest.NewHub(t, func(o *app.Options) {
			o.Config.Alerts.Email = config.AlertEmail{Settings: c.email, To: []string{"desk@example.org"}}
		})
		hubtest.Must(t, hub.Upkeep.Schedule(t.Context()))
		hub.Load(t, upload.Upload{Collection: "papers"}, "<html>Not found</html>")
		err := hub.Queues.WorkNow(t.Context(), queue.FixedID("alert_email"))
		if isSent := len(inbox.Take()) == 1; isSent != (c.failure == "") || !strings.Contains(fmt.Sprint(err), c.failure) {
			t.Errorf("%+v: sent: %t, %v", c.email, isSent, err)
		}
	}
}

func TestEachWayTellsOfACaseOnce(t *testing.T) {
	var calls, inbox mailtest.Inbox
	var down atomic.Bool
	webhook := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if body, _ := io.ReadAll(r.Body); down.Load() {
			w.WriteHeader(http.StatusBadGateway)
		} else {
			calls.Add(string(body))
		}
	}))
	defer webhook.Close()
	hub := hubtest.NewHub(t, func(o *app.Options) {
		o.Config.Alerts = config.Alerts{Webhook: webhook.URL + "/secret-path", Email: config.AlertEmail{To: []string{"desk@example.org"}}}
		o.Config.Mail = mail.Settings{Server: mailtest.Serve(t, &inbox), From: "hub@example.org"}
	})
	hubtest.Must(t, hub.Upkeep.Schedule(t.Context()))
	round := func() (webhookErr error) {
		hubtest.Must(t, hub.Queues.WorkNow(t.Context(), queue.FixedID("alert_email")))
		return hub.Queues.WorkNow(t.Context(), queue.FixedID("alert_webhook"))
	}
	site, silent := hub.NewSite(t), hub.NewSite(t)
	hubtest.Must(t, round())
	if got := slices.Concat(calls.Take(), inbox.Take()); got != nil {
		t.Fatalf("with nothing wrong: %q", got)
	}

	site.Do(t, `mutation($id: ID!) { submitNode(id: $id) { state } }`, M{"id": site.Publish(t, "<!channel> news")})
	hub.Load(t, upload.Upload{Collection: "papers"}, "<html>Not found</html>")
	hubtest.Must(t, hub.Store.InTx(t.Context(), func(tx *store.Tx) error {
		return tx.Site.Update().Where(entsite.URL(silent.URL)).SetLastContact(store.Now().Add(-time.Hour)).Exec(t.Context())
	}))
	down.Store(true)
	if err := round(); err == nil || strings.Contains(hub.Do(t, `{ failedJobs { reason } }`, nil).Raw, "secret-path") {
		t.Fatalf("a webhook that is down gave %v", err)
	}
	down.Store(false)
	hubtest.Must(t, cmp.Or(round(), round()))

	called, mailed := calls.Take(), inbox.Take()
	if len(called) != 1 || len(mailed) != 1 {
		t.Fatalf("the webhook got %q and the mail server %q", called, mailed)
	}
	hubtest.Want(t, gjson.Parse(called[0]), "cases.#.kind", `["FAILED_TICKETS","SILENT_SITES","WAITING_REVIEWS"]`, "cases.2.url", hub.URL+"/admin/review")
	if strings.Contains(gjson.Get(called[0], "text").Str, "<!channel>") {
		t.Error("a title would call everyone in a chat")
	}
	for _, words := range []string{"Subject: The Hub needs attention", "waits for review", "has not been in touch", `The ticket for "papers"`} {
		if !strings.Contains(mailed[0], words) {
			t.Errorf("the email lacks %q:\n%s", words, mailed[0])
		}
	}
}
