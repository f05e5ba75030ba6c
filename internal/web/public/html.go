package public

import (
	"context"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/editorial"
	"github.com/shelfwire/shelfwire/internal/records"
)

// Named holds the nodes and the works that paragraphs name, as far as the caller may read them here.
type Named struct {
	Nodes map[uuid.UUID]*editorial.Node
	Works map[string]*records.Record
}

// NamedBy lists the nodes and the works that some nodes name, once each.
func NamedBy(nodes ...*editorial.Node) (nodeIDs []uuid.UUID, workIDs []string) {
	for _, n := range nodes {
		nodeIDs = slices.AppendSeq(nodeIDs, maps.Keys(n.Targets))
		workIDs = append(workIDs, worksIn(&n.Document)...)
	}
	slices.Sort(workIDs)
	return content.SortedIDs(nodeIDs), slices.Compact(workIDs)
}

// Text has its quotes escaped, so this matches only attributes.
var pathAttribute = regexp.MustCompile(` (?:href|src)="/(?:[^/]|$)`)

// ParagraphsHTML gives a node's paragraphs as its page has them, for use on another site.
func (p Pages) ParagraphsHTML(ctx context.Context, n *editorial.Node, named Named) (string, error) {
	found, err := p.runSearches(ctx, &n.Document)
	if err != nil {
		return "", err
	}
	v := view{Node: n, linked: named.Nodes, held: named.Works, found: found, publicURL: p.PublicURL, catalogue: p.Catalogue}
	var markup strings.Builder
	for _, paragraph := range n.Paragraphs {
		if err := v.paragraph(paragraph.Get()).Render(ctx, &markup); err != nil {
			return "", err
		}
	}
	return pathAttribute.ReplaceAllStringFunc(markup.String(), func(attribute string) string {
		return strings.Replace(attribute, `"`, `"`+p.PublicURL, 1)
	}), nil
}
