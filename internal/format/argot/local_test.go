package argot

import (
	"path/filepath"
	"strings"
	"testing"
)

// ruled gives the fields that some rules leave of a record, with | between them.
func ruled(t *testing.T, p *Profile, fields string) string {
	t.Helper()
	record := parseMRK(t, "=LDR  00000nam\n="+strings.ReplaceAll(fields, "|", "\n="))
	before := string(record.AppendJSON(nil))
	result, err := p.Rules.Apply(record)
	if err != nil {
		t.Fatal(err)
	}
	if string(record.AppendJSON(nil)) != before {
		t.Error("the rules changed the record that they were given")
	}
	var lines []string
	if result.Leader != record.Leader {
		lines = append(lines, result.Leader)
	}
	for _, f := range result.Fields {
		lines = append(lines, f.String()[1:])
	}
	return strings.Join(lines, "|")
}

func mustParse(t *testing.T, text string) *Profile {
	t.Helper()
	p, err := ParseProfile(text)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestLocalRules(t *testing.T) {
	for _, c := range []struct{ rules, from, want string }{
		{`{copy: 590a, to: 500a}`, `590  1\$aA$bB|590  \\$bC`, `500  \\$aA|590  1\$aA$bB|590  \\$bC`},
		{`{copy: 590 $a $b, to: 500a, indicators: "1_"}`, `590  \\$aA$bB`, `500  1\$aA B|590  \\$aA$bB`},
		{`{move: 590a, to: 500a, join: "; "}`, `590  \\$aA$aB$cC`, `500  \\$aA; B|590  \\$cC`},
		{`{move: 690a, to: 653a, split: ";"}`, `690  \\$aA; B;`, `653  \\$aA|653  \\$aB`},
		{`{move: 690, to: 650, indicators: "#4"}`, `650  \0$aA|651  \0$aC|690  \\$aB$xX`, `650  \0$aA|650  \4$aB$xX|651  \0$aC`},
		{`{move: 690, to: 650}`, `690  \\$6880-01$aA|880  \\$6690-01$aБ`, `650  \\$6880-01$aA|880  \\$6650-01$aБ`},
		{`{copy: 949ab, to: "940"}`, `949  \\$aA$bB$cC`, `940  \\$aA$bB|949  \\$aA$bB$cC`},
		{`{move: 952o, to: 952h}`, `952  \\$oA|952  \\$oB$pP`, `952  \\$hA|952  \\$pP$hB`},
		{`{copy: 942c, into: 952y}`, `942  \\$cBK|952  \\$p1|952  \\$p2`, `942  \\$cBK|952  \\$p1$yBK|952  \\$p2$yBK`},
		{`{move: 942c, into: 952y}`, `942  \\$cBK`, `952  \\$yBK`},
		{`{copy: 999c, to: 001}`, `001  old|999  \\$c7`, `001  7|999  \\$c7`},
		{`{copy: 999c, to: 001}`, `999  \\$c7`, `001  7|999  \\$c7`},
		{`{copy: 008/02-04, to: 041a}`, `008  xxdanxx`, `008  xxdanxx|041  \\$adan`},
		{`{drop: "650", when: {field: 650a, matches: "^Obsolete"}}`, `650  \0$aObsolete A|650  \0$aB`, `650  \0$aB`},
		{`{drop: "650", when: {field: 650a, equals: a}}`, `650  \0$6880-01$aA|880  \0$6650-01$aБ|880  \0$6650-02$aВ`, `880  \0$6650-02$aВ`},
		{`{drop: "650", when: {field: 040a, equals: [x, y]}}`, `040  \\$aY|650  \0$aA|650  \0$aB`, `040  \\$aY`},
		{`{drop: "650", when: {field: 040a, exists: false}}`, `040  \\$aY|650  \0$aA`, `040  \\$aY|650  \0$aA`},
		{`{drop: 6XX, when: [{field: 6xx, ind2: 7}, {field: 6xx2, equals: fast}]}`, `650  \7$aA$2fast|651  \7$aB$2gnd|655  \0$aC$2fast`, `651  \7$aB$2gnd|655  \0$aC$2fast`},
		{`{drop: 6xx, when: {field: 650a}}`, `650  \0$aA|651  \0$aB`, `651  \0$aB`},
		{`{drop: 650, unless: {any: [{field: 650, ind2: 0}, {field: LDR/06, equals: g}]}}`, `650  \0$aA|650  \4$aB`, `650  \0$aA`},
		{`{drop: 650, when: {field: 650a, matches: "^Café$"}}`, "650  \\0$aCafe\u0301|700  1\\$aA", `700  1\$aA`},
		{`{drop: 245h}, {drop: 500a}`, `245  00$aA$hH|500  \\$aB`, `245  00$aA`},
		{`{replace: 856u, pattern: "^http://(.+)", with: "https://p/${1}"}`, `856  40$uhttp://a$zhttp://b`, `856  40$uhttps://p/a$zhttp://b`},
		{`{replace: "650", pattern: "a", with: "o"}`, `650  \7$aCat$2fast`, `650  \7$aCot$2fast`},
		{`{replace: 500a, pattern: ".*", with: ""}`, `001  1|500  \\$aA`, `001  1`},
		{`{lookup: 952c, table: {GEN: Stacks, 007: no}}`, `952  \\$cgen |952  \\$c007|952  \\$cX`, `952  \\$cStacks|952  \\$cno|952  \\$cX`},
		{`{lookup: 952c, table: {A: B}, default: ""}`, `952  \\$cX$p1`, `952  \\$p1`},
		{`{lookup: 952y, to: 655a, table: {DVD: Films}}, {unique: 655a}`, `952  \\$yDVD|952  \\$yBK|952  \\$yDVD`, `655  \\$aFilms|952  \\$yDVD|952  \\$yBK|952  \\$yDVD`},
		{`{add: 500a, value: B, unless: {field: 500a, equals: B}}, {add: 500a, value: B, unless: {field: 500a, equals: B}}`, `500  \\$aA`, `500  \\$aA|500  \\$aB`},
		{`{add: 655, indicators: _7, subfields: {a: Maps, 2: local}}, {add: 003, value: X}`, `001  1`, `001  1|003  X|655  \7$aMaps$2local`},
		{`{set: 940x, value: Lost, when: {field: 940c, equals: L}}`, `940  \\$xA$cL$xB|940  \\$cM`, `940  \\$xLost$cL|940  \\$cM`},
		{`{set: 940x, value: Lost}, {set: LDR/06, value: g}, {set: 008/02-03, value: dk}`, `001  1`, `00000ngm|001  1|008  \\dk`},
		{`{set: 650, indicators: " 4"}`, `650  10$aA`, `650  \4$aA`},
		{`{trim: 650a}, {downcase: 650a}, {capitalize: 650a}, {upcase: 650z}`, `650  \0$aÆBLER.$zdk`, `650  \0$aÆbler$zDK`},
	} {
		if got := ruled(t, mustParse(t, "rules: ["+c.rules+"]"), c.from); got != c.want {
			t.Errorf("%s\n got %s\nwant %s", c.rules, got, c.want)
		}
	}
}

func TestABadRuleIsRefusedWithItsLine(t *testing.T) {
	for rule, want := range map[string]string{
		`{cpy: 590a, to: 500a}`:                           "unknown key",
		`{to: 500a}`:                                      "a rule needs one of copy, move",
		`{copy: 590a}`:                                    "needs either to or into",
		"copy: 590a\n    drop: 500":                       "rules[1]: a rule does one thing",
		`{copy: 59, to: 500a}`:                            `"59" is not a tag`,
		`{copy: 590, to: 500a}`:                           "590 is whole fields",
		`{copy: 590a, to: 5xxa}`:                          "more than one place",
		`{copy: 590a, to: 590a}`:                          "already",
		`{drop: 650, to: 651}`:                            "drop takes no to",
		`{drop: LDR}`:                                     "cannot be taken away",
		`{drop: 650, when: {matches: a}}`:                 "a condition needs a field",
		`{drop: 650, when: }`:                             "needs a condition",
		`{drop: 650, when: {field: 650a, matches: "a("}}`: "error parsing regexp",
		`{drop: 650, when: {field: 650/01}}`:              "in the leader or a control field",
		`{replace: 650a, pattern: a}`:                     "needs a pattern, and with",
		`{replace: 650a, pattern: "(a)", with: "$1st"}`:   "no group 1st",
		`{lookup: 952c}`:                                  "either a table or a file",
		`{lookup: 952c, table: {a: b, A: c}}`:             "two values",
		`{lookup: 952c, file: /etc/hostname}`:             "only a profile in a folder",
		`{add: 500a}`:                                     "needs a value",
		`{set: 008/35-37, value: da}`:                     "room for 3",
		`{add: 500a, value: A, indicators: 4}`:            "takes both",
		`drop 650`:                                        "must be lines",
	} {
		_, err := ParseProfile("rules:\n  - {drop: 999}\n  - " + rule + "\n")
		if err == nil || !strings.Contains(err.Error(), "line 3: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want line 3 and %s", rule, err, want)
		}
	}
}

func TestLookupFiles(t *testing.T) {
	load := func(name, text string) (*Profile, error) {
		return LoadProfile(writeProfile(t, map[string]string{"profile.yaml": "rules: [{lookup: 952c, file: " + name + "}]", filepath.Base(name): text}))
	}
	digests := map[string]bool{}
	for _, file := range [][2]string{
		{"a.csv", "A,\"Børn, unge\"\rB,x\r"}, {"a.csv", "\uFEFFcode;name;\r\nA;Børn, unge;\r\n;;\r\n"}, {"a.tsv", "A\tB\xf8rn, unge\n"},
		{"a.csv", "Locations, spring 2026\n\ncode;name\nA;Børn, unge\n"}, {"a.csv", "Locations\nA,\"Børn, unge\"\n"},
		{"Places.yml", "A: Børn, unge"}, {"a.json", `{"A": "Børn, unge"}`},
	} {
		p, err := load(file[0], file[1])
		if err != nil {
			t.Fatal(err)
		}
		if got := ruled(t, p, `952  \\$cA`); got != `952  \\$cBørn, unge` || digests[p.Digest()] {
			t.Errorf("%q: got %s, or another table's digest", file[1], got)
		}
		digests[p.Digest()] = true
	}
	for name, want := range map[string]string{"a.csv": "a.csv: line 2: a row needs", "../a.csv": "in the profile's folder"} {
		if _, err := load(name, "A,B\nC\n"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestRulesCannotGrowARecordWithoutBound(t *testing.T) {
	for _, rule := range []string{`{replace: 500a, pattern: ".+", with: "$0$0"}`, `{copy: 500a, to: 500a, split: ";"}`} {
		c := Converter{Profile: mustParse(t, "rules:"+strings.Repeat("\n- "+rule, 60))}
		if _, err := c.Convert(parseMRK(t, `=500  \\$aA`)); err == nil || !strings.Contains(err.Error(), "more than 4 MB") {
			t.Errorf("%s: got %v", rule, err)
		}
	}
}

func TestExplainShowsEachRule(t *testing.T) {
	c := Converter{Profile: mustParse(t, "rules:\n- {move: 590a, to: 500a}\n- drop: 650")}
	explanation, err := c.Explain(parseMRK(t, "=001  7\n=590  \\\\$aSigned."))
	const want = `# 7
rule on line 2: move 590a to 500a
    - =590  \\$aSigned.
    + =500  \\$aSigned.
rule on line 3: drop 650: no change
`
	if text := explanation.String(); err != nil || !strings.HasPrefix(text, want) || !strings.Contains(text, `note_general: [{"value":"Signed."}]`) {
		t.Errorf("%v:\n%s", err, text)
	}
}

func TestKoha(t *testing.T) {
	c := newConverter(t, "koha")
	for subfields, status := range map[string]string{
		"$00$10$40$70": "Available", "$q2027-01-05": "On loan", "$q2027-01-05$12": "Lost", "$14": "Missing",
		"$01$11": "Withdrawn", "$7-1": "On order", "$72": "Available - Library Use Only", "$41": "Not available",
	} {
		want := `["{'loc_b':'CPL','loc_n':'GEN','cn_scheme':'DDC','call_no':'J 636.8 HOL','copy_no':'v. 1 2','type':'BK','item_id':'31','status':'` + status + `'}"]`
		if got := fieldOf(t, c, `=952  \\$2ddc$aCPL$cGEN$oJ 636.8 HOL$hv. 1$t2$p31$yBK$xMouldy`+subfields, "items"); got != want {
			t.Errorf("%s: got %s", subfields, got)
		}
	}
	c = Converter{Profile: mustParse(t, "extends: koha\ninstitution: town\nprivate: 599\nrules: {lookup: 952b, table: {CPL: Central}}")}
	const mrk = "=001  ocm1\n=082  04$a599\n=852  \\\\$bLC\n=952  \\\\$2ddc$aCPL$cGEN$o636.8$g9.50\n=999  \\\\$c12$d12"
	for name, want := range map[string]string{
		"id": `"12"`, "holdings": "-", "location_hierarchy": `["town","town:Central","town:Central:GEN"]`,
		"dewey_classification": `["600 - Technology","600 - Technology|630 - Farming and gardening"]`,
	} {
		if got := fieldOf(t, c, mrk, name); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
	if public, _ := c.Profile.Withhold(parseMRK(t, mrk)); public.Subfield("952", 'g') != "" {
		t.Error("a profile's own private fields must not publish Koha's prices")
	}
}

func TestFOLIO(t *testing.T) {
	const mrk = `=001  in001
=856  40$uhttps://example.org/hidden$t1
=952  ff$cMain$dStacks$eQA76 .H6$hLibrary of Congress classification$ibook$kv.2$m41$oChecked out$t0
=952  ff$cMain$dStacks$ibook$m42$t1
=952  ff$cLaw$dReading room$eK1$t0
=999  \\$iold
=999  ff$i0b9a1a7c-1111-4222-8333-444455556666$t0`
	c := newConverter(t, "folio")
	for name, want := range map[string]string{
		"id": `"0b9a1a7c111142228333444455556666"`, "url": "-",
		"items":    `["{'loc_b':'Main','loc_n':'Stacks','cn_scheme':'LC','call_no':'QA76 .H6','copy_no':'v.2','type':'book','item_id':'41','status':'On loan'}"]`,
		"holdings": `["{'status':'Check holdings','loc_b':'Law','loc_n':'Reading room','call_no':'K1','summary':''}"]`,
	} {
		if got := fieldOf(t, c, mrk, name); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
	if _, withheld := c.Profile.Withhold(parseMRK(t, mrk)); len(withheld) != 2 {
		t.Errorf("want the suppressed link and item withheld, got %v", withheld)
	}
}
