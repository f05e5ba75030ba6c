package catalog

import (
	"context"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"sync"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/ent/rejection"
	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/intake/catalog/publish"
	"github.com/shelfwire/shelfwire/internal/intake/ticket"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/platform/fetch"
	"github.com/shelfwire/shelfwire/internal/platform/secret"
	"github.com/shelfwire/shelfwire/internal/queue"
	"github.com/shelfwire/shelfwire/internal/store"
)

// A target is where a catalogue is published. Its Consumer has the same ID, and its cursor.
type target struct {
	id                uuid.UUID
	kind, destination string
	open              func(*Service) publish.Target
	// pages of the feed make a batch.
	pages int
}

func (t *target) String() string { return t.kind + " " + t.destination }

func (c *Catalog) addTarget(k *checker, key string, given Target) {
	var named []*target
	// A target is known by its destination, so a new password does not have all sent again.
	destination := func(key, address string) string {
		u := k.address(key, address)
		k.want(u.RawQuery == "" && u.Fragment == "", key, "give the address without ? or #")
		return strings.TrimSuffix(fetch.WithoutCredentials(&url.URL{Scheme: u.Scheme, Host: u.Host, Path: u.Path}), "/")
	}
	if d := given.Dir; d != nil {
		k.want(d.Path != "", key+".dir.path", "name a folder")
		named = append(named, &target{kind: "dir", destination: d.Path, pages: 3, open: func(*Service) publish.Target { return publish.Folder{Path: d.Path} }})
	}
	if solr := given.Solr; solr != nil {
		named = append(named, &target{kind: "solr", destination: destination(key+".solr.url", solr.URL), pages: 1, open: func(s *Service) publish.Target {
			return publish.NewSolr(s.callerFor(c, "", solr.URL), solr.URL)
		}})
	}
	if t := given.TRLN; t != nil {
		k.want(t.Owner != "" && t.Email != "", key+".trln", "it needs owner and email")
		k.want(len(t.Owner) <= publish.MaxTRLNID, key+".trln.owner", "TRLN takes none of more than %d characters", publish.MaxTRLNID)
		k.secret(key+".trln.token", t.Token)
		named = append(named, &target{kind: "trln", destination: destination(key+".trln.url", t.URL) + " as " + t.Owner, pages: 3, open: func(s *Service) publish.Target {
			return publish.NewTRLN(s.callerFor(c, "", t.URL), t.URL, t.Owner, t.Email, string(t.Token))
		}})
	}
	k.want(len(named) == 1, key, "give each target a dash of its own, and one of dir, solr and trln")
	for _, t := range named {
		t.id = uuid.NewSHA1(c.id, []byte(t.String()))
		if t.kind != "dir" {
			t.destination = secret.MaskPath(t.destination)
		}
		k.want(!slices.ContainsFunc(c.targets, func(other *target) bool { return other.id == t.id }), key, "it is there twice")
		c.targets = append(c.targets, t)
	}
}

// publish works all targets at once. One that fails is left to the queue, which tries it again.
func (r *runner) publish(ctx context.Context) error {
	err := r.commit(ctx, func(tx *store.Tx) error {
		for _, t := range r.targets {
			if err := r.queues.Add(ctx, tx, publishQueue, t.id, ticket.HeadStart); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	var group sync.WaitGroup
	var reporting sync.Mutex
	failures := make([]error, len(r.targets))
	for i, t := range r.targets {
		reporting.Lock()
		share := r.step.target(t.String())
		reporting.Unlock()
		p := &publisher{Service: r.Service, Catalog: r.Catalog, target: t, sent: func(batch publish.Batch, refused []publish.Rejection) error {
			reporting.Lock()
			defer reporting.Unlock()
			for name, n := range map[string]int{CountSent: len(batch.Additions) - len(refused), CountRemoved: len(batch.Deletions), CountRejected: len(refused)} {
				r.step.add(name, n)
				share.Counts = addCount(share.Counts, name, n)
			}
			for _, rejection := range refused {
				r.reject("Record %s was rejected by %s: %s", rejection.ID, t, rejection.Message)
			}
			return r.commit(ctx, nil)
		}}
		group.Go(func() { failures[i] = r.queues.Hold(ctx, t.id, p.work) })
	}
	group.Wait()
	var messages []string
	for i, err := range failures {
		if fault.CodeOf(err) == fault.PeerFailed {
			messages = append(messages, fmt.Sprintf("The target %s is behind, and catches up later. %s", r.targets[i], fault.Message(err)))
		} else if err != nil {
			return err
		}
	}
	if messages != nil {
		return fault.New(fault.PeerFailed, "%s", strings.Join(messages, " "))
	}
	return nil
}

// catchUp works a target between runs.
func (s *Service) catchUp(ctx context.Context, lease *queue.Lease) error {
	all, err := s.all(ctx)
	for _, c := range all {
		if t := c.target(lease.Consumer.ID); t != nil && !c.Paused {
			return (&publisher{Service: s, Catalog: c, target: t, sent: func(publish.Batch, []publish.Rejection) error { return nil }}).work(ctx, lease)
		}
	}
	return err // it is gone or paused, and keeps its cursor in case it comes back
}

func (c *Catalog) target(id uuid.UUID) *target {
	if i := slices.IndexFunc(c.targets, func(t *target) bool { return t.id == id }); i >= 0 {
		return c.targets[i]
	}
	return nil
}

// Resend has a worker send a target the records that it rejected, or else all of them.
func (s *Service) Resend(ctx context.Context, name string, targetID uuid.UUID, all bool) error {
	c, err := s.find(ctx, name)
	if err != nil {
		return err
	}
	if err := c.refusal(); err != nil {
		return err
	}
	t := c.target(targetID)
	if t == nil {
		return fault.New(fault.NotFound, "The catalogue has no such target.")
	}
	return s.store.InTx(ctx, func(tx *store.Tx) error {
		auth.Audit(ctx, tx, "catalog.resent", uuid.Nil, name+": "+t.String())
		if err := s.queues.Add(ctx, tx, publishQueue, t.id, 0); err != nil {
			return err
		}
		if all {
			return s.queues.Rewind(ctx, tx, t.id, "", 0)
		}
		return tx.Rejection.Update().Where(rejection.TargetID(t.id)).SetResend(true).Exec(ctx)
	})
}
