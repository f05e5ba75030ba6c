package importer_test

import (
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/shelfwire/shelfwire/internal/intake/importer"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

// awkwardEvents overlap, share a start, lack an end, cross summer time and hold markup.
const awkwardEvents = `BEGIN:VCALENDAR
BEGIN:VEVENT
UID:1
SUMMARY:Bøger\, te & <kage>
DESCRIPTION:First line\nSecond\; with a very long text that has to be folded somewhere between æ, ø and å
LOCATION:Room 2
CATEGORIES:Adults,Food\, drink
URL:https://example.org/a?b=1&c=2
DTSTART:20270327T230000
DTEND:20270328T040000
END:VEVENT
BEGIN:VEVENT
UID:2
SUMMARY:Fair
DESCRIPTION:<p>All <b>day</b></p>
DTSTART;VALUE=DATE:20270327
END:VEVENT
BEGIN:VEVENT
UID:3
SUMMARY:Open end
LOCATION:Hall
DTSTART:20270327T230000
RDATE:20270401T100000,20270401T120000
END:VEVENT
BEGIN:VEVENT
UID:4
SUMMARY:Off
STATUS:CANCELLED
DTSTART:20270330T100000
END:VEVENT
END:VCALENDAR`

const exportedSettings = "\nperiod: one\ntimezone: Europe/Copenhagen\nurls: SOURCE/all\nchannels: {main: {name: Main, lang: da}}"

func exportingWorld(t *testing.T) *world {
	w := newWorld(t, "format: ical"+exportedSettings)
	w.serve("/all", awkwardEvents)
	w.wantRun("changed +6")
	return w
}

// ownValues are what two servers' exports cannot share.
var ownValues = regexp.MustCompile(`[0-9a-f-]{36}|DTSTAMP:\w+|<updated>.*|http://127[^"<]*|clumpidx="\d+`)

func TestExportsImportAgainUnchanged(t *testing.T) {
	first := exportingWorld(t)
	for format, c := range map[string]struct{ path, entry string }{
		"ical":  {"/tags/main/calendar.ics", `(?s)BEGIN:VEVENT.*?END:VEVENT`},
		"xmltv": {"/tags/main/xmltv.xml", `(?s)<programme.*?</programme>`},
		"feed":  {"/tags/main/feed.atom", `(?s)<entry.*?</entry>`},
	} {
		second, exported := newWorld(t, "format: "+format+exportedSettings), first.Get(t, c.path).Want(t, http.StatusOK).Body
		second.serve("/all", exported)
		if r := second.run(importer.Selection{})[0]; len(r.Problems) > 0 || r.Added < 5 {
			t.Errorf("%s gives %+v", format, r)
		}
		// Events that start together come in the order of their IDs.
		balance := map[string]int{}
		for sign, body := range map[int]string{1: exported, -1: second.Get(t, c.path).Body} {
			for _, entry := range regexp.MustCompile(c.entry).FindAllString(body, -1) {
				balance[ownValues.ReplaceAllString(entry, "")] += sign
			}
		}
		for entry, sign := range balance {
			if sign != 0 {
				t.Errorf("%+d after the round trip: %s", -sign, entry)
			}
		}
	}
}

func TestExportsTellWhereAndWhatIsCancelled(t *testing.T) {
	w := exportingWorld(t)
	w.Get(t, "/tags/main/xmltv.xml").Want(t, http.StatusOK, ">Room 2&#xA;First line", ">location: Room 2<", ">Food, drink</category>")
	w.serve("/all", strings.Replace(awkwardEvents, "SUMMARY:Fair", "SUMMARY:Fair\nSTATUS:CANCELLED", 1))
	w.run(importer.Selection{})
	calendar := w.Get(t, "/tags/main/calendar.ics").Want(t, http.StatusOK, "LOCATION:Room 2", `CATEGORIES:Food\, drink`).Body
	// Calendar programs take a change only with a higher sequence.
	if !regexp.MustCompile(`SEQUENCE:1\r\n(DT.*\n)+SUMMARY.*:Fair\r\n([DXU].*\n)+STATUS:CANCELLED`).MatchString(calendar) {
		t.Errorf("the fair is not cancelled in\n%s", calendar)
	}
}

func TestXMLTVPassesItsValidator(t *testing.T) {
	if _, err := exec.LookPath("tv_validate_file"); err != nil {
		t.Skip("tv_validate_file, of Debian's xmltv-util, is absent")
	}
	path := filepath.Join(t.TempDir(), "guide.xml")
	hubtest.Must(t, os.WriteFile(path, []byte(exportingWorld(t).Get(t, "/tags/main/xmltv.xml").Body), 0o600))
	if output, err := exec.Command("tv_validate_file", "--dtd-file", "/usr/share/xmltv/xmltv.dtd", path).CombinedOutput(); err != nil {
		t.Errorf("%v: %s", err, output)
	}
}

func TestAnExportHasAnETagAndNoDrafts(t *testing.T) {
	w := exportingWorld(t)
	fair := published(t, w.Server)["Fair"].Get("id").Str
	for _, path := range []string{"/tags/main/calendar.ics", "/tags/main/xmltv.xml", "/tags/main/feed.atom"} {
		w.Update(t, fair, hubtest.M{"status": true})
		tag := w.Get(t, path).Want(t, http.StatusOK, "Fair").Header.Get("ETag")
		w.Publish(t, "In another term")
		w.Send(t, "", http.MethodGet, path, nil, "If-None-Match", tag).Want(t, http.StatusNotModified)
		w.Update(t, fair, hubtest.M{"status": false})
		w.Send(t, w.Token, http.MethodGet, path, nil, "If-None-Match", tag).Want(t, http.StatusOK).WantNone(t, "Fair")
	}
	w.Get(t, "/tags/other/feed.atom").Want(t, http.StatusNotFound)
	w.Get(t, "/tags/main/feed.atom?after=nonsense").Want(t, http.StatusBadRequest)
}

func TestExportedLinksAreWhole(t *testing.T) {
	w := exportingWorld(t)
	term := w.Do(t, `{ terms { id } }`, nil).Get("terms.0.id").Str
	body := hubtest.M{"value": `<p><a href="/desk">Ask</a></p>`}
	w.Save(t, hubtest.M{"event": hubtest.M{
		"title": "Club", "status": true, "termIds": []string{term}, "start": hubtest.M{"timestamp": 1800000000, "timezone": "UTC"},
		"paragraphs": []hubtest.M{{"textBody": hubtest.M{"body": body}}},
	}})
	for _, path := range []string{"/tags/main/calendar.ics", "/tags/main/feed.atom"} {
		if export := strings.ReplaceAll(w.Get(t, path).Body, "\r\n ", ""); !strings.Contains(export, w.URL+"/desk") {
			t.Errorf("no whole link in\n%s", export)
		}
	}
}
