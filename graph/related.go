package graph

import (
	"context"

	"github.com/99designs/gqlgen/graphql"
	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/graph/model"
	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/editorial"
	"github.com/shelfwire/shelfwire/internal/intake/ticket"
	"github.com/shelfwire/shelfwire/internal/platform/optional"
	"github.com/shelfwire/shelfwire/internal/records"
	"github.com/shelfwire/shelfwire/internal/search"
	"github.com/shelfwire/shelfwire/internal/store"
	"github.com/shelfwire/shelfwire/internal/web/lang"
	"github.com/shelfwire/shelfwire/internal/web/public"
)

func collectionIDsIn(result any) (ids []uuid.UUID) {
	for _, c := range collectionsIn(result) {
		ids = append(ids, c.ID)
	}
	return ids
}

func (r *Resolver) recordsOf(ctx context.Context, c *store.Collection, first int, after string) (*model.RecordConnection, error) {
	return load(ctx, c.ID, collectionIDsIn, func(ids []uuid.UUID) (map[uuid.UUID]*model.RecordConnection, error) {
		pages, err := r.Records.RecordsOfEach(ctx, ids, first, after, requestOf(ctx).meter.reserve)
		connections := map[uuid.UUID]*model.RecordConnection{}
		for _, id := range ids {
			list, _ := model.Connect[model.RecordList](pages[id], nil)
			connections[id] = &model.RecordConnection{RecordList: list, Query: search.Query{Collection: id.String()}}
		}
		return connections, err
	})
}

func (r *Resolver) ticketsOf(ctx context.Context, c *store.Collection, q ticket.Query) (*model.TicketConnection, error) {
	if !auth.From(ctx).Is(auth.Contributor) {
		return nil, nil
	}
	return load(ctx, c.ID, collectionIDsIn, func(ids []uuid.UUID) (map[uuid.UUID]*model.TicketConnection, error) {
		pages, err := r.Tickets.ListOfEach(ctx, ids, q, requestOf(ctx).meter.reserve)
		connections := map[uuid.UUID]*model.TicketConnection{}
		for _, id := range ids {
			connections[id], _ = model.Connect[model.TicketConnection](pages[id], nil)
		}
		return connections, err
	})
}

func (r *Resolver) nodesOf(ctx context.Context, termID uuid.UUID, q editorial.ListQuery) (*model.NodeConnection, error) {
	termIDsIn := func(result any) []uuid.UUID { return content.TermIDs(termsIn(result)) }
	return load(ctx, termID, termIDsIn, func(ids []uuid.UUID) (map[uuid.UUID]*model.NodeConnection, error) {
		counted := graphql.AnyFieldRequested(ctx, "totalCount")
		pages, err := r.reading(ctx).NodesOfEach(ctx, ids, q, counted, requestOf(ctx).meter.reserve)
		connections := map[uuid.UUID]*model.NodeConnection{}
		for _, id := range ids {
			list, _ := model.ConnectNodes(pages[id], nil)
			list.Query, list.Counted = q, counted
			list.Query.TermID = &id
			connections[id] = list
		}
		return connections, err
	})
}

// keysInNodes makes a function that finds keys in the parts of type T of a result's nodes.
func keysInNodes[T any, K comparable](keysOf func(T) []K) func(any) []K {
	return func(result any) (keys []K) {
		for _, n := range nodesIn(result) {
			for part := range content.All[T](&n.Document) {
				keys = append(keys, keysOf(part)...)
			}
		}
		return keys
	}
}

func (r *Resolver) card(ctx context.Context, id uuid.UUID, idsIn func(any) []uuid.UUID) (model.AnyNode, error) {
	return typed(load(ctx, id, idsIn, func(ids []uuid.UUID) (map[uuid.UUID]*editorial.Node, error) {
		return r.reading(ctx).Cards(ctx, ids, requestOf(ctx).meter.reserve)
	}))
}

func listedNodes[T content.NodeList](ctx context.Context, r *Resolver, paragraph T) (nodes []model.AnyNode, _ error) {
	idsIn := keysInNodes(func(p T) []uuid.UUID { return *p.NodeIDs() })
	shown := map[uuid.UUID]bool{}
	for _, id := range *paragraph.NodeIDs() {
		n, err := r.card(ctx, id, idsIn)
		if err != nil {
			return nil, err
		}
		if n != nil && !shown[id] {
			nodes = append(nodes, n)
		}
		shown[id] = true
	}
	return nodes, nil
}

func (r *Resolver) linkedNode(ctx context.Context, link *content.Link) (model.AnyNode, error) {
	if !link.Internal() {
		return nil, nil
	}
	return r.card(ctx, *link.ID, keysInNodes(func(other *content.Link) []uuid.UUID { return given(other.ID) }))
}

func (r *Resolver) recordOf(ctx context.Context, work *content.WorkID) (*records.Record, error) {
	if optional.Value(work.WorkID) == "" {
		return nil, nil
	}
	idsIn := keysInNodes(func(other *content.WorkID) []string { return given(other.WorkID) })
	return load(ctx, *work.WorkID, idsIn, func(ids []string) (map[string]*records.Record, error) { return r.works(ctx, ids) })
}

func (r *Resolver) works(ctx context.Context, ids []string) (map[string]*records.Record, error) {
	byID := map[string]*records.Record{}
	return byID, store.InBatches(ids, func(batch []string) error {
		found, err := r.Search.Works(ctx, batch)
		if err != nil {
			return err
		}
		size := 0
		for i, record := range found {
			if record != nil {
				byID[batch[i]] = record
				size += len(record.BibJSON) + len(record.Argot)
			}
		}
		return requestOf(ctx).meter.reserve(size)
	})
}

func (r *Resolver) html(ctx context.Context, node *model.Node) (string, error) {
	req, n := requestOf(ctx), node.Source()
	named, err := load(ctx, n, nodesIn, func(nodes []*editorial.Node) (map[*editorial.Node]public.Named, error) {
		var named public.Named
		nodeIDs, workIDs := public.NamedBy(nodes...)
		err := req.meter.spend(itemCost * (len(nodeIDs) + len(workIDs)))
		if err == nil {
			named.Nodes, err = r.Content.Cards(ctx, nodeIDs, req.meter.reserve)
		}
		if err == nil {
			named.Works, err = r.works(ctx, workIDs)
		}
		same := map[*editorial.Node]public.Named{}
		for _, n := range nodes {
			same[n] = named
		}
		return same, err
	})
	if err != nil {
		return "", err
	}
	// Parsing takes many times a text's size, so one node is done at a time.
	req.batches.loading.Lock()
	defer req.batches.loading.Unlock()
	if err := req.meter.spend(searchCost * public.CountSearches(n)); err != nil {
		return "", err
	}
	// The few words of ours in it are in the node's language, so that the answer is the same for all.
	ctx = lang.WithZone(lang.With(ctx, lang.Match(optional.Value(n.Language))), r.Settings.Current().Zone)
	return r.Pages.ParagraphsHTML(ctx, n, named)
}
