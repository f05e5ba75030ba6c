package site_test

import (
	"net/http"
	"testing"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/ent/consumer"
	"github.com/shelfwire/shelfwire/ent/record"
	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/records"
	sites "github.com/shelfwire/shelfwire/internal/sharing/site"
	"github.com/shelfwire/shelfwire/internal/store"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

// follow shares the collection with the site, which then subscribes and syncs.
func (s shelf) follow() (site *auth.RegisteredSite, subscription uuid.UUID) {
	sites, err := s.hub.Accounts.Sites(hubtest.Operator(s))
	hubtest.Must(s, err)
	s.change(records.CollectionChanges{SharedWith: []uuid.UUID{sites[0].ID}})
	subscription = s.subscribe(false)
	s.sync()
	return sites[0], subscription
}

// wantStored counts the records in the site's database, whether or not anyone can see them.
func (s shelf) wantStored(want int) {
	s.Helper()
	count, err := store.View(s.Context(), s.site.Store, func(r *store.Reader) (int, error) {
		return r.Record.Query().Where(record.Deleted(false)).Count(s.Context())
	})
	if err != nil || count != want {
		s.Fatalf("the site stores %d records, want %d: %v", count, want, err)
	}
}

func TestARevokedSiteKeepsOnlyPublicCollections(t *testing.T) {
	for public, kept := range map[bool]int{true: 4, false: 0} {
		s := newShelf(t, public, hubtest.Works(1, 4))
		site, _ := s.follow()

		// A proxy's refusal is not the hub's.
		s.hub.Intercept(func(w http.ResponseWriter, _ *http.Request, _ http.Handler) { w.WriteHeader(http.StatusUnauthorized) })
		s.site.Ask(t, s.site.Token, `mutation { sync }`, nil).Want(t, http.StatusOK, "HUB_FAILED")
		s.wantStored(4)
		s.hub.Intercept(nil)

		_, err := s.hub.Accounts.RevokeSite(hubtest.Operator(t), site.ID)
		hubtest.Must(t, err)
		s.site.Ask(t, s.site.Token, `mutation { sync }`, nil).Want(t, http.StatusOK, "does not accept this site")
		s.wantStored(kept)

		invitation, err := s.hub.Accounts.InviteSite(hubtest.Operator(t), site.Name, site.URL)
		hubtest.Must(t, err)
		_, err = s.site.Site.Pair(hubtest.Operator(t), s.hub.URL, invitation.Code)
		hubtest.Must(t, err)
		s.wantLevel(4)
	}
}

func TestAPrivateCollectionGoesWithItsSubscription(t *testing.T) {
	s := newShelf(t, true, hubtest.Works(1, 2))
	_, id := s.follow()
	s.change(records.CollectionChanges{Public: new(false)})
	for _, fate := range []sites.NodeFate{sites.Keep, sites.Unpublish} {
		s.wantLevel(2)
		s.site.Page(t, "/admin/bnf/subscriptions/"+id.String()+"/delete").Want(t, http.StatusOK, "is erased with the subscription").WantNone(t, "Keep it")
		hubtest.Must(t, s.site.Site.Unsubscribe(hubtest.Operator(t), id, fate))
		s.wantHeld(0)
		id = s.subscribe(false)
	}
}

func TestACopyKeptByTheFirstReleaseStaysOnlyIfTheHubsIsPublic(t *testing.T) {
	for public, kept := range map[bool]int{true: 2, false: 0} {
		s := newShelf(t, public, hubtest.Works(1, 2))
		s.follow()
		ctx := hubtest.Operator(t)
		hubtest.Must(t, s.site.Store.InTx(ctx, func(tx *store.Tx) error {
			if _, err := tx.Subscription.Delete().Exec(ctx); err != nil {
				return err
			}
			if _, err := tx.Consumer.Delete().Where(consumer.Queue(sites.PullQueue)).Exec(ctx); err != nil {
				return err
			}
			return tx.Collection.UpdateOneID(s.papers.ID).SetFollowed(false).SetPublic(false).ClearHubPublic().Exec(ctx)
		}))
		publish := func() error {
			_, err := s.site.Records.UpdateCollection(ctx, s.papers.ID, records.CollectionChanges{Public: new(true)})
			return err
		}
		if err := publish(); fault.CodeOf(err) != fault.Forbidden {
			t.Errorf("publishing before the hub was asked gave %v", err)
		}
		s.sync()
		s.wantStored(kept)
		if err := publish(); (err == nil) != public {
			t.Errorf("publishing afterwards gave %v", err)
		}
	}
}
