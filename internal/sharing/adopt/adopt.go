// Package adopt moves a network over from a Drupal hub: it copies nodes, with their
// terms and files, as this server's own and under the same UUIDs.
package adopt

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/adoption"
	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/editorial"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/platform/fetch"
	"github.com/shelfwire/shelfwire/internal/sharing/peer"
	"github.com/shelfwire/shelfwire/internal/store"
)

// A Service adopts into one server.
type Service struct {
	store *store.Store
	peers *peer.Fetcher
}

// New makes the service.
func New(st *store.Store, peers *peer.Fetcher) *Service { return &Service{store: st, peers: peers} }

// A Request names a Drupal hub and what to take from it.
type Request struct {
	URL, Password string
	Terms         []Term
	// Nodes are UUIDs, or the addresses of pages.
	Nodes []string
}

// A Term is one on the Drupal hub.
type Term struct {
	ID uuid.UUID
	// Name, if empty, is read from the hub, and Kind with it.
	Name string
	Kind content.TermKind
}

func (r Request) check() error {
	if len(r.Terms) == 0 && len(r.Nodes) == 0 {
		return fault.New(fault.BadInput, "Name a term or a node to take.")
	}
	for _, t := range r.Terms {
		if err := content.CheckName("the name of the term %s", t.Name, t.ID); err != nil && t.Name != "" {
			return fault.Input(err)
		}
	}
	return cmp.Or(store.CheckPageSize("The number of terms", len(r.Terms)), store.CheckPageSize("The number of nodes", len(r.Nodes)))
}

// A Report counts what became of the nodes.
type Report struct {
	Added, Changed, Unchanged int
	// Problems has a sentence for each node or term that was left out, whole or in part.
	Problems []string
}

// Run copies the nodes that are asked for, and those that they point at. A rerun takes what
// has changed on Drupal since, and leaves alone what has been edited here.
func (s *Service) Run(ctx context.Context, request Request) (*Report, error) {
	url, urlErr := fetch.ServerURL(request.URL)
	if err := cmp.Or(auth.Require(ctx, auth.Admin), fault.Input(urlErr), request.check()); err != nil {
		return nil, err
	}
	r := &run{store: s.store, drupal: s.peers.DrupalHub(url, request.Password), report: &Report{}}
	r.members, r.terms = map[uuid.UUID][]uuid.UUID{}, map[uuid.UUID][]uuid.UUID{}
	for _, term := range request.Terms {
		if err := r.listTerm(ctx, term); err != nil {
			return nil, err
		}
	}
	for _, name := range request.Nodes {
		if err := r.listNode(ctx, strings.TrimSpace(name)); err != nil {
			return nil, err
		}
	}
	for i := 0; i < len(r.queue); i++ { //nolint:intrange // the queue grows with each node's links
		err := r.adopt(ctx, r.queue[i])
		if errors.As(err, new(skipped)) {
			r.problem("Node %s: %s", r.queue[i], err)
		} else if err != nil {
			return r.report, err
		}
	}
	return r.report, nil
}

// skipped is why one node was left out. Any other error ends the run.
type skipped struct{ error }

type run struct {
	store  *store.Store
	drupal *peer.Drupal
	// members are the nodes that Drupal lists for each term that it has been asked about.
	members map[uuid.UUID][]uuid.UUID
	// terms are those that each node in the queue is listed for.
	terms map[uuid.UUID][]uuid.UUID
	queue []uuid.UUID
	// picked are the nodes that were asked for one by one.
	picked []uuid.UUID
	report *Report
}

func (r *run) problem(format string, args ...any) {
	r.report.Problems = append(r.report.Problems, fmt.Sprintf(format, args...))
}

func (r *run) adopt(ctx context.Context, id uuid.UUID) error {
	var held *content.Node
	var last *ent.Adoption
	err := r.store.Read(ctx, func(reader *store.Reader) (err error) {
		held, err = reader.NodeByID(ctx, id)
		if held != nil {
			last, err = reader.Adoption.Get(ctx, id)
		}
		return ent.MaskNotFound(err)
	})
	if err != nil {
		return err
	}
	if held != nil && last == nil {
		return skipped{fault.New(fault.Conflict, "This server has a node of its own with that id.")}
	}
	found, err := r.drupal.Node(ctx, id)
	if errors.Is(err, peer.ErrUnusable) {
		return skipped{err}
	} else if err != nil {
		return err
	}
	n := held
	switch {
	case found == nil && held == nil && slices.Contains(r.picked, id):
		return skipped{fault.New(fault.NotFound, "Drupal has no node with that id.")}
	case found == nil && held == nil:
		return nil // a link to something that has been deleted
	case found == nil:
		found = &peer.Found{Changed: last.SourceChanged}
	case held == nil || !found.Changed.Equal(last.SourceChanged) || slices.ContainsFunc(held.MissingTypes(), isKnown):
		if n, err = found.Load(ctx); err != nil {
			return cmp.Or(ctx.Err(), error(skipped{err}))
		}
	}
	if held != nil {
		if err := r.confirmTerms(ctx, held, found); err != nil {
			return err
		}
	}
	targets, _ := n.References()
	for _, target := range targets {
		r.enqueue(target)
	}
	if types := n.MissingTypes(); types != nil && n != held {
		r.problem("Node %s: %q has a placeholder for %s, which BNF does not share.", id, n.Title, strings.Join(types, ", "))
	}
	return r.store.InTx(ctx, func(tx *store.Tx) error { return r.save(ctx, tx, n, found, last) })
}

// isKnown reports whether a placeholder from an earlier release can now be filled.
func isKnown(typeName string) bool { return slices.Contains(content.ParagraphTypes(), typeName) }

// termIDs gives the terms that a node is to have.
func (r *run) termIDs(n *content.Node, found *peer.Found) []uuid.UUID {
	listed := slices.Concat(r.terms[n.ID], content.TermIDs(found.Terms))
	if !found.Published && len(listed) == 0 {
		return n.TermIDs() // sites learn of a withdrawal through its terms
	}
	return listed
}

func (r *run) save(ctx context.Context, tx *store.Tx, fetched *content.Node, found *peer.Found, last *ent.Adoption) error {
	n, err := tx.NodeByID(ctx, fetched.ID)
	switch {
	case err != nil:
		return err
	case n == nil:
		// Drupal's time stands, or a site that wants only new content would get all of it as new.
		n = &content.Node{ID: fetched.ID, Origin: r.store.ServerID(), Created: fetched.Created, Changed: found.Changed, WasPublished: true}
	case last != nil && n.Revision != last.Revision && found.Changed.Equal(last.SourceChanged):
		r.report.Unchanged++
		return nil
	case last == nil || n.Revision != last.Revision:
		return skipped{fault.New(fault.Conflict, "%q has changed both here and on Drupal, and stays as it is here.", n.Title)}
	}
	revision := n.Revision
	if err := addTerms(ctx, tx, found.Terms...); err != nil {
		return err
	}
	n.Document, n.Status, n.Terms = fetched.Document, found.Published, content.TermsByID(content.SortedIDs(r.termIDs(n, found)))
	if err := editorial.Save(ctx, tx, n); err != nil {
		return err
	}
	switch revision {
	case 0:
		r.report.Added++
	case n.Revision:
		r.report.Unchanged++
	default:
		r.report.Changed++
	}
	return tx.Upsert(ctx, adoption.Table,
		store.Key(adoption.FieldID, n.ID), store.Set(adoption.FieldSourceChanged, found.Changed), store.Set(adoption.FieldRevision, n.Revision),
	)
}
