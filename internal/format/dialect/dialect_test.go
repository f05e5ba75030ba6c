package dialect_test

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"

	"github.com/shelfwire/shelfwire/internal/format"
	"github.com/shelfwire/shelfwire/internal/format/marc"
	"github.com/shelfwire/shelfwire/internal/testkit/formatstest"
)

// record takes a leader, and fields as lines of a tag, two indicators and subfields that begin with "$".
func record(leader, lines string) *marc.Record {
	r := &marc.Record{Leader: leader}
	for line := range strings.Lines(lines) {
		parts := strings.Split(strings.TrimSpace(line), "$")
		f := marc.Field{Tag: parts[0][:3], Value: parts[0][4:]}
		if len(parts) > 1 {
			f = marc.Field{Tag: f.Tag, Ind1: f.Value[0], Ind2: f.Value[1]}
		}
		for _, part := range parts[1:] {
			f.Subfields = append(f.Subfields, marc.Subfield{Code: rune(part[0]), Value: part[1:]})
		}
		r.Fields = append(r.Fields, f)
	}
	return r
}

func want(t *testing.T, file string, results ...string) {
	t.Helper()
	formatstest.Want(t, format.Parse(t.Context(), strings.NewReader(file), format.Options{}), results...)
}

const (
	unimarcBook   = "00000nam0 2200000   450 "
	danishLeader  = "00000n    2200000   4500"
	unimarcCoding = "100   $a20190504d2019    m  y0frey50      ba\n"
)

func TestEachDialectInEachForm(t *testing.T) {
	for name, c := range map[string]struct {
		dialect              marc.Dialect
		leader, fields, want string
	}{
		"a UNIMARC book": {marc.UNIMARC, unimarcBook, "001 u1\n010   $a978-0-306-40615-7$bbr.\n" + unimarcCoding + `101 1 $afre$cdan
			200 1 $a` + "\u0098Le \u009c" + `quai d'ambre$eroman$fMaren Holt$gtraduit par Sel Okoro
			205   $a2e éd.
			214  0$aBrest$cGoéland$dDL 2019
			225 2 $aRivages$v7
			330   $aUn port.
			606   $aPorts$yFrance$z20e siècle$2rameau
			700  1$aHolt$bMaren$f1970-....$4070
			701  1$aLund$bEva
			702  1$aOkoro$bSel$4730
			712 02$aInstitut des marées$4340`,
			`{"id": "u1", "type": "book", "title": "Le quai d'ambre : roman", "author": ["Holt, Maren", "Lund, Eva"], "editor": ["Institut des marées"],
			"contributor": [{"name": "Okoro, Sel", "role": "trl"}], "year": "2019", "publisher": "Goéland", "address": "Brest", "edition": "2e éd.",
			"series": "Rivages", "language": "fre", "abstract": "Un port.", "subject": [{"name": "Ports -- France -- 20e siècle", "scheme": "rameau"}],
			"identifier": [{"type": "isbn", "id": "9780306406157"}], "marc": {"format": "UNIMARC"}}`},
		"a UNIMARC article, whose host is embedded": {marc.UNIMARC, "00000naa2 2200000   450 ", unimarcCoding + `200 1 $aVase
			461  1$1011  $a1234-5679$12001 $aÉtudes du marais$vvol. 3, no 2`,
			`{"type": "article", "journal": {"name": "Études du marais", "identifier": [{"id": "1234-5679"}]}, "volume": "3", "number": "2"}`},
		"a UNIMARC thesis": {marc.UNIMARC, unimarcBook, unimarcCoding + "200 1 $aVase\n328  0$bThèse de doctorat$eBrest$d2019",
			`{"type": "phdthesis", "school": "Brest"}`},
		"a danMARC2 book": {marc.DanMARC2, danishLeader, `001 00$a9 000 000 1$b870970
			004 00$rn$ae
			008 00$tm$a2019$ldan
			021 00$e9780306406157$chf.
			100 00$aHolt$hMaren$cf. 1970$4aut
			245 00$aDen ¤blå færge$croman$eMaren Holt$fpå dansk ved Sel Okoro
			260 00$aRønne$bMåge$c2019
			440 00$aKyster$v7
			504 00$aOm en havn
			666 00$ffærger$eBornholm
			700 00$aOkoro$hSel
			700 00$ALund$aLund$hEva$4edt`,
			`{"id": "90000001", "type": "book", "title": "Den blå færge : roman", "author": [{"lastname": "Holt", "firstname": "Maren"}], "editor": ["Lund, Eva"],
			"contributor": [{"name": "Okoro, Sel", "role": "trl"}], "year": "2019", "publisher": "Måge", "address": "Rønne", "series": "Kyster", "language": "dan",
			"abstract": "Om en havn", "subject": ["færger", "Bornholm"], "identifier": [{"type": "isbn", "id": "9780306406157"}], "marc": {"format": "danMARC2"}}`},
		"a danMARC2 article": {marc.DanMARC2, danishLeader, "001 00$a2\n004 00$rn$ai\n245 00$aSlik\n557 00$aVadehavet$j2019$vÅrg. 3, nr. 2$kS. 12-20",
			`{"type": "article", "journal": "Vadehavet", "year": "2019", "volume": "3", "number": "2", "pages": "12-20"}`},
		"a danMARC2 audiobook": {marc.DanMARC2, danishLeader, "001 00$a3\n009 00$ar$gxc\n245 00$aSlik", `{"type": "audio"}`},
	} {
		t.Run(name, func(t *testing.T) {
			r := record(c.leader, c.fields)
			want(t, string(r.AppendBinary(nil)), c.want)
			want(t, marc.XMLStart+string(r.AppendXML(nil))+marc.XMLEnd, c.want)
			r.Dialect = c.dialect
			want(t, marc.ExchangeStart+string(r.AppendExchange(nil))+marc.XMLEnd, c.want)
		})
	}
}

func TestTheDialectsOwnEncodings(t *testing.T) {
	binary := func(leader, fields string) string { return string(record(leader, fields).AppendBinary(nil)) }
	const general = "100   $a20190504d2019    m  y0frey"
	want(t, binary(unimarcBook, general+"0103    ba\n200 1 $a\xc2Et\xc2e \xc1a Besan\xd0con, c\xfaur"), `{"title": "Été à Besançon, cœur"}`)
	want(t, binary(unimarcBook, general+"0103    ba\n200 1 $a\xc9t\xe9 \xe0 Besan\xe7on"), `{"title": "Été à Besançon"}`)
	want(t, binary(unimarcBook, general+"0189    ca\n200 1 $a\xcc\xee\xf0\xe5"), `{"title": "Море"}`)
	want(t, binary(danishLeader, "001 00$a1\n245 00$aBl\xe5 f\xe6rge til @0141\xf3d@017A @@ 5@*"), `{"title": "Blå færge til Łódź @ 5*"}`)
}

func TestDanishLineFormat(t *testing.T) {
	const file = "001 00 *a1*b870970\n100 00 *a Holt *h Maren\n245 00 *aDen ¤blå fær\n    ge til @Ålborg @* retur\n$\n001 00 *a2\n245 00 *aSlik\n$\n"
	both := []string{`{"id": "1", "title": "Den blå færge til Aalborg * retur", "author": ["Holt, Maren"]}`, `{"id": "2", "title": "Slik"}`}
	latin1, _ := charmap.ISO8859_1.NewEncoder().String(file)
	for _, saved := range []string{file, latin1, strings.ReplaceAll(file, "\n", "\r\n"), strings.ReplaceAll(file, "$\n", "\n"), strings.ReplaceAll(file, "$\n", "")} {
		want(t, saved, both...)
	}
	want(t, strings.TrimSuffix(file, "k\n$\n"), both[0], "cut: has no $")
	want(t, strings.Replace(file, "100 00 *a", "Holt", 1), "skip: line 2, record 1: the line is neither a field", both[1])
}

func TestOtherDialectsAreRefusedByName(t *testing.T) {
	xml := func(leader, fields string) string { return string(record(leader, fields).AppendXML(nil)) }
	for name, file := range map[string]string{
		"NORMARC":                 `<record format="NORMARC"><datafield tag="245"><subfield code="a">Fjell</subfield></datafield></record>`,
		"UKMARC":                  xml(unimarcBook, "100 10$aHolt$hMaren\n245 10$aMud"),
		"INTERMARC":               xml(unimarcBook, "100   $311$w.0..b$aHolt$mMaren\n245 1 $aVase"),
		"MAB2":                    "00120nM2.01200024      h001 1\x1e331 Schlick\x1e\x1d",
		"PICA":                    `<record><datafield tag="003@"><subfield code="0">1</subfield></datafield></record>`,
		"UNIMARC for authorities": xml("00000nx  a2200000   45  ", "200  1$aHolt$bMaren"),
	} {
		want(t, file, "skip: the record is in "+name+", which is not read")
	}
}
