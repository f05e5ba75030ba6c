package clock

import (
	_ "embed"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/shelfwire/shelfwire/content"
)

//go:embed windows_zones.txt
var windowsZones string

// windowsZone gives nil for a name that Windows does not have.
func windowsZone(name string) *time.Location {
	_, rest, found := strings.Cut(windowsZones, "\n"+name+"=")
	if !found {
		return nil
	}
	iana, _, _ := strings.Cut(rest, "\n")
	zone, _ := content.Zone(iana)
	return zone
}

// NamedZone finds a zone by its IANA or Windows name, or gives nil.
func NamedZone(name string) *time.Location {
	name = strings.Trim(name, `:" `)
	if zone := windowsZone(name); zone != nil {
		return zone
	}
	// Some writers put a path of their own first: /mozilla.org/20050126_1/Europe/Oslo.
	const mostParts = 3
	parts := strings.Split(name, "/")
	for i := max(0, len(parts)-mostParts); i < len(parts); i++ {
		if zone, err := content.Zone(strings.Join(parts[i:], "/")); err == nil {
			return zone
		}
	}
	return nil
}

var (
	// displayName is how Outlook shows a zone: "(UTC+01:00) Brussels, Copenhagen". Either half may be missing.
	displayName = regexp.MustCompile(`(?i)^(\(?(?:UTC|GMT)? ?([+-])([01]?\d)(?:[:.]?([0-5]\d))?\)?|\((?:UTC|GMT)\))? *(.*)$`)
	letters     = regexp.MustCompile(`\pL+`)
)

// DescribedZone is NamedZone that also takes a name in any letter case, an offset such as
// GMT+0100, and a name that Outlook displays.
func DescribedZone(text string) *time.Location {
	const longest = 120
	m := displayName.FindStringSubmatch(strings.Trim(text, `:" `))
	if m == nil || len(text) > longest {
		return nil
	}
	for _, name := range []string{text, respelt(text)} {
		if zone := NamedZone(name); zone != nil {
			return zone
		}
	}
	hasOffset, offset, places := m[1] != "", offsetSeconds(m[2], m[3], m[4]), m[5]
	if hasOffset && (places == "" || strings.HasPrefix(places, "Coordinated Universal Time")) {
		return time.FixedZone("", offset)
	}
	// The offset is that of winter, so only a place can tell whether there is summer time.
	for place := range strings.FieldsFuncSeq(places, func(r rune) bool { return strings.ContainsRune(`,/:;()\`, r) }) {
		for _, zone := range zonesAt(strings.TrimSpace(place)) {
			if !hasOffset || winterOffset(zone) == offset {
				return zone
			}
		}
	}
	return nil
}

// respelt gives a name the capitals that IANA and Windows would.
func respelt(name string) string {
	return letters.ReplaceAllStringFunc(strings.ToLower(name), func(word string) string {
		switch word {
		case "of", "au", "es":
			return word
		case "utc", "gmt", "us", "cet", "eet", "wet", "aus", "fle", "gtb", "se":
			return strings.ToUpper(word)
		case "daylight", "summer":
			return "Standard" // Windows has one name for the whole year
		}
		return strings.ToUpper(word[:1]) + word[1:]
	})
}

// otherPlaces are those in Outlook's list after which neither IANA nor Windows names a zone.
var otherPlaces = map[string]string{
	"Alaska": "America/Anchorage", "Arizona": "America/Phoenix", "Brasilia": "America/Sao_Paulo", "Hawaii": "Pacific/Honolulu",
	"Indiana": "America/Indiana/Indianapolis", "Saskatchewan": "America/Regina", "West Central Africa": "Africa/Lagos",
	"Beijing": "Asia/Shanghai", "New Delhi": "Asia/Kolkata", "Sri Jayawardenepura": "Asia/Colombo",
	"City of Buenos Aires": "America/Argentina/Buenos_Aires", "Greenwich Mean Time": "Europe/London",
}

// zonesAt lists the zones that a city, or a region such as "Eastern Time", may stand for.
func zonesAt(place string) []*time.Location {
	zones := []*time.Location{windowsZone(strings.TrimSuffix(place, " Time") + " Standard Time")}
	if name, found := otherPlaces[place]; found {
		zones = append(zones, NamedZone(name))
	}
	for _, region := range []string{"Europe", "America", "Asia", "Africa", "Australia", "Pacific", "Atlantic", "Indian"} {
		if zone, err := content.Zone(region + "/" + strings.ReplaceAll(place, " ", "_")); err == nil {
			zones = append(zones, zone)
		}
	}
	return slices.DeleteFunc(zones, func(zone *time.Location) bool { return zone == nil })
}

func winterOffset(zone *time.Location) int {
	now := time.Now().In(zone)
	_, january := time.Date(now.Year(), time.January, 1, 0, 0, 0, 0, zone).Zone()
	_, july := time.Date(now.Year(), time.July, 1, 0, 0, 0, 0, zone).Zone()
	return min(january, july)
}

func offsetSeconds(sign, hours, minutes string) int {
	seconds := number(hours)*3600 + number(minutes)*60
	if sign == "-" {
		return -seconds
	}
	return seconds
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

// zoneAfterTime reads what follows a time: nothing, an offset, an abbreviation or a zone's name.
func zoneAfterTime(text string) (*time.Location, error) {
	if text == "" {
		return nil, nil
	}
	if m := zoneOffset.FindStringSubmatch(text); m != nil {
		return time.FixedZone("", offsetSeconds(m[1], m[2], m[3])), nil
	}
	name := strings.Trim(text, "()[]")
	if minutes, known := zoneOffsets[strings.ToUpper(name)]; known {
		return time.FixedZone("", minutes*60), nil
	}
	// A city alone could be where the event is held.
	if strings.Contains(name, "/") || strings.HasSuffix(name, " Time") {
		if zone := DescribedZone(name); zone != nil {
			return zone, nil
		}
	}
	return nil, fmt.Errorf("ends in %.20q, which is not a known time zone; give its layout", text)
}
