package editorial

import (
	"cmp"
	"context"
	"slices"

	"github.com/goccy/go-json"
	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/format/markup"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/store"
)

// An Input is a node as an editor submits it.
type Input struct {
	// ID is zero for a new node that is to get a random one.
	ID uuid.UUID
	// Document replaces the stored one. A zero publication date keeps the old date, or is now.
	content.Document
	// Status is nil to keep the old one; a new node is then unpublished.
	Status  *bool
	TermIDs []uuid.UUID
	// Schedule is nil to keep the old one.
	Schedule *content.Schedule
	// BaseRevision, if set, is the revision that the editor saw; 0 means no node.
	BaseRevision *int
	// LaterDates carries the changes to an event on to the rest of its series.
	LaterDates bool
}

// SaveNodes creates or replaces nodes, all or none.
func (s *Service) SaveNodes(ctx context.Context, inputs []Input) ([]*Node, error) {
	if err := cmp.Or(auth.Require(ctx, auth.Editor), store.CheckPageSize("The number of nodes", len(inputs))); err != nil {
		return nil, err
	}
	ids := make([]uuid.UUID, len(inputs))
	for i := range inputs {
		d := &inputs[i]
		ids[i] = cmp.Or(d.ID, content.NewID())
		if slices.Contains(ids[:i], ids[i]) {
			return nil, fault.New(fault.BadInput, "The id %s is given twice.", ids[i])
		}
		if err := s.clean(ctx, &d.Document, ids[i]); err != nil {
			return nil, refuse(err, i, len(inputs))
		}
	}
	return s.change(ctx, ids, func(tx *store.Tx, i int, n *content.Node) (*content.Node, error) {
		return s.applyInput(ctx, tx, ids[i], &inputs[i], n)
	})
}

// clean makes a submitted document fit to be stored.
func (s *Service) clean(ctx context.Context, doc *content.Document, id uuid.UUID) error {
	if err := cmp.Or(s.fillPlace(ctx, doc), s.describeWorks(ctx, doc)); err != nil {
		return err
	}
	doc.FillDefaults(id)
	if err := markup.Clean(doc, s.publicURL); err != nil {
		return fault.Wrap(err, fault.BadInput, "%v", err)
	}
	return AttachFiles(s.files, doc)
}

// refuse says which of the submitted nodes an error is about.
func refuse(err error, index, count int) error {
	switch code := fault.CodeOf(err); {
	case code == fault.Internal:
		return err
	case count == 1:
		return fault.Wrap(err, code, "The node was not saved: %v.", err)
	default:
		return fault.Wrap(err, code, "Nothing was saved. Node %d of %d: %v.", index+1, count, err)
	}
}

func (s *Service) applyInput(ctx context.Context, tx *store.Tx, id uuid.UUID, in *Input, n *content.Node) (*content.Node, error) {
	if n == nil {
		n = &content.Node{ID: id, Origin: s.store.ServerID()}
		n.PublicationDate = content.DateTime{Timestamp: tx.Clock().Unix(), Timezone: s.zone()}
	}
	if err := requireRevision(n, in.BaseRevision); err != nil {
		return nil, err
	}
	undelete(n)
	if err := requireEditable(n); err != nil {
		return nil, err
	}
	before := *n
	doc, err := cloneDocument(&in.Document) // saving and presenting change it, and the input may be applied again
	if err != nil {
		return nil, err
	}
	doc.PublicationDate = cmp.Or(doc.PublicationDate, n.PublicationDate)
	n.Document, n.Terms = doc, content.TermsByID(in.TermIDs)
	if err := setVisibility(n, in.Status, in.Schedule); err != nil {
		return nil, err
	}
	return n, s.keepSeries(ctx, tx, &before, n, in.LaterDates)
}

func cloneDocument(doc *content.Document) (clone content.Document, _ error) {
	encoded, err := json.Marshal(doc)
	if err != nil {
		return clone, err
	}
	err = json.Unmarshal(encoded, &clone)
	return clone, err
}

// setVisibility applies an editor's status and schedule; nil keeps either as it is.
func setVisibility(n *content.Node, status *bool, schedule *content.Schedule) error {
	if status != nil {
		if *status && n.Received != nil && n.Received.Withdrawn {
			return fault.New(fault.Conflict, "%s has withdrawn it, and must submit it again", n.Received.SourceName)
		}
		n.SetStatus(*status)
	}
	if schedule != nil {
		if from, until := schedule.PublishAt, schedule.UnpublishAt; from != nil && until != nil && until.Unix() <= from.Unix() {
			return fault.New(fault.BadInput, "it would be unpublished before it is published")
		}
		n.Schedule = *schedule
	}
	if n.Status {
		n.Schedule.PublishAt = nil
	}
	return nil
}

func requireRevision(n *content.Node, base *int) error {
	if base != nil && *base != n.Revision {
		return fault.New(fault.StaleRevision, "it is based on revision %d, and the node is now at revision %d; load it again", *base, n.Revision)
	}
	return nil
}

// undelete brings a deleted node back as a draft, and a copy with updates off.
func undelete(n *content.Node) {
	if !n.Deleted {
		return
	}
	n.Deleted = false
	if n.Copy != nil {
		n.Copy.Following = false
	}
	n.SetStatus(false)
}

func requireEditable(n *content.Node) error {
	if n.SyncState() == content.Following {
		return fault.New(fault.FollowsHub, "it follows the hub, which would overwrite the edit; turn its updates off first")
	}
	return nil
}

// Changes names what to change in nodes. nil and empty fields change nothing.
type Changes struct {
	Title         *string
	Status        *bool
	AddTermIDs    []uuid.UUID
	RemoveTermIDs []uuid.UUID
	Schedule      *content.Schedule
	// NewTags are names with commas between.
	NewTags string
	// Seen holds the revisions that the caller was shown. Nothing is changed if one of those nodes has a newer.
	Seen map[uuid.UUID]int
}

// UpdateNodes makes the same changes to each node, all or none. Status and terms
// are a site's own affair, and can be changed on a following copy too.
func (s *Service) UpdateNodes(ctx context.Context, ids []uuid.UUID, set Changes) ([]*Node, error) {
	if err := cmp.Or(auth.Require(ctx, auth.Editor), store.CheckPageSize("The number of nodes", len(ids))); err != nil {
		return nil, err
	}
	if set.Title != nil {
		if err := content.CheckName("the title", *set.Title); err != nil {
			return nil, fault.Input(err)
		}
	}
	return s.change(ctx, ids, func(tx *store.Tx, i int, n *content.Node) (*content.Node, error) {
		if n == nil || n.Deleted {
			return nil, fault.New(fault.NotFound, "there is no node with the id %s", ids[i])
		}
		if seen, ok := set.Seen[n.ID]; ok && seen != n.Revision {
			return nil, fault.New(fault.StaleRevision, "“%s” has been changed since it was shown; look at it first", n.Title)
		}
		if set.Title != nil && *set.Title != n.Title {
			if err := requireEditable(n); err != nil {
				return nil, err
			}
			n.Title = *set.Title
		}
		tags, err := SaveTags(ctx, tx, set.NewTags)
		if err != nil {
			return nil, err
		}
		n.Terms = content.TermsByID(slices.DeleteFunc(slices.Concat(n.TermIDs(), set.AddTermIDs, tags), func(id uuid.UUID) bool {
			return slices.Contains(set.RemoveTermIDs, id)
		}))
		return n, setVisibility(n, set.Status, set.Schedule)
	})
}

// completeTerms gives nodes their terms whole, and refuses one that does not exist.
func completeTerms(ctx context.Context, tx *store.Tx, nodes ...*content.Node) error {
	terms, err := tx.TermsOf(ctx, nodes)
	if err != nil {
		return err
	}
	for _, n := range nodes {
		ids := content.SortedIDs(n.TermIDs())
		if len(ids) > content.MaxTerms {
			return fault.New(fault.LimitExceeded, "%q has %d terms; the limit is %d.", n.Title, len(ids), content.MaxTerms)
		}
		n.Terms = n.Terms[:0]
		for _, id := range ids {
			term, ok := terms[id]
			if !ok {
				return fault.New(fault.BadInput, "There is no term with the id %s. Create it with saveTerm first.", id)
			}
			n.Terms = append(n.Terms, term)
		}
		n.Terms = content.SortTerms(n.Terms)
	}
	return nil
}

// Save stores nodes as the caller's work, and completes their terms.
func Save(ctx context.Context, tx *store.Tx, nodes ...*content.Node) error {
	return saveAs(ctx, tx, nodes, slices.Repeat([]auth.Caller{auth.From(ctx)}, len(nodes)))
}

// saveAs is Save with a caller for each node.
func saveAs(ctx context.Context, tx *store.Tx, nodes []*content.Node, callers []auth.Caller) error {
	if err := completeTerms(ctx, tx, nodes...); err != nil {
		return err
	}
	for i, n := range nodes {
		n.Author = callers[i].Name
		dateOnPublishing(tx, n)
		if n.Copy != nil {
			n.Copy.Released, n.Copy.TakenDown = false, false
		}
	}
	var stored []uuid.UUID
	for _, n := range nodes {
		if n.Position != 0 {
			stored = append(stored, n.ID)
		}
	}
	before, err := tx.Outlines(ctx, stored)
	if err != nil {
		return err
	}
	err = tx.SaveNodes(ctx, nodes)
	for i, n := range nodes {
		if action, detail := actionOn(before[n.ID], n); action != "" {
			auth.AuditDetail(auth.As(ctx, callers[i]), tx, action, n.ID, n.Title, detail)
		}
	}
	return err
}

// IsUndated reports whether a node still has the date of its first save, which its publishing will replace.
func IsUndated(n *content.Node) bool {
	return !n.WasPublished && n.Copy == nil && n.Received == nil && n.PublicationDate.Timestamp == n.Created.Unix()
}

func dateOnPublishing(tx *store.Tx, n *content.Node) {
	if n.Public() && IsUndated(n) {
		n.PublicationDate.Timestamp = tx.Clock().Unix()
	}
}

// actionOn names, for the audit trail, the gravest thing that a save did to a node. before is nil for a new one.
func actionOn(before, n *content.Node) (action, detail string) {
	switch {
	case before != nil && n.Position == before.Position:
		return "", ""
	case n.Deleted:
		return "node.deleted", ""
	case before == nil && n.Status:
		return "node.created", "published"
	case before == nil:
		return "node.created", ""
	case n.Status && !before.Public():
		return "node.published", ""
	case before.Deleted:
		return "node.restored", ""
	case before.Status && !n.Status:
		return "node.unpublished", ""
	case n.Revision == before.Revision && !n.Schedule.Equal(before.Schedule):
		return "node.scheduled", ""
	}
	return "node.changed", ""
}

// DeleteNode leaves a tombstone, and reports whether there was such a node. On a
// site, the tombstone keeps the hub's updates from bringing the node back.
func (s *Service) DeleteNode(ctx context.Context, id uuid.UUID) (bool, error) {
	return edit(ctx, s, func(tx *store.Tx) (bool, error) {
		n, err := tx.NodeByID(ctx, id)
		if n == nil || n.Deleted {
			return false, err
		}
		n.Deleted, n.Schedule = true, content.Schedule{}
		return true, Save(ctx, tx, n)
	})
}
