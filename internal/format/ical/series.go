package ical

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/shelfwire/shelfwire/internal/format/clock"
	"github.com/shelfwire/shelfwire/internal/format/listing"
	"github.com/shelfwire/shelfwire/internal/format/period"
)

// A series is the events that share a UID.
type series struct {
	*calendar
	uid string
	// masters is one event, unless the source gives one UID to many.
	masters []*event
	// exceptions are by the original start of their occurrence.
	exceptions map[originalStart]*event
	// onward are those exceptions that also change all later occurrences, in order.
	onward []*event
}

// An originalStart names an occurrence. Two may be moved to one time, so the new start cannot.
type originalStart string

func (s stamp) exactly() originalStart {
	if s.dateOnly {
		return s.onDay()
	}
	return originalStart(s.instant.UTC().Format("20060102T150405Z"))
}

func (s stamp) onDay() originalStart { return originalStart(s.wall.Format("20060102")) }

// names gives the name by which s means an occurrence of master. Sources mix dates and times here.
func (s stamp) names(master *event) originalStart {
	if master.start.dateOnly {
		return s.onDay()
	}
	return s.exactly()
}

func (c *calendar) series() (all []*series) {
	byUID, exceptions := map[string]*series{}, map[*series][]*event{}
	for _, child := range c.children {
		if child.name != "VEVENT" {
			continue
		}
		e, err := c.event(child)
		uid := cmp.Or(child.get("UID").text(), e.item.Title+" "+e.item.Location+" "+child.get("DTSTART").text())
		if err != nil {
			c.out.Reject(child.line, uid, fmt.Errorf("%.60q: %w", e.item.Title, err))
			continue
		}
		s := byUID[uid]
		if s == nil {
			s = &series{calendar: c, uid: uid, exceptions: map[originalStart]*event{}}
			byUID[uid] = s
			all = append(all, s)
		}
		switch {
		case e.replaces != nil:
			exceptions[s] = append(exceptions[s], e)
		case len(s.masters) == 0 || e.sequence > s.masters[0].sequence:
			s.masters = []*event{e}
		case e.sequence == s.masters[0].sequence:
			s.masters = append(s.masters, e)
		}
	}
	for s, events := range exceptions {
		s.addExceptions(events)
	}
	return all
}

func (s *series) addExceptions(events []*event) {
	if len(s.masters) > 0 {
		for _, e := range events {
			s.alignDay(e, s.masters[0])
		}
	}
	slices.SortStableFunc(events, func(a, b *event) int {
		return cmp.Or(a.replaces.instant.Compare(b.replaces.instant), cmp.Compare(a.sequence, b.sequence))
	})
	for _, e := range events {
		name := e.replaces.exactly()
		if len(s.masters) > 0 {
			master := s.masters[0]
			name = e.replaces.names(master)
			// A cancellation often says nothing but which occurrence it is about.
			if e.item.Title == "" {
				cancelled := e.item.Cancelled
				e.item = master.item
				e.item.Line, e.item.Cancelled = e.line, cancelled
				e.length = cmp.Or(e.length, master.length)
			}
		}
		s.exceptions[name] = e
		if strings.EqualFold(e.get("RECURRENCE-ID").parameter("RANGE"), "THISANDFUTURE") {
			s.onward = append(s.onward, e)
		}
	}
}

// expand adds the series' occurrences to the batch.
func (s *series) expand(ctx context.Context) error {
	for _, master := range s.masters {
		err := s.expandMaster(ctx, master)
		if errors.Is(err, listing.ErrTooMany) || ctx.Err() != nil {
			return cmp.Or(ctx.Err(), err)
		} else if err != nil {
			s.out.Reject(master.line, s.uid, fmt.Errorf("%.60q: %w", master.item.Title, err))
		}
	}
	// What is left was moved, perhaps from beyond the horizon, or has no master in this file.
	for _, name := range slices.Sorted(maps.Keys(s.exceptions)) {
		e := s.exceptions[name]
		if err := s.add(name, s.occurrence(e, e.start, e.length)); err != nil {
			return err
		}
	}
	return nil
}

func (s *series) expandMaster(ctx context.Context, master *event) error {
	// A single event keeps its node when it gets a new date. That is safe only if the
	// file is the whole calendar: another period's might have the same UID.
	if len(s.masters) == 1 && len(s.exceptions) == 0 && s.batch.Period.Kind == period.One &&
		master.all("RRULE") == nil && master.all("RDATE") == nil {
		return s.add("", s.occurrence(master, master.start, master.length))
	}
	starts, err := s.starts(ctx, master)
	if err != nil {
		return err
	}
	skip, err := s.excluded(ctx, master)
	if err != nil {
		return err
	}
	for name := range skip {
		delete(s.exceptions, name)
	}
	for _, o := range starts {
		name := o.start.names(master)
		if skip[name] || skip[o.start.onDay()] || s.exceptions[name] != nil || s.exceptions[o.start.onDay()] != nil {
			continue
		}
		skip[name] = true
		it := s.occurrence(master, o.start, o.length)
		if i, _ := slices.BinarySearchFunc(s.onward, o.start.instant, func(e *event, t time.Time) int { return e.replaces.instant.Compare(t) }); i > 0 {
			e := s.onward[i-1]
			shift := clock.Wall(e.start.instant.In(o.start.zone)).Sub(clock.Wall(e.replaces.instant.In(o.start.zone)))
			it = s.occurrence(e, o.start.at(o.start.wall.Add(shift)), e.length)
		}
		if err := s.add(name, it); err != nil {
			return err
		}
	}
	return nil
}

func (s *series) add(name originalStart, it listing.Item) error {
	const titleLength = 80
	it.Series, it.Key = s.uid, strings.TrimSpace(s.uid+" "+string(name))
	if it.Title == "" {
		it.Title = cmp.Or(listing.Excerpt(it.PlainBody(), titleLength), s.batch.Channel.Name)
	}
	return s.out.Add(it)
}

type slot struct {
	start  stamp
	length length
}

// starts lists the master's own start, its RDATEs, and what its rules give within the horizon.
func (s *series) starts(ctx context.Context, master *event) (slots []slot, err error) {
	withOwn := true
	for _, p := range master.all("RRULE") {
		r, err := s.rule(p, master)
		if err != nil {
			return nil, err
		}
		withOwn = withOwn && !r.endsBefore(master.start)
		since := s.batch.Since.AddDate(0, 0, -master.length.days-1).Add(-master.length.exact)
		starts, goesOn, err := r.between(ctx, since, s.batch.Until)
		s.out.PastHorizon = s.out.PastHorizon || goesOn
		if err != nil {
			return nil, err
		}
		for _, start := range starts {
			slots = append(slots, slot{start, master.length})
		}
		if len(slots) > listing.MaxItems {
			return nil, listing.ErrTooMany
		}
	}
	if withOwn {
		slots = slices.Insert(slots, 0, slot{master.start, master.length})
	}
	for _, p := range master.all("RDATE") {
		for value := range strings.SplitSeq(strings.Trim(p.value, ", "), ",") {
			extra, err := s.extraSlot(master, p, value)
			if err != nil {
				return nil, err
			}
			slots = append(slots, extra)
		}
	}
	return slots, nil
}

func (s *series) rule(p property, master *event) (rule, error) {
	return parseRule(p.value, master.start, func(until time.Time) stamp {
		return s.dayOf(stamp{instant: until, inUTC: true}, master)
	})
}

// extraSlot reads an RDATE, which may be a period with an end or a length of its own.
func (s *series) extraSlot(master *event, p property, value string) (extra slot, err error) {
	value, end, isPeriod := strings.Cut(value, "/")
	extra.length = master.length
	if extra.start, err = s.stamp(p, value, master.start.zone); err != nil {
		return extra, err
	}
	extra.start = s.dayOf(extra.start, master)
	switch {
	case extra.start.dateOnly || master.start.dateOnly:
		timeOfDay := master.start.wall.Sub(master.start.wall.Truncate(day))
		extra.start = master.start.at(extra.start.wall.Truncate(day).Add(timeOfDay))
	case isPeriod && strings.Contains(end, "P"):
		extra.length, err = parseLength(end)
	case isPeriod:
		var until stamp
		until, err = s.stamp(p, end, master.start.zone)
		extra.length = between(extra.start, until)
	}
	return extra, err
}

func (s *series) excluded(ctx context.Context, master *event) (map[originalStart]bool, error) {
	names := map[originalStart]bool{}
	for _, p := range master.all("EXDATE") {
		for value := range strings.SplitSeq(strings.Trim(p.value, ", "), ",") {
			start, err := s.stamp(p, value, master.start.zone)
			if err != nil {
				return nil, err
			}
			names[s.dayOf(start, master).names(master)] = true
		}
	}
	for _, p := range master.all("EXRULE") {
		r, err := s.rule(p, master)
		if err != nil {
			return nil, err
		}
		starts, _, err := r.between(ctx, time.Time{}, s.batch.Until)
		if err != nil {
			return nil, err
		}
		for _, start := range starts {
			names[start.exactly()] = true
		}
	}
	return names, nil
}
