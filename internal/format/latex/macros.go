package latex

import (
	"regexp"
	"strings"
)

// maxMacroSize leaves out definitions that are programs and not text.
const maxMacroSize = 1000

// A macro is a command that a file defines for itself.
type macro struct {
	arity int
	body  string
}

var definition = regexp.MustCompile(`\\(?:(?:re)?newcommand|providecommand|def)\*?\s*\{?\\([A-Za-z]+)\}?\s*(?:\[(\d)\]|((?:#\d)*))\s*`)

// Define learns the commands that a preamble defines.
func (d *Decoder) Define(preamble string) {
	for {
		at := definition.FindStringSubmatchIndex(preamble)
		if at == nil {
			return
		}
		name, m := preamble[at[2]:at[3]], macro{arity: (at[7] - at[6]) / len("#1")}
		if at[4] >= 0 {
			m.arity = int(preamble[at[4]] - '0')
		}
		m.body, preamble = argument(preamble[at[1]:])
		// Files define \url and the like for the sake of old TeX installations.
		if _, isSymbol := symbols[name]; isSymbol && journals[name] == "" || name == "url" || len(m.body) > maxMacroSize {
			continue
		}
		if d.macros == nil {
			d.macros = make(map[string]macro)
		}
		d.macros[name] = m
	}
}

func (p *printer) expand(m macro, s string) string {
	args := make([]string, m.arity)
	for i := range args {
		args[i], s = argument(s)
	}
	var text strings.Builder
	p.fuel -= len(m.body) + 1
	for body := m.body; body != "" && p.fuel > -len(m.body); {
		before, after, found := strings.Cut(body, "#")
		text.WriteString(before)
		body = after
		if found && after != "" && int(after[0]-'1') < len(args) {
			arg := args[after[0]-'1']
			text.WriteString("{" + arg + "}")
			body, p.fuel = after[1:], p.fuel-len(arg)
		} else if found {
			text.WriteByte('#')
		}
	}
	p.print(text.String())
	return s
}
