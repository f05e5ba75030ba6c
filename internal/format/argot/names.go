package argot

import (
	"slices"
	"strings"

	"github.com/shelfwire/shelfwire/internal/format/marc"
)

var nameRules = []rule{
	list("names", (*record).names),
	list("creator_main", mainCreator),
	{"entity_id", entityIDs},
}

type name struct {
	Name string   `json:"name"`
	Rel  []string `json:"rel,omitempty"`
	Type string   `json:"type"`
	ID   string   `json:"id,omitempty"`
	Lang string   `json:"lang,omitempty"`
}

// relatorRanks orders the categories: a name with several relators takes the first.
var relatorRanks = []string{
	"director", "creator", "editor", "contributor", "owner", "other",
	"publisher", "manufacturer", "distributor", "uncategorized",
}

const nameAuthority = "id.loc.gov/authorities/names/"

func (r *record) names() []name { return r.shared.names.get(r, readNames) }

func readNames(r *record) []name {
	var names []name
	for _, f := range r.fields(
		"100abcdgjqu", "110abcdgnu", "111acdegnqu",
		"700abcdgjqu", "710abcdgnu", "711acdegnqu", "720a",
	) {
		n := name{Name: trimName(f.trimmedText()), Rel: r.relators(f)}
		if n.Name == "" || f.tag[0] == '7' && f.Has("tk") {
			continue
		}
		n.Type, n.Lang = r.nameType(f, n.Rel), scriptOf(n.Name)
		if isPerson := f.tag[1:] == "00"; isPerson {
			ids := collect(f.Values("0"), func(id string) string { return trimEnd(strings.TrimSpace(id), ".") })
			n.ID = first(ids[max(0, slices.IndexFunc(ids, func(id string) bool { return strings.Contains(id, nameAuthority) })):])
		}
		names = append(names, n)
	}
	return names
}

// trimName removes a final mark, but not the full stop of an initial.
func trimName(s string) string {
	end := marc.Fixed(s[max(0, len(s)-3):])
	isInitial := end.At(0) == ' ' && capitals[end.At(1)] && end.At(2) == '.'
	if isInitial || s == "" || !end.Is(len(end)-1, ".,;:") {
		return s
	}
	return strings.TrimSpace(s[:len(s)-1])
}

// relators returns the roles of a name as terms. Many records give a role both as a term and as a code.
func (r *record) relators(f field) []string {
	var terms []string
	for sub := range f.only(f.RelatorCodes()).subfields {
		if term := strings.ToLower(r.relatorTerm(sub)); !isBlank(term) && !slices.Contains(terms, term) {
			terms = append(terms, term)
		}
	}
	return terms
}

func (r *record) relatorTerm(sub marc.Subfield) string {
	term, _ := splitQualifier(sub.Value) // as in "composer (expression)"
	term = strings.TrimLeft(trimEnd(term, ".,;:"), ", ")
	if sub.Code == '4' {
		code := term[strings.LastIndexByte(term, '/')+1:] // it may end a URI
		return r.profile.relatorTerms[strings.ToLower(code)]
	}
	return term
}

func (r *record) nameType(f field, relators []string) string {
	best := len(relatorRanks)
	for _, term := range relators {
		if rank := slices.Index(relatorRanks, r.profile.relatorCategories.find(term)); rank >= 0 {
			best = min(best, rank)
		}
	}
	switch {
	case best < len(relatorRanks):
		return relatorRanks[best]
	case len(relators) > 0:
		return "uncategorized"
	case f.tag[0] == '1':
		return "creator"
	}
	return "no_rel"
}

// mainCreator is the main entry as one line, with its original script first.
func mainCreator(r *record) []string {
	forms := collect(alternatesFirst(r.fields("100abcdgjqu", "110abcdgnu", "111acdegnqu")), func(f field) string {
		creator := trimName(f.trimmedText())
		roles := strings.Join(r.relators(f), ", ")
		if isLiving := strings.HasSuffix(creator, "-"); isLiving {
			return join(" ", creator, roles)
		}
		return join(", ", creator, roles)
	})
	return listOf(join(" / ", forms...))
}

// entityIDs is written whenever names is, even if no name has an authority record.
func entityIDs(r *record, dst []byte) ([]byte, error) {
	if len(r.names()) == 0 {
		return dst, nil
	}
	ids := []string{}
	for _, n := range r.names() {
		if _, number, ok := strings.Cut(n.ID, nameAuthority); ok {
			ids = append(ids, "lcnaf:"+number)
		} else if n.ID != "" {
			ids = append(ids, n.ID)
		}
	}
	return appendValue(r, dst, distinct(ids))
}
