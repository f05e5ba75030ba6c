package outline

import (
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/shelfwire/shelfwire/internal/format/clock"
)

var (
	// A wrapper holds an item's own parts, and ownValue is the key of what its parent stands for.
	wrapper  = regexp.MustCompile(`(?i)^(?:attributes|fields|node|data|properties|event|item|acf)$`)
	ownValue = regexp.MustCompile(`(?i)^(?:rendered|value|text|name|title|url|src|href|local|date_?time|date|start|end)$`)
)

// A rule gives a field to the part that has the earliest of its names, and whose values fit.
type rule struct {
	field, names string
	fits         func(*Part) bool
}

var (
	timeRules = []rule{
		{"start", "start startdate starttime startdatetime startsat startat starts begin begins dtstart from fra starttid startdato", isDate},
		{"end", "end enddate endtime enddatetime endsat endat ends finish dtend to til slut sluttid slutdato", isDate},
		{"published", "published publishedat datepublished pubdate publicationdate posted created createdat udgivet", isDate},
	}
	itemRules = []rule{
		{"title", "title titel headline overskrift heading h2 h3 h4 h1 h5 name navn subject label a strong b summary td", isName},
		{"subtitle", "subtitle undertitel", isProse},
		{"key", "uuid guid uid id", isUnique},
		{"link", "link url permalink href htmllink weburl a", isAddress},
		{"picture", "picture image imageurl img thumbnail photo billede", isAddress},
		{"description", "description beskrivelse body content text tekst", isProse},
		{"summary", "summary excerpt teaser abstract intro resume manchet p", isProse},
	}
	eventRules = []rule{
		{"location", "location venue room where sted lokation lokale place branch address", isProse},
		{"cancelled", "cancelled canceled iscancelled aflyst", isYesOrNo},
		{"all_day", "allday isallday", isYesOrNo},
	}
	articleRules = []rule{{"author", "author byline creator forfatter", isProse}}
)

// A guesser gives each part to one field at most.
type guesser struct {
	*List
	free []*Part
	now  time.Time
}

func (l *List) guess(now time.Time) {
	l.Fields = map[string]string{}
	for _, p := range l.Parts {
		p.findDates(now)
	}
	g := &guesser{List: l, free: slices.Clone(l.Parts), now: now}
	g.apply(timeRules)
	if !l.IsEvents() && l.Fields["published"] == "" {
		g.takeUnnamedDate()
	}
	g.apply(itemRules)
	if l.IsEvents() {
		delete(l.Fields, "published")
		g.takeTimesOfDay()
		g.apply(eventRules)
	} else {
		delete(l.Fields, "end")
		g.apply(articleRules)
	}
}

func (g *guesser) apply(rules []rule) {
	for _, r := range rules {
		for name := range strings.FieldsSeq(r.names) {
			if g.take(r.field, func(p *Part) bool { return slices.Contains(p.names, name) && r.fits(p) }) != nil {
				break
			}
		}
	}
}

// take gives a field to the first free part that fits. A title and a key must be in every item, or nearly.
func (g *guesser) take(field string, fits func(*Part) bool) *Part {
	least := map[string]int{"title": (g.sampled*2 + 2) / 3, "key": g.sampled}[field]
	i := slices.IndexFunc(g.free, func(p *Part) bool { return len(p.values) >= least && fits(p) })
	if i < 0 {
		return nil
	}
	taken := g.free[i]
	g.Fields[field], g.free = taken.Expression, slices.Delete(g.free, i, i+1)
	return taken
}

var aboutEvents = regexp.MustCompile(`(?i)event|arrangement|calendar|kalender|programme`)

// takeUnnamedDate takes dates that lie ahead for those of events, and others for those of articles.
func (g *guesser) takeUnnamedDate() {
	dates := g.take("published", func(p *Part) bool { return 2*len(p.values) >= g.sampled && isDate(p) })
	if dates == nil {
		return
	}
	isAhead := func(text string) bool {
		moment, _ := parseDate(text, g.now)
		return moment.After(g.now.Add(24 * time.Hour))
	}
	if slices.ContainsFunc(dates.values, isAhead) || aboutEvents.MatchString(g.Items) {
		g.Fields["start"] = dates.Expression
	}
}

// takeTimesOfDay completes a start that is a day alone.
func (g *guesser) takeTimesOfDay() {
	day := g.Parts[slices.IndexFunc(g.Parts, func(p *Part) bool { return p.Expression == g.Fields["start"] })]
	if moment, _ := parseDate(day.values[0], g.now); !moment.DateOnly || g.take("start", isTimeOfDay) == nil {
		return
	}
	g.Fields["date"] = day.Expression
	g.take("end", isTimeOfDay)
}

// mostly reports whether more than half of a part's values have a quality.
func mostly(p *Part, has func(string) bool) bool {
	count := 0
	for _, value := range p.values {
		if has(value) {
			count++
		}
	}
	return 2*count > len(p.values)
}

var (
	// number matches what is likelier an id than a date. Unix times of these decades are let through.
	number   = regexp.MustCompile(`^(?:\d{1,9}|[3-9]\d*|\d+[.,]\d+)$`)
	inDigits = regexp.MustCompile(`^\d{1,2}/\d{1,2}/\d{2,4}\b`)
)

func parseDate(text string, near time.Time) (_ clock.Moment, isDate bool) {
	const longest = 80
	if len(text) > longest || number.MatchString(text) {
		return clock.Moment{}, false
	}
	inUTC := clock.Clock{Zone: time.UTC}
	start, _ := inUTC.Split(text)
	moment, err := inUTC.Parse(start, near)
	if err != nil && inDigits.MatchString(text) { // a date all the same, once it is given a layout
		return clock.Moment{DateOnly: !strings.Contains(text, ":")}, true
	}
	return moment, err == nil
}

// HasSlashedDates reports whether a part's dates leave it open if the day or the month comes first.
func (p *Part) HasSlashedDates() bool { return mostly(p, inDigits.MatchString) }

func isDate(p *Part) bool { return p.hasDates }

func (p *Part) findDates(now time.Time) {
	p.hasDates = !isTimeOfDay(p) && mostly(p, func(text string) bool {
		_, ok := parseDate(text, now)
		return ok
	})
}

func isTimeOfDay(p *Part) bool {
	return mostly(p, func(text string) bool {
		start, _ := clock.SplitRange(text)
		_, err := clock.TimeOfDay(start)
		return err == nil && strings.ContainsAny(text, ":.mk")
	})
}

func isAddress(p *Part) bool {
	return mostly(p, func(text string) bool { return !strings.Contains(text, " ") && strings.ContainsAny(text, "/.?") })
}

func isProse(p *Part) bool {
	return !isDate(p) && !isTimeOfDay(p) && mostly(p, func(text string) bool {
		return strings.ContainsFunc(text, unicode.IsLetter) && !strings.HasPrefix(text, "http") && !strings.HasPrefix(text, "/")
	})
}

func distinct(p *Part) int { return len(slices.Compact(slices.Sorted(slices.Values(p.values)))) }

// isName leaves out what every item says alike, such as "Read more".
func isName(p *Part) bool { return isProse(p) && (distinct(p) > 1 || len(p.values) == 1) }

func isUnique(p *Part) bool { return distinct(p) == len(p.values) }

func isYesOrNo(p *Part) bool {
	return !slices.ContainsFunc(p.values, func(text string) bool { return !slices.Contains([]string{"true", "false", "0", "1"}, text) })
}
