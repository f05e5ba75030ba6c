package query

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/shelfwire/shelfwire/internal/search/words"
)

var (
	cqlToken  = regexp.MustCompile(`"[^"]*"|'[^']*'|[()]|[=<>]+|[^\s()=<>"]+`)
	cqlFields = map[string]string{
		"default": "", "serverchoice": "", "anyindexes": "", "anywhere": "",
		"title": "title:", "ti": "title:", "series": "title:",
		"creator": "author:", "author": "author:", "creatorcontributor": "author:", "contributor": "author:", "fo": "author:",
		"subject": "subject:", "em": "subject:", "genreandform": "subject:", "publisher": "publisher:", "isbn": "isbn:",
		"year": "year:", "date": "year:", "publicationyear": "year:", "workyear": "year:", "år": "year:",
	}
)

// FromCQL respells a search in CQL, which the paragraphs from Danish libraries hold. It leaves
// out clauses on indexes that have no counterpart here, and gives "" if nothing else is asked for.
func FromCQL(cql string) string {
	t := translator{tokens: cqlToken.FindAllString(cql[:min(len(cql), MaxLength)], -1), scopes: []cqlScope{{known: true}}}
	for len(t.tokens) > 0 {
		t.step()
	}
	if !t.requires {
		return ""
	}
	if t.years != (Years{}) {
		t.out = append(t.out, "year:"+spellYear(t.years.From)+".."+spellYear(t.years.To))
	}
	return strings.Join(t.out, " ")
}

func spellYear(year int) string {
	if year <= 0 {
		return ""
	}
	return strconv.Itoa(year)
}

// A cqlScope is what holds for a term, or for all within a pair of brackets.
type cqlScope struct {
	field, relation string
	known, negated  bool
}

type translator struct {
	tokens, out []string
	scopes      []cqlScope
	// either and negate wait for the next term. requires says that some term is not negated.
	either, negate, requires bool
	years                    Years
}

func (t *translator) next() (token string) {
	if len(t.tokens) > 0 {
		token, t.tokens = t.tokens[0], t.tokens[1:]
	}
	return token
}

func (t *translator) step() {
	token, scope := t.next(), t.scopes[len(t.scopes)-1]
	switch strings.ToLower(token) {
	case "and", "og":
		t.either = false
		return
	case "or", "eller":
		t.either = true
		return
	case "not", "ikke":
		t.either, t.negate = false, true
		return
	case "sortby":
		t.tokens = nil
		return
	case ")":
		t.scopes = t.scopes[:max(1, len(t.scopes)-1)]
		return
	}
	if len(t.tokens) > 1 && isRelation(t.tokens[0], strings.Contains(token, ".")) {
		name := strings.ToLower(token[strings.LastIndex(token, ".")+1:])
		scope.field, scope.known = cqlFields[name]
		scope.relation, token = strings.ToLower(t.next()), t.next()
	}
	scope.negated, t.negate = scope.negated || t.negate || scope.relation == "<>", false
	if token == "(" {
		t.scopes = append(t.scopes, scope)
	} else if scope.known {
		t.term(scope, strings.Trim(token, `"'`))
	}
}

// isRelation takes "all" and "any" for words unless they follow an index.
func isRelation(token string, afterIndex bool) bool {
	return strings.Trim(token, "=<>") == "" || afterIndex && slices.Contains([]string{"all", "any", "adj", "within"}, strings.ToLower(token))
}

func (t *translator) term(scope cqlScope, text string) {
	if scope.field == "year:" && t.boundYears(scope.relation, text) {
		return
	}
	parts := []string{text}
	if scope.relation == "all" || scope.relation == "any" {
		parts = strings.Fields(text)
	}
	for _, part := range parts {
		if words.Fold(part) == "" {
			continue
		}
		spelled := scope.field + `"` + strings.ReplaceAll(part, `"`, " ") + `"`
		switch {
		case scope.negated:
			spelled = "-" + spelled
		case t.either && t.requires:
			spelled = "OR " + spelled
		}
		t.out, t.requires, t.either = append(t.out, spelled), t.requires || !scope.negated, scope.relation == "any"
	}
	t.either = false
}

func (t *translator) boundYears(relation, text string) bool {
	first, last, _ := strings.Cut(text, " ")
	year, _ := strconv.Atoi(first)
	switch relation {
	case ">":
		t.years.From = year + 1
	case ">=":
		t.years.From = year
	case "<":
		t.years.To = year - 1
	case "<=":
		t.years.To = year
	case "within":
		t.years.From = year
		t.years.To, _ = strconv.Atoi(last)
	default:
		return false
	}
	return true
}
