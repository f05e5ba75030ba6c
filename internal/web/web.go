// Package web serves the pages and the files.
package web

import (
	"log/slog"
	"net/http"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/config"
	"github.com/shelfwire/shelfwire/internal/editorial"
	"github.com/shelfwire/shelfwire/internal/federation"
)

// A Server holds what the pages need.
type Server struct {
	Config   config.Config
	Content  *editorial.Service
	Accounts *auth.Accounts
	Site     *federation.Site
	Log      *slog.Logger
}

// Handler serves every route but /graphql and /healthz.
func (s *Server) Handler() (http.Handler, error) {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /files/{name}", s.file)
	return mux, nil
}
