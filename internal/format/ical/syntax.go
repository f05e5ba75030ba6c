package ical

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/shelfwire/shelfwire/internal/format/listing"
	"github.com/shelfwire/shelfwire/internal/format/source"
)

// needed are the properties that are read. The rest, DTSTAMP among them, are filtered out.
var needed = strings.Fields(`UID SEQUENCE SUMMARY DESCRIPTION X-ALT-DESC LOCATION CATEGORIES URL STATUS CLASS
	DTSTART DTEND DURATION RRULE RDATE EXRULE EXDATE RECURRENCE-ID X-MICROSOFT-CDO-ALLDAYEVENT
	X-WR-TIMEZONE TZID TZOFFSETFROM TZOFFSETTO`)

// A component is what stands between a BEGIN and its END.
type component struct {
	name       string
	line       int
	properties []property
	children   []*component
}

// A property is one content line. Its value is still escaped.
type property struct{ name, parameters, value string }

var (
	fold = regexp.MustCompile(`[\r\n]+[ \t]`)
	// A colon may stand within quotes, and some writers leave the quotes off a zone such as (UTC+01:00).
	contentLine = regexp.MustCompile(`^([A-Za-z][A-Za-z0-9-]*)(;(?:"[^"]*"|\((?:UTC|GMT)[^)]*\)|[^":])*)?:`)
	parameter   = regexp.MustCompile(`;([^=;]+)=(?:"([^"]*)"|([^;]*))`)
	// restOfZone finds what a date's value has taken from an unquoted TZID such as tzone://Microsoft/Custom.
	restOfZone = regexp.MustCompile(`^(.*?):(\d{8}(?:T\d{4}.*)?)\s*$`)
	dated      = strings.Fields("DTSTART DTEND RDATE EXDATE RECURRENCE-ID")
)

// maxLines bounds the memory of a calendar, which is many times the size of its text.
const maxLines = 600_000

// parse reads unfolded text, and gives a component that holds its calendars.
func parse(text string) (*component, error) {
	open, number := []*component{{}}, 0
	for line := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '\n' || r == '\r' }) {
		number++
		if number > maxLines {
			return nil, fmt.Errorf("the calendar has more than %d lines", maxLines)
		}
		current := open[len(open)-1]
		p, ok := parseLine(strings.TrimPrefix(line, source.ByteOrderMark))
		switch name := strings.ToUpper(strings.TrimSpace(p.value[:min(len(p.value), 40)])); {
		case !ok:
			// The writer broke a text without folding it.
			current.properties = append(current.properties, property{value: line})
		case p.name == "BEGIN" && len(open) > source.MaxDepth:
			return nil, source.ErrDepth
		case p.name == "BEGIN":
			child := &component{name: name, line: number}
			current.children = append(current.children, child)
			open = append(open, child)
		// Once its events are closed, a calendar is whole however its END is spelt.
		case p.name == "END" && (len(open) == 1 || name != current.name && (current.name != "VCALENDAR" || !strings.HasPrefix(name, "VCAL"))):
			return nil, fmt.Errorf("END:%s stands where END:%s should", name, current.name)
		case p.name == "END":
			current.rejoin()
			open = open[:len(open)-1]
		default:
			current.properties = append(current.properties, p)
		}
	}
	if len(open) > 1 {
		return nil, source.ErrCutOff
	}
	return open[0], nil
}

func parseLine(line string) (p property, ok bool) {
	m := contentLine.FindStringSubmatch(line)
	if m == nil {
		return p, false
	}
	p = property{name: strings.ToUpper(m[1]), parameters: m[2], value: line[len(m[0]):]}
	if p.parameters != "" && slices.Contains(dated, p.name) && strings.Contains(p.value, ":") {
		if rest := restOfZone.FindStringSubmatch(p.value); rest != nil {
			p.parameters += ":" + rest[1]
			p.value = rest[2]
		}
	}
	// "Note: bring a pen" is a stray line of text, and no property.
	return p, p.name == m[1] || !strings.HasPrefix(p.value, " ") && !strings.HasPrefix(p.value, "//") || slices.Contains(needed, p.name)
}

// rejoin adds stray lines to the description or other text that they follow.
func (c *component) rejoin() {
	joined := c.properties[:0]
	for i := 0; i < len(c.properties); {
		p := c.properties[i]
		lines := []string{p.value}
		for i++; i < len(c.properties) && c.properties[i].name == ""; i++ {
			lines = append(lines, c.properties[i].value)
		}
		if slices.Contains([]string{"SUMMARY", "DESCRIPTION", "LOCATION", "X-ALT-DESC"}, p.name) {
			p.value = strings.Join(lines, `\n`)
		}
		joined = append(joined, p)
	}
	c.properties = joined
}

func (c *component) all(name string) (found []property) {
	for _, p := range c.properties {
		if p.name == name && strings.TrimSpace(p.value) != "" {
			found = append(found, p)
		}
	}
	return found
}

// get gives the first property of a name that has a value, or the zero property.
func (c *component) get(name string) property {
	if found := c.all(name); found != nil {
		return found[0]
	}
	return property{}
}

func (c *component) is(name, value string) bool { return strings.EqualFold(c.get(name).text(), value) }

func (p property) parameter(name string) string {
	for _, m := range parameter.FindAllStringSubmatch(p.parameters, -1) {
		if strings.EqualFold(m[1], name) {
			return m[2] + m[3]
		}
	}
	return ""
}

var (
	unescaper = strings.NewReplacer(`\\`, `\`, `\n`, "\n", `\N`, "\n", `\,`, ",", `\;`, ";", `\:`, ":", `\"`, `"`)
	escaper   = strings.NewReplacer(`\`, `\\`, "\n", `\n`, ",", `\,`, ";", `\;`)
)

func (p property) text() string { return strings.TrimSpace(unescaper.Replace(p.decoded())) }

// prose is text without the entities that web calendars leave in it.
func (p property) prose() string { return listing.Unescape(p.text()) }

// filtered writes the component with only the properties that keep wants, unfolded.
// Some servers shuffle their events, so these are sorted.
func (c *component) filtered(keep []string) string {
	var text strings.Builder
	text.WriteString("BEGIN:" + c.name + "\n")
	for _, p := range c.properties {
		if slices.Contains(keep, p.name) {
			text.WriteString(p.name + p.parameters + ":" + p.value + "\n")
		}
	}
	var children []string
	for _, child := range c.children {
		if slices.Contains([]string{"VEVENT", "VTIMEZONE", "STANDARD", "DAYLIGHT"}, child.name) {
			children = append(children, child.filtered(keep))
		}
	}
	slices.Sort(children)
	return text.String() + strings.Join(children, "") + "END:" + c.name + "\n"
}
