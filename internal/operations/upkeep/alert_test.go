package upkeep_test

import (
	"cmp"
	"crypto/tls"
	"encoding/pem"
	"fmt"
	"io"
	"mime/quotedprintable"
	"net"
	"net/http"
	"net/http/httptest"
	"net/textproto"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	entsite "github.com/shelfwire/shelfwire/ent/site"
	"github.com/shelfwire/shelfwire/internal/app"
	"github.com/shelfwire/shelfwire/internal/intake/upload"
	"github.com/shelfwire/shelfwire/internal/operations/upkeep"
	"github.com/shelfwire/shelfwire/internal/queue"
	"github.com/shelfwire/shelfwire/internal/store"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

type inbox struct {
	mu       sync.Mutex
	messages []string
}

func (i *inbox) add(message string) {
	i.mu.Lock()
	defer i.mu.Unlock()
	i.messages = append(i.messages, message)
}

func (i *inbox) take() (messages []string) {
	i.mu.Lock()
	defer i.mu.Unlock()
	messages, i.messages = i.messages, nil
	return messages
}

// mailServer speaks as much SMTP as one message needs. With a certificate, it takes none before STARTTLS.
func mailServer(t *testing.T, mail *inbox, certificates ...tls.Certificate) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	hubtest.Must(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	go func() {
		for raw, err := listener.Accept(); err == nil; raw, err = listener.Accept() {
			conn := textproto.NewConn(raw)
			_ = conn.PrintfLine("220 ready")
			mustEncrypt := certificates != nil
			for line, err := conn.ReadLine(); err == nil; line, err = conn.ReadLine() {
				reply := "250 done"
				switch verb, _, _ := strings.Cut(line, " "); {
				case verb == "EHLO" && mustEncrypt:
					reply = "250-hello\r\n250 STARTTLS"
				case verb == "EHLO":
					reply = "250-hello\r\n250 AUTH PLAIN"
				case verb == "STARTTLS":
					_ = conn.PrintfLine("220 go on")
					conn, mustEncrypt = textproto.NewConn(tls.Server(raw, &tls.Config{Certificates: certificates})), false
					continue
				case verb == "QUIT":
					reply = "221 bye"
				case mustEncrypt:
					reply = "530 STARTTLS first"
				case verb == "AUTH":
					reply = "235 welcome"
				case verb == "DATA":
					_ = conn.PrintfLine("354 go on")
					message, _ := io.ReadAll(quotedprintable.NewReader(conn.DotReader()))
					mail.add(string(message))
				}
				_ = conn.PrintfLine("%s", reply)
			}
			_ = conn.Close()
		}
	}()
	return listener.Addr().String()
}

func TestMailGoesThroughARelayWithItsOwnCertificate(t *testing.T) {
	selfSigned := httptest.NewTLSServer(nil)
	selfSigned.Close()
	certificate := filepath.Join(t.TempDir(), "relay.pem")
	hubtest.Must(t, os.WriteFile(certificate, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: selfSigned.Certificate().Raw}), 0o600))
	for _, c := range []struct {
		email   upkeep.Email
		failure string
	}{
		{upkeep.Email{}, ""},
		{upkeep.Email{User: "hub", Password: "secret"}, ""},
		{upkeep.Email{TLS: upkeep.UnverifiedTLS}, ""},
		{upkeep.Email{CAFile: certificate}, ""},
		{upkeep.Email{TLS: upkeep.VerifiedTLS}, "alerts.email.ca_file"},
		{upkeep.Email{CAFile: certificate + ".gone"}, "no certificate can be read"},
		{upkeep.Email{TLS: upkeep.NoTLS}, "was not sent"},
	} {
		var mail inbox
		c.email.Server, c.email.From, c.email.To = mailServer(t, &mail, selfSigned.TLS.Certificates...), "hub@example.org", []string{"desk@example.org"}
		hub := hubtest.NewHub(t, func(o *app.Options) { o.Config.Alerts.Email = &c.email })
		hubtest.Must(t, hub.Upkeep.Schedule(t.Context()))
		hub.Load(t, upload.Upload{Collection: "papers"}, "<html>Not found</html>")
		err := hub.Queues.WorkNow(t.Context(), queue.FixedID("alert_email"))
		if isSent := len(mail.take()) == 1; isSent != (c.failure == "") || !strings.Contains(fmt.Sprint(err), c.failure) {
			t.Errorf("%+v: sent: %t, %v", c.email, isSent, err)
		}
	}
}

func TestEachWayTellsOfACaseOnce(t *testing.T) {
	var calls, mail inbox
	var down atomic.Bool
	webhook := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if body, _ := io.ReadAll(r.Body); down.Load() {
			w.WriteHeader(http.StatusBadGateway)
		} else {
			calls.add(string(body))
		}
	}))
	defer webhook.Close()
	hub := hubtest.NewHub(t, func(o *app.Options) {
		o.Config.Alerts = upkeep.Alerts{Webhook: webhook.URL + "/secret-path", Email: &upkeep.Email{Server: mailServer(t, &mail), From: "hub@example.org", To: []string{"desk@example.org"}}}
	})
	hubtest.Must(t, hub.Upkeep.Schedule(t.Context()))
	round := func() (webhookErr error) {
		hubtest.Must(t, hub.Queues.WorkNow(t.Context(), queue.FixedID("alert_email")))
		return hub.Queues.WorkNow(t.Context(), queue.FixedID("alert_webhook"))
	}
	site, silent := hub.NewSite(t), hub.NewSite(t)
	hubtest.Must(t, round())
	if got := slices.Concat(calls.take(), mail.take()); got != nil {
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

	called, mailed := calls.take(), mail.take()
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
