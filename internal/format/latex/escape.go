package latex

import "strings"

// BibTeX counts the brace in \{ as it does any other, so braces without a partner go by name.
var escapes = [128]string{
	'\\': `\textbackslash{}`, '{': `\textbraceleft{}`, '}': `\textbraceright{}`, '~': `\textasciitilde{}`, '^': `\textasciicircum{}`,
	'$': `\$`, '&': `\&`, '%': `\%`, '#': `\#`, '_': `\_`, '\n': " ", '\r': " ",
}

// Escape gives, on one line, LaTeX that prints text and does nothing else.
func Escape(text string) string {
	dst, paired := make([]byte, 0, len(text)), bracesPair(text)
	for i := range len(text) {
		switch c := text[i]; {
		case paired && (c == '{' || c == '}'):
			dst = append(dst, '\\', c)
		case int(c) < len(escapes) && escapes[c] != "":
			dst = append(dst, escapes[c]...)
		case (c == '-' || c == '`' || c == '\'') && i > 0 && text[i-1] == c:
			dst = append(dst, '{', '}', c) // or the two would be a ligature
		default:
			dst = append(dst, c)
		}
	}
	return string(dst)
}

func bracesPair(text string) bool {
	depth := 0
	for i := 0; i < len(text) && depth >= 0; i++ {
		switch text[i] {
		case '{':
			depth++
		case '}':
			depth--
		}
	}
	return depth == 0
}

var verbatimEscapes = strings.NewReplacer("{", "%7B", "}", "%7D", `\`, "%5C", "\n", " ", "\r", " ")

// EscapeVerbatim is for addresses and DOIs, which styles print without reading them as LaTeX.
func EscapeVerbatim(address string) string { return verbatimEscapes.Replace(address) }
