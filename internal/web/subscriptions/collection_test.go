package subscriptions_test

import (
	"testing"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/intake/upload"
	"github.com/shelfwire/shelfwire/internal/testkit/browsertest"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

func TestFromACollectionsSubscribeButtonToItsExport(t *testing.T) {
	b, hub := browsertest.New(t), hubtest.NewHub(t)
	site := hub.NewSite(t)
	hub.Load(t, upload.Upload{Collection: "Staff <b>papers</b>", Public: true}, hubtest.Works(1, 3))
	site.StartWorker(t)
	b.SignIn(site, auth.Editor)

	b.Open(site.URL + "/admin/bnf/login")
	b.Open(hub.URL + "/collections/staff-b-papers-b")
	b.Press("Subscribe")
	b.Check("follow")
	b.Press("Subscribe")
	b.WantText(".panel", "3 records")
	b.Check("following")

	b.Press("Staff <b>papers</b>")
	b.WantText(".facts", "Follows the hub")
	b.Click(".export summary")
	b.WantText(".export ul", "BibTeX")
	b.Check("followed-collection")
	b.Open(site.URL + "/search?q=work")
	b.Click(".export summary")
	b.Check("search-export")
}
