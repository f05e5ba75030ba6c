package review

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/ent/predicate"
	"github.com/shelfwire/shelfwire/ent/submission"
	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/platform/fetch"
	"github.com/shelfwire/shelfwire/internal/sharing/peer"
	"github.com/shelfwire/shelfwire/internal/store"
)

// ErrNoRight marks the refusal of a caller who may not push at all.
var ErrNoRight = errors.New("the caller may not push")

var errTaken = fault.New(fault.Conflict, "The hub has a node with that id from somewhere else, and only a node's origin may replace it.")

// Receive fetches a node from the site whose registered address callbackURL is, and
// holds it for review. Repeating it is harmless. The result says where the node stands.
func (s *Service) Receive(ctx context.Context, nodeID, callbackURL string) (State, error) {
	if err := auth.Require(ctx, auth.Site); err != nil && !auth.From(ctx).Is(auth.Editor) {
		return "", fault.Wrap(ErrNoRight, fault.CodeOf(err), "%v", err)
	}
	id, err := uuid.Parse(nodeID)
	if err != nil {
		return "", fault.New(fault.BadInput, "%.60q is not a UUID.", nodeID)
	}
	site, source, err := s.sourceAt(ctx, callbackURL)
	if err != nil {
		return "", err
	}
	state, n, err := s.receive(ctx, site, source, id)
	if n != nil && site.ServerID == nil {
		s.receiveListed(ctx, site, source, n)
	}
	return state, err
}

func (s *Service) sourceAt(ctx context.Context, callbackURL string) (*auth.RegisteredSite, peer.Source, error) {
	caller := auth.From(ctx)
	if caller.SiteID != nil {
		// A paired site is known by its credential, whatever it believes its address to be.
		site, err := store.View(ctx, s.store, func(r *store.Reader) (*auth.RegisteredSite, error) { return auth.SiteByID(ctx, r, *caller.SiteID) })
		if err != nil {
			return nil, nil, err
		}
		if callbackURL != "" && !fetch.SameOrigin(callbackURL, site.URL) {
			return nil, nil, fault.New(fault.Forbidden, "This site is registered at %s, and the hub fetches from nowhere else.", site.URL)
		}
		return site, s.peers.Site(site.URL, *site.ServerID), nil
	}
	site, err := s.accounts.SiteAt(ctx, callbackURL)
	switch {
	case err != nil:
		return nil, nil, err
	case site.ServerID != nil && caller.BNF:
		return nil, nil, fault.New(fault.Forbidden, "%s pushes with a credential of its own.", site.Name)
	case site.ServerID != nil:
		return site, s.peers.Site(site.URL, *site.ServerID), nil
	}
	password, err := store.View(ctx, s.store, func(r *store.Reader) (string, error) { return r.SettingValue(ctx, store.BNFPassword) })
	drupal := s.peers.DrupalSite(site.URL, password)
	drupal.Unlink = s.notPublishedHere
	return site, drupal, err
}

func (s *Service) notPublishedHere(ctx context.Context, ids []uuid.UUID) ([]uuid.UUID, error) {
	held, err := store.View(ctx, s.store, func(r *store.Reader) (map[uuid.UUID]*content.Node, error) { return r.Outlines(ctx, ids) })
	return slices.DeleteFunc(ids, func(id uuid.UUID) bool { return held[id] != nil && held[id].Public() }), err
}

func (s *Service) receive(ctx context.Context, site *auth.RegisteredSite, source peer.Source, id uuid.UUID) (State, *content.Node, error) {
	// Asked first to save the downloads, and again in the transaction.
	before, err := store.View(ctx, s.store, func(r *store.Reader) (*Submission, error) { return claim(ctx, r, site, id) })
	if err != nil {
		return "", nil, err
	}
	found, err := source.Node(ctx, id)
	switch {
	case err != nil:
		return "", nil, err
	case (found == nil || !found.Published) && before == nil:
		return "", nil, fault.New(fault.NotFound, "%s has no published node with the id %s.", site.Name, id)
	case found == nil || !found.Published:
		// A Drupal site has no other way to take a node back.
		_, err := s.withdraw(ctx, site.ID, id)
		return Withdrawn, nil, err
	}
	n, err := found.Load(ctx)
	if err != nil {
		return "", nil, err
	}
	if site.ServerID == nil {
		n.Origin = site.ID
	} else if n.Origin != *site.ServerID {
		return "", nil, fault.New(fault.Forbidden, "The node was not written on %s, so that site cannot submit it.", site.Name)
	}
	state, err := store.Update(ctx, s.store, func(tx *store.Tx) (State, error) { return hold(ctx, tx, site, n, before) })
	return state, n, err
}

// submittedBy picks a site's submissions. They belong to its server, under whatever name
// that pairs again; and to its name, under which a server may take a Drupal site's place.
func submittedBy(site *auth.RegisteredSite) predicate.Submission {
	if site.ServerID == nil {
		return submission.SiteID(site.ID)
	}
	return submission.Or(submission.SiteID(site.ID), submission.Origin(*site.ServerID))
}

// claim refuses an ID that is not the site's to use, and gives the site's earlier submission of it, if any.
func claim(ctx context.Context, r *store.Reader, site *auth.RegisteredSite, id uuid.UUID) (*Submission, error) {
	row, err := find(ctx, r, id)
	if err != nil {
		return nil, err
	}
	own, err := r.Submission.Query().Where(submission.ID(id), submittedBy(site)).Exist(ctx)
	if err != nil {
		return nil, err
	}
	held, err := r.Outlines(ctx, []uuid.UUID{id})
	n := held[id]
	switch {
	case err != nil:
		return nil, err
	case n != nil && n.Received == nil:
		return nil, errTaken
	case own:
		return row, nil
	case n != nil || (row != nil && row.State == Waiting):
		return nil, errTaken
	}
	return nil, nil
}

// hold stores a fetched node as the site's latest submission. before is the one that
// there was when the fetch began.
func hold(ctx context.Context, tx *store.Tx, site *auth.RegisteredSite, n *content.Node, before *Submission) (State, error) {
	var document string
	old, err := claim(ctx, &tx.Reader, site, n.ID)
	if err := cmp.Or(err, store.Encode(&document, &n.Document)); err != nil {
		return "", err
	}
	version := 1
	if old != nil {
		state := old.State
		overtaken := (before == nil || old.Version != before.Version) && (state == Withdrawn || !n.Copy.SourceChanged.After(old.received.SourceChanged))
		held, err := tx.Outlines(ctx, []uuid.UUID{n.ID})
		live := held[n.ID] != nil && held[n.ID].Public()
		if err != nil || overtaken || (old.document == document && (state == Waiting || (state == Approved && live))) {
			return state, err
		}
		version = old.Version + 1
	}
	auth.Audit(ctx, tx, "submission.received", n.ID, n.Title)
	return Waiting, tx.Upsert(ctx, submission.Table,
		store.Key(submission.FieldID, n.ID), store.Set(submission.FieldSiteID, site.ID), store.Set(submission.FieldOrigin, n.Origin),
		store.Set(submission.FieldState, string(Waiting)), store.Set(submission.FieldVersion, version), store.Set(submission.FieldSubmittedAt, store.Now()),
		store.Set(submission.FieldNote, ""), store.Set(submission.FieldDecidedAt, nil), store.Set(submission.FieldDecidedBy, ""),
		store.Set(submission.FieldSourceURL, n.Copy.SourceURL), store.Set(submission.FieldSourceChanged, n.Copy.SourceChanged),
		store.Set(submission.FieldTitle, n.Title), store.Set(submission.FieldDocument, document),
	)
}

// maxListed bounds the nodes that one push from Drupal brings along.
const maxListed = 25

// receiveListed submits the nodes that a Drupal site's node shows as cards. They are
// known by ID alone, which leads nowhere on Drupal. One that fails is left out.
func (s *Service) receiveListed(ctx context.Context, site *auth.RegisteredSite, source peer.Source, root *content.Node) {
	tried := map[uuid.UUID]bool{root.ID: true}
	for next := root.Listed(); len(next) > 0 && len(tried) <= maxListed; next = next[1:] {
		id := next[0]
		if tried[id] {
			continue
		}
		tried[id] = true
		known, err := store.View(ctx, s.store, func(r *store.Reader) (bool, error) { return r.Submission.Query().Where(submission.ID(id)).Exist(ctx) })
		if known || err != nil {
			continue
		}
		if _, n, err := s.receive(ctx, site, source, id); err == nil && n != nil {
			next = append(next, n.Listed()...)
		}
	}
}

// Withdraw takes back what the calling site submitted, and unpublishes it if it was
// approved. It reports whether the site had submitted such a node.
func (s *Service) Withdraw(ctx context.Context, id uuid.UUID) (matched bool, err error) {
	siteID, err := auth.RequireSite(ctx)
	if err != nil {
		return false, err
	}
	return s.withdraw(ctx, siteID, id)
}

func (s *Service) withdraw(ctx context.Context, siteID, id uuid.UUID) (matched bool, err error) {
	return store.Update(ctx, s.store, func(tx *store.Tx) (bool, error) {
		site, err := auth.SiteByID(ctx, &tx.Reader, siteID)
		if err != nil {
			return false, err
		}
		// The version rises, so that a fetch which was under way does not undo this.
		count, err := tx.Submission.Update().Where(submission.ID(id), submittedBy(site)).
			SetState(string(Withdrawn)).AddVersion(1).SetNote("").Save(ctx)
		if count == 0 {
			return false, err
		}
		n, err := tx.NodeByID(ctx, id)
		if n == nil || n.Received == nil {
			return true, err
		}
		auth.Audit(ctx, tx, "submission.withdrawn", id, n.Title)
		n.Received.Withdrawn, n.Status, n.Author = true, false, n.Received.SourceName
		return true, tx.SaveNodes(ctx, []*content.Node{n})
	})
}
