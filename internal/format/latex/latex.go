// Package latex turns the LaTeX found in bibliographies into Unicode text.
package latex

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/shelfwire/shelfwire/internal/format/bibjson"
	"github.com/shelfwire/shelfwire/internal/format/source"
)

// A Decoder knows LaTeX's common commands and those it was given by Define.
// The zero value is ready to use.
type Decoder struct {
	macros map[string]macro
}

// Decode returns the text that s prints, in NFC. Formatting is dropped. What
// has no plain form stays as written: an unknown command, or a formula beyond
// symbols, superscripts and subscripts.
func (d *Decoder) Decode(s string) string {
	if plainPrefix(s) == len(s) {
		return s
	}
	p := printer{Decoder: d, out: make([]byte, 0, len(s)), fuel: 16*len(s) + 4096}
	p.print(s)
	return bibjson.Compose(string(p.out))
}

var special = [256]bool{'\\': true, '{': true, '}': true, '$': true, '~': true, '-': true, '`': true, '\'': true, '^': true, '_': true}

// plainPrefix returns the length of the text before the first possible markup.
func plainPrefix(s string) int {
	for i := range len(s) {
		if c := s[i]; special[c] && (c != '-' && c != '\'' || i+1 < len(s) && s[i+1] == c) {
			return i
		}
	}
	return len(s)
}

type printer struct {
	*Decoder
	out   []byte
	depth int
	// fuel is how much text may still be read again, for macros and formulas;
	// it stops a definition that grows without end.
	fuel     int
	inMath   bool
	unmapped bool // the current formula has no plain form
}

func (p *printer) write(s string) { p.out = append(p.out, s...) }

func (p *printer) print(s string) {
	p.depth++
	if p.depth > source.MaxDepth {
		p.write(s)
		s = ""
	}
	for s != "" {
		plain := plainPrefix(s)
		p.write(s[:plain])
		if plain == len(s) {
			break
		}
		s = p.markup(s[plain:])
	}
	p.depth--
}

// markup prints the construct at the start of s and returns what follows it.
func (p *printer) markup(s string) string {
	switch s[0] {
	case '{', '}':
		return s[1:]
	case '\\':
		return p.command(s)
	case '$':
		return p.dollar(s)
	case '^', '_':
		if p.inMath {
			return p.script(s[0], s[1:])
		}
	case '~':
		// After a space or a slash it is no tie: "~5 nm", "/~user".
		if n := len(p.out); n > 0 && !strings.ContainsRune(" /(", rune(p.out[n-1])) {
			p.write(" ")
			return s[1:]
		}
	}
	for _, ligature := range ligatures {
		if rest, found := strings.CutPrefix(s, ligature[0]); found && !p.inMath {
			p.write(ligature[1])
			return rest
		}
	}
	p.write(s[:1])
	return s[1:]
}

func (p *printer) command(s string) string {
	name, after := commandName(s)
	rest := after
	if name != "" && isLetter(name[0]) {
		rest = strings.TrimLeft(after, " ")
	}
	if m, ok := p.macros[name]; ok && p.fuel > 0 {
		if m.arity == 0 {
			rest = after // authors who define a word expect the space after it to stay
		}
		return p.expand(m, rest)
	}
	if mark, ok := accents[name]; ok {
		return p.accent(name, mark, rest)
	}
	if text, ok := symbols[name]; ok {
		p.write(text)
		// TeX eats the space after a command. Writers count on that after a
		// letter of a word, as in "Stra\ss e", and seldom elsewhere.
		if _, isWordLetter := letters[name]; isWordLetter || text == "" {
			return rest
		}
		return after
	}
	switch name {
	case "url", "path", "nolinkurl":
		address, rest := argument(rest)
		p.write(Verbatim(address))
		return rest
	case "href":
		address, rest := argument(rest)
		label, rest := argument(rest)
		p.print(label)
		p.write(" (" + Verbatim(address) + ")")
		return rest
	case "noopsort", "hspace", "vspace", "hphantom", "color", "textcolor", "foreignlanguage", "selectlanguage":
		_, rest = argument(rest)
		return rest
	case "enquote", "mkbibquote":
		quoted, rest := argument(rest)
		p.write("“")
		p.print(quoted)
		p.write("”")
		return rest
	case "textsuperscript":
		return p.script('^', rest)
	case "textsubscript":
		return p.script('_', rest)
	case "ensuremath":
		formula, rest := argument(rest)
		p.math(formula, s[:len(s)-len(rest)])
		return rest
	case "(":
		if formula, rest, found := p.cut(rest, `\)`); found {
			p.math(formula, s[:len(s)-len(rest)])
			return rest
		}
	}
	p.unmapped = true
	if strings.HasPrefix(after, "{") {
		_, after = argument(after)
	}
	p.write(s[:len(s)-len(after)])
	return after
}

// cut is strings.Cut, at a cost in fuel when it searches in vain.
func (p *printer) cut(s, closer string) (before, after string, found bool) {
	if p.fuel > 0 {
		before, after, found = strings.Cut(s, closer)
	}
	if !found {
		p.fuel -= len(s)
	}
	return before, after, found
}

func (p *printer) accent(name string, mark rune, s string) string {
	base, rest := argument(s)
	start := len(p.out)
	p.print(base)
	text := string(p.out[start:])
	p.out = p.out[:start]
	if text == "" {
		if !isLetter(name[0]) {
			p.write(name) // \~{} is a tilde
		}
		return rest
	}
	// The mark goes after the first letter and the marks it already has.
	end := norm.NFC.NextBoundaryInString(text, true)
	p.write(dotted.Replace(text[:end]))
	p.out = utf8.AppendRune(p.out, mark)
	p.write(text[end:])
	return rest
}

// The dotless letters exist to take accents; Unicode composes from i and j.
var dotted = strings.NewReplacer("ı", "i", "ȷ", "j")

// dollar tells a formula from prices, as in "$5 or $10".
func (p *printer) dollar(s string) string {
	delimiter := "$"
	if strings.HasPrefix(s, "$$") {
		delimiter = "$$"
	}
	formula, rest, found := p.cut(s[len(delimiter):], delimiter)
	if found && formula != "" && !strings.ContainsAny(formula, `\^_`) {
		opensPrice := formula[0] == ' ' || isDigit(formula[0])
		found = !opensPrice || !strings.HasSuffix(formula, " ") && !startsPrice(rest)
	}
	if !found || strings.HasSuffix(formula, `\`) {
		p.write("$")
		return s[1:]
	}
	p.math(formula, s[:len(s)-len(rest)])
	return rest
}

func startsPrice(s string) bool {
	s = strings.TrimPrefix(s, " ")
	return s != "" && isDigit(s[0])
}

func (p *printer) math(formula, written string) {
	start, wasInMath := len(p.out), p.inMath
	p.inMath, p.unmapped = true, p.unmapped && wasInMath
	p.print(formula)
	p.inMath = wasInMath
	if p.unmapped {
		p.out = append(p.out[:start], written...)
	}
}

// script prints a superscript or subscript, in Unicode's own if it has them.
func (p *printer) script(kind byte, s string) string {
	content, rest := argument(s)
	start := len(p.out)
	p.print(content)
	text, forms := string(p.out[start:]), superscripts
	if kind == '_' {
		forms = subscripts
	}
	switch {
	case kind == '^' && (text == "st" || text == "nd" || text == "rd" || text == "th"):
		// An ordinal reads as well on the line.
	case strings.ContainsFunc(text, func(r rune) bool { return forms[r] == 0 }):
		p.unmapped = true
	default:
		p.out = append(p.out[:start], strings.Map(func(r rune) rune { return forms[r] }, text)...)
	}
	return rest
}

// Verbatim returns an address or a file name without the escapes and braces
// that exporters add although LaTeX would not need them there.
func Verbatim(s string) string {
	if !strings.ContainsAny(s, `\{`) {
		return s
	}
	return unescapes.Replace(s)
}

var unescapes = strings.NewReplacer(
	`\url{`, "", `\_`, "_", `\%`, "%", `\&`, "&", `\#`, "#", `\$`, "$", `\~`, "~", `$\sim$`, "~",
	`\textasciitilde`, "~", `\textunderscore `, "_", `\textunderscore`, "_", `\textless`, "<", `\textgreater`, ">", "{", "", "}", "",
)

// commandName splits off the name that follows the backslash at the start of s.
func commandName(s string) (name, rest string) {
	end := 1
	for end < len(s) && isLetter(s[end]) {
		end++
	}
	if end == 1 {
		_, size := utf8.DecodeRuneInString(s[1:])
		end += size
	}
	return s[1:end], s[end:]
}

// argument splits off a group, a command or one character.
func argument(s string) (arg, rest string) {
	s = strings.TrimLeft(s, " ")
	switch {
	case s == "" || s[0] == '}':
		return "", s
	case s[0] == '\\':
		name, rest := commandName(s)
		if _, isWordLetter := letters[name]; isWordLetter {
			rest = strings.TrimPrefix(rest, " ")
		}
		return s[:1+len(name)], rest
	case s[0] != '{':
		_, size := utf8.DecodeRuneInString(s)
		return s[:size], s[size:]
	}
	depth := 0
	for i := 0; i < len(s); i++ {
		switch s[i] {
		case '\\':
			i++
		case '{':
			depth++
		case '}':
			depth--
			if depth == 0 {
				return s[1:i], s[i+1:]
			}
		}
	}
	return s[1:], ""
}

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }
func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
