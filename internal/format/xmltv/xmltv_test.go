package xmltv

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/shelfwire/shelfwire/internal/format/listing"
	"github.com/shelfwire/shelfwire/internal/testkit/listingtest"
)

var listings = listingtest.Source{New: New, Settings: "timezone: UTC"}

// file makes a listing of programmes on 5 January, each given as "start-stop title".
func file(programmes ...string) string {
	var text strings.Builder
	for _, p := range programmes {
		times, title, _ := strings.Cut(p, " ")
		start, stop, _ := strings.Cut(times, "-")
		if stop != "" {
			stop = fmt.Sprintf(` stop="20270105%s"`, stop)
		}
		fmt.Fprintf(&text, `<programme channel="one" start="20270105%s"%s><title>%s</title></programme>`, start, stop, title)
	}
	return "<tv>" + text.String() + "</tv>"
}

func TestCorpus(t *testing.T) {
	for name, want := range map[string]int{"UK_Data": 1964, "custom": 1, "epg": 2, "test": 1, "empty": 0} {
		text, got := listingtest.Corpus(t, "xmltv/"+name+".xml"), 0
		channels := map[string]bool{}
		for _, m := range regexp.MustCompile(`<programme[^>]* channel="([^"]*)"`).FindAllStringSubmatch(text, -1) {
			channels[m[1]] = true
		}
		for id := range channels {
			got += len(listingtest.Source{New: New, Channel: listing.Channel{ID: "c", Info: id}}.Read(t, text).List)
		}
		if got != want {
			t.Errorf("%s has %d programmes, want %d", name, got, want)
		}
	}
}

func TestProgrammesFollowOneAnother(t *testing.T) {
	listings.Want(t, file("1900-2030 Film", "1800-1900 News", "1800-1900 News", "1800 Other", "2000 Talk", "2100 end-of-transmission", "2300-2200 Backwards", "2430 Late"),
		"2027-01-05T18:00+00 2027-01-05T19:00+00 News",
		"2027-01-05T19:00+00 2027-01-05T20:00+00 Film",
		"2027-01-05T20:00+00 2027-01-05T21:00+00 Talk",
		"2027-01-06T00:30+00 Late",
		`warning: "News" is listed twice`,
		`rejected: "Other" starts at the same time as "News"`,
		`warning: "Film" is shortened to where "Talk" starts`,
		`rejected: "Backwards" ends before it starts`)
}

func TestATimeWithoutAZone(t *testing.T) {
	listingtest.Source{New: New}.Want(t, file("190000 News"), "2027-01-05T20:00+01 News")
	listingtest.Source{New: New, Settings: "options: {local_times: true}"}.Want(t, file("190000 News"), "2027-01-05T19:00+01 News")
}

func TestChannelAndLanguageAreChosen(t *testing.T) {
	const text = `<tv><channel id="b"><display-name>Second</display-name></channel>
		<programme channel="a" start="20270105190000 +0100"><title>Other</title></programme>
		<programme channel="b" start="20270105190000 +0100"><title lang="en">News</title><title lang="da">Nyheder</title></programme></tv>`
	listingtest.Source{New: New, Channel: listing.Channel{ID: "x", Info: "second", Language: "da"}}.Want(t, text, "2027-01-05T19:00+01 Nyheder")
	listingtest.Source{New: New, Channel: listing.Channel{ID: "x", Info: "c"}}.WantFailure(t, text, `no channel "c"; set the channel's info to one of a, b`)
}

func TestWhatIsNoWholeListingFails(t *testing.T) {
	listings.WantFailure(t, "<html>Back soon</html>", "a web page, not XMLTV")
	listings.WantFailure(t, strings.TrimSuffix(file("1900 News"), "</tv>"), "cut off")
}

func TestCategoriesCreditsAndALocationAreKept(t *testing.T) {
	const text = `<tv><programme channel="a" start="20270105190000"><title>Film</title><desc>Room 2&#10;A story.</desc>
		<credits><actor role="Nora"> Ann <image>https://example.org/a.jpg</image></actor><director>Bo</director><guest/><caterer>Cy</caterer></credits>
		<category lang="en">Comedy</category><category lang="da">Komedie</category><category lang="da">Komedie</category>
		<keyword>funny</keyword><keyword>location: Room 2</keyword></programme></tv>`
	for language, genres := range map[string]string{"da": "[Komedie]", "sv": "[Comedy Komedie]"} {
		it := listingtest.Source{New: New, Channel: listing.Channel{ID: "a", Language: language}}.Read(t, text).List[0]
		if fmt.Sprint(it.Genres) != genres || it.Location != "Room 2" || it.Text != "A story." {
			t.Errorf("in %s it is %+v", language, it)
		}
		var out strings.Builder
		err := Write(&out, listing.Export{Entries: slices.Values([]listing.ExportedNode{{Item: it}})})
		const want = `<desc>Room 2&#xA;A story.</desc><credits><director>Bo</director><actor role="Nora">Ann</actor></credits><category>`
		if got := regexp.MustCompile(`\n *`).ReplaceAllString(out.String(), ""); err != nil || !strings.Contains(got, want) {
			t.Errorf("it is written as %s, %v", got, err)
		}
	}
}

func FuzzRead(f *testing.F) {
	listings.Fuzz(f, file("1900-2030 Film", "2000 Talk", "2100 end-of-transmission", "2430 Late"))
}
