package site

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/client"
	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/skip"
	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/store"
	"github.com/shelfwire/shelfwire/mappers"
)

// A HubMark says what this site has done about a node on the hub.
type HubMark string

// The marks.
const (
	MarkNew      HubMark = "NEW"
	MarkImported HubMark = "IMPORTED"
	MarkSkipped  HubMark = "SKIPPED" // set aside by an editor, or imported and then deleted
	MarkOwn      HubMark = "OWN"     // written here
)

// A HubNode is a published node on the hub, in brief.
type HubNode struct {
	ID               uuid.UUID
	Type, Title, URL string
	TeaserText       *string
	PublicationDate  content.DateTime
	Terms            []content.Term
	Mark             HubMark
}

// Browse asks the hub for a page of its published nodes: the newest first, or the best matches of a search.
func (s *Service) Browse(ctx context.Context, termID *uuid.UUID, search string, first int, after string) (page store.Page[*HubNode], err error) {
	h, err := s.connectAsEditor(ctx)
	if err := cmp.Or(err, store.CheckPageSize("first", first)); err != nil {
		return page, err
	}
	hubCursor, count, _ := strings.Cut(after, countMark)
	skip, err := strconv.Atoi(cmp.Or(count, "0"))
	if err != nil || skip < 0 || skip >= store.MaxPageSize {
		return page, store.BadCursor(after)
	}
	reply, err := client.Browse(ctx, h.api, termID, search, int32(min(skip+first, store.MaxPageSize)), hubCursor)
	if err := h.checkReply(err, reply.Info); err != nil {
		return page, err
	}
	found := reply.Nodes
	nodes, err := s.mark(ctx, h, found.Nodes[min(skip, len(found.Nodes)):]...)
	for i, n := range nodes {
		if i == len(nodes)-1 && found.PageInfo.EndCursor != nil {
			page.Add(n, *found.PageInfo.EndCursor)
		} else {
			page.Add(n, hubCursor+countMark+strconv.Itoa(skip+i+1))
		}
	}
	page.Total, page.HasMore = int(found.TotalCount), found.PageInfo.HasNextPage
	return page, err
}

// A hub of the first release has a cursor only for the end of a page. That of another
// node is the page's own, then countMark, then the number of nodes to pass over.
const countMark = "~"

// FindOnHub looks a node up by its ID or by the address of its page on the hub. The
// hub is asked about the address, which is itself never fetched.
func (s *Service) FindOnHub(ctx context.Context, idOrAddress string) (*HubNode, error) {
	h, err := s.connectAsEditor(ctx)
	if err != nil {
		return nil, err
	}
	address := strings.TrimSpace(idOrAddress)
	if id, err := uuid.Parse(address); err == nil {
		address = content.NodePath(id)
	} else if !h.serves(address) {
		return nil, fault.New(fault.BadInput, "That is neither a UUID nor an address on %s, such as %s/articles/….", h.Name, h.PublicURL)
	} else if !strings.Contains(address, "://") {
		address = "//" + address
	}
	reply, err := client.NodeAt(ctx, h.api, address)
	if err := h.checkReply(err, reply.Info); err != nil {
		return nil, err
	}
	if reply.NodeAt == nil || !reply.NodeAt.Status {
		return nil, fault.New(fault.NotFound, "The hub has no published node there.")
	}
	nodes, err := s.mark(ctx, h, *reply.NodeAt)
	if err != nil {
		return nil, err
	}
	return nodes[0], nil
}

// serves reports whether an address, with or without its scheme, is on the hub.
func (h hub) serves(address string) bool {
	host := func(address string) string {
		if _, rest, ok := strings.Cut(address, "://"); ok {
			address = rest
		}
		name, _, _ := strings.Cut(address, "/")
		return strings.ToLower(name)
	}
	return host(address) == host(h.URL) || host(address) == host(h.PublicURL)
}

func (s *Service) connectAsEditor(ctx context.Context) (hub, error) {
	if err := auth.Require(ctx, auth.Editor); err != nil {
		return hub{}, err
	}
	return s.connect(ctx)
}

func (s *Service) mark(ctx context.Context, h hub, summaries ...client.Summary) ([]*HubNode, error) {
	nodes, ids := make([]*HubNode, len(summaries)), make([]uuid.UUID, len(summaries))
	for i, from := range summaries {
		ids[i], nodes[i] = from.ID, &HubNode{
			ID: from.ID, Type: from.Type, Title: from.Title, URL: h.PublicURL + content.NodePath(from.ID),
			TeaserText: from.TeaserText, PublicationDate: content.DateTime(from.PublicationDate), Mark: MarkNew,
		}
		for _, term := range from.Terms {
			nodes[i].Terms = append(nodes[i].Terms, mappers.Term(term))
		}
	}
	return nodes, s.store.Read(ctx, func(r *store.Reader) error {
		held, err := r.Outlines(ctx, ids)
		if err != nil {
			return err
		}
		skipped, err := r.Skip.Query().Where(skip.IDIn(ids...)).IDs(ctx)
		for _, n := range nodes {
			switch local := held[n.ID]; {
			case local != nil && local.Copy == nil:
				n.Mark = MarkOwn
			case local != nil && !local.Deleted:
				n.Mark = MarkImported
			case local != nil || slices.Contains(skipped, n.ID):
				n.Mark = MarkSkipped
			}
		}
		return err
	})
}

// SetSkipped marks nodes on the hub as looked at and not wanted, or takes that back.
// It is a note between editors: a subscription still brings such a node.
func (s *Service) SetSkipped(ctx context.Context, ids []uuid.UUID, skipped bool) error {
	return s.edit(ctx, func(tx *store.Tx) error {
		if err := store.CheckPageSize("The number of ids", len(ids)); err != nil {
			return err
		}
		if _, err := tx.Skip.Delete().Where(skip.IDIn(ids...)).Exec(ctx); err != nil || !skipped {
			return err
		}
		ids := content.SortedIDs(ids)
		return tx.Skip.MapCreateBulk(ids, func(row *ent.SkipCreate, i int) { row.SetID(ids[i]) }).Exec(ctx)
	})
}

// An ImportResult is how the import of one of several nodes ended.
type ImportResult struct {
	ID uuid.UUID
	// Err is nil if the node was imported.
	Err error
}

// Problem is Err in words, or nil.
func (r ImportResult) Problem() *string {
	if r.Err == nil {
		return nil
	}
	return new(fault.Message(r.Err))
}

// ImportAll is Import for several nodes. One that fails does not stop the others, unless the hub is down.
func (s *Service) ImportAll(ctx context.Context, ids []uuid.UUID, keepUpdated bool) ([]ImportResult, error) {
	_, err := s.connectAsEditor(ctx)
	if err := cmp.Or(err, store.CheckPageSize("The number of ids", len(ids))); err != nil {
		return nil, err
	}
	results := make([]ImportResult, len(ids))
	for i, id := range ids {
		if !worthRetrying(err) {
			err = s.Import(ctx, id, keepUpdated)
		}
		if fault.CodeOf(err) == fault.Internal {
			return nil, err
		}
		results[i] = ImportResult{id, err}
	}
	return results, nil
}
