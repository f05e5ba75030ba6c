package latex

import (
	"strings"
	"testing"
	"unicode/utf8"
)

var cases = map[string]string{
	`G\"odel, G{\"o}del, G\"{o}del`:          "Gödel, Gödel, Gödel",
	`Garc{\'\i}a, Garc\'{\i}a, Garc\'\i a`:   "García, García, García",
	`\v Capek, \c{c}a, Erd\H{o}s`:            "Čapek, ça, Erdős",
	`Vi\d{\^e}t, Nguy\~{\^e}n`:               "Việt, Nguyễn",
	`Stra\ss e, {\O}rsted, \AA{}ngstr\"om`:   "Straße, Ørsted, Ångström",
	`\CYRM\cyri\cyrr`:                        "Мир",
	"``Yes''---1--2, it's":                   "“Yes”—1–2, it's",
	`Dr.~No, ~5 nm, a\~{}b`:                  "Dr. No, ~5 nm, a~b",
	`R\&D, 5\%, 100%, a_b, \{x\}`:            "R&D, 5%, 100%, a_b, {x}",
	`\emph{On} {\sc the} \textbf {\TeX} way`: "On the TeX way",
	`The \LaTeX companion`:                   "The LaTeX companion",
	`$\alpha$-decay of $^{14}$C in CO$_2$`:   "α-decay of ¹⁴C in CO₂",
	`30$^\circ$, \(n \leq 3\)`:               "30°, n ≤ 3",
	`4\({}^{\mbox{th}}\) ed.`:                "4th ed.",
	`$\frac{a}{b}$ and $x^{y}$`:              `$\frac{a}{b}$ and $x^{y}$`,
	`from $5 to $10, or US$ 3`:               "from $5 to $10, or US$ 3",
	`\unknown{Word} and \alone`:              `\unknown{Word} and \alone`,
	`\url{https://example.org/~a--b}`:        "https://example.org/~a--b",
	`{\noopsort{a}}1900`:                     "1900",
	`\mnras`:                                 "Monthly Notices of the Royal Astronomical Society",
}

func TestDecode(t *testing.T) {
	for input, want := range cases {
		if got := new(Decoder).Decode(input); got != want {
			t.Errorf("Decode(%q) = %q, want %q", input, got, want)
		}
	}
}

func TestDefine(t *testing.T) {
	var d Decoder
	d.Define(`\newcommand{\swap}[2]{#2#1} \def\me{Ad\` + "`" + `ele} \def\twice#1{#1#1} \def\bomb{\bomb\bomb}`)
	if got, want := d.Decode(`\swap{b}{a} \me \twice{x}`), "ab Adèle xx"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := d.Decode(`\bomb`); !strings.HasPrefix(got, `\bomb`) || len(got) > 10_000 {
		t.Errorf("a circular definition gave %d bytes: %.40q", len(got), got)
	}
}

func FuzzDecode(f *testing.F) {
	for input := range cases {
		f.Add(`\def\a#1{#1\a{#1#1}}`, input)
	}
	f.Fuzz(func(t *testing.T, preamble, input string) {
		var d Decoder
		d.Define(preamble)
		got := d.Decode(input)
		if utf8.ValidString(preamble) && utf8.ValidString(input) && !utf8.ValidString(got) {
			t.Errorf("%q is not UTF-8", got)
		}
		if len(got) > 200*len(input)+100_000 {
			t.Errorf("%d bytes grew to %d", len(input), len(got))
		}
	})
}
