package feeds

import (
	"fmt"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/shelfwire/shelfwire/internal/format/listing"
	"github.com/shelfwire/shelfwire/internal/testkit/listingtest"
)

var feeds = listingtest.Source{New: New, Settings: "timezone: UTC"}

func TestCorpus(t *testing.T) {
	for _, row := range listingtest.Expected(t, "feeds") {
		items := feeds.Read(t, listingtest.Corpus(t, "feeds/"+row[0]))
		got := []string{row[0], fmt.Sprint(len(items.List)), "-", items.List[0].Title}
		if date := items.List[0].Published; !date.IsZero() {
			got[2] = date.UTC().Format(time.RFC3339)
		}
		if !slices.Equal(got, row) || len(items.Problems) > 0 {
			t.Errorf("got %q, want %q; problems: %v", got, row, items.Problems)
		}
	}
}

func TestFields(t *testing.T) {
	for _, c := range []struct {
		feed string
		want listing.Item
	}{
		{`<rss><channel><language>da-DK</language><item><media:title>Not this</media:title><title>Tea &amp;amp; books</title><link>/a</link>
			<author>desk@example.org (The Desk)</author><description>Short</description>
			<content:encoded><![CDATA[<p><a href="b">Long</a></p>]]></content:encoded></item></channel></rss>`,
			listing.Item{Key: "https://example.org/a", Link: "https://example.org/a", Title: "Tea & books", Summary: "Short", Author: "The Desk",
				Language: "da-DK", HTML: `<p><a href="https://example.org/b">Long</a></p>`}},
		{`<rss><channel><link>https://news.example/</link><item><title>A</title><link>/x/a</link><description><![CDATA[<img src="b">]]></description></item></channel></rss>`,
			listing.Item{Key: "https://example.org/x/a", Link: "https://news.example/x/a", Title: "A", HTML: `<img src="https://news.example/x/b">`}},
		{`<feed><entry><id>1</id><title>A</title><link href="/a"/><content xml:base="/y/" type="html">&lt;img src="b"></content></entry></feed>`,
			listing.Item{Key: "1", Link: "https://example.org/a", Title: "A", HTML: `<img src="https://example.org/y/b">`}},
		{`<feed xml:base="https://news.example/x/"><entry><id>urn:1</id><title>1 &lt; 2</title><link rel="edit" href="e"/><link href="a"/>
			<content type="xhtml"><div><p>Long</p></div></content></entry></feed>`,
			listing.Item{Key: "urn:1", Link: "https://news.example/x/a", Title: "1 < 2", HTML: "<p>Long</p>"}},
		{"<?xml version='1.0' encoding='ISO-8859-1'?><rss><channel><item><guid>7</guid><description>B\xf8ger</description></item></channel></rss>",
			listing.Item{Key: "7", Title: "Bøger", Text: "Bøger"}},
		{"<?xml version='1.0' encoding='ISO-8859-1'?><rss><channel><item><guid>8</guid><title>Bøger ï¿½</title></item></channel></rss>",
			listing.Item{Key: "8", Title: "Bøger \uFFFD"}},
	} {
		got := feeds.Read(t, c.feed).List[0]
		got.Line, got.Series = 0, ""
		if !reflect.DeepEqual(got, c.want) {
			t.Errorf("got  %+v\nwant %+v", got, c.want)
		}
	}
}

func TestItemsThatShareALinkStayApart(t *testing.T) {
	feeds.Want(t, `<rss><channel><item><title>A</title><link>/news</link></item><item><title>B</title><link>/news</link></item></channel></rss>`, "A", "B")
}

func TestArticlesThatShareAnIDStayApart(t *testing.T) {
	item := func(title, link string) string {
		return "<item><guid>0</guid><title>" + title + "</title><link>" + link + "</link></item>"
	}
	feeds.Want(t, "<rss><channel>"+item("A", "/a")+item("B", "/b")+"</channel></rss>", "A", "B")
	feeds.Want(t, "<rss><channel>"+item("A", "/a")+item("A", "/a?again")+"</channel></rss>", "A", `warning: "A" is listed twice`)
}

func TestFilterLeavesOutTheFeedsOwnDate(t *testing.T) {
	page, err := feeds.Filter(t, `<rss><channel><lastBuildDate>now</lastBuildDate><item><pubDate>then</pubDate></item></channel></rss>`)
	if got := string(page.Body); got != `<rss><channel><item><pubDate>then</pubDate></item></channel></rss>` {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestWhatIsNoWholeFeedFails(t *testing.T) {
	feeds.WantFailure(t, "<!doctype html><html><br>Back soon</html>", "a web page, not an RSS or Atom feed")
	feeds.WantFailure(t, "", "empty")
	feeds.WantFailure(t, "<rss><channel><item><title>A", "cut off")
}

func TestJSONFeed(t *testing.T) {
	const feed = `{"version": "https://jsonfeed.org/version/1.1", "language": "da", "authors": [{"name": "The Desk"}], "items": [
		{"id": 7, "url": "https://news.example/x/a", "title": "Tea & <books>", "summary": "Short", "content_html": "<p><a href=\"b\">Long</a></p>",
			"content_text": "Long", "date_published": "2027-01-09T10:00:00+01:00"},
		{"id": "8", "content_text": "1 < 2", "author": {"name": "A guest"}}]}`
	items := feeds.Read(t, feed).List
	for i, want := range []listing.Item{
		{Key: "7", Link: "https://news.example/x/a", Title: "Tea & <books>", Summary: "Short", Author: "The Desk", Language: "da",
			HTML: `<p><a href="https://news.example/x/b">Long</a></p>`, Published: time.Date(2027, 1, 9, 9, 0, 0, 0, time.UTC)},
		{Key: "8", Title: "1 < 2", Text: "1 < 2", Author: "A guest", Language: "da"},
	} {
		got := items[i]
		got.Line, got.Series, got.Published = 0, "", got.Published.UTC()
		if !reflect.DeepEqual(got, want) {
			t.Errorf("got  %+v\nwant %+v", got, want)
		}
	}
	feeds.WantFailure(t, feed[:len(feed)-2], "cut off")
	feeds.WantFailure(t, `{"error": "no such key"}`, "not an RSS or Atom feed, or a JSON Feed")
}

func FuzzRead(f *testing.F) {
	feeds.Fuzz(f,
		`<rss><channel><item><guid>1</guid><title>Tides &amp; flats</title><pubDate>Tue, 05 Jan 2027 19:00 CET</pubDate><description><![CDATA[<p>A</p>]]></description></item></channel></rss>`,
		`<feed xmlns="http://www.w3.org/2005/Atom" xml:base="a/"><entry><id>1</id><title type="html">B</title><link href="b"/><updated>2027-01-05T19:00:00Z</updated></entry></feed>`,
		`{"version": "https://jsonfeed.org/version/1.1", "items": [{"id": "1", "title": "C", "content_html": "<p>C</p>", "date_published": "2027-01-05T19:00:00Z"}]}`)
}
