package upkeep

import (
	"cmp"
	"context"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/shelfwire/shelfwire/ent"
	siterow "github.com/shelfwire/shelfwire/ent/site"
	"github.com/shelfwire/shelfwire/ent/ticket"
	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/sharing/site"
	"github.com/shelfwire/shelfwire/internal/store"
)

var (
	feedHead     = prometheus.NewDesc("shelfwire_feed_head", "The last position in the change feed.", nil, nil)
	queueJobs    = prometheus.NewDesc("shelfwire_queue_jobs", "Unfinished jobs.", []string{"queue", "state"}, nil)
	tickets      = prometheus.NewDesc("shelfwire_tickets", "Tickets that are kept.", []string{"state"}, nil)
	siteLag      = prometheus.NewDesc("shelfwire_site_lag_seconds", "How far behind a site last said that it was.", []string{"site"}, nil)
	siteSilence  = prometheus.NewDesc("shelfwire_site_silence_seconds", "Time since a site was last in touch.", []string{"site"}, nil)
	hubLag       = prometheus.NewDesc("shelfwire_subscription_lag_seconds", "How long a subscription has been behind or out of touch.", []string{"subscription", "id"}, nil)
	concernCount = prometheus.NewDesc("shelfwire_concerns", "Things that need a person.", []string{"kind"}, nil)
)

// A Gauge reports one value with its labels.
type Gauge func(desc *prometheus.Desc, value float64, labels ...string)

// Collector makes a collector of a function that reads gauges when metrics are asked for.
// The database holds their values, so every process gives the same.
func Collector(read func(context.Context, Gauge) error) prometheus.Collector { return collector(read) }

type collector func(context.Context, Gauge) error

// Describe says nothing, so that registering reads nothing.
func (collector) Describe(chan<- *prometheus.Desc) {}

func (read collector) Collect(metrics chan<- prometheus.Metric) {
	ctx, cancel := context.WithTimeout(auth.As(context.Background(), auth.Operator), 10*time.Second)
	defer cancel()
	err := read(ctx, func(desc *prometheus.Desc, value float64, labels ...string) {
		metrics <- prometheus.MustNewConstMetric(desc, prometheus.GaugeValue, value, labels...)
	})
	if err != nil {
		metrics <- prometheus.NewInvalidMetric(feedHead, err)
	}
}

// Gauges reads the state of the feed, the queues, the tickets, the sites and the subscriptions.
func (s *Service) Gauges(ctx context.Context, gauge Gauge) error {
	statuses, statusErr := s.queues.Statuses(ctx)
	for _, q := range statuses {
		for state, count := range map[string]int{"running": q.Running, "due": q.Waiting, "planned": q.Planned, "failing": q.Failing} {
			gauge(queueJobs, float64(count), q.Name, state)
		}
	}
	concerns, concernErr := s.Concerns(ctx)
	counts := map[Kind]int{}
	for _, c := range concerns {
		counts[c.Kind] = c.Count
	}
	for _, l := range s.checks() {
		gauge(concernCount, float64(counts[l.kind]), string(l.kind))
	}
	return cmp.Or(statusErr, concernErr, s.catalogGauges(ctx, gauge), s.store.Read(ctx, func(r *store.Reader) error { return storedGauges(ctx, r, gauge) }))
}

func storedGauges(ctx context.Context, r *store.Reader, gauge Gauge) error {
	head, _, headErr := r.Head(ctx)
	gauge(feedHead, float64(head))

	var states []struct {
		State string
		Count int
	}
	ticketErr := r.Ticket.Query().GroupBy(ticket.FieldState).Aggregate(ent.Count()).Scan(ctx, &states)
	for _, row := range states {
		gauge(tickets, float64(row.Count), row.State)
	}
	sites, siteErr := r.Site.Query().Where(siterow.PairedAtNotNil(), siterow.RevokedAtIsNil()).All(ctx)
	for _, s := range sites {
		gauge(siteLag, float64(s.LagSeconds), s.Name)
		gauge(siteSilence, time.Since(*cmp.Or(s.LastContact, s.PairedAt)).Seconds(), s.Name)
	}
	subscriptions, subscriptionErr := r.Subscription.Query().WithConsumer().All(ctx)
	for _, sub := range subscriptions {
		gauge(hubLag, float64(site.ProgressOf(sub.Edges.Consumer).LagSeconds), sub.Label, sub.ID.String())
	}
	return cmp.Or(headErr, ticketErr, siteErr, subscriptionErr)
}
