package content

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// The node, paragraph and media types of BNF's protocol. A new type of ours is not one of them.
var (
	bnfNodeTypes = strings.Fields(`NodeArticle NodePage NodeGoArticle NodeGoCategory NodeGoPage`)
	// firstBNFTypes are known to every Drupal site in use.
	firstBNFTypes = strings.Fields(`
		MediaImage MediaDocument MediaAudio MediaVideo MediaVideotool
		ParagraphAccordion ParagraphBanner ParagraphCardGridManual ParagraphFiles ParagraphHero ParagraphLinks
		ParagraphMaterialGridAutomatic ParagraphMaterialGridLinkAutomatic ParagraphMaterialGridManual ParagraphMedias
		ParagraphNavGridManual ParagraphNavSpotsManual ParagraphRecommendation ParagraphSimpleLinks ParagraphTextBody ParagraphVideo
		ParagraphGoImages ParagraphGoLinkbox ParagraphGoLink ParagraphGoMaterialSliderAutomatic ParagraphGoMaterialSliderManual
		ParagraphGoTextBody ParagraphGoVideo ParagraphGoVideoBundleAutomatic ParagraphGoVideoBundleManual`)
	// laterBNFTypes came with DPL CMS 2026.18 and 2026.22.
	laterBNFTypes = strings.Fields(`
		MediaVideotoolVertical ParagraphGoVideoBundleVerticalAuto ParagraphGoVideoBundleVerticalManual ParagraphContentSlider`)

	beyondBNF = slices.DeleteFunc(slices.Concat(NodeTypes(), ParagraphTypes(), typeNames[AnyVideo]()), func(name string) bool {
		return slices.Contains(slices.Concat(bnfNodeTypes, firstBNFTypes, laterBNFTypes), name)
	})
)

// The widths of Drupal's columns, in characters. A longer value fails the whole node there.
const (
	BNFLineLength    = 255
	BNFAltLength     = 512
	BNFAddressLength = 2048
	bnfSearchLength  = 16000
)

// WithBNFLines is a paragraph with strings that Drupal keeps in columns of BNFLineLength.
type WithBNFLines interface {
	// BNFLines may hold nils.
	BNFLines() []*string
}

// BNFNodeTypes lists the types of node that Drupal sites get.
func BNFNodeTypes() []string { return slices.Clone(bnfNodeTypes) }

// BeyondBNF reports whether a name is that of a type which every Drupal server lacks.
func BeyondBNF(typeName string) bool { return slices.Contains(beyondBNF, typeName) }

// LateInBNF reports whether a name is that of a type which older Drupal servers lack.
func LateInBNF(typeName string) bool { return slices.Contains(laterBNFTypes, typeName) }

// BNFObstacles names what an up-to-date Drupal site does not get of the document: its
// own type, or the types of the paragraphs that are left out.
func (d *Document) BNFObstacles() (types []string) {
	if BeyondBNF(d.Type()) {
		return []string{d.Type()}
	}
	for i := range d.Paragraphs {
		p := &d.Paragraphs[i]
		if name := p.Get().TypeName(); !d.BNFTakes(p) && !slices.Contains(types, name) {
			types = append(types, name)
		}
	}
	return types
}

// BNFTakes reports whether an up-to-date Drupal site can take a paragraph on this
// document. It takes classic paragraphs on classic nodes, Go paragraphs on Go nodes, and
// a Go button only inside a link box.
func (d *Document) BNFTakes(p *AnyParagraph) bool {
	name := p.Get().TypeName()
	sameSet := strings.HasPrefix(name, "ParagraphGo") == strings.HasPrefix(d.Type(), "NodeGo")
	return sameSet && !BeyondBNF(name) && p.GoLink == nil && fitsBNFColumns(p)
}

// fitsBNFColumns checks the values that would be wrong if they were shortened.
func fitsBNFColumns(p *AnyParagraph) bool {
	for part := range All[bnfExact](p) {
		if !part.FitsBNF() {
			return false
		}
	}
	return true
}

type bnfExact interface{ FitsBNF() bool }

// FitsBNF reports whether Drupal has room for the address.
func (l *Link) FitsBNF() bool { return within(l.URL, BNFAddressLength) }

// FitsBNF reports whether Drupal has room for the query.
func (s *CQLSearch) FitsBNF() bool { return within(s.Value, bnfSearchLength) }

// FitsBNF reports whether Drupal has room for the id.
func (w *WorkID) FitsBNF() bool {
	return within(w.WorkID, BNFLineLength) && within(w.MaterialType, BNFLineLength)
}

// FitsBNF reports whether Drupal has the film's type, and room for its address.
func (v *AnyVideo) FitsBNF() bool {
	film := v.Get()
	if film == nil {
		return true
	}
	_, address := film.Source()
	return !BeyondBNF(film.TypeName()) && within(address, BNFLineLength)
}

func within(text *string, length int) bool {
	return text == nil || utf8.RuneCountInString(*text) <= length
}
