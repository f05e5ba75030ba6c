package admin_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/intake/upload"
	"github.com/shelfwire/shelfwire/internal/testkit/browsertest"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

const auditPath = "/admin/settings/audit"

func TestTheTrailTellsPublishingFromEditing(t *testing.T) {
	b, hub := browsertest.New(t), hubtest.NewHub(t)
	id := hub.Publish(t, "Åbent hus")
	hub.Retitle(t, id, "Åbent hus igen")
	hub.Update(t, id, hubtest.M{"status": false})
	hub.Update(t, id, hubtest.M{"schedule": hubtest.M{"publishAt": time.Now().Add(time.Hour)}})
	hub.Update(t, id, hubtest.M{"status": true, "schedule": hubtest.M{}})
	hub.Delete(t, id)
	hub.Do(t, `mutation($id: ID!) { restoreNode(id: $id) { id } }`, hubtest.M{"id": id})
	hub.WantTrail(t, "node", "admin node.created Åbent hus published", "admin node.changed Åbent hus igen", "admin node.unpublished Åbent hus igen",
		"admin node.scheduled Åbent hus igen", "admin node.published Åbent hus igen", "admin node.deleted Åbent hus igen", "admin node.restored Åbent hus igen")

	hub.Publish(t, "Another")
	b.SignIn(hub, auth.Admin)
	b.Open(hub.URL + auditPath)
	b.WantText("tbody tr", "Signed in as admin")
	b.Check("audit")
	b.Fill("#q", "IGEN åbent")
	b.Fill("#kind", "node")
	b.Fill("#to", time.Now().Format(time.DateOnly))
	b.Press("Search")
	b.WantText("tbody tr:nth-child(6):last-child", "Edited the page Åbent hus igen")
	b.Press("Åbent hus igen")
	b.WantText("main", "Åbent hus igen")
}

func TestTheTrailSaysWhoOpenedACollectionAndWhoExportedWhatIsPrivate(t *testing.T) {
	hub := hubtest.NewHub(t)
	hub.Load(t, upload.Upload{Collection: "open", Public: true}, hubtest.Works(1, 2))
	ticket := hub.Load(t, upload.Upload{Collection: "=papers"}, hubtest.Works(3, 4))
	hub.Page(t, "/export/ris?collection=open").Want(t, http.StatusOK)
	hub.Page(t, "/export/ris").Want(t, http.StatusOK)
	hub.Do(t, `mutation($id: ID!) { updateCollection(id: $id, set: {public: true}) { id } }`, hubtest.M{"id": ticket.Collection.ID})
	hub.WantTrail(t, "collection", "command line collection.made_public open", "admin collection.made_public =papers")

	hub.Page(t, auditPath+"?actor=admin").Want(t, http.StatusOK, "Made public the collection", `href="/collections/`+ticket.Collection.ID.String(), "127.0.0.1")
	hub.Page(t, auditPath+".csv?kind=collection&actor=admin").Want(t, http.StatusOK, ",admin,admin,collection.made_public,", ",'=papers,").WantNone(t, "open")
	hub.Page(t, auditPath+"?from="+time.Now().AddDate(0, 0, 1).Format(time.DateOnly)).Want(t, http.StatusOK, "No entry matches")
	hub.Page(t, auditPath+"?from=yesterday").Want(t, http.StatusBadRequest)
	hub.WantTrail(t, "export", "admin export.records =papers ris", "admin export.audit_trail")
}

func TestQueuesDoNotHideAFailedImport(t *testing.T) {
	hub := hubtest.NewHub(t)
	hub.Load(t, upload.Upload{Collection: "papers"}, "<html>Not found</html>")
	hub.Page(t, "/admin/settings/queues").Want(t, http.StatusOK, "1 import has failed").WantNone(t, "No job is failing")
}
