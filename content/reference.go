package content

import (
	"bytes"
	"html"
	"regexp"
	"slices"
	"strings"

	"github.com/google/uuid"
)

// Sanitised markup quotes every attribute and escapes every other quote, so this is exact.
var addressAttribute = regexp.MustCompile(` (?:href|src)="[^"]*"`)

// RewriteAddresses passes each address in a document through rewrite: those of
// links that name no node, of searches, and those inside sanitised markup.
func (d *Document) RewriteAddresses(rewrite func(address string) string) {
	for link := range All[*Link](d) {
		if !link.Internal() && link.URL != nil {
			*link.URL = rewrite(*link.URL)
		}
	}
	for _, paragraph := range d.Paragraphs {
		if grid := paragraph.MaterialGridLinkAutomatic; grid != nil {
			grid.MaterialGridLink = rewrite(grid.MaterialGridLink)
		}
	}
	for text := range All[*Text](d) {
		if !text.IsHTML() || !strings.Contains(text.Value, `="`) {
			continue
		}
		text.Value = addressAttribute.ReplaceAllStringFunc(text.Value, func(attribute string) string {
			name, quoted, _ := strings.Cut(attribute, "=")
			address := html.UnescapeString(strings.Trim(quoted, `"`))
			return name + `="` + html.EscapeString(rewrite(address)) + `"`
		})
	}
}

// Portable reports whether address names a file by hash or a node by ID, and so
// means the same on every server.
func Portable(address string) bool {
	_, isFile := FileHash(withoutSuffix(address))
	_, isNode := nodeID(address)
	return isFile || isNode
}

func withoutSuffix(address string) string {
	if i := strings.IndexAny(address, "?#"); i >= 0 {
		return address[:i]
	}
	return address
}

func nodeID(address string) (uuid.UUID, bool) {
	text, ok := strings.CutPrefix(withoutSuffix(address), "/node/")
	if !ok {
		return uuid.Nil, false
	}
	id, err := uuid.Parse(text)
	return id, err == nil
}

// References lists, sorted and once each, the nodes that the document points at
// and the hashes of the files that it uses.
func (d *Document) References() (nodes []uuid.UUID, files []string) {
	nodes = d.Listed()
	for link := range All[*Link](d) {
		if link.Internal() {
			nodes = append(nodes, *link.ID)
		}
	}
	for blob := range All[*Blob](d) {
		files = append(files, blob.Hash)
	}
	d.RewriteAddresses(func(address string) string {
		if id, ok := nodeID(address); ok {
			nodes = append(nodes, id)
		} else if hash, ok := FileHash(withoutSuffix(address)); ok {
			files = append(files, hash)
		}
		return address
	})
	slices.Sort(files)
	return SortedIDs(nodes), slices.Compact(files)
}

// Listed gives the nodes that the document shows as cards or menus.
func (d *Document) Listed() (nodes []uuid.UUID) {
	for list := range All[NodeList](d) {
		nodes = append(nodes, *list.NodeIDs()...)
	}
	return nodes
}

// ReplaceFile makes the document use another file wherever it used the old one.
func (d *Document) ReplaceFile(oldHash, newHash string) {
	for blob := range All[*Blob](d) {
		if blob.Hash == oldHash {
			blob.Hash = newHash
		}
	}
	d.RewriteAddresses(func(address string) string {
		if rest, ok := strings.CutPrefix(address, "/files/"+oldHash); ok {
			return "/files/" + newHash + rest
		}
		return address
	})
}

// SortedIDs returns ids in order and once each, so that sets compare as slices.
func SortedIDs(ids []uuid.UUID) []uuid.UUID {
	sorted := append([]uuid.UUID(nil), ids...)
	slices.SortFunc(sorted, func(a, b uuid.UUID) int { return bytes.Compare(a[:], b[:]) })
	return slices.Compact(sorted)
}

// Minus gives, in a new list, the IDs that are not among others.
func Minus(ids, others []uuid.UUID) []uuid.UUID {
	return slices.DeleteFunc(slices.Clone(ids), func(id uuid.UUID) bool { return slices.Contains(others, id) })
}
