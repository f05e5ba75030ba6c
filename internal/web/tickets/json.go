package tickets

import (
	"cmp"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/internal/intake/ticket"
	"github.com/shelfwire/shelfwire/internal/store"
)

// A summary is a ticket for scripts, under BibServer's names where it has them.
type summary struct {
	ID         uuid.UUID    `json:"_id"`
	Created    int64        `json:"_created"`
	State      ticket.State `json:"state"`
	Finished   bool         `json:"finished"`
	Owner      string       `json:"owner"`
	Collection string       `json:"collection"`
	Format     string       `json:"format"`
	Source     string       `json:"source"`
	OnlyParse  bool         `json:"only_parse"`
	Parsed     int          `json:"parsed"`
	Added      int          `json:"added"`
	Changed    int          `json:"changed"`
	Unchanged  int          `json:"unchanged"`
	Removed    int          `json:"removed"`
	Rejected   int          `json:"rejected"`
	Held       int          `json:"held_deletions,omitempty"`
	Failure    string       `json:"failure,omitempty"`
	Feedback   string       `json:"parse_feedback,omitempty"`
}

func ticketJSON(t *ticket.Ticket) summary {
	return summary{
		ID: t.ID, Created: t.CreatedAt.Unix(), State: t.State, Finished: t.IsFinished(), Owner: t.Owner, Collection: t.Label,
		Format: cmp.Or(t.Format, t.ReadAs), Source: t.Source, OnlyParse: t.OnlyParse, Failure: t.Failure, Feedback: t.Feedback,
		Parsed: t.Parsed, Added: t.Added, Changed: t.Changed, Unchanged: t.Unchanged, Removed: t.Removed, Rejected: t.Rejected, Held: t.HeldDeletions,
	}
}

type summaries struct {
	Tickets []summary `json:"tickets"`
	// After is the cursor of the next page, if there is one.
	After string `json:"after,omitempty"`
}

func listJSON(page store.Page[*ticket.Ticket]) summaries {
	list := summaries{Tickets: make([]summary, len(page.Items))}
	for i, t := range page.Items {
		list.Tickets[i] = ticketJSON(t)
	}
	if page.HasMore {
		list.After = page.Cursor
	}
	return list
}
