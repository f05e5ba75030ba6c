package peer

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/client"
	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/editorial"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/platform/fetch"
)

// Site reaches a shelfwire server. It has no credential there, and so sees only what is published.
func (f *Fetcher) Site(url string, serverID uuid.UUID) Source {
	return site{connection{Fetcher: f, url: url}, serverID}
}

type site struct {
	connection
	serverID uuid.UUID
}

func (s site) Node(ctx context.Context, id uuid.UUID) (*Found, error) {
	reply, err := client.Versions(ctx, s.api(), nil, []uuid.UUID{id}, "", "", 1, s.mappers.KnownTypes())
	if err != nil {
		return nil, s.explain(err)
	}
	if reply.Info.Id != s.serverID {
		return nil, fault.New(fault.PeerFailed, "The server at %s is not the one that paired with this hub. Its registered address may be wrong.", s.url)
	}
	changes := reply.Changes.Changes
	if len(changes) == 0 || changes[0].State != client.ChangeStatePublished {
		return nil, nil
	}
	remote := changes[0].Node.Node
	if remote == nil || remote.GetId() != id {
		return nil, unusable(cmp.Or(changes[0].Node.Err, errors.New("it is of a type that this release lacks")))
	}
	return &Found{
		Published: true, Changed: time.Unix(remote.GetChanged().Timestamp, 0).UTC(),
		Load: func(ctx context.Context) (*content.Node, error) { return s.load(ctx, remote) },
	}, nil
}

func (s site) load(ctx context.Context, remote client.Remote) (*content.Node, error) {
	n, err := s.mappers.Node(remote)
	if err != nil {
		return nil, unusable(err)
	}
	_, hashes := n.References()
	files := s.downloads()
	for _, hash := range hashes {
		if _, err := files.get(ctx, s.url+"/files/"+hash, hash); err != nil {
			return nil, err
		}
	}
	return n, unusable(editorial.AttachFiles(s.files, &n.Document))
}

// A Probe is what answers at an address.
type Probe struct {
	// URL is the address in the form in which it is stored.
	URL string
	// Name is set if a shelfwire server answered.
	Name *string
	// Reason is set if nothing did. With neither, it is some other server, such as Drupal.
	Reason error
}

// Problem is Reason in words, or nil.
func (p *Probe) Problem() *string {
	if p.Reason == nil {
		return nil
	}
	return new(p.Reason.Error())
}

// Probe asks an address what it is, so that a mistake shows before a code is handed out or used.
func (f *Fetcher) Probe(ctx context.Context, address string) (*Probe, error) {
	url, err := fetch.ServerURL(address)
	if err := cmp.Or(auth.Require(ctx, auth.Admin), fault.Input(err)); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	reply, err := client.Identify(ctx, connection{Fetcher: f, url: url}.api())
	probe := &Probe{URL: url}
	if err == nil {
		probe.Name = &reply.Info.Name
	} else if !errors.As(err, new(*client.Error)) {
		probe.Reason = fetch.Problem(err)
	}
	return probe, nil
}
