package upkeep

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/operations/settings"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/platform/fetch"
	"github.com/shelfwire/shelfwire/internal/platform/mail"
	"github.com/shelfwire/shelfwire/internal/queue"
	"github.com/shelfwire/shelfwire/internal/store"
)

const (
	alertInterval = 30 * time.Second
	// maxAlertLines keeps a flood readable. The link leads to the rest.
	maxAlertLines = 20
)

// An Alert is the cases that have arisen since the last one. It is the webhook's JSON.
type Alert struct {
	Server string `json:"server"`
	// Text is all of it in words, under the name that chat services read.
	Text  string      `json:"text"`
	Cases []AlertCase `json:"cases"`

	subject string
}

// An AlertCase is one case and where to see to it.
type AlertCase struct {
	Kind Kind   `json:"kind"`
	Text string `json:"text"`
	URL  string `json:"url"`
}

// A way of sending alerts has its own queue and memory, so that one which fails does not make the other repeat itself.
type way struct {
	queue string
	isSet func(*settings.Current) bool
	send  func(context.Context, *settings.Current, Alert) error
}

func (s *Service) ways() []way {
	return []way{
		{"alert_webhook", func(c *settings.Current) bool { return c.Webhook != "" }, s.callWebhook},
		{"alert_email", func(c *settings.Current) bool { return len(c.AlertEmails) > 0 }, sendEmail},
	}
}

func (s *Service) scheduleAlerts(ctx context.Context, tx *store.Tx, current *settings.Current) error {
	for _, w := range s.ways() {
		if !w.isSet(current) {
			continue
		}
		if err := s.queues.RequestBy(ctx, tx, w.queue, queue.FixedID(w.queue), store.Now()); err != nil {
			return err
		}
	}
	return nil
}

// UpdateSettings saves changes to the settings, and starts the alerts that they ask for.
func (s *Service) UpdateSettings(ctx context.Context, changes settings.Changes) error {
	if err := s.Saved.Update(ctx, changes); err != nil {
		return err
	}
	current := s.Saved.Current()
	return s.store.InTx(ctx, func(tx *store.Tx) error { return s.scheduleAlerts(ctx, tx, current) })
}

// TryAlerts sends a trial alert in each way that is set up.
func (s *Service) TryAlerts(ctx context.Context) error {
	if err := auth.Require(ctx, auth.Admin); err != nil {
		return err
	}
	current := s.Saved.Current()
	trial := Alert{
		Server: current.Name, Cases: []AlertCase{}, subject: "A trial alert from " + current.Name,
		Text: fmt.Sprintf("This is a trial alert from %s. Nothing needs attention.\n%s/admin\n", current.Name, s.settings.PublicURL),
	}
	var outcomes []error
	for _, w := range s.ways() {
		if w.isSet(current) {
			outcomes = append(outcomes, w.send(ctx, current, trial))
		}
	}
	if outcomes == nil {
		return fault.New(fault.BadInput, "Save a webhook or an address for alerts first.")
	}
	return cmp.Or(outcomes...)
}

// alert sends the cases that are new, and remembers which it has told of. After a
// crash it may tell of one twice, and never leaves one out.
func (s *Service) alert(ctx context.Context, lease *queue.Lease, w way) error {
	current := s.Saved.Current()
	if !w.isSet(current) {
		return nil
	}
	lease.Again(store.Now().Add(alertInterval))
	memory := store.SettingName(w.queue)
	before, err := store.View(ctx, s.store, func(r *store.Reader) (string, error) { return r.SettingValue(ctx, memory) })
	concerns, concernsErr := s.Concerns(auth.As(ctx, auth.Operator))
	if err := cmp.Or(err, concernsErr); err != nil {
		return err
	}
	told, alert := strings.Fields(before), Alert{Server: current.Name, subject: current.Name + " needs attention"}
	var keys []string
	for _, concern := range concerns {
		for _, c := range concern.Cases {
			key := string(concern.Kind) + ":" + c.Key
			keys = append(keys, key)
			if !slices.Contains(told, key) {
				alert.Cases = append(alert.Cases, AlertCase{Kind: concern.Kind, Text: c.Text, URL: s.settings.PublicURL + concern.Path})
			}
		}
	}
	if alert.Cases != nil {
		alert.Text = alert.subject + ".\n" + s.inWords(alert.Cases)
		if err := w.send(ctx, current, alert); err != nil {
			return err
		}
	}
	if slices.Equal(keys, told) {
		return nil
	}
	return lease.InTx(ctx, func(tx *store.Tx) error { return tx.SaveSetting(ctx, memory, strings.Join(keys, " ")) })
}

func (s *Service) inWords(cases []AlertCase) string {
	var text strings.Builder
	for _, c := range cases[:min(len(cases), maxAlertLines)] {
		fmt.Fprintf(&text, "\n%s\n%s\n", c.Text, c.URL)
	}
	if more := len(cases) - maxAlertLines; more > 0 {
		fmt.Fprintf(&text, "\nThere are %d more at %s/admin\n", more, s.settings.PublicURL)
	}
	return text.String()
}

// inert keeps a title from becoming a mention or a link in a chat service.
var inert = strings.NewReplacer("<", "‹", ">", "›", "@", "@\u200b", "](", "] (")

func sendEmail(ctx context.Context, current *settings.Current, alert Alert) error {
	return current.Mail.Send(ctx, mail.Message{To: current.AlertEmails, Subject: alert.subject, Text: alert.Text})
}

func (s *Service) callWebhook(ctx context.Context, current *settings.Current, alert Alert) error {
	alert.Text = inert.Replace(alert.Text)
	body, err := json.Marshal(alert)
	if err != nil {
		return err
	}
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, current.Webhook, bytes.NewReader(body))
	if err != nil {
		return err
	}
	req.Header.Set("Content-Type", "application/json")
	limits := fetch.Limits{Silence: 10 * time.Second, Total: 30 * time.Second, Bytes: 1 << 20}
	if current.WebhookMayBePrivate {
		limits.Trusted = current.Webhook
	}
	resp, err := s.fetcher.Client(limits).Do(req)
	if err != nil {
		// The cause is left out, since it quotes the address, which is a secret.
		return fault.New(fault.PeerFailed, "The webhook cannot be reached: %s.", fetch.Problem(err))
	}
	defer resp.Body.Close()
	if resp.StatusCode >= http.StatusMultipleChoices {
		return fault.New(fault.PeerFailed, "The webhook answered with HTTP status %d.", resp.StatusCode)
	}
	return nil
}
