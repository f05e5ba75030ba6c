package tickets

import (
	"context"
	"io"
	"mime"
	"net/http"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/internal/intake/ticket"
	"github.com/shelfwire/shelfwire/internal/web/ui"
)

type opener func(context.Context, uuid.UUID) (io.ReadSeekCloser, *ticket.Ticket, error)

// download serves one of a ticket's files. Its bytes are not ours, so no browser may run them.
func download(open opener, name func(*ticket.Ticket) string) ui.Handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		id, err := ui.PathID(r)
		if err != nil {
			return err
		}
		file, t, err := open(r.Context(), id)
		if err != nil {
			return err
		}
		defer file.Close()
		ui.Allow(w, "sandbox")
		w.Header().Set("Content-Type", "text/plain")
		w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name(t)}))
		http.ServeContent(w, r, "", time.Time{}, file)
		return nil
	}
}

func dataName(t *ticket.Ticket) string {
	if t.Origin == ticket.FromFile && t.Source != "" {
		return t.Source
	}
	return strings.TrimSuffix(t.ID.String()+"."+t.DataExtension, ".")
}

func filteredName(t *ticket.Ticket) string { return t.ID.String() + "-filtered." + t.FilteredExtension }

func bibJSONName(t *ticket.Ticket) string { return t.ID.String() + ".json" }
