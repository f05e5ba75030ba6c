package editorial

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/format/markup"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/store"
)

// An Edit is what someone has done in the editor, while others may have too.
type Edit struct {
	ID uuid.UUID
	// Base is what the form was opened with, and nil for a new node. OfDraft says that it was the draft.
	Base    *content.Version
	OfDraft bool
	Typed   content.Version
	NewTags string

	Action     Action
	LaterDates bool
	// Winner settles the ClashError with that Stamp, and no later one.
	Winner content.Side
	Stamp  string
}

// An Action is what an editor asks for with a save.
type Action string

// The actions.
const (
	// KeepStatus changes the live version of a published node.
	KeepStatus Action = "save"
	// AsDraft changes nothing that visitors see.
	AsDraft   Action = "draft"
	Publish   Action = "publish"
	Unpublish Action = "unpublish"
)

// A ClashError is why an edit was not saved: someone else has changed the same things, or deleted the node.
type ClashError struct {
	// Mine and Theirs differ only where the two clash.
	Mine, Theirs content.Version
	Author       string
	Deleted      bool
	Stamp        string
}

func (*ClashError) Error() string { return "someone else has changed the same parts" }

// An UnseenError is why an edit was not published: it would take along a colleague's changes that nobody has published.
type UnseenError struct {
	// Stored is what the edit was merged with.
	Stored, Merged content.Document
	Author         string
}

func (*UnseenError) Error() string { return "someone else has changed it since it was opened" }

// SaveEdit merges an edit with what others have saved since, and gives the live node. It fails with
// a *ClashError for a choice, and with an *UnseenError for a look.
func (s *Service) SaveEdit(ctx context.Context, e Edit) (*Node, error) {
	if err := auth.Require(ctx, auth.Editor); err != nil {
		return nil, err
	}
	if err := s.prepareEdit(ctx, &e); err != nil {
		return nil, refuse(err, 0, 1)
	}
	saved, err := s.change(ctx, []uuid.UUID{e.ID}, func(tx *store.Tx, _ int, n *content.Node) (*content.Node, error) {
		tags, tagsErr := SaveTags(ctx, tx, e.NewTags)
		d, err := tx.DraftOf(ctx, e.ID)
		if err := cmp.Or(tagsErr, err); err != nil {
			return nil, err
		}
		tagged := e
		tagged.Typed.TermIDs = content.SortedIDs(slices.Concat(e.Typed.TermIDs, tags))
		return s.applyEdit(ctx, tx, &tagged, n, d)
	})
	if err != nil {
		return nil, err
	}
	return saved[0], nil
}

func (s *Service) prepareEdit(ctx context.Context, e *Edit) error {
	e.Typed.NameParts(e.ID)
	if err := cmp.Or(s.linkToNodes(ctx, &e.Typed.Document, e.Base), s.clean(ctx, &e.Typed.Document, e.ID)); err != nil || e.Base == nil {
		return err
	}
	// Dropping the rule ends the series here.
	e.LaterDates = e.LaterDates || seriesOf(e.Base.Document) != nil && seriesOf(e.Typed.Document) == nil
	e.Base.FillDefaults(e.ID)
	return fault.Input(markup.Clean(&e.Base.Document, s.publicURL))
}

func (s *Service) applyEdit(ctx context.Context, tx *store.Tx, e *Edit, n *content.Node, d *store.Draft) (*content.Node, error) {
	isLive, isLater := n != nil && n.Public(), e.Typed.Schedule.PublishAt != nil && e.Typed.Schedule.PublishAt.After(tx.Clock())
	beside := isLive && e.Action != Unpublish && (e.Action == AsDraft || isLater)
	if !beside && !e.OfDraft {
		d = nil // someone else's draft is not published unseen
	}
	v, err := e.merge(n, d, beside)
	if err != nil {
		return nil, err
	}
	if err := e.checkSeen(n, d, v); err != nil {
		return nil, err
	}
	if beside {
		d = cmp.Or(d, &store.Draft{Base: n.Version()})
		v.PublicationDate = cmp.Or(v.PublicationDate, n.PublicationDate)
		d.Version, d.LaterDates = v, e.LaterDates
		return n, s.storeDraft(ctx, tx, n, d)
	}
	in := inputOf(v, nil, e.LaterDates)
	if e.Action == Publish || e.Action == Unpublish {
		in.Status = new(e.Action == Publish && !isLater)
	}
	if d == nil {
		return s.applyInput(ctx, tx, e.ID, in, n)
	}
	return s.replaceDraft(ctx, tx, e.ID, in, n)
}

// checkSeen lets a merge be published unseen only if the others' part of it is public already, or was shown with a clash.
func (e *Edit) checkSeen(n *content.Node, d *store.Draft, merged content.Version) error {
	if e.Action != Publish || e.Base == nil || e.Stamp != "" || n == nil || n.Public() && d == nil {
		return nil
	}
	unseen := &UnseenError{Stored: n.Document, Merged: merged.Document, Author: n.Author}
	if d != nil {
		stored, _ := onLive(d, n, content.Mine)
		unseen.Stored, unseen.Author = stored.Document, d.Author
	}
	// A form shows no date for what has never been published.
	unseen.Stored.PublicationDate, unseen.Merged.PublicationDate = e.Base.PublicationDate, e.Typed.PublicationDate
	if sameText(unseen.Stored, e.Base.Document) || sameText(unseen.Merged, e.Typed.Document) {
		return nil
	}
	return fault.Wrap(unseen, fault.StaleRevision, "%v", unseen)
}

func sameText(a, b content.Document) bool {
	first, _ := json.Marshal(a) // both were checked
	second, _ := json.Marshal(b)
	return bytes.Equal(first, second)
}

// merge joins the edit with the node and its draft as they now are. Either may be nil.
func (e *Edit) merge(n *content.Node, d *store.Draft, staysDraft bool) (content.Version, error) {
	if n == nil {
		return e.Typed, nil
	}
	// A new node's form that is sent twice finds its own first save.
	base := *cmp.Or(e.Base, &content.Version{Document: content.Document{Fields: content.EmptyFields(e.Typed.Type())}})
	clash, clashed := &ClashError{Author: n.Author, Deleted: n.Deleted, Stamp: fmt.Sprint(n.Revision)}, n.Deleted
	for side, version := range []*content.Version{content.Mine: &clash.Mine, content.Theirs: &clash.Theirs} {
		current, withLive := n.Version(), false
		if d != nil {
			winner := content.Side(side)
			if staysDraft {
				winner = content.Mine
			}
			current, withLive = onLive(d, n, winner)
			clash.Stamp = fmt.Sprint(n.Revision, ".", d.Number)
			withLive = withLive && !staysDraft
			if !withLive && !n.Deleted {
				clash.Author = d.Author
			}
		}
		var withOthers bool
		*version, withOthers = content.Merge(base, e.Typed, current, content.Side(side))
		clashed = clashed || withLive || withOthers
	}
	merged := clash.Mine
	if e.Winner == content.Theirs {
		merged = clash.Theirs
	}
	if clashed && e.Stamp != clash.Stamp {
		return merged, fault.Wrap(clash, fault.StaleRevision, "%v", clash)
	}
	return merged, fault.Input(merged.Check())
}

// linkToNodes turns the newly typed addresses of pages that are here, or whose copies are, into links
// to their nodes. Those lead to each site's own copy.
func (s *Service) linkToNodes(ctx context.Context, doc *content.Document, base *content.Version) error {
	found := map[string]uuid.UUID{}
	if base != nil {
		base.RewriteAddresses(func(address string) string { found[address] = uuid.Nil; return address })
	}
	return s.store.Read(ctx, func(r *store.Reader) (err error) {
		find := func(address string) uuid.UUID {
			if _, known := found[address]; !known && err == nil {
				found[address], err = s.nodeOfAddress(ctx, r, address)
			}
			return found[address]
		}
		for link := range content.All[*content.Link](&content.Document{Paragraphs: doc.Paragraphs}) {
			if !link.Internal() && link.URL != nil && find(*link.URL) != uuid.Nil {
				link.ID, link.URL = new(find(*link.URL)), nil
			}
		}
		(&content.Document{Paragraphs: doc.Paragraphs}).RewriteAddresses(func(address string) string {
			if id := find(address); id != uuid.Nil {
				return content.NodePath(id)
			}
			return address
		})
		return err
	})
}

func (s *Service) nodeOfAddress(ctx context.Context, r *store.Reader, address string) (uuid.UUID, error) {
	u, err := url.Parse(address)
	if err != nil || u.Fragment != "" {
		return uuid.Nil, nil //nolint:nilerr // the document's check refuses it
	}
	section, slug, _ := strings.Cut(strings.Trim(u.Path, "/"), "/")
	if !slices.Contains(content.Sections, section) || content.CheckName("", slug) != nil {
		return uuid.Nil, nil //nolint:nilerr // no node has such an address
	}
	if u.Host == "" || strings.HasPrefix(address, s.publicURL+"/") {
		return r.NodeIDBySlug(ctx, slug)
	}
	return r.CopyFrom(ctx, (&url.URL{Scheme: u.Scheme, Host: u.Host, Path: "/" + section + "/" + slug}).String())
}
