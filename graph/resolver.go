// Package graph is the GraphQL API. Its resolvers only translate; the services decide.
package graph

import (
	"context"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/graph/model"
	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/editorial"
	"github.com/shelfwire/shelfwire/internal/feed"
	"github.com/shelfwire/shelfwire/internal/intake/catalog"
	"github.com/shelfwire/shelfwire/internal/intake/importer"
	"github.com/shelfwire/shelfwire/internal/intake/setup"
	"github.com/shelfwire/shelfwire/internal/intake/ticket"
	"github.com/shelfwire/shelfwire/internal/intake/upload"
	"github.com/shelfwire/shelfwire/internal/operations/erasure"
	"github.com/shelfwire/shelfwire/internal/operations/settings"
	"github.com/shelfwire/shelfwire/internal/operations/upkeep"
	"github.com/shelfwire/shelfwire/internal/platform/optional"
	"github.com/shelfwire/shelfwire/internal/queue"
	"github.com/shelfwire/shelfwire/internal/records"
	"github.com/shelfwire/shelfwire/internal/search"
	"github.com/shelfwire/shelfwire/internal/sharing/adopt"
	"github.com/shelfwire/shelfwire/internal/sharing/peer"
	"github.com/shelfwire/shelfwire/internal/sharing/review"
	"github.com/shelfwire/shelfwire/internal/sharing/site"
	"github.com/shelfwire/shelfwire/internal/web/letters"
	"github.com/shelfwire/shelfwire/internal/web/public"
)

//go:generate go tool gqlgen generate
//go:generate go run ./internal/reference schema ../docs/graphql-reference.md

// Resolver holds the services behind the schema. Where a field of Query has a service's
// name, its resolvers reach the service as r.Resolver.Records.
type Resolver struct {
	// Server lacks its name, which Settings has.
	Server    model.SchemaInformation
	Settings  *settings.Service
	Content   *editorial.Service
	Feed      *feed.Service
	Accounts  *auth.Accounts
	Letters   letters.Sender
	Site      *site.Service
	Records   *records.Service
	Search    *search.Service
	Tickets   *ticket.Service
	Uploads   *upload.Service
	Importers *importer.Service
	Review    *review.Service
	Peers     *peer.Fetcher
	Adopter   *adopt.Service
	Queues    *queue.Queues
	Upkeep    upkeep.Doctor
	Erasure   *erasure.Service
	Catalogs  *catalog.Service
	Sources   *setup.Service
	// Pages writes paragraphs as HTML.
	Pages public.Pages
}

func (r *Resolver) node(ctx context.Context, id uuid.UUID) (model.AnyNode, error) {
	return typed(r.Content.Node(ctx, id))
}

func typed(n *editorial.Node, err error) (model.AnyNode, error) { return model.NodeOf(n), err }

// defaultPageSize is the schema's default for first, which an explicit null goes past.
const defaultPageSize = 50

func pageSize(first *int) int { return optional.Or(first, defaultPageSize) }

// given is a list of what is not nil.
func given[T any](value *T) []T {
	if value == nil {
		return nil
	}
	return []T{*value}
}

func pointer[T any](v T, err error) (*T, error) { return &v, err }

func values[T any](pointers []*T, err error) ([]T, error) {
	list := make([]T, len(pointers))
	for i, p := range pointers {
		list[i] = *p
	}
	return list, err
}

func done(err error) (bool, error) { return err == nil, err }
