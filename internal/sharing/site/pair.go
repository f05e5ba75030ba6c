package site

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/client"
	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/platform/fetch"
	"github.com/shelfwire/shelfwire/internal/queue"
	"github.com/shelfwire/shelfwire/internal/store"
)

// A Hub is the hub that this site is paired with.
type Hub struct {
	ID   uuid.UUID
	Name string
	// URL is where this site reaches the hub, and PublicURL where visitors do.
	URL, PublicURL string
	PairedAt       time.Time
	// Progress is that of node_resync, and shows any trouble in reaching the hub.
	Progress Progress
}

// Progress is how one of the site's cursors on the hub's feed is doing.
type Progress struct {
	// LastSuccess is when the cursor was last known to be up to date.
	LastSuccess *time.Time
	// LastError is in plain words, and nil once things work again.
	LastError *string
	// Waiting counts the changes that are known to lie ahead.
	Waiting int
	// LagSeconds is how long the cursor has been behind or out of touch.
	LagSeconds int
}

// ProgressOf reads it from the consumer that holds the cursor.
func ProgressOf(c *ent.Consumer) Progress {
	p := Progress{LastSuccess: c.LastSuccess, Waiting: c.Waiting}
	since := c.BehindSince
	if c.LastError != "" {
		p.LastError, since = &c.LastError, cmp.Or(since, c.LastSuccess)
	}
	if since != nil {
		p.LagSeconds = int(time.Since(*since).Seconds())
	}
	return p
}

// Hub gives this site's hub, or nil if it has none.
func (s *Service) Hub(ctx context.Context) (*Hub, error) {
	row, err := view(ctx, s, func(r *store.Reader) (*ent.Pairing, error) { return pairing(ctx, r) })
	if errors.Is(err, errNotPaired) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return &Hub{ID: row.HubID, Name: row.Name, URL: row.URL, PublicURL: row.PublicURL, PairedAt: row.PairedAt, Progress: ProgressOf(row.Edges.Resync)}, nil
}

// Pair trades a one-time code for this site's credential. Pairing again with the
// same hub, at any address, carries on where the site left off.
func (s *Service) Pair(ctx context.Context, hubURL, code string) (*Hub, error) {
	url, err := fetch.ServerURL(hubURL)
	if err := cmp.Or(auth.Require(ctx, auth.Admin), fault.Input(err)); err != nil {
		return nil, err
	}
	// Whatever can be checked is checked before the code is used up.
	api := s.client(url, "", 0)
	found, err := client.Identify(ctx, api)
	if err != nil {
		return nil, explain(err, url)
	}
	if err := s.store.Read(ctx, func(r *store.Reader) error { return mayPair(ctx, r, found.Info) }); err != nil {
		return nil, err
	}
	redeemed, err := client.RedeemPairingCode(ctx, api, code, s.store.ServerID())
	if err != nil {
		return nil, explain(err, url)
	}
	err = s.store.InTx(context.WithoutCancel(ctx), func(tx *store.Tx) error {
		return s.savePairing(context.WithoutCancel(ctx), tx, url, redeemed.RedeemPairingCode, found)
	})
	if err != nil {
		return nil, err
	}
	return s.Hub(ctx)
}

func mayPair(ctx context.Context, r *store.Reader, server client.Server) error {
	old, err := r.Pairing.Query().Only(ctx)
	if err != nil || old.HubID == server.Id {
		return ent.MaskNotFound(err)
	}
	if subscribed, err := r.Subscription.Query().Exist(ctx); subscribed || err != nil {
		return cmp.Or(err, fault.New(fault.Conflict,
			"This site has subscriptions at %s, and can have only one hub. Delete them before pairing with another.", old.Name))
	}
	return nil
}

func (s *Service) savePairing(ctx context.Context, tx *store.Tx, url, credential string, found *client.IdentifyResponse) error {
	server, head := found.Info, found.Changes.Head
	if err := mayPair(ctx, &tx.Reader, server); err != nil {
		return err
	}
	auth.Audit(ctx, tx, "hub.paired", server.Id, server.Name+" at "+url)
	tx.Announce() // Watch waits for a pairing
	old, err := pairing(ctx, &tx.Reader)
	if errors.Is(err, errNotPaired) {
		// A new site holds nothing, so what came before is of no interest to node_resync.
		resyncID, err := queue.AddFollower(ctx, tx, ResyncQueue, head.Cursor, head.Position)
		if err != nil {
			return err
		}
		if err := queue.NoteSuccess(ctx, tx, store.Now(), resyncID); err != nil {
			return err
		}
		return tx.Pairing.Create().SetHubID(server.Id).SetName(server.Name).SetURL(url).SetPublicURL(publicURL(server, url)).
			SetCredential(credential).SetPairedAt(store.Now()).SetSeen(head.Cursor).SetSeenPosition(head.Position).
			SetGeneration(0).SetKnownTypes(s.options.KnownTypes).SetResyncID(resyncID).Exec(ctx)
	} else if err != nil {
		return err
	}
	tx.Touch() // copies link to the hub
	err = tx.Pairing.UpdateOne(old).SetHubID(server.Id).SetName(server.Name).SetURL(url).SetPublicURL(publicURL(server, url)).
		SetCredential(credential).SetPairedAt(store.Now()).Exec(ctx)
	if err != nil {
		return err
	}
	if old.HubID != server.Id {
		return s.checkAllCopies(ctx, tx, old, head)
	}
	return s.requestAll(ctx, tx)
}

// publicURL is where to send visitors: the address that the hub gives, if it is one.
func publicURL(server client.Server, fallback string) string {
	url, _ := fetch.BaseURL(server.Url)
	return cmp.Or(url, fallback)
}

func (s *Service) requestAll(ctx context.Context, tx *store.Tx) error {
	ids, err := hubConsumers(&tx.Reader).IDs(ctx)
	if err != nil {
		return err
	}
	return s.queues.Request(ctx, tx, ids...)
}
