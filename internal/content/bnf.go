package content

import (
	"slices"
	"strings"
)

// bnfTypes are the node and paragraph types of BNF's protocol. A new type of ours is not one of them.
var bnfTypes = strings.Fields(`
	NodeArticle NodePage NodeGoArticle NodeGoCategory NodeGoPage
	ParagraphAccordion ParagraphBanner ParagraphCardGridManual ParagraphFiles ParagraphHero ParagraphLinks
	ParagraphMaterialGridAutomatic ParagraphMaterialGridLinkAutomatic ParagraphMaterialGridManual ParagraphMedias
	ParagraphNavGridManual ParagraphNavSpotsManual ParagraphRecommendation ParagraphSimpleLinks ParagraphTextBody ParagraphVideo
	ParagraphGoImages ParagraphGoLinkbox ParagraphGoLink ParagraphGoMaterialSliderAutomatic ParagraphGoMaterialSliderManual
	ParagraphGoTextBody ParagraphGoVideo ParagraphGoVideoBundleAutomatic ParagraphGoVideoBundleManual`)

var beyondBNF = slices.DeleteFunc(append(NodeTypes(), ParagraphTypes()...), func(name string) bool { return slices.Contains(bnfTypes, name) })

// BeyondBNF reports whether a name is that of a node or paragraph type which Drupal lacks.
func BeyondBNF(typeName string) bool { return slices.Contains(beyondBNF, typeName) }

// BNFObstacles names the types that keep BNF's Drupal sites from decoding the
// document. Of their own types they take only classic paragraphs on classic nodes
// and Go paragraphs on Go nodes.
func (d *Document) BNFObstacles() (types []string) {
	if BeyondBNF(d.Type()) {
		return []string{d.Type()}
	}
	forGo := strings.HasPrefix(d.Type(), "NodeGo")
	for i := range d.Paragraphs {
		p := &d.Paragraphs[i]
		name := p.Get().TypeName()
		if (BeyondBNF(name) || p.GoLink != nil || strings.HasPrefix(name, "ParagraphGo") != forGo) && !slices.Contains(types, name) {
			types = append(types, name)
		}
	}
	return types
}
