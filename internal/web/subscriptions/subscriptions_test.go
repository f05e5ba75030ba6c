package subscriptions_test

import (
	"net/http"
	"net/url"
	"testing"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/testkit/browsertest"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

const list = "/admin/bnf/subscriptions"

func TestASubscriptionsLifeInTheBrowser(t *testing.T) {
	b, hub := browsertest.New(t), hubtest.NewHub(t)
	site, term := hub.NewSite(t), hub.Term(t, hubtest.Awkward)
	old := hub.Publish(t, "Old", term)
	hub.Publish(t, "Older", term)
	site.Term(t, "From the hub")
	site.StartWorker(t)

	b.SignIn(site, auth.Editor)
	b.Open(site.URL + list)
	b.Press("New subscription")
	b.Check("subscription-choose")
	b.Press("Subscribe")
	b.WantText("h1", hubtest.Awkward)
	b.WantText("#start", "the 2 pages")
	b.Click("[name=tags]")
	b.Check("subscription-create")
	b.Press("Subscribe")
	hub.Publish(t, "New", term)
	b.WantText(".facts", "1 page\n") // with no reload
	site.WantNoNode(t, old)

	b.Press("Edit")
	b.Fill("#label", "Everything")
	b.Click("[value=everything]")
	b.Press("Save")
	b.Press("Sync now")
	b.WantText(".facts", "3 pages")
	b.WantText(".facts", "From the hub")
	b.Check("subscriptions")

	b.Press("Delete")
	b.Check("subscription-delete")
	b.Click("[value=UNPUBLISH]")
	b.Press("Delete the subscription")
	b.WantText("main", "No subscriptions yet")
	site.WantNode(t, old, "status", "false")
}

func TestTheHubsButtonLeadsToCreateOrEdit(t *testing.T) {
	hub := hubtest.NewHub(t)
	site, term := hub.NewSite(t), hub.Term(t, "News")
	query := "?label=Hub+news&uuid=" + term
	site.Page(t, list+"/new"+query).WantRedirect(t, list+"/create"+query)
	site.Page(t, list+"/create"+query).Want(t, http.StatusOK, `value="Hub news"`, `value="new" checked`)
	site.Page(t, list+"/create?uuid=nonsense").Want(t, http.StatusNotFound, "no such term")
	id := site.Subscribe(t, term)
	site.Page(t, list+"/new"+query).WantRedirect(t, list+"/"+id+"/edit")
	site.Send(t, site.NewToken(t, auth.Reader), http.MethodGet, list, nil).Want(t, http.StatusForbidden)
	hub.Page(t, list).Want(t, http.StatusOK, "This server has no hub")
}

func TestAHubThatIsDownIsExplained(t *testing.T) {
	hub := hubtest.NewHub(t)
	site, other := hub.NewSite(t), hub.Term(t, "Other")
	id := site.Subscribe(t, hub.Term(t, "News"))
	hub.Stop(t)
	site.Post(t, site.Token, list+"/create?uuid="+other, url.Values{"label": {"As typed"}}).Want(t, http.StatusBadGateway, `value="As typed"`)
	site.StartWorker(t)
	hubtest.Eventually(t, "the pull fails", func() bool { return site.Subscription(t, id).Get("progress.lastError").Str != "" })
	site.Page(t, list).Want(t, http.StatusOK, "Failing", "The site keeps trying")
}
