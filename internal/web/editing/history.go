package editing

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"strconv"

	"github.com/a-h/templ"

	"github.com/shelfwire/shelfwire/internal/editorial"
	"github.com/shelfwire/shelfwire/internal/store"
	"github.com/shelfwire/shelfwire/internal/web/lang"
	"github.com/shelfwire/shelfwire/internal/web/nodeform"
	"github.com/shelfwire/shelfwire/internal/web/ui"
)

const historySize = 25

func (p Pages) showHistory(w http.ResponseWriter, r *http.Request, n *editorial.Node) error {
	after := ui.After(r.Context())
	list, err := p.Content.Revisions(r.Context(), n.ID, historySize, after)
	if err != nil {
		return err
	}
	if after == "" {
		list.Items = slices.Insert(list.Items, 0, n)
	}
	versions := append(slices.Clone(list.Items), nil)
	if list.HasMore {
		if versions[len(list.Items)], err = p.revision(r.Context(), n, list.Items[len(list.Items)-1].Revision-1); err != nil {
			return err
		}
	}
	return ui.Render(w, r, historyPage(n, list, versions[1:]))
}

// deed says what a revision was, if more than a change of text. before may be nil.
func deed(ctx context.Context, before, revision *editorial.Node) string {
	switch {
	case revision.WasDeleted:
		return lang.T(ctx, "Deleted")
	case before == nil:
		return ""
	case before.NextRevertedTo > 0:
		return lang.T(ctx, "Went back to revision %d", before.NextRevertedTo)
	case before.WasDeleted:
		return lang.T(ctx, "Restored")
	case before.Status && !revision.Status:
		return lang.T(ctx, "Taken down")
	}
	return ""
}

// revision gives a node as it was at a revision, or nil.
func (p Pages) revision(ctx context.Context, n *editorial.Node, number int) (*editorial.Node, error) {
	if number == n.Revision {
		return n, nil
	}
	list, err := p.Content.Revisions(ctx, n.ID, 1, store.NumberCursor(int64(number)+1))
	if len(list.Items) == 0 || list.Items[0].Revision != number {
		return nil, err
	}
	return list.Items[0], nil
}

func (p Pages) showRevision(w http.ResponseWriter, r *http.Request, n *editorial.Node) error {
	ctx := r.Context()
	number, _ := strconv.Atoi(r.PathValue("number")) // there is no revision 0
	shown, err := p.revision(ctx, n, number)
	if shown == nil {
		return cmp.Or(err, ui.NotFound(ctx))
	}
	before, err := p.revision(ctx, n, number-1)
	if err != nil {
		return err
	}
	made, madeErr := p.difference(ctx, versionOf(before), versionOf(shown))
	reverted := versionOf(shown)
	reverted.Status = &n.Status
	reverting, err := p.difference(ctx, versionOf(n), reverted)
	if err := cmp.Or(madeErr, err); err != nil {
		return err
	}
	return ui.Render(w, r, revisionPage(n, shown, made, reverting))
}

func versionOf(n *editorial.Node) nodeform.Version {
	if n == nil {
		return nodeform.Version{}
	}
	return nodeform.Version{Document: &n.Document, Status: &n.Status, Terms: n.Terms}
}

// TextDifference shows how two versions of a node differ, status and terms aside.
func (p Pages) TextDifference(ctx context.Context, from, to *editorial.Node) (templ.Component, error) {
	return p.difference(ctx, nodeform.Version{Document: &from.Document}, nodeform.Version{Document: &to.Document})
}

func (p Pages) difference(ctx context.Context, from, to nodeform.Version) (templ.Component, error) {
	names, _, err := p.names(ctx, from.Document, to.Document)
	return nodeform.Difference(ctx, from, to, names), err
}

func (p Pages) revert(w http.ResponseWriter, r *http.Request, n *editorial.Node) error {
	// RevertNode refuses what these leave as 0.
	number, _ := strconv.Atoi(r.PathValue("number"))
	seen, _ := strconv.Atoi(r.PostFormValue("revision"))
	if _, err := p.Content.RevertNode(r.Context(), n.ID, number, &seen); err != nil {
		return err
	}
	return ui.Done(w, r, pathOf(n.ID, "revisions"), "The page says again what it said in revision %d.", number)
}
