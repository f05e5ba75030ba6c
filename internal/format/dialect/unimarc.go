package dialect

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shelfwire/shelfwire/internal/format/marc"
)

var (
	unimarcNote    = to("500  ", "a>a.")
	unimarcVariant = to("2463 ", "a>a", "e>b :", "h>n.", "i>p.")
	unimarcImprint = to("264 1", "a>a ;", "c>b :", "d>c,")
	unimarcPerson  = to("7001 ", "a>a", "b>a,", "d>b", "c>c,", "g>q", "f>d,", "p>u", "o>0")
	unimarcBody    = to("7102 ", "a>a", "c>a,", "b>b.", "d>n", "f>d", "e>c", "o>0")
	unimarcMeeting = to("7112 ", "a>a", "c>a,", "b>e.", "d>n", "f>d", "e>c", "o>0")
)

// unimarcSubject adds the subdivisions, of which UNIMARC has the place in $y and the time in $z.
func unimarcSubject(head string, parts ...string) rule {
	return to(head, append(parts, "j>v", "x>x", "y>z", "z>y", "2>2")...)
}

var unimarcRules = map[string]rule{
	"010": to("020  ", "a>a", "b>q", "d>c", "z>z"),
	"011": to("022  ", "a>a", "y>z", "z>y"),
	"013": to("0242 ", "a>a"),
	"016": to("0240 ", "a>a"),
	"017": to("0247 ", "a>a", "2>2"),
	"035": to("035  ", "a>a", "z>z"),
	"072": to("0241 ", "a>a"),
	"073": to("0243 ", "a>a"),
	"101": to("041  ", "a>a", "c>h", "d>b"),
	"200": to("24510", "a>a ;", "c>a.", "e>b :", "d>b =", "h>n.", "i>p.", "f>c /", "g>c ;"),
	"205": to("250  ", "a>a", "b>a,", "d>b =", "f>b /", "g>b ;"),
	"207": to("3620 ", "a>a ;"),
	"210": unimarcImprint,
	"215": to("300  ", "a>a", "c>b :", "d>c ;", "e>e +"),
	"225": to("4900 ", "a>a", "e>a :", "hi>a.", "x>x,", "v>v ;"),
	"300": unimarcNote, "301": unimarcNote, "303": unimarcNote, "304": unimarcNote, "305": unimarcNote, "306": unimarcNote,
	"307": unimarcNote, "308": unimarcNote, "311": unimarcNote, "312": unimarcNote, "314": unimarcNote, "316": unimarcNote,
	"317": to("561  ", "a>a"),
	"318": to("583  ", "a>a", "c>c", "l>l", "p>x", "r>z"),
	"320": to("504  ", "a>a"),
	"326": to("310  ", "a>a", "b>b"),
	"327": to("5050 ", "abcd>a --"),
	"328": to("502  ", "a>a", "b>b", "c>g", "e>c", "d>d"),
	"330": to("520  ", "a>a."),
	"333": to("521  ", "a>a"),
	"337": to("538  ", "a>a"),
	"371": to("540  ", "a>a", "u>u"),
	"410": to("830 0", "t>a", "v>v ;"),
	"430": to("78000", "t>t", "x>x"),
	"440": to("78500", "t>t", "x>x"),
	"454": to("7650 ", "t>t"),
	"464": to("7740 ", "a>a", "t>t"),
	"500": to("24010", "a>a", "h>n.", "i>p.", "m>l."),
	"510": to("24631", "a>a", "e>b :", "h>n.", "i>p."),
	"512": unimarcVariant, "513": unimarcVariant, "514": unimarcVariant, "515": unimarcVariant, "516": unimarcVariant,
	"517": unimarcVariant, "518": unimarcVariant, "532": unimarcVariant, "540": unimarcVariant, "541": unimarcVariant,
	"530": to("222 0", "a>a", "b>b"),
	"600": unimarcSubject("60014", "a>a", "b>a,", "d>b", "c>c,", "f>d,"),
	"601": unimarcSubject("61024", "a>a", "c>a,", "b>b."),
	"602": unimarcSubject("60034", "a>a", "f>d,"),
	"604": unimarcSubject("60014", "a>a", "t>t."),
	"605": unimarcSubject("63004", "a>a", "h>n.", "i>p."),
	"606": unimarcSubject("650 4", "a>a"),
	"607": unimarcSubject("651 4", "a>a"),
	"608": unimarcSubject("655 4", "a>a"),
	"610": to("653  ", "a>a"),
	"675": to("080  ", "a>a"),
	"676": to("08204", "a>a", "v>2"),
	"680": to("050 4", "a>a", "b>b"),
	"686": to("084  ", "a>a", "2>2"),
	// The cataloguer's note is private, and so is a 590 with this indicator.
	"830": to("5900 ", "a>a"),
	"852": to("852  ", "a>a", "b>b", "j>h", "k>i", "m>p", "t>t", "x>x", "y>z"),
	"856": to("8564 ", "u>u", "2>y", "q>q", "x>x", "z>z"),
}

// unimarcRoles gives MARC 21's relator codes for the common ones of UNIMARC.
var unimarcRoles = map[string]string{
	"005": "act", "010": "adp", "020": "ann", "030": "arr", "040": "art", "070": "aut", "075": "aft", "080": "aui", "090": "aus",
	"100": "ant", "180": "ctg", "205": "ctb", "210": "cmm", "212": "cwt", "220": "com", "230": "cmp", "250": "cnd", "273": "cur",
	"280": "dte", "295": "dgg", "300": "drt", "305": "dis", "330": "dub", "340": "edt", "350": "egr", "390": "fmo", "400": "fnd",
	"440": "ill", "460": "ive", "470": "ivr", "480": "lbt", "520": "lyr", "545": "mus", "550": "nrr", "555": "opn", "557": "orm",
	"590": "prf", "600": "pht", "610": "prt", "630": "pro", "650": "pbl", "651": "edt", "673": "rth", "690": "aus", "721": "sng",
	"723": "spn", "727": "ths", "730": "trl",
}

func (t *translation) fromUNIMARC() {
	for _, f := range t.from.Fields {
		if len(f.Tag) != 3 {
			continue
		}
		switch r, known := unimarcRules[f.Tag]; {
		case known && f.Tag[0] == '4':
			t.add(r.apply(linkOf(&f).Subfields))
		case known:
			t.add(r.apply(f.Subfields))
		case f.Tag == "005":
			t.control(f.Tag, f.Value)
		case f.Tag == "214":
			imprint := unimarcImprint.apply(f.Subfields)
			// The two number publication and production the other way round.
			imprint.Ind2 = cmp.Or(map[byte]byte{'0': '1', '1': '0', ' ': '1'}[f.Ind2], f.Ind2)
			t.add(imprint)
		case "700" <= f.Tag && f.Tag <= "730":
			t.addUNIMARCName(f)
		case f.Tag == "995": // an item, whose $x is for the staff only in UNIMARC
			f.Subfields = slices.DeleteFunc(slices.Clone(f.Subfields), func(s marc.Subfield) bool { return s.Code == 'x' })
			t.add(f)
		case f.Tag >= "900": // local fields mean the same in both
			t.add(f)
		}
	}
	t.summariseUNIMARC()
}

// addUNIMARCName reads a tag's last digit: the primary, an alternative or a secondary responsibility.
func (t *translation) addUNIMARCName(f marc.Field) {
	name := unimarcPerson
	if f.Tag[1] == '1' {
		name = unimarcBody
		if f.Ind1 == '1' {
			name = unimarcMeeting
		}
	}
	var roles []marc.Subfield
	for _, code := range f.Values("4") {
		code = strings.TrimSpace(code)
		if strings.Trim(code, "0123456789") == "" {
			code = cmp.Or(unimarcRoles[code], "ctb")
		}
		roles = append(roles, sub('4', code))
	}
	switch {
	case roles != nil:
	case f.Tag[2] <= '1':
		roles = append(roles, sub('4', "aut"))
	default:
		roles = append(roles, sub('4', "ctb"))
	}
	t.addName(name.apply(f.Subfields), f.Tag[2] == '0', roles)
}

var unimarcKinds = map[byte]byte{
	'b': 't', 'c': 'c', 'd': 'd', 'e': 'e', 'f': 'f', 'g': 'g', 'i': 'i', 'j': 'j', 'k': 'k', 'l': 'm', 'm': 'o', 'r': 'r',
}

func (t *translation) summariseUNIMARC() {
	from := t.from
	leader, general, text := marc.Fixed(from.Leader), marc.Fixed(from.Subfield("100", 'a')), marc.Fixed(from.Subfield("105", 'a'))
	s := summary{
		kind: unimarcKinds[leader.At(6)], year: general.Range(9, 12), lastYear: general.Range(13, 16), language: from.Subfield("101", 'a'),
		isReport: strings.Contains(text.Range(4, 7), "p"), isConference: text.Is(8, "1"),
	}
	if leader.Is(7, "acis") {
		s.level = leader.At(7)
	}
	// An electronic book or journal is a text in MARC 21.
	if s.kind == 'm' && (strings.HasPrefix(from.Subfield("135", 'a'), "d") || t.First("020") != nil || t.First("022") != nil) {
		s.kind = 'a'
	}
	if strings.ContainsAny(text.Range(4, 7), "m7") && t.First("502") == nil {
		t.addValues("502  ", sub('a', "Thesis"))
	}
	t.addUNIMARCHost()
	t.summarise(s)
}

// addUNIMARCHost makes one field of the set, such as a journal, and the piece, such as its issue or a book.
func (t *translation) addUNIMARCHost() {
	set, piece := linkOf(t.from.First("461")), linkOf(t.from.First("463"))
	host := set
	if !set.Has("t") || piece.Has("y") {
		host = piece
	}
	var place []string
	for _, link := range []*marc.Field{set, piece} {
		place = append(place, link.Values("hv")...)
		for _, pages := range link.Values("p") {
			place = append(place, "p. "+strings.TrimLeft(pages, "Pp. "))
		}
	}
	if host == set && piece.Has("t") && piece.First('t') != set.First('t') {
		place = slices.Insert(place, 0, piece.First('t')) // an issue's title is its number
	}
	t.addValues("7730 ", sub('t', host.First('t')), sub('g', strings.Join(place, ", ")),
		sub('x', cmp.Or(set.First('x'), piece.First('x'))), sub('z', host.First('y')))
}

// embeddedCodes gives the subfield of a link for a tag and a code of a field within it.
var embeddedCodes = map[string]rune{
	"010a": 'y', "011a": 'x', "200a": 't', "200h": 'h', "200v": 'v', "215a": 'p', "225a": 't', "225v": 'v', "500a": 't', "530a": 't', "530v": 'v', "700a": 'a',
}

// linkOf gives a linking field, which may be nil, in plain subfields. UNIMARC also lets it
// hold whole fields, each begun by a $1 with its tag.
func linkOf(f *marc.Field) *marc.Field {
	link := &marc.Field{}
	if f == nil {
		return link
	}
	var tag string
	for _, s := range f.Subfields {
		if s.Code == '1' {
			tag = marc.Fixed(s.Value).Range(0, 2)
		} else if tag == "" {
			link.Subfields = append(link.Subfields, s)
		} else if code, ok := embeddedCodes[tag+string(s.Code)]; ok {
			link.Subfields = append(link.Subfields, sub(code, s.Value))
		}
	}
	return link
}
