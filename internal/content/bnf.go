package content

import (
	"slices"
	"strings"
)

// BNFObstacles names the types that keep BNF's Drupal sites from decoding the
// document. They know no events, and only classic paragraphs on classic nodes and
// Go paragraphs on Go nodes.
func (d *Document) BNFObstacles() (types []string) {
	if d.Fields.Event != nil {
		return []string{d.Type()}
	}
	forGo := strings.HasPrefix(d.Type(), "NodeGo")
	for i := range d.Paragraphs {
		p := &d.Paragraphs[i]
		name := p.Get().TypeName()
		if (p.GoLink != nil || p.Unsupported != nil || strings.HasPrefix(name, "ParagraphGo") != forGo) && !slices.Contains(types, name) {
			types = append(types, name)
		}
	}
	return types
}
