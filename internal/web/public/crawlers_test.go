package public_test

import (
	"net/http"
	"regexp"
	"testing"
	"time"

	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

func TestCrawlersAndFeedReadersAreToldOnlyOfWhatIsPublished(t *testing.T) {
	hub := hubtest.NewHub(t)
	hub.Publish(t, "Æbler & pærer", hub.Term(t, "Fruit"))
	hub.Save(t, hubtest.Article("Quokka", hubtest.M{"status": false, "termIds": hubtest.L{hub.Term(t, "Quokkas")}}))
	hub.Get(t, "/robots.txt").Want(t, http.StatusOK, "Disallow: /drafts/", "Sitemap: "+hub.URL+"/sitemap.xml")
	for path, want := range map[string]string{"/sitemap.xml": "<loc>" + hub.URL + "/tags/fruit</loc>", "/feed.atom": "Æbler &amp; pærer"} {
		hub.Page(t, path).Want(t, http.StatusOK, hub.URL+"/articles/aebler-paerer", want).WantNone(t, "uokka")
	}
	hub.Get(t, "/sitemap.xml?part=2").Want(t, http.StatusNotFound)
	hub.Get(t, "/tags/fruit").Want(t, http.StatusOK, "iCalendar", `href="/feed.atom"`).WantNone(t, "XMLTV", "API playground")
}

func TestAnArticleInATermLeavesItsEventsInOrder(t *testing.T) {
	hub := hubtest.NewHub(t)
	term := hub.Term(t, "Music")
	for days, title := range []string{"Sooner", "Later"} {
		hub.Save(t, hubtest.M{"event": hubtest.M{"title": title, "status": true, "termIds": hubtest.L{term}, "start": hubtest.M{"timestamp": time.Now().AddDate(0, 0, days+1).Unix()}}})
	}
	hub.Publish(t, "A review", term)
	if page := hub.Get(t, "/tags/music").Body; !regexp.MustCompile(`(?s)>Sooner<.*>Later<.*>A review<`).MatchString(page) {
		t.Errorf("the page is %s", page)
	}
}
