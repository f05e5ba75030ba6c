package site

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/store"
)

// mergeTerms gives a copy the hub's terms and its subscriptions' local ones. It
// takes away what those no longer give, and keeps what editors added or removed.
func mergeTerms(n *content.Node, local []uuid.UUID) {
	c, current := n.Copy, n.TermIDs()
	given := content.SortedIDs(slices.Concat(c.HubTerms, local))
	removed := content.Minus(c.GivenTerms, current)
	c.OwnTerms = content.SortedIDs(content.Minus(current, content.Minus(c.GivenTerms, c.OwnTerms)))
	c.GivenTerms = given
	n.Terms = content.TermsByID(content.SortedIDs(slices.Concat(c.OwnTerms, content.Minus(given, removed))))
}

// restoreGivenTerms has the next update bring back the terms that a local edit dropped.
func restoreGivenTerms(n *content.Node) { n.Copy.GivenTerms = common(n.Copy.GivenTerms, n.TermIDs()) }

func common(ids, others []uuid.UUID) []uuid.UUID {
	return content.Minus(ids, content.Minus(ids, others))
}

// saveHubTerms creates the needed terms that the site lacks, and says which they
// were. Those that it has take the newest name that either list gives.
func saveHubTerms(ctx context.Context, tx *store.Tx, renamed, needed []content.Term) (created map[uuid.UUID]bool, err error) {
	terms := slices.Concat(needed, renamed)
	stored, err := tx.TermsByID(ctx, content.TermIDs(terms))
	if err != nil {
		return nil, err
	}
	created = map[uuid.UUID]bool{}
	for i, term := range terms {
		old, exists := stored[term.ID]
		if exists && term.HubPosition > old.HubPosition || !exists && i < len(needed) {
			if err := tx.SaveTerm(ctx, &term); err != nil {
				return nil, err
			}
			stored[term.ID], created[term.ID] = term, created[term.ID] || !exists
		}
	}
	return created, nil
}
