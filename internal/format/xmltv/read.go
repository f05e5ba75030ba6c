package xmltv

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/shelfwire/shelfwire/internal/format/clock"
	"github.com/shelfwire/shelfwire/internal/format/listing"
	"github.com/shelfwire/shelfwire/internal/format/xmlstream"
)

const timeLayout = "20060102150405 -0700"

// closingTitle marks the end of a day's last programme, and is none itself.
const closingTitle = "end-of-transmission"

// locationKeyword begins the keyword that holds a location, for which XMLTV has no element.
const locationKeyword = "location: "

type programme struct {
	listing.Item
	// clumped programmes say that they share their time with others.
	clumped bool
}

func (r *reader) Import(_ context.Context, b *listing.Batch, pages []listing.Page, out *listing.Items) error {
	var programmes []programme
	for _, page := range pages {
		for in := xmlstream.NewReader(bytes.NewReader(page.Body)); ; {
			if err := in.Find("programme"); errors.Is(err, io.EOF) {
				break
			} else if err != nil {
				return err
			}
			p, err := r.programme(in, b)
			if err != nil {
				out.Reject(p.Line, p.Key, err)
				continue
			}
			if len(programmes) == listing.MaxItems {
				return listing.ErrTooMany
			}
			p.Link = listing.Resolve(page.Base, p.Link)
			programmes = append(programmes, p)
		}
	}
	return schedule(programmes, out)
}

func (r *reader) programme(in *xmlstream.Reader, b *listing.Batch) (p programme, err error) {
	start, stop := string(in.Attr("start")), string(in.Attr("stop"))
	_, clumpSize, _ := strings.Cut(string(in.Attr("clumpidx")), "/")
	p.Line, p.clumped = in.Line(), clumpSize != "" && strings.TrimSpace(clumpSize) != "1"
	if err := readTexts(in, &p.Item, b.Channel.Language); err != nil {
		return p, err
	}
	if first, rest, _ := strings.Cut(p.Text, "\n"); first == p.Location {
		p.Text = rest // Write repeats the location there
	}
	if p.Start, err = r.time(start, b); err != nil {
		return p, fmt.Errorf("%.60q: the start %w", p.Title, err)
	}
	p.Key, p.UntilNext = p.Start.UTC().Format(time.RFC3339), strings.TrimSpace(stop) == ""
	if !p.UntilNext {
		if p.End, err = r.time(stop, b); err != nil {
			return p, fmt.Errorf("%.60q: the stop %w", p.Title, err)
		}
	}
	return p, nil
}

// texts gathers the children of a programme.
type texts struct {
	*listing.Item
	// language is the channel's, without its region.
	language string
	// settled are the fields that have a text in that language.
	settled       []*string
	foreignGenres []string
}

func readTexts(in *xmlstream.Reader, it *listing.Item, language string) error {
	t := texts{Item: it}
	t.language, _, _ = strings.Cut(strings.ToLower(language), "-")
	for depth := in.Depth(); in.Depth() >= depth; {
		kind, err := in.Next()
		if err == nil && kind == xmlstream.Start && in.Depth() == depth+1 {
			err = t.read(in)
		}
		if err != nil {
			return err
		}
	}
	if it.Genres == nil {
		for _, genre := range t.foreignGenres {
			it.AddGenre(genre)
		}
	}
	return nil
}

func (t *texts) read(in *xmlstream.Reader) error {
	name, tag := string(in.Name()), string(in.Attr("lang"))
	if name == "credits" {
		return t.readCredits(in)
	}
	content, err := in.Content()
	text := string(bytes.TrimSpace(content))
	if err != nil || text == "" {
		return err
	}
	preferred := t.language != "" && strings.HasPrefix(strings.ToLower(tag), t.language)
	switch name {
	case "title":
		if t.choose(&t.Title, text, preferred) {
			t.Language = tag
		}
	case "sub-title":
		t.choose(&t.Subtitle, text, preferred)
	case "desc":
		t.choose(&t.Text, text, preferred)
	case "url":
		t.choose(&t.Link, text, preferred)
	case "category":
		if preferred || tag == "" {
			t.AddGenre(text)
		} else {
			t.foreignGenres = append(t.foreignGenres, text)
		}
	case "keyword":
		if location, ok := strings.CutPrefix(text, locationKeyword); ok {
			t.Location = location
		}
	}
	return nil
}

// choose takes the first text for a field, or the first in the channel's language.
func (t *texts) choose(field *string, text string, preferred bool) (taken bool) {
	if *field != "" && (!preferred || slices.Contains(t.settled, field)) {
		return false
	}
	*field = text
	if preferred {
		t.settled = append(t.settled, field)
	}
	return true
}

// readCredits takes each person's own text, and not the pictures and links within it.
func (t *texts) readCredits(in *xmlstream.Reader) error {
	var role, character string
	var name []byte
	for depth := in.Depth(); in.Depth() >= depth; {
		switch kind, err := in.Next(); {
		case err != nil:
			return err
		case kind == xmlstream.Start && in.Depth() == depth+1:
			role, character, name = string(in.Name()), string(in.Attr("role")), name[:0]
		case kind == xmlstream.Text && in.Depth() == depth+1:
			name = append(name, in.Text()...)
		case kind == xmlstream.End && in.Depth() == depth:
			t.AddCredit(role, string(name), character)
		}
	}
	return nil
}

func (r *reader) time(text string, b *listing.Batch) (time.Time, error) {
	if t, err := time.Parse(timeLayout, text); err == nil {
		return t.In(b.Clock.Zone), nil
	}
	// A time may stop short of its seconds, or be spelt some other way.
	text = strings.TrimSpace(text)
	if digits := len(text) - len(strings.TrimLeft(text, "0123456789")); digits == 8 || digits == 10 {
		text = text[:digits] + "0000"[:12-digits] + text[digits:]
	}
	reading := clock.Clock{Zone: time.UTC, Layouts: b.Clock.Layouts}
	if r.options.LocalTimes {
		reading.Zone, reading.ZoneUnknown = b.Clock.Zone, b.Clock.ZoneUnknown
	}
	moment, err := reading.Parse(text, b.Period.First)
	return moment.In(b.Clock.Zone), err
}

// schedule makes programmes follow one another, as they do on a channel.
func schedule(programmes []programme, out *listing.Items) error {
	instant := func(p *programme) bool { return p.End.Equal(p.Start) }
	slices.SortStableFunc(programmes, func(a, b programme) int { return a.Start.Compare(b.Start) })

	var previous *programme // the last that takes time
	var kept []*programme
	sharing := map[string]int{}
	for i := range programmes {
		p := &programmes[i]
		closing := p.Title == closingTitle
		switch {
		case p.Title == "" || !p.UntilNext && p.End.Before(p.Start):
			kept = append(kept, p) // to be rejected, without cutting another short
			continue
		case previous == nil || instant(p) || p.clumped && previous.clumped:
		case p.Start.Equal(previous.Start) && p.Title == previous.Title:
			out.Warn(p.Line, "%.60q is listed twice", p.Title)
			previous.End = cmp.Or(previous.End, p.End)
			continue
		case p.Start.Equal(previous.Start):
			out.Reject(p.Line, "", fmt.Errorf("%.60q starts at the same time as %.60q", p.Title, previous.Title))
			continue
		case previous.End.After(p.Start):
			out.Warn(previous.Line, "%.60q is shortened to where %.60q starts", previous.Title, p.Title)
			previous.End = p.Start
		case closing:
			previous.End = cmp.Or(previous.End, p.Start)
		}
		if closing {
			previous = nil
			continue
		}
		p.Series = p.Key
		sharing[p.Series]++
		if sharing[p.Series] > 1 {
			p.Key += " " + strconv.Itoa(sharing[p.Series])
		}
		kept = append(kept, p)
		if !instant(p) {
			previous = p
		}
	}
	for _, p := range kept {
		if err := out.Add(p.Item); err != nil {
			return err
		}
	}
	return nil
}
