package app

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"os"
	"strconv"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/shelfwire/shelfwire/graph"
	"github.com/shelfwire/shelfwire/graph/model"
	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/intake/profiles"
	"github.com/shelfwire/shelfwire/internal/operations/https"
	"github.com/shelfwire/shelfwire/internal/outlet/oai"
	"github.com/shelfwire/shelfwire/internal/store"
	"github.com/shelfwire/shelfwire/internal/web"
	"github.com/shelfwire/shelfwire/internal/web/bibserver"
	"github.com/shelfwire/shelfwire/internal/web/gate"
	"github.com/shelfwire/shelfwire/internal/web/public"
)

const shutdownTime = 10 * time.Second

// ListenerURL is the address of a server on listener, as far as that can be told.
func ListenerURL(listener net.Listener) string {
	address := listener.Addr().(*net.TCPAddr)
	if host, err := os.Hostname(); err == nil && address.IP.IsUnspecified() {
		return "http://" + net.JoinHostPort(host, strconv.Itoa(address.Port))
	}
	return "http://" + address.String()
}

// A Handler serves the API, the pages and the files.
type Handler struct {
	*http.ServeMux
	// Patterns lists every route.
	Patterns []string
}

func (h *Handler) add(pattern string, handler http.Handler) {
	h.Patterns = append(h.Patterns, pattern)
	h.Handle(pattern, handler)
}

// Handler builds the routes.
func (a *App) Handler() *Handler {
	metrics := a.newMetrics()
	g := gate.New(a.Config.Gate(), a.Accounts, metrics, a.Log)
	pages := (&web.Server{
		Settings: a.Settings, PublicURL: a.Config.PublicURL, Catalogue: a.Config.Catalogue,
		Content: a.Content.Relative(), Accounts: a.Accounts, Letters: a.Letters, Site: a.Site, Log: a.Log,
		Review: a.Review, Peers: a.Peers, Queues: a.Queues, Upkeep: a.Upkeep.Service, Erasure: a.Erasure,
		Profiles: profiles.Service{Store: a.Store, Catalogs: a.Catalogs},

		Importers: a.Importers, Syndication: a.Syndication, Catalogs: a.Catalogs, Sources: a.Sources,
		Search: a.Search.Relative(), Records: a.Records, Tickets: a.Tickets, Uploads: a.Uploads,
	}).Handler()
	mux := &Handler{ServeMux: http.NewServeMux(), Patterns: pages.Patterns()}
	mux.Handle("/", bibserver.WithAPIKey(g.Guard("page", pages)))
	mux.Handle("/files/", bibserver.WithAPIKey(g.Guard("file", pages)))
	api := g.Guard("graphql", graph.NewHandler(&graph.Resolver{
		Server: model.SchemaInformation{ID: a.Store.ServerID(), URL: a.Config.PublicURL}, Settings: a.Settings, Letters: a.Letters,
		Feed: a.Feed, Content: a.Content, Accounts: a.Accounts, Site: a.Site, Records: a.Records, Search: a.Search, Tickets: a.Tickets, Uploads: a.Uploads, Importers: a.Importers,
		Review: a.Review, Peers: a.Peers, Adopter: a.Adopter, Queues: a.Queues, Upkeep: a.Upkeep, Erasure: a.Erasure, Catalogs: a.Catalogs, Sources: a.Sources,
		Pages: public.Pages{Search: a.Search, PublicURL: a.Config.PublicURL, Catalogue: a.Config.Catalogue},
	}, func() []string { return a.Settings.Current().CORSOrigins }, a.Log))
	mux.add("/graphql", api)
	mux.add(auth.DrupalPath+"graphql", api)
	mux.add("GET "+auth.DrupalPath+"bnf/login", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, "/bnf/login?"+r.URL.RawQuery, http.StatusFound)
	}))
	provider := &oai.Provider{Store: a.Store, Name: a.Settings.Name, PublicURL: a.Config.PublicURL, Settings: a.Config.OAI, Log: a.Log, Admit: gate.Enter}
	harvests := oai.WithFlowControl(g.Guard("oai", provider))
	mux.add("GET "+oai.Path, harvests)
	mux.add("POST "+oai.Path, harvests)
	mux.add("GET /metrics", g.Guard("metrics", a.serveMetrics(metrics)))
	mux.add("GET /healthz", http.HandlerFunc(serveHealth))
	mux.add("GET /readyz", http.HandlerFunc(a.serveReadiness))
	return mux
}

// prepareToServe gives the keeper of the certificate, or nil for plain HTTP.
func (a *App) prepareToServe(ctx context.Context) (keeper *https.Keeper, err error) {
	if err := a.Uploads.FindPlugins(); err != nil {
		return nil, err
	}
	if a.Config.TLS.IsOn() {
		if keeper, err = https.New(a.Config.TLS, a.Config.PublicURL, a.Store, a.fetcher); err != nil {
			return nil, err
		}
	}
	return keeper, a.Store.InTx(ctx, func(tx *store.Tx) error {
		if err := tx.SaveSetting(ctx, store.PublicURL, a.Config.PublicURL); err != nil {
			return err
		}
		if err := tx.SaveSetting(ctx, store.Certificate, ""); err != nil {
			return err
		}
		return a.shareImports(ctx, tx)
	})
}

func (a *App) newServer(handler http.Handler) *http.Server {
	return &http.Server{
		Handler:           handler,
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       15 * time.Minute,
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    128 << 10,
		ErrorLog:          slog.NewLogLogger(a.Log.Handler(), slog.LevelWarn),
	}
}

// Serve answers requests on listener until ctx ends, and lets those in flight finish.
func (a *App) Serve(ctx context.Context, listener net.Listener) error {
	keeper, err := a.prepareToServe(context.WithoutCancel(ctx)) // being stopped this early is no failure
	if err != nil {
		return errors.Join(err, listener.Close())
	}
	server := a.newServer(a.Handler())
	var following sync.WaitGroup
	defer following.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	a.indexing.Store(true)
	following.Go(func() { a.buildIndexes(ctx) })
	following.Go(func() { a.Search.Follow(ctx) })
	following.Go(func() { a.Upkeep.Attend(ctx, a.Log) })

	server.RegisterOnShutdown(a.Feed.StopWaiting)
	defer server.Close()
	failed := make(chan error, 2)
	if keeper == nil {
		go func() { failed <- server.Serve(listener) }()
	} else {
		server.TLSConfig = keeper.Config
		go func() { failed <- server.ServeTLS(listener, "", "") }()
		following.Go(func() { keeper.Keep(ctx, a.Log) })
	}
	if address := a.Config.TLS.RedirectFrom; keeper != nil && address != "" {
		plain := a.newServer(keeper.Redirect)
		plain.Addr = address
		defer plain.Close()
		go func() { failed <- plain.ListenAndServe() }()
	}
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownTime)
	defer cancel()
	_ = server.Shutdown(grace) // what is still open then is cut off
	return nil
}

// Work works the queues and watches the hub until ctx ends.
func (a *App) Work(ctx context.Context) error {
	starting := context.WithoutCancel(ctx)
	if err := a.Uploads.FindPlugins(); err != nil {
		return err
	}
	for _, schedule := range []func(context.Context) error{
		a.Records.Schedule, a.Content.ResumeMerges, a.Importers.Schedule, a.Catalogs.Schedule, a.Upkeep.Schedule, a.Upkeep.Backups.Schedule, a.Ledger.Schedule,
	} {
		if err := schedule(starting); err != nil {
			return err
		}
	}
	if err := a.Records.WithholdNewlyPrivate(ctx); err != nil && ctx.Err() == nil {
		return err
	}
	var group sync.WaitGroup
	group.Go(func() { a.Queues.Run(ctx) })
	group.Go(func() { a.Site.Watch(ctx) })
	group.Go(func() { a.Upkeep.Attend(ctx, a.Log) })
	group.Wait()
	return nil
}

// Run is Serve and Work together.
func (a *App) Run(ctx context.Context, listener net.Listener) error {
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return a.Serve(ctx, listener) })
	group.Go(func() error { return a.Work(ctx) })
	return group.Wait()
}
