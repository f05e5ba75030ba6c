package outline_test

import (
	"fmt"
	"maps"
	"strings"
	"testing"
	"time"

	"github.com/shelfwire/shelfwire/internal/format/listing"
	"github.com/shelfwire/shelfwire/internal/format/mapped"
	"github.com/shelfwire/shelfwire/internal/format/outline"
)

// thrice repeats an item, with its number for each #.
func thrice(item, between string) string {
	var items []string
	for i := 1; i <= 3; i++ {
		items = append(items, strings.ReplaceAll(item, "#", fmt.Sprint(i)))
	}
	return strings.Join(items, between)
}

func page(body string) string {
	menu := `<ul class="menu">` + strings.Repeat(thrice(`<li class="menu-item"><a href="/p#">Page #</a></li>`, ""), 8) + "</ul>"
	return "<!doctype html><title>T</title><nav>" + menu + "</nav><div>" + menu + "</div><main>" + body + "</main><footer><p>a</p><p>b</p></footer>"
}

type fields = map[string]string

var documents = []struct {
	name, format, text, items string
	fields                    fields
}{
	{
		"posts, as WordPress has them", "json",
		"[" + thrice(`{"id": #, "date": "2026-12-0#T10:00:00", "guid": {"rendered": "https://a.example/?p=#"}, "link": "https://a.example/#", "title": {"rendered": "Post #"},
			"content": {"rendered": "<p>Text</p>"}, "excerpt": {"rendered": "<p>Short</p>"}, "author": 4, "tags": [1, 2]}`, ",") + "]",
		".[]", fields{"key": ".guid.rendered", "title": ".title.rendered", "link": ".link", "description": ".content.rendered", "summary": ".excerpt.rendered", "published": ".date"},
	},
	{
		"events with nested times", "json",
		`{"meta": {"links": [{"rel": "next", "href": "/2"}]}, "data": {"items": [` + thrice(`{"id": "e#", "summary": "Talk #", "created": "2026-01-01T00:00:00Z",
			"start": {"dateTime": "2027-02-0#T19:00:00+01:00"}, "end": {"dateTime": "2027-02-0#T21:00:00+01:00"}, "venue": {"id": 9, "name": "Hall"}, "all-day": false}`, ",") + "]}}",
		".data.items[]", fields{"key": ".id", "title": ".summary", "start": ".start.dateTime", "end": ".end.dateTime", "location": ".venue.name", "all_day": `."all-day"`},
	},
	{
		"a day and its hours apart", "json", "[" + thrice(`{"titel": "Oplæg #", "dato": "0#.02.2027", "fra": "19:00", "til": "21:00", "sted": "Salen"}`, ",") + "]",
		".[]", fields{"title": ".titel", "date": ".dato", "start": ".fra", "end": ".til", "location": ".sted"},
	},
	{"a single event", "json", `{"events": [{"title": "Første", "year": 2027, "start": "2027-02-01T19:00"}]}`, ".events[]", fields{"title": ".title", "start": ".start"}},
	{
		"XML", "xml", `<export><meta><by>Us</by></meta><events>` + thrice(`<event id="#"><name>Talk #</name><time start="2027-02-0#T19:00"/><url>https://a.example/#</url></event>`, "") + "</events></export>",
		"/export/events/event", fields{"key": "@id", "title": "name", "start": "time/@start", "link": "url"},
	},
	{
		"cards", "html", page(thrice(`<div class="views-row odd"><a class="card" href="/e/#"><img src="/#.jpg"><span class="card__tag">Talk</span><h3 class="card__title">Talk #</h3>
			<span class="card__date">#. februar 2027</span><span class="card__time">19:00 - 21:00</span><div class="card__location">Salen</div><p>About it</p></a></div>`, "")),
		"div.views-row", fields{"title": "h3.card__title", "link": "a.card@href", "picture": "img@src", "date": "span.card__date", "start": "span.card__time", "location": "div.card__location", "summary": "p"},
	},
	{
		"news", "html", page(thrice(`<article class="post-# post"><h2><a href="/n/#">News #</a></h2><time datetime="2026-12-0#">Dec #</time><p>Text #</p><a href="/n/#">Read more</a></article>`, "")),
		"article.post", fields{"title": "h2", "link": "a@href", "published": "time", "summary": "p"},
	},
	{
		"a table", "html", page(`<table id="talks"><tr><th>When<th>What</tr>` + thrice(`<tr><td># February 2027 19:00<td><a href="t#.html">Talk #</a></tr>`, "") + "</table>"),
		"#talks > tbody > tr", fields{"title": "a", "link": "a@href", "start": "td:nth-child(1)"},
	},
}

var now = time.Date(2027, 1, 5, 12, 0, 0, 0, time.UTC)

func TestTheLikeliestListAndItsFieldsAreGuessed(t *testing.T) {
	for _, d := range documents {
		lists := outline.Of(d.format, d.text, now)
		if len(lists) == 0 {
			t.Errorf("%s: no list", d.name)
		} else if best := lists[0]; best.Items != d.items || !maps.Equal(best.Fields, d.fields) {
			t.Errorf("%s: %s with %v", d.name, best.Items, best.Fields)
		}
	}
}

func FuzzEveryExpressionCanBeCompiled(f *testing.F) {
	formats := map[string]func(listing.Settings) (listing.Format, error){"json": mapped.NewJSON, "html": mapped.NewHTML, "xml": mapped.NewXML}
	for _, d := range documents {
		f.Add(d.text)
	}
	f.Add(`{"a b": [{"": 1, "\"\\(": {"if": [["x"]], "æ": ["y"]}}]}`)
	f.Add(`<x:a><x:b x:c="1" d="2"><æ>e</æ><and>f</and></x:b></x:a>`)
	f.Add(`<a><b c“d="1" e="2"><f!>g</f!><ǅ>h</ǅ><i|j>k</i|j></b></a>`)
	f.Add(`<o:p><b class="md:flex 1x">a</b></o:p><my-card class="a"><o:p>b</o:p><i>c</i></my-card><my-card class="a"></my-card>`)
	f.Fuzz(func(t *testing.T, text string) {
		for format, compile := range formats {
			for _, list := range outline.Of(format, text, now) {
				for _, part := range list.Parts {
					if _, err := compile(listing.Settings{Items: list.Items, Fields: fields{"title": part.Expression}}); err != nil {
						t.Error(err)
					}
				}
			}
		}
	})
}
