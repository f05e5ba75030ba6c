package query

import (
	"slices"
	"strings"
)

// A condition is a boolean expression in the shape of a Query: each group must hold, and a group
// holds if one of its tokens does. Nil is one that cannot be searched for, and so is all that it is part of.
type condition [][]token

func (c condition) and(other condition) condition {
	if c == nil || other == nil {
		return nil
	}
	all := slices.Clone(c)
	for _, group := range other {
		// A group that has all of another's alternatives asks for nothing more.
		if !slices.ContainsFunc(all, func(narrower []token) bool { return hasAll(group, narrower) }) {
			all = slices.DeleteFunc(all, func(wider []token) bool { return hasAll(wider, group) })
			all = append(all, group)
		}
	}
	if len(all) > 2*maxTerms {
		return nil
	}
	return all
}

func hasAll(group, wanted []token) bool {
	return !slices.ContainsFunc(wanted, func(t token) bool { return !slices.Contains(group, t) })
}

// or multiplies out: (a and b) or c is (a or c) and (b or c).
func (c condition) or(other condition) condition {
	if c == nil || other == nil {
		return nil
	}
	all := condition{}
	for _, left := range c {
		for _, right := range other {
			group := slices.Clone(left)
			for _, t := range right {
				if !slices.Contains(group, t) {
					group = append(group, t)
				}
			}
			all = all.and(condition{group})
			if all == nil || len(group) > 2*maxTerms {
				return nil
			}
		}
	}
	return all
}

// not holds if some group has none of its tokens.
func (c condition) not() (opposite condition) {
	for i, group := range c {
		var none condition
		for _, t := range group {
			t.negated = !t.negated
			none = append(none, []token{t})
		}
		if i > 0 {
			none = opposite.or(none)
		}
		opposite = none
	}
	return opposite
}

// spell gives the text that Parse reads as the condition, or "" if there is none: an
// exclusion cannot be an alternative, and a query has its limits.
func (c condition) spell() string {
	var q Query
	groups := make([]string, len(c))
	for i, group := range c {
		switch {
		case !slices.ContainsFunc(group, func(t token) bool { return t.negated }):
			q.require(group)
		case len(group) == 1:
			q.exclude(group[0])
		default:
			return ""
		}
		alternatives := make([]string, len(group))
		for j, t := range group {
			alternatives[j] = t.spell()
		}
		groups[i] = strings.Join(alternatives, " OR ")
	}
	text, asked := strings.Join(groups, " "), q.termCount()
	q.limit()
	if q.termCount() < asked || len(text) > MaxLength {
		return ""
	}
	return text
}

func (t token) spell() string {
	text := t.text
	if t.quoted {
		text = `"` + text + `"`
	}
	if t.field != "" {
		text = t.field + ":" + text
	}
	if t.negated {
		text = "-" + text
	}
	return text
}

func (q *Query) termCount() int { return len(slices.Concat(q.Required...)) + len(q.Excluded) }
