package table

import (
	"regexp"
	"strings"

	"github.com/shelfwire/shelfwire/internal/format/dublincore"
)

// findTerms marks the columns that have names such as DSpace's "dc.title[en]", unless they are mapped.
func (t *table) findTerms() {
	for i, c := range t.columns {
		term := dublincore.TermOf(t.header.names[c.index])
		if term == "" || c.rank < 0 {
			continue
		}
		if t.terms == nil {
			t.terms = make([]string, len(t.header.names))
		}
		t.terms[c.index], t.columns[i].isTerm = term, true
	}
}

// authority is the key and the confidence that DSpace puts after a value from a controlled list.
var authority = regexp.MustCompile(`::[^\s].*::-?\d+$`)

func (t *table) buildDublinCore(cells []string) {
	var description dublincore.Description
	for i, term := range t.terms {
		cell := valueAt(cells, i)
		if term == "" || cell == "" {
			continue
		}
		for value := range strings.SplitSeq(cell, "||") {
			if strings.Contains(value, "::") {
				value = authority.ReplaceAllString(value, "")
			}
			if strings.HasPrefix(term, "date") {
				value = restoreDate(value)
			}
			description.Add(term, value)
		}
	}
	description.Build(&t.builder)
}
