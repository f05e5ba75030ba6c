package query

import (
	"slices"
	"strings"
)

// Shorter lists texts that ask for less than the query: without its quotation marks, and without each
// word in turn, the last first. What is left keeps its field. A query with brackets or operators has none.
func (q Query) Shorter() (texts []string) {
	const most = 6
	var parts []string
	for _, t := range tokenize(q.Text) {
		prefix := ""
		if t.field != "" {
			prefix = t.field + ":"
		}
		switch {
		case t.kind != operand:
			return nil
		case t.negated:
			parts = append(parts, t.String())
		default:
			for word := range strings.FieldsSeq(t.text) {
				parts = append(parts, prefix+word)
			}
		}
	}
	if len(parts) < 2 || len(parts) > most {
		return nil
	}
	if strings.Contains(q.Text, `"`) {
		texts = append(texts, strings.Join(parts, " "))
	}
	for i := range slices.Backward(parts) {
		texts = append(texts, strings.Join(slices.Concat(parts[:i], parts[i+1:]), " "))
	}
	return texts
}
