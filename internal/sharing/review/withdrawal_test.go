package review_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/google/uuid"
	"github.com/tidwall/gjson"

	"github.com/shelfwire/shelfwire/internal/store"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

func withdraw(t *testing.T, site *hubtest.Server, id string) gjson.Result {
	t.Helper()
	return site.Do(t, `mutation($id: ID!) { withdrawNode(id: $id) { state note } }`, M{"id": id}).Get("withdrawNode")
}

func TestSubmissionsFollowAServerThatPairsUnderAnotherName(t *testing.T) {
	hub, site := pair(t)
	withdrawn, revised := site.Publish(t, "Withdrawn"), site.Publish(t, "Revised")
	for _, id := range []string{withdrawn, revised} {
		submit(t, site, id)
		approve(t, hub, id)
	}
	registered, err := hub.Accounts.Sites(hubtest.Operator(t))
	hubtest.Must(t, err)
	_, err = hub.Accounts.UpdateSite(hubtest.Operator(t), registered[0].ID, nil, new("https://former.example"))
	hubtest.Must(t, err)
	invitation, err := hub.Accounts.InviteSite(hubtest.Operator(t), "Another name", site.URL)
	hubtest.Must(t, err)
	_, err = site.Site.Pair(hubtest.Operator(t), hub.URL, invitation.Code)
	hubtest.Must(t, err)

	wantPush(t, site, revised, "state", "APPROVED")
	hubtest.Want(t, withdraw(t, site, withdrawn), "state", "WITHDRAWN")
	hub.WantNode(t, withdrawn, "status", "false")
	site.Retitle(t, revised, "Second")
	hubtest.Want(t, submit(t, site, revised), "state", "WAITING")
	hubtest.Want(t, submission(t, hub, revised), "version", "2", "siteName", "Another name")
}

func TestAWithdrawalThatMatchesNothingIsNoSuccess(t *testing.T) {
	hub, site := pair(t)
	id := hub.Publish(t, "The hub's")
	site.Save(t, hubtest.Article("The site's", M{"id": id}))
	hubtest.Want(t, submit(t, site, id), "state", "REFUSED")
	if got := withdraw(t, site, id); got.Get("state").Str != "WITHDRAWAL_FAILED" || !strings.Contains(got.Get("note").Str, "still shows it") {
		t.Errorf("got %s", got)
	}
	site.Update(t, id, M{"status": false})
	site.Sync(t)
	site.Page(t, "/admin/bnf/pushes").Want(t, http.StatusOK, "Not withdrawn")
	hub.WantNode(t, id, "status", "true")

	credential, err := store.View(t.Context(), site.Store, func(r *store.Reader) (string, error) {
		return r.Pairing.Query().Select("credential").String(t.Context())
	})
	hubtest.Must(t, err)
	const withdrawal = `($id: ID!) { withdrawSubmission(id: $id) }`
	hub.Ask(t, credential, "mutation"+withdrawal, M{"id": uuid.New()}).Want(t, http.StatusOK, `"withdrawSubmission":false`)
	// A site of the first release would be stuck on a false.
	hub.Ask(t, credential, "mutation WithdrawSubmission"+withdrawal, M{"id": uuid.New()}).Want(t, http.StatusOK, `"withdrawSubmission":true`)
}

func TestAWithdrawalThatTheHubMissedIsSentAgain(t *testing.T) {
	hub, site := pair(t)
	id := site.Publish(t, "Believed to be withdrawn")
	submit(t, site, id)
	approve(t, hub, id)
	hubtest.Must(t, site.Store.InTx(t.Context(), func(tx *store.Tx) error { return tx.Push.Update().SetState("WITHDRAWN").Exec(t.Context()) }))
	site.StartWorker(t)
	hubtest.Eventually(t, "the hub has taken it down", func() bool { return !hub.Node(t, id).Get("status").Bool() })
}
