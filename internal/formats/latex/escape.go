package latex

import "strings"

// BibTeX counts the brace in \{ as it does any other, so braces go by name.
var escapes = [128]string{
	'\\': `\textbackslash{}`, '{': `\textbraceleft{}`, '}': `\textbraceright{}`, '~': `\textasciitilde{}`, '^': `\textasciicircum{}`,
	'$': `\$`, '&': `\&`, '%': `\%`, '#': `\#`, '_': `\_`, '\n': " ", '\r': " ",
}

// AppendEscaped appends, on one line, LaTeX that prints text and does nothing else.
func AppendEscaped(dst []byte, text string) []byte {
	for i := range len(text) {
		switch c := text[i]; {
		case int(c) < len(escapes) && escapes[c] != "":
			dst = append(dst, escapes[c]...)
		case (c == '-' || c == '`' || c == '\'') && i > 0 && text[i-1] == c:
			dst = append(dst, '{', '}', c) // or the two would be a ligature
		default:
			dst = append(dst, c)
		}
	}
	return dst
}

// Escape is AppendEscaped for a string.
func Escape(text string) string { return string(AppendEscaped(make([]byte, 0, len(text)), text)) }

var verbatimEscapes = strings.NewReplacer("{", "%7B", "}", "%7D", `\`, "%5C", "\n", " ", "\r", " ")

// EscapeVerbatim is for addresses and DOIs, which styles print without reading them as LaTeX.
func EscapeVerbatim(address string) string { return verbatimEscapes.Replace(address) }
