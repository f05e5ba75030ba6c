package admin_test

import (
	"net/http"
	"testing"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/intake/upload"
	"github.com/shelfwire/shelfwire/internal/testkit/browsertest"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

func TestPurgingInTheBrowser(t *testing.T) {
	b, hub := browsertest.New(t), hubtest.NewHub(t)
	hub.Delete(t, hub.Publish(t, "Quokka"))
	ticket := hub.Load(t, upload.Upload{Collection: "papers"}, "@book{key, title = {Numbat}}")
	record := hub.Do(t, `{ records { nodes { id } } }`, nil).Get("records.nodes.0.id").Str
	hub.NewUser(t, "Wombat", auth.Editor, "").Get(t, "/admin/purge/"+record).Want(t, http.StatusForbidden).WantNone(t, "Numbat")

	b.SignIn(hub, auth.Admin)
	b.Open(hub.URL + "/admin/content?state=deleted")
	b.Press("Purge")
	b.WantText("h1", "Purge “Quokka”?")
	b.Check("purge")
	b.Press("Purge for good")
	b.WantText("main", "It is purged.")

	b.Open(hub.URL + "/records/" + record + "/delete")
	b.Press("Purge it instead, with the uploaded files that hold it")
	b.WantText("main", "tickets of the collection papers")
	b.Press("Purge for good")
	hub.Page(t, "/records/"+record).Want(t, http.StatusNotFound)
	hub.Page(t, "/ticket/"+ticket.ID.String()+"/data").Want(t, http.StatusNotFound, "no longer in the download cache")

	b.Open(hub.URL + "/admin/settings/users")
	b.Follow("tbody tr:last-child a")
	b.Press("Delete the user")
	b.Press("Delete the user")
	b.Check("deleted-users")
	b.Press("Make anonymous")
	b.Press("Make anonymous")
	b.Open(hub.URL + auditPath)
	b.Check("audit-after-purges")
	hub.Page(t, auditPath).Want(t, http.StatusOK, "Purged a page", "Purged a record", "Former user").WantNone(t, "Quokka", "Numbat", "Wombat")
}
