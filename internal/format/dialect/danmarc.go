package dialect

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shelfwire/shelfwire/internal/format/marc"
)

// A code in upper case, and å, give the form by which the next subfield is filed, and are left out.
var (
	danishNote   = to("500  ", "ai>a.", "t>a:", "de>a /", "b>a,")
	danishPerson = to("7001 ", "ao>a", "h>a,", "e>b", "f>c,", "k>q", "c>d,")
	danishBody   = to("7102 ", "as>a", "e>a,", "c>b.", "i>n", "k>d", "j>c")
	danishTopic  = to("650 4", "a>a", "bux>x", "v>v", "y>y", "z>z", "2>2")
)

var danishRules = map[string]rule{
	"022": to("022  ", "a>a", "x>z"),
	"035": to("035  ", "a>a"),
	"041": to("041  ", "ap>a", "c>h", "d>b"),
	"050": to("050 4", "a>a", "b>b"),
	"080": to("080  ", "a>a"),
	"082": to("08204", "a>a"),
	"096": to("852  ", "z>a", "b>b", "a>h", "u>z"),
	"240": to("24010", "a>a", "s>p.", "r>l."),
	"241": to("7650 ", "a>t"),
	"245": to("24510", "a>a ;", "b>a ", "x>a.", "cu>b :", "p>b =", "gn>n.", "oy>p.", "e>c /", "fijk>c ;"),
	"248": to("5050 ", "g>a --", "a>a.", "c>a :"),
	"250": to("250  ", "a>a", "bx>a,", "c>b /"),
	"260": to("264 1", "a>a ;", "b>b :", "c>c,"),
	"300": to("300  ", "na>a,", "b>b :", "c>c ;", "d>e +"),
	"440": to("4900 ", "a>a", "c>a :", "no>a.", "z>x,", "v>v ;"),
	"501": to("538  ", "ab>a."),
	"502": danishNote, "505": danishNote, "507": danishNote, "509": danishNote, "512": danishNote, "517": danishNote,
	"518": danishNote, "520": danishNote, "526": danishNote, "534": danishNote, "559": danishNote,
	"504": to("520  ", "a>a."),
	"506": to("502  ", "a>a."),
	"508": to("546  ", "a>a."),
	"530": to("5050 ", "ai>a.", "t>a --", "de>a /"),
	"532": to("504  ", "a>a."),
	"600": to("60014", "a>a", "h>a,", "e>b", "f>c,", "c>d,", "t>t.", "ux>x", "2>2"),
	"610": to("61024", "as>a", "e>a,", "c>b.", "t>t.", "ux>x", "2>2"),
	"630": danishTopic, "650": danishTopic,
	"631": to("653  ", "abfgst>a"),
	"633": to("651 4", "a>a", "u>x"),
	"634": to("648 4", "a>a"),
	"645": to("63004", "a>a"),
	"651": to("651 4", "a>a", "x>x", "v>v", "y>y", "z>z", "2>2"),
	"655": to("655 4", "a>a", "2>2"),
	"745": to("2463 ", "a>a", "n>n.", "o>p."),
	"795": to("7400 ", "a>a"),
	"840": to("830 0", "a>a", "n>n.", "o>p.", "v>v ;"),
	"856": to("8564 ", "u>u", "y>y", "x>x", "z>z"),
	"860": to("78000", "t>t", "z>x"),
	"861": to("78500", "t>t", "z>x"),
}

// danishSubjects gives the field for each kind of term in 666 and 667, where each subfield is a heading.
var danishSubjects = map[rune]string{
	'f': "650", 't': "650", 's': "650", 'r': "650", 'm': "650", 'n': "650", 'p': "648", 'i': "648", 'e': "651", 'q': "651", 'l': "651", 'o': "655",
}

func (t *translation) fromDanMARC2() {
	t.control("003", t.from.Agency())
	for _, f := range t.from.Fields {
		if r, known := danishRules[f.Tag]; known {
			t.add(r.apply(f.Subfields))
			continue
		}
		switch f.Tag {
		case "021":
			for _, isbn := range f.Values("ae") {
				t.addValues("020  ", sub('a', isbn), sub('q', f.Join("bc", " ")))
			}
		case "100", "700", "720":
			t.addDanishName(danishPerson, f)
		case "110", "710":
			t.addDanishName(danishBody, f)
		case "557":
			t.addValues("7730 ", sub('t', f.Join("ab", ". ")), sub('g', danishPlace(f, "v", 'k')), sub('x', f.First('z')), sub('7', "nnas"))
		case "558":
			t.addValues("7730 ", sub('t', f.First('a')), sub('g', danishPlace(f, "", 'g')), sub('z', cmp.Or(f.First('r'), f.First('z'))), sub('7', "nnam"))
		case "652":
			if class := cmp.Or(f.First('m'), f.First('o')); class != "" {
				t.addValues("084  ", sub('a', class), sub('2', "dk5s"))
			}
		case "666", "667":
			for _, term := range f.Subfields {
				if tag, ok := danishSubjects[term.Code]; ok && term.Value != "" {
					t.addValues(tag+" 7", sub('a', term.Value), sub('2', "dbcsh"))
				}
			}
		case "852", "940": // holdings and items, as a library system adds them to any dialect
			t.add(f)
		}
	}
	if t.First("245") == nil {
		t.addValues("24510", sub('a', cmp.Or(t.from.Subfield("239", 't'), t.from.Subfield("240", 'a'))))
	}
	t.summariseDanMARC2()
}

// danishPlace gives where a part stands in its host, as "Årg. 12, nr. 3 (2019), S. 5-9".
func danishPlace(host marc.Field, numberCodes string, pagesCode rune) string {
	place := host.Join(numberCodes, ", ")
	if year := host.First('j'); year != "" && !strings.Contains(place, "(") {
		place += " (" + year + ")"
	}
	if pages := host.First(pagesCode); pages != "" {
		place += ", S. " + strings.TrimLeft(strings.TrimPrefix(strings.ToLower(pages), "side"), "sr. ")
	}
	return strings.TrimLeft(place, ", ")
}

func (t *translation) addDanishName(name rule, f marc.Field) {
	if f.Tag[0] == '7' && f.Has("t") {
		return // it names a work
	}
	// Some systems write the forename first.
	parts := slices.Clone(f.Subfields)
	if given, family := indexOf(parts, 'h'), indexOf(parts, 'a'); 0 <= given && given < family {
		parts[given], parts[family] = parts[family], parts[given]
	}
	var roles []marc.Subfield
	for _, s := range f.Subfields {
		switch s.Code {
		case '4':
			roles = append(roles, s)
		case 'b':
			roles = append(roles, sub('e', s.Value))
		}
	}
	if roles == nil && f.Tag[0] == '7' {
		roles = t.statedRole(cmp.Or(f.First('a'), f.First('o')))
	}
	t.addName(name.apply(parts), f.Tag[0] == '1', roles)
}

func indexOf(subfields []marc.Subfield, code rune) int {
	return slices.IndexFunc(subfields, func(s marc.Subfield) bool { return s.Code == code })
}

// statedRole looks for a name in the title's statements of responsibility, since older
// records give no other sign of who is a translator and who an author.
func (t *translation) statedRole(name string) []marc.Subfield {
	title := t.from.First("245")
	if title == nil || name == "" {
		return nil
	}
	const mostStatements = 20
	for _, s := range title.Subfields[:min(len(title.Subfields), mostStatements)] {
		before, _, found := strings.Cut(s.Value, name)
		if !found || !s.In("ef") {
			continue
		}
		before = strings.ToLower(before)
		switch {
		case strings.Contains(before, "overs"), strings.Contains(before, "på dansk"):
			return []marc.Subfield{sub('4', "trl")}
		case strings.Contains(before, "redakt"), strings.Contains(before, "redigeret"), strings.Contains(before, "edited"):
			return []marc.Subfield{sub('4', "edt")}
		case strings.Contains(before, "illustr"):
			return []marc.Subfield{sub('4', "ill")}
		case s.Code == 'f':
			return []marc.Subfield{sub('4', "ctb")}
		}
		return nil
	}
	return nil
}

// danishKinds gives leader/06 for the general material in 009.
var danishKinds = map[string]byte{
	"b": 't', "c": 'c', "d": 'd', "e": 'e', "f": 'f', "g": 'k', "m": 'g', "n": 'g', "r": 'i', "s": 'j', "t": 'm', "u": 'r', "v": 'o',
}

func (t *translation) summariseDanMARC2() {
	from := t.from
	s := summary{
		kind: danishKinds[from.Subfield("009", 'a')], year: from.Subfield("008", 'a'), lastYear: from.Subfield("008", 'z'),
		language: cmp.Or(from.Subfield("008", 'l'), from.Subfield("041", 'a')),
	}
	switch level := from.Subfield("008", 't'); {
	case level == "p":
		s.level = 's'
	case level == "a", from.Subfield("004", 'a') == "i", t.First("773") != nil:
		s.level = 'a'
	}
	t.summarise(s)
}
