// Package editorial reads and writes nodes, terms and files for a caller, within
// that caller's rights. GraphQL and the pages both go through it.
package editorial

import (
	"cmp"
	"context"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/feed"
	"github.com/shelfwire/shelfwire/internal/platform/blob"
	"github.com/shelfwire/shelfwire/internal/queue"
	"github.com/shelfwire/shelfwire/internal/records"
	"github.com/shelfwire/shelfwire/internal/store"
)

// A Service is the editorial content of one server.
type Service struct {
	// TimeZone names the zone of a date that the server gives a node. Empty is UTC.
	TimeZone func() string
	// FindWorks gives the public record of each work, or nil.
	FindWorks func(ctx context.Context, ids []string) ([]*records.Record, error)

	store     *store.Store
	files     *blob.Store
	queues    *queue.Queues
	publicURL string
	// base begins each address that is given out.
	base string
	// omitted are the parts that nodes are read without.
	omitted     store.NodeParts
	nextChanges *feed.SharedReads[nextChange, feed.Page[Change]]
	changes     *store.Group[*pendingChange]
}

// New makes the service for the server at publicURL.
func New(st *store.Store, files *blob.Store, queues *queue.Queues, publicURL string) *Service {
	s := &Service{TimeZone: func() string { return "" }, store: st, files: files, queues: queues, publicURL: publicURL, base: publicURL}
	s.nextChanges = new(feed.SharedReads[nextChange, feed.Page[Change]])
	s.changes = store.NewGroup(st, s.writeChanges)
	queues.Handle(scheduleQueue, 1, s.keepSchedules)
	queues.Handle(mergeQueue, 1, s.moveMergedNodes)
	return s
}

// Relative returns a service that gives this server's addresses as paths, which
// work on a page by whatever name the server was reached.
func (s *Service) Relative() *Service {
	relative := *s
	relative.base = ""
	return &relative
}

func (s *Service) zone() string { return cmp.Or(s.TimeZone(), "UTC") }

// edit runs a write for an editor.
func edit[T any](ctx context.Context, s *Service, write func(*store.Tx) (T, error)) (result T, err error) {
	if err := auth.Require(ctx, auth.Editor); err != nil {
		return result, err
	}
	return store.Update(ctx, s.store, write)
}

func isEditor(ctx context.Context) bool { return auth.From(ctx).Is(auth.Editor) }
