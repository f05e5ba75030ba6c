package sharing_test

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/shelfwire/shelfwire/internal/app"
	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/testkit/browsertest"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

type M = hubtest.M

func named(name string) hubtest.Option { return func(o *app.Options) { o.Config.Name = name } }

// One browser walks the whole way, as the hub's administrator and as the site's.
func TestFromPairingToReview(t *testing.T) {
	const library = "Havn <b>& Bøger</b>"
	b, hub, site := browsertest.New(t), hubtest.NewHub(t), hubtest.NewHub(t, named(library))
	b.ExpectStatus(http.StatusBadGateway)
	term := hub.Term(t, "Tips / <i>råd</i>")
	byButton := hub.Save(t, hubtest.Article(hubtest.Awkward, M{"teaserText": "Three books for a rainy week.", "termIds": []string{term}}))[0]
	byAddress, ticked, skipped := hub.Publish(t, "By address"), hub.Publish(t, "Ticked"), hub.Publish(t, "Skipped")
	b.SignIn(hub, auth.Admin)
	b.SignIn(site, auth.Admin)

	// Pairing.
	b.Open(hub.URL + "/admin")
	b.Check("dashboard-new")
	b.Press("Invite a site")
	b.Fill("#name", library)
	b.Fill("#url", site.URL)
	b.WantText("#probe", library+" answers at that address.")
	b.Press("Invite")
	code := b.Text("#codes .secret")
	b.Check("sites-invited")
	b.Open(site.URL + "/admin/bnf")
	b.Check("unpaired")
	b.Press("Pair with a hub")
	b.Fill("#url", hub.URL)
	b.Fill("#code", "wrong")
	b.Press("Pair")
	b.WantText("[role=alert]", "code is wrong")
	b.Check("pair")
	b.Fill("#code", code)
	b.Press("Pair")
	b.WantText("main", "now paired with The Hub")
	site.StartWorker(t)

	// Browsing, and importing by address.
	b.Click(`[value="` + skipped + `"]`)
	b.Press("Skip")
	b.Click(`[value="` + ticked + `"]`)
	b.Click(`[name=publish]`)
	b.Press("Import the ticked")
	b.WantText(`li:has([value="`+ticked+`"])`, "Imported")
	b.WantText(`li:has([value="`+skipped+`"]) .badge`, "Skipped")
	b.WantText(`li:has([value="`+byButton+`"])`, hubtest.Awkward)
	b.Check("browse")
	site.WantNode(t, ticked, "status", "true")
	b.Press("Import by address")
	b.Fill("#address", hub.Node(t, byAddress).Get("url").Str)
	b.Check("import-address")
	b.Press("Find the page")
	b.Click("#keep_updated")
	b.Press("Import")
	site.WantNode(t, byAddress, "status", "false", "sync.state", "CLAIMED")

	// Logging in to the hub, and its Import and Subscribe buttons.
	b.Open(site.URL + "/admin")
	b.Press("Log in to the hub")
	b.WantText("main", "You are here for "+library)
	b.Open(hub.Node(t, byButton).Get("url").Str)
	b.Check("hub-import-button")
	b.Press("Import")
	b.WantText("main h2", hubtest.Awkward)
	b.Check("import-confirm")
	site.WantNoNode(t, byButton)
	b.Press("Import")
	site.WantNode(t, byButton, "status", "false", "sync.state", "FOLLOWING")
	b.Open(hub.Node(t, byButton).Get("url").Str)
	b.Follow(".chips a")
	b.Press("Subscribe")
	b.Follow("main form button")
	hubtest.Want(t, site.Do(t, `{ subscriptions { label } }`, nil), "subscriptions.0.label", "Tips / <i>råd</i>")

	// Submitting and reviewing.
	own := site.Save(t, hubtest.Article("Our "+hubtest.Awkward, M{"paragraphs": []M{hubtest.TextBody("<p>The harbour has a new reading room.</p>")}}))[0]
	b.Open(site.Node(t, own).Get("url").Str)
	b.Press("Submit to the hub")
	b.WantText("#push", "Waiting for review")
	b.Check("push")
	b.Open(hub.URL + "/admin")
	b.Check("dashboard")
	b.Press("1 submission waits for review")
	b.Check("review-queue")
	b.Follow(".choices a")
	b.WantText(".node", "a new reading room")
	b.Click(`[value="` + term + `"]`)
	b.Fill("#new_tags", "Harbour, ")
	b.Fill("#note", "Thank you <3")
	b.Check("review")
	b.Press("Approve and publish")
	hub.WantNode(t, own, "status", "true", "terms.#", "2")
	site.Retitle(t, own, "Our new room")
	b.Open(site.URL + "/admin/bnf/pushes")
	b.WantText(".choices", "Thank you <3")
	b.Check("pushes")
	b.Press("Submit the new version")
	b.Open(hub.URL + "/admin/review/" + own)
	b.WantText(".difference dd ins", "new room")
	b.Check("review-new-version")
	b.Press("Decline")
	b.Open(site.URL + "/admin/bnf/pushes")
	b.WantText(".choices", "Declined")
	b.Press("Withdraw")
	hub.WantNode(t, own, "status", "false")

	// Who holds what.
	hubtest.Eventually(t, "the site has reported", func() bool {
		return strings.Contains(hub.Page(t, strings.TrimPrefix(hub.Node(t, byAddress).Get("url").Str, hub.URL)).Body, "Updates off")
	})
	b.Open(hub.Node(t, byAddress).Get("url").Str)
	b.Click(".holders summary")
	b.WantText(".holders", library)
	b.Check("holders")
}

func TestTheHubRedirectsToRegisteredSitesOnly(t *testing.T) {
	hub := hubtest.NewHub(t)
	const site = "https://library.example"
	id := hub.Publish(t, "News")
	page := strings.TrimPrefix(hub.Node(t, id).Get("url").Str, hub.URL)
	siteID := hub.Do(t, `mutation($url: String!) { inviteSite(name: "Harbour", url: $url) { site { id } } }`, M{"url": site}).Get("inviteSite.site.id").Str
	login := func(address string) hubtest.Response {
		return hub.Get(t, "/bnf/login?siteName=Made+up&callbackUrl="+url.QueryEscape(address))
	}
	login("").Want(t, http.StatusBadRequest, "callbackUrl")
	for _, address := range []string{"https://elsewhere.example", site + ".elsewhere.example", site + "@elsewhere.example", "http://library.example", "<script>"} {
		login(address).Want(t, http.StatusForbidden, "not the address of a site").WantNone(t, "<script>")
	}
	entered := login(site).Want(t, http.StatusFound)
	entered.WantRedirect(t, "/")
	cookie, _, _ := strings.Cut(entered.Header.Get("Set-Cookie"), ";")
	with := func(cookie, path string) hubtest.Response {
		return hub.Send(t, "", http.MethodGet, path, nil, "Cookie", cookie)
	}

	with(cookie, "/bnf/export/"+id).Want(t, http.StatusFound).WantRedirect(t, site+"/admin/bnf/import/"+id)
	with(cookie, "/bnf/subscribe/"+id+"/R%C3%A5d%20%2F%20&").Want(t, http.StatusFound).WantRedirect(t, site+"/admin/bnf/subscriptions/new?uuid="+id+"&label=R%C3%A5d+%2F+%26")
	personal := with(cookie, page).Want(t, http.StatusOK, "/bnf/export/"+id, "Harbour", `<meta name="uuid" content="`+id+`"`)
	personal.WantNone(t, "Made up")
	if caching := personal.Header.Get("Cache-Control"); !strings.HasPrefix(caching, "private") {
		t.Errorf("a page that depends on the session has Cache-Control %q", caching)
	}
	hub.Get(t, page).WantNone(t, "/bnf/export/")

	name, _, _ := strings.Cut(cookie, "=")
	hub.Do(t, `mutation($id: ID!) { revokeSite(id: $id) { id } }`, M{"id": siteID})
	for _, cookie := range []string{"", name + "=" + url.QueryEscape("https://elsewhere.example"), cookie} {
		with(cookie, "/bnf/export/"+id).Want(t, http.StatusOK, "Which library are you from?")
	}
}

func TestAVerdictOnAReplacedVersionKeepsWhatWasTyped(t *testing.T) {
	hub := hubtest.NewHub(t)
	site := hub.NewSite(t)
	id := site.Publish(t, "First")
	site.Post(t, site.Token, "/admin/bnf/pushes/"+id, nil)
	site.Retitle(t, id, "Second")
	site.Post(t, site.Token, "/admin/bnf/pushes/"+id, nil)
	hub.Post(t, hub.Token, "/admin/review/"+id, url.Values{"version": {"1"}, "note": {"Well done"}}).
		Want(t, http.StatusConflict, "a newer version", "Second", "Well done", `name="version" value="2"`)
	hub.WantNoNode(t, id)

	hub.Stop(t)
	site.Page(t, "/admin/bnf/browse").Want(t, http.StatusBadGateway, "cannot be reached", "Try again")
}
