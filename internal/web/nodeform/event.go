package nodeform

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/web/lang"
	"github.com/shelfwire/shelfwire/internal/web/ui"
)

func eventFields(e *content.Event) field {
	return together(
		field{widget: period{e}}, field{widget: newWhereabouts(e)},
		ask("For whom", optional(&e.Audience, audience)),
		ask("Prices", listOf(&e.Prices, "Price", "Add a price", func(p *content.Price) widget { return newPrice(p) })),
		ask("Address for tickets", optional(&e.TicketURL, address)),
		ask("Sold out", flag{&e.SoldOut}), ask("Cancelled", flag{&e.Cancelled}),
		ask("Series", optional(&e.Series, func(s *content.Series) widget { return newRepeat(&s.Repeat) })))
}

// A period is an event's start and end: two times, or its first and its last day.
type period struct{ *content.Event }

// fields shows the days that the times stand for only if they were days before.
func (p period) fields(wereDays bool) group {
	allDay := ask("All day", flag{&p.AllDay})
	if !p.AllDay {
		return group{allDay, ask("Starts", required(moment(&p.Start))), ask("Ends", optional(&p.End, moment))}
	}
	var first, last string
	if wereDays && p.Start != (content.DateTime{}) {
		first, last = p.Start.Time().Format(time.DateOnly), p.LastDay().Format(time.DateOnly)
	}
	if p.End == nil {
		last = ""
	}
	return group{
		allDay, ask("Starts", required(day{instant{&p.Start}, first, false})),
		ask("Ends", optional(&p.End, func(end *content.DateTime) widget { return day{instant{end}, last, true} })),
	}
}

func (p period) read(at slot, in *input) {
	wereDays := p.AllDay
	p.fields(wereDays)[:1].read(at, in)
	p.fields(wereDays).read(at, in)
}

func (p period) say(ctx context.Context, at slot) []line { return p.fields(true).say(ctx, at) }

// Whereabouts are an event's place, and the room there.
type whereabouts struct {
	group
	event *content.Event
	room  **string
}

func newWhereabouts(e *content.Event) whereabouts {
	room := e.Room()
	return whereabouts{group{
		ask("Place", placeChoice{&e.Place}).hinted("Branches are added under Places."),
		ask("Room, or another place", optional(&room, oneLine)),
	}, e, &room}
}

func (w whereabouts) read(at slot, in *input) {
	w.group.read(at, in)
	w.event.Location = *w.room
}

// A placeChoice gives a newly chosen place its ID alone, by which it is looked up.
type placeChoice struct{ value **content.Place }

func (p placeChoice) chosen() string {
	if *p.value == nil {
		return ""
	}
	return (*p.value).ID.String()
}

func (p placeChoice) options(ctx context.Context, at slot) []ui.Option {
	options := []ui.Option{{Label: lang.T(ctx, "Not set")}}
	for _, place := range append(slices.Clone(at.names.Places), content.Online) {
		options = append(options, ui.Option{Value: place.ID.String(), Label: place.Name})
	}
	if !slices.ContainsFunc(options, func(o ui.Option) bool { return o.Value == p.chosen() }) {
		options = append(options, ui.Option{Value: p.chosen(), Label: (*p.value).Name})
	}
	return options
}

func (p placeChoice) read(at slot, in *input) {
	if in.text(at) == p.chosen() {
		return
	}
	*p.value = nil
	if id, err := uuid.Parse(in.text(at)); err == nil {
		*p.value = &content.Place{ID: id}
	}
}

func (p placeChoice) say(ctx context.Context, at slot) []line {
	if *p.value == nil {
		return nil
	}
	return saying(ctx, at, (*p.value).String())
}

func audience(value *content.Audience) widget {
	c := choice{text{value: (*string)(value)}, []string{""}, []lang.Text{"Everyone"}}
	for _, audience := range content.Audiences {
		c.values, c.names = append(c.values, string(audience)), append(c.names, ui.Audiences[audience])
	}
	return c
}

// A price is blank while it has no amount.
type price struct {
	*content.Price
	typed *string
}

func newPrice(p *content.Price) price {
	if p.Currency == "" {
		return price{p, new("")}
	}
	return price{p, new(strconv.FormatFloat(p.Amount, 'f', -1, 64))}
}

func (p price) fields(ctx context.Context) group {
	p.Currency = cmp.Or(p.Currency, lang.T(ctx, "EUR"))
	return group{ask("Kind of ticket", optional(&p.Name, oneLine)), ask("Amount", oneLine(p.typed)).hinted("0 is free."), ask("Currency", oneLine(&p.Currency))}
}

// "1.000" is a thousand to some and one to others, and so is refused.
var sum = regexp.MustCompile(`^\d+(?:[.,]\d\d?)?$`)

func (p price) read(at slot, in *input) {
	before := *p.typed
	p.fields(in.ctx).read(at, in)
	p.Currency = strings.ToUpper(p.Currency)
	switch typed := strings.TrimSuffix(*p.typed, ",-"); {
	case typed == before && (typed != "" || p.Name == nil):
	case sum.MatchString(typed):
		p.Amount, _ = strconv.ParseFloat(strings.Replace(typed, ",", ".", 1), 64) // the check refuses what is too large
	default:
		in.complain("“%s” is not an amount. Write it as 50 or 49.50.", typed)
	}
}

func (p price) say(ctx context.Context, at slot) []line {
	if *p.typed == "" && p.Name == nil {
		return nil
	}
	return saying(ctx, at, ui.Price(ctx, p.Price))
}

// A repeat is the rule of a series. It is blank without a frequency.
type repeat struct {
	group
	rule  *content.Repeat
	typed *string
}

func newRepeat(r *content.Repeat) repeat {
	typed := strconv.Itoa(max(r.Interval, 1))
	frequency := choice{text{value: (*string)(&r.Frequency)},
		[]string{"", string(content.Daily), string(content.Weekly), string(content.Monthly), string(content.MonthlyByWeekday)},
		[]lang.Text{"Does not repeat", "Every day", "Every week", "Every month, on this date", "Every month, on this weekday"}}
	return repeat{group{
		ask("Repeats", frequency), ask("Interval", oneLine(&typed)).hinted("2 is every other day, week or month."), ask("Until", date(&r.Until)),
	}, r, &typed}
}

func (r repeat) read(at slot, in *input) {
	r.group.read(at, in)
	r.rule.Interval, _ = strconv.Atoi(*r.typed) // the check refuses 0
	if r.rule.Frequency != "" && r.rule.Until == (content.DateTime{}) {
		in.complain("“%s” must be filled in.", lang.T(in.ctx, "Until"))
	}
}

func (r repeat) say(ctx context.Context, at slot) []line {
	if r.rule.Frequency == "" {
		return nil
	}
	return r.group.say(ctx, at)
}
