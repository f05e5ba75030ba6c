package app

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/operations/upkeep"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/store"
)

func (a *App) newMetrics() *prometheus.Registry {
	metrics := prometheus.NewRegistry()
	metrics.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}), upkeep.Collector(a.Upkeep.Gauges))
	metrics.MustRegister(prometheus.NewCounterFunc(
		prometheus.CounterOpts{Name: "shelfwire_database_queries_total", Help: "Queries that this process has made."},
		func() float64 { return float64(a.Store.Queries()) },
	))
	return metrics
}

// serveMetrics goes by the caller's token and never by its address, which a proxy hides.
func (a *App) serveMetrics(metrics *prometheus.Registry) http.Handler {
	page := promhttp.HandlerFor(metrics, promhttp.HandlerOpts{MaxRequestsInFlight: 2})
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		caller, err := a.Accounts.Authenticate(r)
		if err = cmp.Or(err, auth.Require(auth.As(r.Context(), caller), auth.Editor)); err != nil {
			http.Error(w, fault.Message(err), fault.HTTPStatus(err))
			return
		}
		page.ServeHTTP(w, r)
	})
}

func serveHealth(w http.ResponseWriter, _ *http.Request) { _, _ = fmt.Fprintln(w, "ok") }

// serveReadiness tells a load balancer whether this process can answer every kind of request.
func (a *App) serveReadiness(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithTimeout(r.Context(), 2*time.Second)
	defer cancel()
	var trouble string
	switch {
	case a.Store.Read(ctx, func(r *store.Reader) error { _, _, err := r.Head(ctx); return err }) != nil:
		trouble = "the database does not answer"
	case a.places.Files.Ping(ctx) != nil:
		trouble = "the storage for files does not answer"
	case a.indexing.Load():
		trouble = "the search index is being built"
	default:
		serveHealth(w, r)
		return
	}
	http.Error(w, trouble, http.StatusServiceUnavailable)
}

// buildIndexes ends even if it fails, as on a full disk: the indexes' follower reports that, and tries again.
func (a *App) buildIndexes(ctx context.Context) {
	defer a.indexing.Store(false)
	_ = a.Search.CatchUpNodes(ctx)
	_ = a.Search.CatchUpRecords(ctx)
}
