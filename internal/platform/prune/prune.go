// Package prune cuts a GraphQL query down for a server that lacks some of what it names.
package prune

import (
	"slices"
	"strings"

	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/formatter"
)

// Types removes the fragments on the types that lacks picks, and then the fragments and
// variables that only those used. No value of such a type can be in the answer, so the
// answer stays the same. It reports whether there was anything to remove.
func Types(doc *ast.QueryDocument, lacks func(typeName string) bool) (pruned bool) {
	gone := map[string]bool{}
	doc.Fragments = slices.DeleteFunc(doc.Fragments, func(fragment *ast.FragmentDefinition) bool {
		if lacks(fragment.TypeCondition) {
			gone[fragment.Name] = true
		}
		return gone[fragment.Name]
	})
	pruned = len(gone) > 0
	Rewrite(doc, func(selection ast.Selection) ast.Selection {
		keep := true
		switch s := selection.(type) {
		case *ast.InlineFragment:
			keep = s.TypeCondition == "" || !lacks(s.TypeCondition)
		case *ast.FragmentSpread:
			keep = !gone[s.Name]
		}
		if !keep {
			pruned = true
			return nil
		}
		return selection
	})
	if pruned {
		dropUnused(doc)
	}
	return pruned
}

// Fields is Types for the fields that lacks picks by their names in the answer.
func Fields(doc *ast.QueryDocument, lacks func(alias string) bool) (pruned bool) {
	Rewrite(doc, func(selection ast.Selection) ast.Selection {
		if field, ok := selection.(*ast.Field); ok && lacks(field.Alias) {
			pruned = true
			return nil
		}
		return selection
	})
	dropUnused(doc)
	return pruned
}

// Rewrite replaces each selection with what change gives for it, or removes it for nil.
func Rewrite(doc *ast.QueryDocument, change func(ast.Selection) ast.Selection) {
	for _, operation := range doc.Operations {
		rewrite(&operation.SelectionSet, change)
	}
	for _, fragment := range doc.Fragments {
		rewrite(&fragment.SelectionSet, change)
	}
}

func rewrite(set *ast.SelectionSet, change func(ast.Selection) ast.Selection) {
	if len(*set) == 0 {
		return
	}
	var kept ast.SelectionSet
	for _, selection := range *set {
		selection = change(selection)
		switch s := selection.(type) {
		case nil:
			continue
		case *ast.Field:
			rewrite(&s.SelectionSet, change)
		case *ast.InlineFragment:
			rewrite(&s.SelectionSet, change)
		}
		kept = append(kept, selection)
	}
	if kept == nil {
		// GraphQL has no empty selection.
		kept = ast.SelectionSet{&ast.Field{Alias: "__typename", Name: "__typename"}}
	}
	*set = kept
}

// Walk visits each selection in a set, at any depth. It does not follow a spread to its fragment.
func Walk(set ast.SelectionSet, visit func(ast.Selection, ast.DirectiveList)) {
	for _, selection := range set {
		switch s := selection.(type) {
		case *ast.Field:
			visit(s, s.Directives)
			Walk(s.SelectionSet, visit)
		case *ast.InlineFragment:
			visit(s, s.Directives)
			Walk(s.SelectionSet, visit)
		case *ast.FragmentSpread:
			visit(s, s.Directives)
		}
	}
}

// Format gives a query's text.
func Format(doc *ast.QueryDocument) string {
	var text strings.Builder
	formatter.NewFormatter(&text, formatter.WithIndent("")).FormatQueryDocument(doc)
	return text.String()
}

// dropUnused removes the definitions that nothing uses, which a validator would refuse.
func dropUnused(doc *ast.QueryDocument) {
	spread := map[string]bool{}
	for _, operation := range doc.Operations {
		u := usage{doc: doc, fragments: map[string]bool{}, variables: map[string]bool{}}
		u.directives(operation.Directives)
		Walk(operation.SelectionSet, u.note)
		operation.VariableDefinitions = slices.DeleteFunc(operation.VariableDefinitions, func(v *ast.VariableDefinition) bool {
			return !u.variables[v.Variable]
		})
		for name := range u.fragments {
			spread[name] = true
		}
	}
	doc.Fragments = slices.DeleteFunc(doc.Fragments, func(f *ast.FragmentDefinition) bool { return !spread[f.Name] })
}

// A usage collects the fragments and variables that one operation uses.
type usage struct {
	doc                  *ast.QueryDocument
	fragments, variables map[string]bool
}

func (u usage) note(selection ast.Selection, directives ast.DirectiveList) {
	u.directives(directives)
	switch s := selection.(type) {
	case *ast.Field:
		u.arguments(s.Arguments)
	case *ast.FragmentSpread:
		if fragment := u.doc.Fragments.ForName(s.Name); fragment != nil && !u.fragments[s.Name] {
			u.fragments[s.Name] = true
			Walk(fragment.SelectionSet, u.note)
		}
	}
}

func (u usage) directives(list ast.DirectiveList) {
	for _, directive := range list {
		u.arguments(directive.Arguments)
	}
}

func (u usage) arguments(list ast.ArgumentList) {
	for _, argument := range list {
		u.value(argument.Value)
	}
}

func (u usage) value(v *ast.Value) {
	if v.Kind == ast.Variable {
		u.variables[v.Raw] = true
	}
	for _, child := range v.Children {
		u.value(child.Value)
	}
}
