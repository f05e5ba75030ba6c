package hubtest

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/internal/app"
	"github.com/shelfwire/shelfwire/internal/intake/ticket"
	"github.com/shelfwire/shelfwire/internal/intake/upload"
)

// Works is a BibTeX file of numbered works, from first to last.
func Works(first, last int) string {
	var file strings.Builder
	for n := first; n <= last; n++ {
		fmt.Fprintf(&file, "@book{key%d, title = {Work %[1]d}, author = {Holm, Author%[1]d}, year = 2001}\n", n)
	}
	return file.String()
}

// Submit makes a ticket as the operator, with data as its file unless that is empty.
func (s *Server) Submit(t T, u upload.Upload, data string) uuid.UUID {
	t.Helper()
	var err error
	if data != "" {
		u.File, err = s.Uploads.Receive(Operator(t), "upload", strings.NewReader(data))
		Must(t, err)
	}
	ticket, err := s.Uploads.Submit(Operator(t), u)
	Must(t, err)
	return ticket.ID
}

// Attend works a ticket to its end.
func (s *Server) Attend(t T, id uuid.UUID) *ticket.Ticket {
	t.Helper()
	ticket, err := s.Uploads.Attend(Operator(t), id)
	Must(t, err)
	return ticket
}

// Load is Submit and Attend.
func (s *Server) Load(t T, u upload.Upload, data string) *ticket.Ticket {
	t.Helper()
	return s.Attend(t, s.Submit(t, u, data))
}

// WithPlugins gives a server a plugin for each format, as the body of a shell script.
// One whose format begins with "scrape" is a scraper.
func WithPlugins(t T, scripts map[string]string) Option {
	t.Helper()
	dir := TempDir(t)
	for format, body := range scripts {
		handshake := fmt.Sprintf(`{"bibserver_plugin": true, "format": %q, "display_name": "The %[1]s plugin", "downloads": %t}`,
			format, strings.HasPrefix(format, "scrape"))
		script := "#!/bin/sh\nif [ \"$1\" = -bibserver ]; then echo '" + handshake + "'; exit; fi\n" + body + "\n"
		Must(t, os.WriteFile(filepath.Join(dir, format), []byte(script), 0o700))
	}
	return func(o *app.Options) { o.Config.Imports.Uploads.Plugins = dir }
}
