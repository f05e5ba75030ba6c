// Package bibserver keeps the addresses that BibServer's scripts and old links use.
// Those that are pages too, /upload, /ticket/ and /collections, are with their pages.
package bibserver

import (
	"io"
	"net/http"
	"strings"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/intake/upload"
	"github.com/shelfwire/shelfwire/internal/records"
	"github.com/shelfwire/shelfwire/internal/web/ui"
)

// Routes holds what these addresses need.
type Routes struct {
	Records *records.Service
	Uploads *upload.Service
}

// Register adds the addresses. Those that begin with an owner's name give way to all others.
func (b Routes) Register(rt *ui.Router) {
	rt.Handle("GET /data.txt", auth.Anonymous, b.listData)
	rt.Handle("GET /plugins.json", auth.Anonymous, b.listPlugins)
	rt.Otherwise(b.underOwner)
}

func (b Routes) listData(w http.ResponseWriter, r *http.Request) error {
	all, err := b.Records.Collections(r.Context())
	if err != nil {
		return err
	}
	var lines strings.Builder
	for _, c := range all {
		lines.WriteString(records.BibJSONPath(c) + "\n")
	}
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	_, _ = io.WriteString(w, lines.String()) // a caller who has left cannot be told
	return nil
}

// A handshake is a plugin's, without its place on the server or its author's address.
type handshake struct {
	Format      string `json:"format"`
	DisplayName string `json:"display_name"`
	IsPlugin    bool   `json:"bibserver_plugin"`
	Downloads   bool   `json:"downloads,omitempty"`
}

func (b Routes) listPlugins(w http.ResponseWriter, _ *http.Request) error {
	all, err := b.Uploads.Formats()
	if err != nil {
		return err
	}
	plugins := map[string]handshake{}
	for _, f := range all {
		if f.IsPlugin {
			plugins[f.Name] = handshake{f.Name, f.Label, true, f.Downloads}
		}
	}
	return ui.JSON(w, http.StatusOK, plugins)
}
