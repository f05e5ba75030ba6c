// Package records reads and writes collections and their records for a caller,
// within that caller's rights, and merges into them what tickets bring.
package records

import (
	"context"
	"sync"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/feed"
	"github.com/shelfwire/shelfwire/internal/format/argot"
	"github.com/shelfwire/shelfwire/internal/queue"
	"github.com/shelfwire/shelfwire/internal/store"
)

// A Service is the bibliographic data of one server.
type Service struct {
	// MirrorProfile gives the profile of the catalogue that fills a collection, or nil. It is set before the first call.
	MirrorProfile func(context.Context, *store.Reader, uuid.UUID) (*argot.Profile, error)

	nextChanges feed.SharedReads[nextChange, *FeedPage]

	store  *store.Store
	queues *queue.Queues
	// profile is loaded on first use, which most commands never reach.
	profile func() (*argot.Profile, error)
}

// New makes the service. MARC becomes Argot by the profile in profileDir, which may be empty.
func New(st *store.Store, queues *queue.Queues, profileDir string) *Service {
	s := &Service{store: st, queues: queues}
	s.profile = sync.OnceValues(func() (*argot.Profile, error) { return argot.LoadProfile(profileDir) })
	queues.Handle(purgeQueue, 1, s.purge)
	queues.Handle(argotQueue, 1, s.reconvert)
	queues.Handle(withholdQueue, 1, s.withholdInMirror)
	return s
}

// MayChange reports whether the caller may upload to, edit and delete a collection.
func MayChange(ctx context.Context, c *store.Collection) bool {
	return !c.Followed && auth.From(ctx).Changes(c)
}

func mayRead(ctx context.Context, c *store.Collection) bool { return auth.From(ctx).Reads(c) }
