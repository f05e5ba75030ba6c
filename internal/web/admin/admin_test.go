package admin_test

import (
	"bytes"
	"errors"
	"io"
	"mime/multipart"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/testkit/browsertest"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

func TestSitesAreInvitedFromAFileAndRevoked(t *testing.T) {
	hub, site := hubtest.NewHub(t), hubtest.NewHub(t)
	send := func(text string) hubtest.Response {
		var body bytes.Buffer
		form := multipart.NewWriter(&body)
		part, err := form.CreateFormFile("file", "sites.csv")
		hubtest.Must(t, err)
		_, err = io.WriteString(part, text)
		hubtest.Must(t, errors.Join(err, form.Close()))
		return hub.Send(t, hub.Token, http.MethodPost, "/admin/settings/sites/list", &body, "Content-Type", form.FormDataContentType())
	}
	send("Navn;Adresse\nA;"+site.URL+"\nB;nowhere\n").Want(t, http.StatusBadRequest, "Line 3", "No site is registered")
	codes := send("Navn;Adresse\nK\xf8ge <b>;" + site.URL + "\nRibe;https://ribe.example\n").Header.Get("Location")
	page := hub.Page(t, codes).Want(t, http.StatusOK, "Køge &lt;b&gt;", "Ribe")
	code := page.Secrets()[0]
	site.Post(t, site.Token, "/admin/bnf/pair", url.Values{"url": {hub.URL}, "code": {code}}).WantRedirect(t, "/admin/bnf/browse")
	site.Sync(t)
	page = hub.Page(t, "/admin/settings/sites").Want(t, http.StatusOK, "Paired", "Up to date", "Invited")
	page.WantNone(t, code)

	hub.Post(t, hub.Token, regexp.MustCompile(`/admin/settings/sites/[\w-]+/revoke`).FindString(page.Body), nil)
	site.Ask(t, site.Token, `mutation { sync }`, nil)
	site.Page(t, "/admin").Want(t, http.StatusOK, "does not accept this site")
}

func TestAFailingJobShowsAndCanBeRetried(t *testing.T) {
	b, hub := browsertest.New(t), hubtest.NewHub(t)
	site := hub.NewSite(t)
	id := site.Publish(t, "News")
	hub.Stop(t)
	site.Post(t, site.Token, "/admin/bnf/pushes/"+id, nil)
	b.SignIn(site, auth.Editor)
	b.Open(site.URL + "/admin")
	b.Press("1 job is failing")
	b.WantText("tbody", "cannot be reached")
	b.Check("queues")
	hub.Start(t)
	b.Press("Try again")
	site.StartWorker(t)
	hubtest.Eventually(t, "the job has worked", func() bool {
		return strings.Contains(site.Page(t, "/admin/settings/queues").Body, "No job is failing.")
	})
	hubtest.Want(t, hub.Do(t, `{ submissions { totalCount } }`, nil), "submissions.totalCount", "1")
}
