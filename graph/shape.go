package graph

import (
	"strings"

	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/parser"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
)

// Limits on a query's text, with its fragments spread out. Introspection needs a
// depth of 15, and BNF's GetNode a few thousand selections.
const (
	maxDepth       = 20
	maxAliases     = 100
	maxAliasLength = 100
	maxSelections  = 10_000
	// Validation compares all selections that share a place in the answer, pair by pair.
	maxRepeats = 300
)

// smallBodyBytes bounds a request that brings no content, and any message on a WebSocket.
const smallBodyBytes = 256 << 10

// limits are those that depend on the caller: only editors and contributors send content.
type limits struct {
	bodyBytes int64
	tokens    int
	// answerBytes is as the meter counts them.
	answerBytes int64
}

func limitsFor(caller auth.Caller) limits {
	if caller.Is(auth.Contributor) {
		return limits{bodyBytes: 32 << 20, tokens: 150_000, answerBytes: 128 << 20}
	}
	if caller.Role != auth.Anonymous {
		return limits{bodyBytes: smallBodyBytes, tokens: 15_000, answerBytes: 128 << 20}
	}
	return limits{bodyBytes: smallBodyBytes, tokens: 15_000, answerBytes: 16 << 20}
}

// checkShape refuses a query that would be slow even to validate.
// What is merely wrong is left for the validator to explain.
func checkShape(query string, limits limits) error {
	doc, err := parser.ParseQueryWithTokenLimit(&ast.Source{Input: query}, limits.tokens)
	switch {
	case err == nil:
	case strings.Contains(err.Error(), "exceeded token limit"):
		return fault.New(fault.LimitExceeded, "The query has more than %d tokens. Send large values as variables.", limits.tokens)
	case strings.Contains(err.Error(), "exceeded maximum nesting"):
		return fault.New(fault.LimitExceeded, "The query has more than %d levels.", maxDepth)
	default:
		return nil
	}
	s := shape{fragments: map[string]*ast.FragmentDefinition{}, spreading: map[string]bool{}, used: map[string]bool{}}
	for _, fragment := range doc.Fragments {
		s.fragments[fragment.Name] = fragment
	}
	for _, operation := range doc.Operations {
		s.visit(operation.SelectionSet, newAnswerKey(), 1)
	}
	for _, fragment := range doc.Fragments {
		if !s.used[fragment.Name] || s.fragments[fragment.Name] != fragment {
			s.visit(fragment.SelectionSet, newAnswerKey(), 1)
		}
	}
	return s.err
}

type shape struct {
	fragments           map[string]*ast.FragmentDefinition
	spreading, used     map[string]bool
	selections, aliases int
	err                 error
}

// An answerKey is a key in the answer, with the selections that lead to it counted.
type answerKey struct {
	repeats  int
	children map[string]*answerKey
}

func newAnswerKey() *answerKey { return &answerKey{children: map[string]*answerKey{}} }

func (p *answerKey) child(key string) *answerKey {
	if p.children[key] == nil {
		p.children[key] = newAnswerKey()
	}
	p.children[key].repeats++
	return p.children[key]
}

func (s *shape) visit(selections ast.SelectionSet, at *answerKey, depth int) {
	for _, selection := range selections {
		s.selections++
		if !s.within("selections", s.selections, maxSelections) || !s.within("levels", depth, maxDepth) {
			return
		}
		switch selection := selection.(type) {
		case *ast.Field:
			if selection.Alias != selection.Name {
				s.aliases++
			}
			s.within("characters in a name", len(selection.Alias), maxAliasLength)
			child := at.child(selection.Alias)
			if s.within("aliases", s.aliases, maxAliases) && s.within("repeats of one field", child.repeats, maxRepeats) {
				s.visit(selection.SelectionSet, child, depth+1)
			}
		case *ast.InlineFragment:
			s.visitFragment(selection.SelectionSet, selection.Directives, at, depth)
		case *ast.FragmentSpread:
			if fragment := s.fragments[selection.Name]; fragment != nil && !s.spreading[selection.Name] {
				s.spreading[selection.Name], s.used[selection.Name] = true, true
				s.visitFragment(fragment.SelectionSet, selection.Directives, at, depth)
				s.spreading[selection.Name] = false
			}
		}
	}
}

func (s *shape) visitFragment(selections ast.SelectionSet, directives ast.DirectiveList, at *answerKey, depth int) {
	if s.err == nil && directives.ForName("defer") != nil {
		s.err = fault.New(fault.BadInput, "@defer is not supported: each request gets one answer.")
	}
	if s.within("fragments in one place", at.child("...").repeats, maxRepeats) {
		s.visit(selections, at, depth)
	}
}

func (s *shape) within(what string, count, limit int) bool {
	if s.err == nil && count > limit {
		s.err = fault.New(fault.LimitExceeded, "The query has more than %d %s.", limit, what)
	}
	return s.err == nil
}
