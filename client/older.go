package client

import (
	"regexp"

	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"
	"github.com/vektah/gqlparser/v2/parser"

	"github.com/shelfwire/shelfwire/internal/platform/prune"
)

var unknownType = regexp.MustCompile(`^Unknown type "(\w+)"`)

// withoutUnknownTypes cuts from a query the fragments on the types that a server has said that it lacks.
func withoutUnknownTypes(query string, refusals gqlerror.List) (shorter string, ok bool) {
	unknown := map[string]bool{}
	for _, refusal := range refusals {
		if refusal == nil {
			continue
		}
		if match := unknownType.FindStringSubmatch(refusal.Message); match != nil {
			unknown[match[1]] = true
		}
	}
	if len(unknown) == 0 {
		return "", false
	}
	doc, err := parser.ParseQuery(&ast.Source{Input: query})
	if err != nil || !prune.Types(doc, func(name string) bool { return unknown[name] }) {
		return "", false
	}
	return prune.Format(doc), true
}
