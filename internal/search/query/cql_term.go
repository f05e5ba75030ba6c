package query

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/shelfwire/shelfwire/internal/search/words"
)

// cqlFields gives our field for each index that means the same, whatever its context set.
var cqlFields = map[string]string{
	"": "", "default": "", "serverchoice": "", "anyindexes": "", "anywhere": "",
	"title": "title", "ti": "title", "series": "series",
	"creator": "author", "author": "author", "creatorcontributor": "author", "contributor": "author", "fo": "author",
	"subject": "subject", "em": "subject", "publisher": "publisher", "isbn": "isbn",
	"year": "year", "date": "year", "publicationyear": "year", "år": "year",
}

var (
	// unsearchable finds anchors, and masks other than a star at the end.
	unsearchable = regexp.MustCompile(`(?:^|[^\\])(?:[?^]|\*.)`)
	unescaper    = strings.NewReplacer(`\*`, " ", `\`, "", `"`, " ")
)

// term gives what a term asks for in the scope.
func (s cqlScope) term(written string) *condition {
	text := strings.Trim(written, `"'`)
	field, isKnown := cqlFields[s.index[strings.LastIndex(s.index, ".")+1:]]
	switch {
	case !isKnown:
		return nil
	case s.relation == "<>":
		return cqlScope{s.index, "=="}.term(written).not()
	case s.relation == "all":
		return s.eachWord(text, (*condition).and)
	case s.relation == "any":
		return s.eachWord(text, (*condition).or)
	case field == "year":
		return yearsIn(s.relation, text)
	}
	// A whole name or heading is found as a phrase. A whole title is not: others begin with it.
	isExact := s.relation == "==" || s.relation == "exact" || strings.HasPrefix(s.index, "phrase.")
	switch {
	case s.relation != "=" && s.relation != "adj" && s.relation != "==" && s.relation != "exact",
		isExact && (field == "" || field == "title"),
		unsearchable.MatchString(text), len(words.Split(text)) == 0,
		field == "isbn" && IdentifierTerms(field, text) == nil:
		return nil
	}
	if field != "" {
		field += ":"
	}
	return &condition{text: field + `"` + unescaper.Replace(text) + `"`}
}

func (s cqlScope) eachWord(text string, join func(_, _ *condition) *condition) (all *condition) {
	for i, word := range strings.Fields(text) {
		next := cqlScope{s.index, "="}.term(word)
		if i > 0 {
			next = join(all, next)
		}
		all = next
	}
	return all
}

func yearsIn(relation, text string) *condition {
	first, second, isRange := strings.Cut(strings.TrimSpace(text), " ")
	year, err := strconv.Atoi(first)
	if err != nil || isRange != (relation == "within") {
		return nil
	}
	from, to := 1, lastYear
	switch relation {
	case "=", "==", "exact", "adj":
		from, to = year, year
	case ">":
		from = year + 1
	case ">=":
		from = year
	case "<":
		to = year - 1
	case "<=":
		to = year
	case "within":
		from = year
		to, _ = strconv.Atoi(strings.TrimSpace(second)) // zero is refused below
	default:
		return nil
	}
	var span string
	switch {
	case from < 1 || to < from || to > lastYear:
		return nil
	case from == to:
		span = strconv.Itoa(from)
	case to == lastYear:
		span = fmt.Sprintf("%d..", from)
	case from == 1:
		span = fmt.Sprintf("..%d", to)
	default:
		span = fmt.Sprintf("%d..%d", from, to)
	}
	return &condition{text: "year:" + span}
}
