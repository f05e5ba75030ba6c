package adopt

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/ent/adoption"
	"github.com/shelfwire/shelfwire/internal/sharing/peer"
	"github.com/shelfwire/shelfwire/internal/store"
)

func (r *run) enqueue(id uuid.UUID, terms ...uuid.UUID) {
	if _, queued := r.terms[id]; !queued {
		r.queue = append(r.queue, id)
	}
	r.terms[id] = append(r.terms[id], terms...)
}

// listNode queues the node with a UUID or an address.
func (r *run) listNode(ctx context.Context, name string) error {
	id, err := uuid.Parse(name)
	if err != nil {
		id, err = r.drupal.NodeAt(ctx, name)
	}
	if err != nil {
		return err
	}
	if id == uuid.Nil {
		r.problem("%.200q: Drupal shows no node at that address. One that is not published must be given by its UUID.", name)
		return nil
	}
	r.picked = append(r.picked, id)
	r.enqueue(id)
	return nil
}

// listTerm saves a term, and queues its nodes: those that have it on Drupal, and those that had it last time.
func (r *run) listTerm(ctx context.Context, t Term) error {
	ids, err := r.membersOf(ctx, t.ID)
	if err != nil {
		return err
	}
	if len(ids) == 0 {
		r.problem("Term %s: Drupal lists no nodes for it. Check the UUID.", t.ID)
	}
	for _, id := range ids {
		r.enqueue(id, t.ID)
	}

	var held bool
	err = r.store.Read(ctx, func(reader *store.Reader) error {
		earlier, err := reader.Adoption.Query().Where(store.NamesNodeWithTerm(adoption.FieldID, t.ID)).IDs(ctx)
		if err != nil {
			return err
		}
		for _, id := range earlier {
			r.enqueue(id)
		}
		held, err = reader.HasTerm(ctx, t.ID)
		return err
	})
	if err != nil || held || (t.Name == "" && len(ids) == 0) {
		return err
	}
	described, err := r.describe(ctx, t, ids)
	if err != nil {
		return err
	}
	return r.store.InTx(ctx, func(tx *store.Tx) error { return addTerms(ctx, tx, described) })
}

func (r *run) membersOf(ctx context.Context, termID uuid.UUID) ([]uuid.UUID, error) {
	if ids, asked := r.members[termID]; asked {
		return ids, nil
	}
	ids, err := r.drupal.NodesWithTerm(ctx, termID)
	r.members[termID] = ids
	return ids, err
}

// confirmTerms lets a node keep each term from an earlier run for which Drupal still lists
// it. The node's own answer is not enough, since only an article's tells any terms.
func (r *run) confirmTerms(ctx context.Context, held *content.Node, found *peer.Found) error {
	for _, termID := range content.Minus(held.TermIDs(), content.TermIDs(found.Terms)) {
		ids, err := r.membersOf(ctx, termID)
		if err != nil {
			return err
		}
		if slices.Contains(ids, held.ID) {
			r.enqueue(held.ID, termID)
		}
	}
	return nil
}

// describe finds the name of a term that was given without one. Drupal tells it only with an article that has the term.
func (r *run) describe(ctx context.Context, t Term, nodes []uuid.UUID) (content.Term, error) {
	described := content.Term{ID: t.ID, Name: strings.TrimSpace(t.Name), Kind: cmp.Or(t.Kind, content.Tag)}
	if t.Name != "" {
		return described, nil
	}
	for _, id := range nodes {
		found, err := r.drupal.Node(ctx, id)
		if err != nil && !errors.Is(err, peer.ErrUnusable) {
			return described, err
		}
		if found == nil {
			continue
		}
		if i := slices.IndexFunc(found.Terms, func(told content.Term) bool { return told.ID == t.ID }); i >= 0 {
			return found.Terms[i], nil
		}
	}
	described.Name = t.ID.String()
	r.problem("Term %s: no article has it, so Drupal does not tell its name. It is named by its UUID until you rename it.", t.ID)
	return described, nil
}

// addTerms saves those of the terms that are new here. The others keep their names, which editors may have changed.
func addTerms(ctx context.Context, tx *store.Tx, terms ...content.Term) error {
	for _, t := range terms {
		held, err := tx.HasTerm(ctx, t.ID)
		if err == nil && !held {
			err = tx.SaveTerm(ctx, &t)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
