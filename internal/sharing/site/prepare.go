package site

import (
	"context"
	"fmt"
	"slices"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/client"
	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
)

var errNonsense = fault.New(fault.HubFailed, "The hub's answer contradicts itself or what the hub said before.")

// A version is what the hub says of one node.
type version struct {
	id       uuid.UUID
	position int64
	state    content.HubState
	// node is the mapped content of a published version. It is nil if only the feed
	// was read, or if there is a problem.
	node *content.Node
	// targets and files are what node refers to.
	targets []uuid.UUID
	files   []string
	title   string
	problem *problem
}

// A problem is why a version cannot be taken.
type problem struct {
	reason string
	// lasting means that trying again will not help until the node or this program changes.
	lasting bool
}

func (v *version) setAside(lasting bool, format string, args ...any) {
	v.node, v.problem = nil, &problem{reason: fmt.Sprintf(format, args...), lasting: lasting}
}

// A batch is what one reply from the hub brought, ready to be applied in one transaction.
type batch struct {
	hub hub
	// asOf is how far the hub's feed had come.
	asOf       client.Mark
	sourceName string
	versions   []*version
	renamed    []content.Term

	// Who asked: a subscription, an editor or node_resync.
	via      *ent.Subscription
	byHand   *handImport
	byResync bool
}

func (b *batch) ids() []uuid.UUID {
	ids := make([]uuid.UUID, len(b.versions))
	for i, v := range b.versions {
		ids[i] = v.id
	}
	return ids
}

// A departure from a term is not here: a copy that leaves a term keeps following,
// and node_resync brings it its new terms.
var hubStates = map[client.ChangeState]content.HubState{
	client.ChangeStatePublished:   content.HubPublished,
	client.ChangeStateUnpublished: content.HubUnpublished,
	client.ChangeStateDeleted:     content.HubDeleted,
}

func hubStateOf(state client.ChangeState, purged bool) (_ content.HubState, isKnown bool) {
	if purged {
		return content.HubPurged, true
	}
	known, ok := hubStates[state]
	return known, ok
}

func (s *Service) versions(ctx context.Context, h hub, term *uuid.UUID, ids []uuid.UUID, after string) (*client.VersionsResponse, error) {
	reply, err := client.Versions(ctx, h.api, term, ids, after, h.Seen, int32(s.options.PageSize), s.options.KnownTypes)
	if err := h.checkReply(err, reply.Info); err != nil {
		return nil, err
	}
	if page := reply.Changes; page.Head.Position < h.SeenPosition || (page.HasMore && len(page.Changes) == 0) {
		return nil, errNonsense
	}
	return reply, nil
}

// fetchNodes fetches nodes by ID. If they are large, the batch may cover only some.
func (s *Service) fetchNodes(ctx context.Context, h hub, ids []uuid.UUID) (*batch, error) {
	reply, err := s.versions(ctx, h, nil, ids, "")
	if err != nil {
		return nil, err
	}
	b := s.prepare(ctx, h, reply)
	if !reply.Changes.HasMore {
		answered := b.ids()
		for _, id := range ids {
			if !slices.Contains(answered, id) {
				b.versions = append(b.versions, &version{id: id, position: b.asOf.Position, state: content.HubMissing})
			}
		}
	}
	return b, nil
}

// prepare does what must not be done in a transaction: it maps a page's nodes and
// downloads their files. A node that fails gets a problem, and the others go on.
func (s *Service) prepare(ctx context.Context, h hub, reply *client.VersionsResponse) *batch {
	b := s.mapPage(h, reply)
	s.attachFiles(ctx, h, b.versions)
	return b
}

func (s *Service) mapPage(h hub, reply *client.VersionsResponse) *batch {
	b := &batch{hub: h, asOf: reply.Changes.Head, sourceName: reply.Info.Name}
	seen := map[uuid.UUID]bool{}
	for _, change := range reply.Changes.Changes {
		state, ok := hubStateOf(change.State, change.Purged)
		if !ok || seen[change.Id] {
			continue
		}
		seen[change.Id] = true
		v := &version{id: change.Id, position: change.Position, state: state}
		if state == content.HubPublished {
			s.mapVersion(v, change)
		}
		b.versions = append(b.versions, v)
	}
	return b
}

func (s *Service) mapVersion(v *version, change client.Version) {
	remote := change.Node.Node
	switch {
	case change.MissingType != nil:
		v.setAside(true, "It needs the type %.80s, which this release lacks. It will be fetched after an upgrade.", *change.MissingType)
	case change.Node.Err != nil:
		v.setAside(true, "The hub sent it in a form that this release cannot read: %.300s.", change.Node.Err)
	case remote == nil || remote.GetId() != v.id:
		v.setAside(false, "The hub listed it but did not send it.")
	default:
		if content.CheckName("", remote.GetTitle()) == nil {
			v.title = remote.GetTitle()
		}
		var err error
		if v.node, err = s.mappers.Node(remote); err != nil {
			v.setAside(true, "It cannot be stored here: %.300s.", err)
			return
		}
		v.targets, v.files = v.node.References()
	}
}

// bytes is about how much text the batch holds.
func (b *batch) bytes() (total int) {
	for _, v := range b.versions {
		if v.node == nil {
			continue
		}
		for text := range content.All[*content.Text](&v.node.Document) {
			total += len(text.Value)
		}
	}
	return total
}
