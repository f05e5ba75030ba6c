package clock

import (
	"fmt"
	"regexp"
	"strings"
	"time"
)

// The months in English, the Scandinavian languages, German, Dutch, French, Spanish,
// Italian and Portuguese.
var monthNames = [12]string{
	"january januar januari jänner janvier enero gennaio janeiro",
	"february februar februari février febrero febbraio fevereiro",
	"march marts mars märz maart marzo março mrz mrt",
	"april avril abril aprile",
	"may maj mai mei mayo maggio maio",
	"june juni juin junio giugno junho",
	"july juli juillet julio luglio julho",
	"august augusti augustus août agosto",
	"september septembre septiembre settembre setembro",
	"october oktober octobre octubre ottobre outubro",
	"november novembre noviembre novembro",
	"december desember dezember décembre diciembre dicembre dezembro",
}

// monthNamed gives the month whose name is or begins with word, or 0.
func monthNamed(word string) time.Month {
	word = strings.ToLower(word)
	for i, names := range monthNames {
		for name := range strings.FieldsSeq(names) {
			if strings.HasPrefix(name, word) {
				return time.Month(i + 1)
			}
		}
	}
	return 0
}

// Minutes east of Greenwich. Where a name has two meanings, this is RFC 822's or XMLTV's.
var zoneOffsets = map[string]int{
	"Z": 0, "UT": 0, "UTC": 0, "GMT": 0, "WET": 0, "WEST": 60, "BST": 60,
	"CET": 60, "MET": 60, "MEZ": 60, "CEST": 120, "MEST": 120, "MESZ": 120, "EET": 120, "EEST": 180, "MSK": 180,
	"HKT": 480, "SGT": 480, "AWST": 480, "JST": 540, "KST": 540, "ACST": 570, "ACDT": 630, "AEST": 600, "AEDT": 660, "NZST": 720, "NZDT": 780,
	"AST": -240, "ADT": -180, "EST": -300, "EDT": -240, "CST": -360, "CDT": -300, "MST": -420, "MDT": -360, "PST": -480, "PDT": -420,
	"AKST": -540, "AKDT": -480, "HST": -600,
}

// An offset may be followed by the zone's name, as in "+01:00[Europe/Paris]" or "+0100 (CET)".
var zoneOffset = regexp.MustCompile(`^(?:GMT|UTC)? ?([+-])([01]?\d)(?::?([0-5]\d))?(?: ?[\[(A-Z].*)?$`)

// zoneNamed reads what follows a time: nothing, an offset or an abbreviation.
func zoneNamed(name string) (*time.Location, error) {
	if name == "" {
		return nil, nil
	}
	minutes, known := zoneOffsets[strings.ToUpper(strings.Trim(name, "()"))]
	if m := zoneOffset.FindStringSubmatch(name); m != nil {
		minutes, known = number(m[2])*60+number(m[3]), true
		if m[1] == "-" {
			minutes = -minutes
		}
	}
	if !known {
		return nil, fmt.Errorf("ends in %.20q, which is not a known time zone; give its layout", name)
	}
	return time.FixedZone("", minutes*60), nil
}
