package ical

import (
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/shelfwire/shelfwire/internal/format/clock"
)

// A foundZone is what the search for a TZID came to.
type foundZone struct {
	zone *time.Location
	err  error
}

// zone gives the zone of a TZID, which is looked for only once.
func (c *calendar) zone(id string) (*time.Location, error) {
	const mostZones = 1000
	found, seen := c.zones[id]
	if !seen && len(c.zones) == mostZones {
		return nil, fmt.Errorf("the calendar names more than %d time zones", mostZones)
	}
	if !seen {
		found.zone, found.err = c.findZone(id)
		c.zones[id] = found
	}
	return found.zone, found.err
}

// findZone trusts a zone's proper name most, then its VTIMEZONE, and then what the TZID describes.
func (c *calendar) findZone(id string) (*time.Location, error) {
	if zone := clock.NamedZone(id); zone != nil {
		return zone, nil
	}
	name := property{value: id}.text()
	if i := slices.IndexFunc(c.definitions, func(d *component) bool { return d.is("TZID", name) }); i >= 0 {
		zone, err := definedZone(c.definitions[i])
		if err != nil {
			return nil, fmt.Errorf("the time zone %.60q: %w", id, err)
		}
		return zone, nil
	}
	if zone := clock.DescribedZone(name); zone != nil {
		return zone, nil
	}
	return nil, fmt.Errorf("the time zone %.60q is neither known nor defined in the file", id)
}

type transition struct {
	at       time.Time
	from, to time.Duration
}

// The years that a defined zone is worked out for, which are those of 32-bit Unix time.
var (
	zonesBegin = time.Date(1902, time.January, 1, 0, 0, 0, 0, time.UTC)
	zonesEnd   = time.Date(2038, time.January, 1, 0, 0, 0, 0, time.UTC)
)

// definedZone gives a zone without a name.
func definedZone(definition *component) (*time.Location, error) {
	const maxTransitions = 2000
	var transitions []transition
	for _, observance := range definition.children {
		from, fromErr := parseOffset(observance.get("TZOFFSETFROM"))
		to, toErr := parseOffset(observance.get("TZOFFSETTO"))
		onsets, err := onsets(observance, from)
		if err := cmp.Or(fromErr, toErr, err); err != nil {
			return nil, err
		}
		for _, wall := range onsets {
			transitions = append(transitions, transition{wall.Add(-from), from, to})
		}
		if len(transitions) > maxTransitions {
			return nil, errors.New("it changes too often")
		}
	}
	if len(transitions) == 0 {
		return nil, errors.New("it has no offset")
	}
	slices.SortFunc(transitions, func(a, b transition) int { return a.at.Compare(b.at) })
	return time.LoadLocationFromTZData("", zoneFile(transitions))
}

func parseOffset(p property) (time.Duration, error) {
	text := p.text()
	t, err := time.Parse("-0700", text[:min(len(text), len("-0700"))])
	if err != nil {
		return 0, fmt.Errorf("%.20q is not an offset", text)
	}
	_, seconds := t.Zone()
	return time.Duration(seconds) * time.Second, nil
}

// onsets lists the wall times at which an observance takes over from an offset.
func onsets(observance *component, from time.Duration) (walls []time.Time, err error) {
	for _, p := range slices.Concat(observance.all("DTSTART"), observance.all("RDATE")) {
		for value := range strings.SplitSeq(p.value, ",") {
			wall, _, _, err := parseStamp(value)
			if err != nil {
				return nil, err
			}
			walls = append(walls, wall)
		}
	}
	if p := observance.get("RRULE"); p.name != "" && len(walls) > 0 {
		r, err := parseRule(p.value, stamp{zone: time.FixedZone("", int(from.Seconds()))}.at(walls[0]), nil)
		if err != nil {
			return nil, err
		}
		starts, _, err := r.between(context.Background(), zonesBegin, zonesEnd)
		for _, start := range starts {
			walls = append(walls, start.wall)
		}
		return walls, err
	}
	return walls, nil
}

// zoneFile writes transitions as TZif (RFC 8536), the only way to make a time.Location that has any.
func zoneFile(transitions []transition) []byte {
	offsets := []time.Duration{transitions[0].from}
	var times, kinds []byte
	for _, t := range transitions {
		if t.at.After(zonesEnd) {
			break
		}
		if !slices.Contains(offsets, t.to) {
			offsets = append(offsets, t.to)
		}
		times = binary.BigEndian.AppendUint32(times, uint32(max(t.at.Unix(), zonesBegin.Unix())))
		kinds = append(kinds, byte(slices.Index(offsets, t.to)))
	}
	file := append([]byte("TZif"), make([]byte, 16)...)
	for _, count := range []int{0, 0, 0, len(kinds), len(offsets), 1} {
		file = binary.BigEndian.AppendUint32(file, uint32(count))
	}
	file = slices.Concat(file, times, kinds)
	for _, offset := range offsets {
		file = append(binary.BigEndian.AppendUint32(file, uint32(int32(offset.Seconds()))), 0, 0)
	}
	return append(file, 0) // the one abbreviation, which is empty
}
