package content

import (
	"cmp"
	"slices"

	"github.com/google/uuid"
)

// A TermKind says how a term is used.
type TermKind string

// The kinds of term.
const (
	Tag      TermKind = "TAG"
	Category TermKind = "CATEGORY"
)

// A Term groups nodes. Sites subscribe to the hub's terms.
type Term struct {
	ID   uuid.UUID
	Name string
	Kind TermKind
	// HubPosition is the hub's position for a term that came from there, else zero.
	HubPosition int64

	// The store sets the rest when it saves the term.

	Slug     string
	Position int64
}

// Path is the term's readable address below the server's root.
func (t Term) Path() string {
	if t.Kind == Category {
		return "/categories/" + t.Slug
	}
	return "/tags/" + t.Slug
}

// TermIDs lists the IDs of terms.
func TermIDs(terms []Term) []uuid.UUID {
	ids := make([]uuid.UUID, len(terms))
	for i, term := range terms {
		ids[i] = term.ID
	}
	return ids
}

// TermsByID makes terms of which only the ID is known, which is all that saving a node needs.
func TermsByID(ids []uuid.UUID) []Term {
	terms := make([]Term, len(ids))
	for i, id := range ids {
		terms[i].ID = id
	}
	return terms
}

// SortTerms puts terms in order of name, and drops repeats.
func SortTerms(terms []Term) []Term {
	slices.SortFunc(terms, func(a, b Term) int { return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Slug, b.Slug)) })
	return slices.Compact(terms)
}
