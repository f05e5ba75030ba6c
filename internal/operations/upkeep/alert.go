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
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/platform/fetch"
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
	// send is nil if the way is not configured.
	send func(context.Context, Alert) error
}

func (s *Service) ways() []way {
	ways := []way{{queue: "alert_webhook"}, {queue: "alert_email"}}
	if s.settings.Alerts.Webhook != "" {
		ways[0].send = s.callWebhook
	}
	if s.settings.Alerts.Email != nil {
		ways[1].send = s.sendEmail
	}
	return ways
}

// alert sends the cases that are new, and remembers which it has told of. After a
// crash it may tell of one twice, and never leaves one out.
func (s *Service) alert(ctx context.Context, lease *queue.Lease, w way) error {
	if w.send == nil {
		return nil
	}
	lease.Again(store.Now().Add(alertInterval))
	memory := store.SettingName(w.queue)
	before, err := store.View(ctx, s.store, func(r *store.Reader) (string, error) { return r.SettingValue(ctx, memory) })
	concerns, concernsErr := s.Concerns(auth.As(ctx, auth.Operator))
	if err := cmp.Or(err, concernsErr); err != nil {
		return err
	}
	told, alert := strings.Fields(before), Alert{Server: s.settings.Name}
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
		alert.Text = s.inWords(alert.Cases)
		if err := w.send(ctx, alert); err != nil {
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
	fmt.Fprintf(&text, "%s needs attention.\n", s.settings.Name)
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

func (s *Service) callWebhook(ctx context.Context, alert Alert) error {
	address := s.settings.Alerts.Webhook
	alert.Text = inert.Replace(alert.Text)
	body, err := json.Marshal(alert)
	if err != nil {
		return err
	}
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, address, bytes.NewReader(body))
	if err != nil {
		return err
	}
	req.Header.Set("Content-Type", "application/json")
	resp, err := s.fetcher.Client(fetch.Limits{Silence: 10 * time.Second, Total: 30 * time.Second, Bytes: 1 << 20, Trusted: address}).Do(req)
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
