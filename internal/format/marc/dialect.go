package marc

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"github.com/shelfwire/shelfwire/internal/format/bibjson"
)

// A Dialect says what a record's tags mean: 100 is an author in MARC 21, and coded data in UNIMARC.
// Its value is the name that MarcXchange gives it.
type Dialect string

// The dialects that are read. A record in any other is refused.
const (
	MARC21   Dialect = ""
	UNIMARC  Dialect = "UNIMARC"
	DanMARC2 Dialect = "danMARC2"
)

func (d Dialect) String() string { return cmp.Or(string(d), "MARC 21") }

func (d Dialect) check() error {
	if d == MARC21 || d == UNIMARC || d == DanMARC2 {
		return nil
	}
	return fmt.Errorf("the record is in %.40s, which is not read; export it as MARC 21, UNIMARC or danMARC2", d)
}

// dialectOf takes what a file declares, which is mostly nothing. MARC 21 is also what
// converters declare by default, so there the fields decide.
func dialectOf(r *Record, declared string) Dialect {
	switch bibjson.Fold(declared) {
	case "", "marc", "marc21", "marc21slim", "marcxml", "usmarc", "lcmarc":
		return dialectByFields(r)
	case "unimarc", "unimarcb":
		return unimarcKind(r)
	case "danmarc", "danmarc2":
		return DanMARC2
	}
	return Dialect(declared)
}

// generalData is how UNIMARC's 100 begins: the day of cataloguing, a type of date and two years.
var generalData = regexp.MustCompile(`^[\d ]{8}[a-z |][\d u?|X.-]{8}`)

func dialectByFields(r *Record) Dialect {
	const shortest008 = 30
	has008, hasTitle := len(r.Control("008")) >= shortest008, r.First("245") != nil
	hasGeneralData := !has008 && generalData.MatchString(r.Subfield("100", 'a'))
	switch hasOtherTitle := r.First("200") != nil; {
	case !hasTitle && len(r.Fields[0].Tag) > len("003"):
		return "PICA"
	case strings.Contains(r.Leader, "M2.0"), !hasTitle && !has008 && !hasOtherTitle && r.First("331") != nil:
		return "MAB2"
	case hasOtherTitle && hasGeneralData, !hasTitle && !has008 && (hasOtherTitle || hasGeneralData):
		return unimarcKind(r)
	case !has008 && hasDanishControl(r):
		return DanMARC2
	}
	// MARC 21 has a whole name in $a. The others give the forename a subfield of its own.
	switch name := cmp.Or(r.First("100"), r.First("700")); {
	case name == nil || name.Has("t") || strings.Contains(name.First('a'), ","):
	case name.Has("m") && name.Has("w3"):
		return "INTERMARC"
	case !name.Has("h") || strings.HasPrefix(name.First('h'), "["):
	case !has008 && name.Ind1 == '0' && name.Ind2 == '0':
		return DanMARC2
	default:
		return "UKMARC"
	}
	return MARC21
}

func unimarcKind(r *Record) Dialect {
	if Fixed(r.Leader).Is(6, "xyz") {
		return "UNIMARC for authorities"
	}
	if id := r.First("001"); id != nil && id.Has("b") && id.Has("c") {
		return "COMARC"
	}
	return UNIMARC
}

// hasDanishControl reports whether the fields below 010 have danMARC2's subfields.
// Some MARC 21 is written with the whole of a control field in $a.
func hasDanishControl(r *Record) bool {
	for i := range r.Fields {
		switch f := &r.Fields[i]; f.Tag {
		case "001", "004", "008":
			if f.Ind1 == '0' && f.Ind2 == '0' || f.Has("bflrt") {
				return true
			}
		}
	}
	return false
}
