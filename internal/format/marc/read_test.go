package marc

import (
	"context"
	"errors"
	"io"
	"iter"
	"strings"
	"testing"

	"github.com/shelfwire/shelfwire/internal/format/source"
)

type readCase struct{ name, input, want string }

func checkReads(t *testing.T, read reader, cases []readCase) {
	t.Helper()
	for _, c := range cases {
		if got := readAll(read, c.input).String(); got != c.want {
			t.Errorf("%s: got\n%s\nwant\n%s", c.name, got, c.want)
		}
	}
}

const (
	emmaLines = "=001  1\n=245  10$aEmma /$cJane Austen."
	emmaXML   = `<record><controlfield tag="001">1</controlfield><datafield tag="245" ind1="1" ind2="0">` +
		`<subfield code="a">Emma /</subfield><subfield code="c">Jane Austen.</subfield></datafield></record>`
	emmaMRK = "=LDR  00000nam  2200000 a 4500\n" + emmaLines + "\n"
	twice   = emmaLines + "\n" + emmaLines
)

var emma = iso2709("0011", "24510\x1faEmma /\x1fcJane Austen.")

func TestReadBinary(t *testing.T) {
	title := func(text string) string { return iso2709("24510\x1fa" + text) }
	checkReads(t, Binary{}.Read, []readCase{
		{"padding", "\uFEFF" + emma + "\r\n" + emma + "\x00\x00\x1a", twice},
		{"lost terminator", emma[:len(emma)-1] + emma, twice},
		{"no last terminator", emma[:len(emma)-1], emmaLines},
		{"short leader", emma[:10] + emma[11:], emmaLines},
		{"directory in another order", emma[:24] + emma[36:48] + emma[24:36] + emma[48:], "=245  10$aEmma /$cJane Austen.\n=001  1"},
		{"lengths in characters", strings.Replace(emma, "Emma", "Émma", 1), strings.Replace(emmaLines, "Emma", "Émma", 1)},
		{"stray terminator", iso2709("24510\x1faEmma /\x1e  \x1fcJane Austen.", "0011"), "=245  10$aEmma /$cJane Austen.\n=001  1"},
		{"missing indicators", iso2709("2451\x1faEmma", "500\x1faNote"), "=245  1\\$aEmma\n=500  \\\\$aNote"},
		{"missing delimiter", iso2709("500  A note"), `=500  \\$aA note`},
		{"local control field", iso2709("FMTBK"), "=FMT  BK"},
		{"MARC-8", title("Bront\xe8e"), "=245  10$aBrontë"},
		{"UTF-8 that says MARC-8", title("Brontë"), "=245  10$aBrontë"},
		{"both encodings", iso2709("1001 \x1faBront\xe8e", "24510\x1faBrontë"), "=100  1\\$aBrontë\n=245  10$aBrontë"},
		{"UTF-8 cut inside a character", title("Brontë \xc3"), "=245  10$aBrontë \uFFFD"},
		{"rubbish between", emma + "rubbish\x1d" + emma, twice + "\nskipped: record 2: the record has no MARC leader and directory"},
		{"missing field", emma[:51] + "\x1d" + emma, emmaLines + "\nskipped: record 1: the record has 1 of the 2 fields that its directory lists"},
		{"cut off", emma + emma[:60], emmaLines + "\nstopped: record 2: the file is cut off"},
	})
}

func TestReadXML(t *testing.T) {
	prefixed := strings.NewReplacer("</", "</marc:", "<", "<marc:").Replace(emmaXML)
	checkReads(t, ReadXML, []readCase{
		{"prefixes", prefixed, emmaLines},
		{
			"OAI-PMH", `<OAI-PMH><record><header status="deleted"/></record><record><header/><metadata>` + emmaXML + `</metadata></record></OAI-PMH>`,
			emmaLines,
		},
		{"no attributes", `<record><datafield tag="500"><subfield>A &amp; B</subfield></datafield></record>`, `=500  \\$aA & B`},
		{"empty record", "<c>\n<record/>" + emmaXML + "</c>", emmaLines + "\nskipped: line 2, record 1: the record has no fields"},
		{
			"unclosed element", "<c>" + strings.Replace(emmaXML, "</subfield>", "", 1) + emmaXML + "</c>",
			emmaLines + "\nskipped: line 1, record 1: the XML is not well-formed: <subfield> is closed by </datafield>",
		},
		{"cut off", "<c>" + emmaXML + emmaXML[:70], emmaLines + "\nstopped: line 1, record 2: the file is cut off"},
	})
}

func TestReadMRK(t *testing.T) {
	checkReads(t, ReadMRK, []readCase{
		{"no blank line", emmaMRK + emmaMRK, twice},
		{"blank line after each", strings.ReplaceAll(emmaMRK+emmaMRK, "\n", "\r\n\r\n"), twice},
		{"no leaders", emmaLines + "\n\n" + emmaLines, twice},
		{"wrapped line", strings.Replace(emmaMRK, "Jane ", "Jane \n  ", 1), emmaLines},
		{"space after each line", strings.ReplaceAll(emmaMRK, "\n", " \n"), emmaLines},
		{"no last newline", strings.TrimSpace(emmaMRK), emmaLines},
		{"Windows-1252", "=100  1\\$aBront\xeb\n", `=100  1\$aBrontë`},
		{"mnemonics", "=500  \\\\$a{Lstrok}{acute}od{zacute} {dollar}5 {E8}e {U+20AC} é{nonesuch}\n", `=500  \\$aŁódź {dollar}5 ë € é{lcub}nonesuch{rcub}`},
		{"escape", "=880  \\\\$a{esc}(NmIR{esc}(B!\n", `=880  \\$aМир!`},
		{"cut before the title", emmaMRK + emmaMRK[:38], emmaLines + "\nstopped: line 5, record 2: the file is cut off"},
		{"cut at the end of a line", emmaMRK + strings.Replace(emmaMRK, "00000", "00500", 1), emmaLines + "\nstopped: line 6, record 2: the file is cut off"},
		{"cut after the title", strings.Replace(emmaMRK, "00000", "00500", 1) + "=300  \\\\$a3 v", "stopped: line 4, record 1: the file is cut off"},
		{"other text", "Emma, a novel\n", `stopped: no line starts with "=" and a tag`},
	})
}

// endless repeats a text for ever.
type endless string

func (e endless) Read(p []byte) (int, error) {
	n := 0
	for n+len(e) <= len(p) {
		n += copy(p[n:], e)
	}
	return n + copy(p[n:], strings.Repeat(" ", len(p)-n)), nil
}

func lastError(records iter.Seq2[*Record, error]) (last error) {
	for _, err := range records {
		last = err
	}
	return last
}

func TestLimits(t *testing.T) {
	for name, c := range map[string]struct {
		read          reader
		start, repeat string
	}{
		"binary":     {Binary{}.Read, emma[:30], "x"},
		"XML":        {ReadXML, "<record><leader>", "x"},
		"XML depth":  {ReadXML, "<record>", "<a>"},
		"mrk line":   {ReadMRK, "=500  ", "x"},
		"mrk fields": {ReadMRK, emmaMRK, "=500  \\\\$a" + strings.Repeat("x", 200) + "\n"},
	} {
		last := lastError(c.read(t.Context(), io.MultiReader(strings.NewReader(c.start), endless(c.repeat))))
		if !errors.Is(last, source.ErrLimit) {
			t.Errorf("%s: got %v, want a limit", name, last)
		}
	}
}

func TestCancel(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for input, read := range map[string]reader{emma: Binary{}.Read, emmaXML: ReadXML, emmaMRK: ReadMRK} {
		if last := lastError(read(ctx, strings.NewReader(input))); !errors.Is(last, context.Canceled) {
			t.Errorf("%q: got %v, want it cancelled", input, last)
		}
	}
}

func TestRecognition(t *testing.T) {
	for input, want := range map[string][3]bool{
		emma:                 {true, false, false},
		"rubbish\x1d" + emma: {true, false, false},
		emmaXML:              {false, true, false},
		`<collection xmlns="http://www.loc.gov/MARC21/slim"/>`: {false, true, false},
		emmaMRK:                               {false, false, true},
		"<records><record><titles/></record>": {},
		"12345,Emma,Austen,1815\n12346,Persuasion":      {},
		"1234567890123456789012345678901234567890,Emma": {},
	} {
		head := source.NewHead([]byte(input))
		if got := [3]bool{IsBinary(head), IsXML(head), IsMRK(head)}; got != want {
			t.Errorf("%q: binary, XML, mrk = %v, want %v", input, got, want)
		}
	}
}

func TestConvertKeepsOrder(t *testing.T) {
	const count = 1000
	var input strings.Builder
	for n := range count {
		input.WriteString(iso2709("001" + strings.Repeat("1", n+1)))
	}
	results := Convert((Binary{}).Read(t.Context(), strings.NewReader(input.String()+"0")), func(r *Record) (int, error) {
		if len(r.ID()) == 200 {
			return 0, errors.New("refused")
		}
		return len(r.ID()), nil
	})
	n := 0
	for got, err := range results {
		n++
		switch {
		case n == 200 && (!source.IsSkipped(err) || err.Error() != "record 200: refused"),
			n == count+1 && !errors.Is(err, source.ErrCutOff),
			n != 200 && n <= count && (got != n || err != nil):
			t.Fatalf("result %d is %d, %v", n, got, err)
		}
	}
	if n != count+1 {
		t.Errorf("got %d results, want %d", n, count+1)
	}
}
