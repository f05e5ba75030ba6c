package client

import (
	"regexp"

	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"
	"github.com/vektah/gqlparser/v2/parser"

	"github.com/shelfwire/shelfwire/internal/platform/prune"
)

var (
	unknownType  = regexp.MustCompile(`^Unknown type "(\w+)"`)
	unknownField = regexp.MustCompile(`^Cannot query field "(\w+)" on type "(\w+)"`)
)

// laterFields are those that an answer can do without, by the names that the queries give them.
var laterFields = map[string]string{
	"NodeEvent.place": "place", "NodeEvent.audience": "audience", "NodeEvent.prices": "prices",
	"NodeEvent.ticketUrl": "ticketUrl", "NodeEvent.soldOut": "soldOut", "NodeEvent.series": "series",
	"WorkId.title": "workTitle", "WorkId.author": "workAuthor", "WorkId.url": "workUrl",
	"SubmissionOutcome.takenDown": "takenDown",
	"Change.purged":               "purged", "RecordChange.purged": "purged", "Query.purgedRecords": "purgedRecords",
}

// withoutUnknown cuts from a query the types and the later fields that a server has said that it lacks.
func withoutUnknown(query string, refusals gqlerror.List) (shorter string, ok bool) {
	types, aliases := map[string]bool{}, map[string]bool{}
	for _, refusal := range refusals {
		if refusal == nil {
			continue
		}
		if match := unknownType.FindStringSubmatch(refusal.Message); match != nil {
			types[match[1]] = true
		}
		if match := unknownField.FindStringSubmatch(refusal.Message); match != nil {
			aliases[laterFields[match[2]+"."+match[1]]] = true
		}
	}
	if len(types)+len(aliases) == 0 {
		return "", false
	}
	doc, err := parser.ParseQuery(&ast.Source{Input: query})
	if err != nil {
		return "", false
	}
	ok = prune.Fields(doc, func(alias string) bool { return aliases[alias] })
	ok = prune.Types(doc, func(name string) bool { return types[name] }) || ok
	return prune.Format(doc), ok
}
