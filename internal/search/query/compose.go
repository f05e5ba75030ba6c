package query

import "strings"

// These spell the boxes of a form as parts of a query. Each gives "" for a blank text,
// and nothing in a text reaches beyond its own part.

// Phrase asks for a text's words in their order.
func Phrase(text string) string {
	words := strings.Fields(strings.ReplaceAll(quotes.Replace(text), `"`, " "))
	if len(words) == 0 {
		return ""
	}
	return `"` + strings.Join(words, " ") + `"`
}

// AnyOf asks for one of a text's words and phrases.
func AnyOf(text string) string { return bracketed(operandsOf(text), " OR ") }

// NoneOf asks for none of them.
func NoneOf(text string) string {
	parts := operandsOf(text)
	for i, part := range parts {
		parts[i] = "-" + strings.TrimPrefix(part, "-")
	}
	return strings.Join(parts, " ")
}

// InField asks for all of a text in one field. OR and NOT keep their meaning there.
func InField(field, text string) string {
	var parts []string
	depth := 0
	for _, t := range tokenize(quotes.Replace(text)) {
		switch {
		case t.kind == closing && depth == 0:
			continue
		case t.kind == closing:
			depth--
		case t.kind == opening:
			depth++
		}
		parts = append(parts, t.String())
	}
	switch whole := strings.Join(parts, " ") + strings.Repeat(")", depth); {
	case len(parts) == 0:
		return ""
	case len(parts) == 1 && !strings.ContainsAny(whole, "-:()") && operators[whole] == operand:
		return field + ":" + whole
	case strings.Count(whole, "(") > strings.Count(whole, ")"):
		return field + ":(" + whole + " )" // a word that has opened a bracket would take ours
	default:
		return field + ":(" + whole + ")"
	}
}

// operandsOf leaves out a text's brackets and operators.
func operandsOf(text string) (parts []string) {
	for _, t := range tokenize(quotes.Replace(text)) {
		if t.kind == operand && t.text != "" && (t.quoted || operators[t.text] == operand) {
			t.quoted = t.quoted || strings.Count(t.text, "(") > strings.Count(t.text, ")")
			parts = append(parts, t.String())
		}
	}
	return parts
}

func bracketed(parts []string, separator string) string {
	if len(parts) < 2 {
		return strings.Join(parts, separator)
	}
	return "(" + strings.Join(parts, separator) + ")"
}

// String spells the token as it could be typed.
func (t token) String() string {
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
