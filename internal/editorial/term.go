package editorial

import (
	"cmp"
	"context"
	"strings"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/ent/predicate"
	"github.com/shelfwire/shelfwire/ent/term"
	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/store"
)

// Terms lists terms by name: all, or those of a name in any letter case, or of a kind.
func (s *Service) Terms(ctx context.Context, name *string, kind *content.TermKind) ([]content.Term, error) {
	return store.View(ctx, s.store, func(r *store.Reader) ([]content.Term, error) { return r.Terms(ctx, matching(name, kind)...) })
}

// TermPage is Terms a page at a time.
func (s *Service) TermPage(ctx context.Context, name *string, kind *content.TermKind, first int, after string) (store.Page[content.Term], error) {
	return store.View(ctx, s.store, func(r *store.Reader) (store.Page[content.Term], error) {
		return r.TermPage(ctx, first, after, matching(name, kind)...)
	})
}

// Term gives a term, or the one that it was merged into, or nil.
func (s *Service) Term(ctx context.Context, id uuid.UUID) (*content.Term, error) {
	return store.View(ctx, s.store, func(r *store.Reader) (*content.Term, error) { return termByID(ctx, r, id) })
}

func matching(name *string, kind *content.TermKind) (where []predicate.Term) {
	if name != nil {
		where = append(where, term.FoldedName(store.Fold(*name)))
	}
	if kind != nil {
		where = append(where, term.Kind(string(*kind)))
	}
	return where
}

// TermBySlug gives the term with that last segment in its address, or the one that
// it was merged into, or nil.
func (s *Service) TermBySlug(ctx context.Context, slug string) (*content.Term, error) {
	return store.View(ctx, s.store, func(r *store.Reader) (*content.Term, error) { return r.TermBySlug(ctx, slug) })
}

func termByID(ctx context.Context, r *store.Reader, id uuid.UUID) (*content.Term, error) {
	terms, err := r.TermsByID(ctx, []uuid.UUID{id})
	if t, ok := terms[id]; ok {
		return &t, nil
	}
	return nil, err
}

func firstTerm(ctx context.Context, r *store.Reader, where ...predicate.Term) (*content.Term, error) {
	terms, err := r.Terms(ctx, where...)
	if len(terms) == 0 {
		return nil, err
	}
	return &terms[0], nil
}

// TermUsage is a term and the number of published nodes that have it.
type TermUsage struct {
	Term      content.Term
	NodeCount int
}

// TermUsage lists all terms by name, each with its count.
func (s *Service) TermUsage(ctx context.Context) ([]TermUsage, error) {
	return store.View(ctx, s.store, func(r *store.Reader) ([]TermUsage, error) {
		terms, err := r.Terms(ctx)
		if err != nil {
			return nil, err
		}
		counts, err := r.PublishedCounts(ctx)
		usage := make([]TermUsage, len(terms))
		for i, t := range terms {
			usage[i] = TermUsage{Term: t, NodeCount: counts[t.ID]}
		}
		return usage, err
	})
}

// A TermDraft is a term as an editor submits it.
type TermDraft struct {
	// ID is nil to reuse a term of that name, if there is one.
	ID   *uuid.UUID
	Name string
	// Kind is nil to keep the old one; a new term is then a tag.
	Kind *content.TermKind
}

// SaveTerm creates, finds or renames a term.
func (s *Service) SaveTerm(ctx context.Context, d TermDraft) (*content.Term, error) {
	if err := cmp.Or(auth.Require(ctx, auth.Editor), fault.Input(content.CheckName("the name", d.Name))); err != nil {
		return nil, err
	}
	return store.Update(ctx, s.store, func(tx *store.Tx) (*content.Term, error) { return saveTerm(ctx, tx, d) })
}

// A NameTakenError refuses to rename a term, and names the one that it could be merged into.
type NameTakenError struct{ By content.Term }

func (e NameTakenError) Error() string { return "the name is that of the term " + e.By.ID.String() }

func saveTerm(ctx context.Context, tx *store.Tx, d TermDraft) (t *content.Term, err error) {
	if d.ID == nil {
		t, err = firstTerm(ctx, &tx.Reader, matching(&d.Name, d.Kind)...)
	} else {
		t, err = termByID(ctx, &tx.Reader, *d.ID)
	}
	if err != nil || (t != nil && d.ID == nil) {
		return t, err
	}
	if t == nil {
		t = &content.Term{ID: *cmp.Or(d.ID, new(uuid.New())), Kind: content.Tag}
	} else if err := requireFreeName(ctx, tx, *t, d.Name, *cmp.Or(d.Kind, &t.Kind)); err != nil {
		return nil, err
	}
	t.Name, t.Kind = strings.TrimSpace(d.Name), *cmp.Or(d.Kind, &t.Kind)
	auth.Audit(ctx, tx, "term.saved", t.ID, t.Name)
	return t, tx.SaveTerm(ctx, t)
}

func requireFreeName(ctx context.Context, tx *store.Tx, t content.Term, name string, kind content.TermKind) error {
	if store.Fold(name) == store.Fold(t.Name) && kind == t.Kind {
		return nil
	}
	twin, err := firstTerm(ctx, &tx.Reader, matching(&name, &kind)...)
	if twin == nil {
		return err
	}
	return fault.Wrap(NameTakenError{*twin}, fault.Conflict, "There is already a term named “%s”. Merge the two, or choose another name.", twin.Name)
}

// TagNames splits what an editor has typed with commas between.
func TagNames(typed string) (names []string) {
	for name := range strings.SplitSeq(typed, ",") {
		name = strings.TrimSpace(name)
		if name != "" {
			names = append(names, name)
		}
	}
	return names
}

// SaveTags gives the IDs of the terms among TagNames. Those that are new stand or fall with the transaction.
func SaveTags(ctx context.Context, tx *store.Tx, typed string) (ids []uuid.UUID, _ error) {
	for _, name := range TagNames(typed) {
		if err := content.CheckName("the name", name); err != nil {
			return nil, fault.Input(err)
		}
		t, err := saveTerm(ctx, tx, TermDraft{Name: name})
		if err != nil {
			return nil, err
		}
		ids = append(ids, t.ID)
	}
	return ids, nil
}
