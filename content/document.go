package content

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/google/uuid"
)

// FillDefaults supplies what an editor may leave out. The result depends only on
// the document and its node, so saving the same input twice changes nothing.
func (d *Document) FillDefaults(node uuid.UUID) {
	d.assignIDs(node)
	for p := range All[Paragraph](d) {
		switch p := p.(type) {
		case *Accordion:
			p.AccordionTitle.defaultTo(FormatPlain)
		case *Banner:
			p.UnderlinedTitle.defaultTo(FormatUnderlinedTitle)
		case *ContentSlider:
			p.UnderlinedTitle.defaultTo(FormatUnderlinedTitle)
		case *GoTextBody:
			p.Body.defaultTo(FormatGoBody)
		}
	}
	for text := range All[*Text](d) {
		text.defaultTo(FormatBasic)
	}
	if d.Fields.Event != nil {
		d.Fields.Event.fillDefaults()
	}
}

func (t *Text) defaultTo(format string) {
	if t != nil {
		t.Format = cmp.Or(t.Format, format)
	}
}

func (d *Document) assignIDs(node uuid.UUID) {
	taken := map[uuid.UUID]bool{uuid.Nil: true}
	var unnamed []*Identity
	for identity := range All[*Identity](d) {
		if identity.ID == uuid.Nil {
			unnamed = append(unnamed, identity)
		}
		taken[identity.ID] = true
	}
	count := 0
	for _, identity := range unnamed {
		for taken[identity.ID] {
			identity.ID = uuid.NewSHA1(node, []byte(strconv.Itoa(count)))
			count++
		}
	}
}

// Restrict replaces each paragraph that uses an unknown type with a placeholder.
// If the node's own fields use one, it changes nothing and returns that type.
func (d *Document) Restrict(known map[string]bool) (missing string) {
	if missing := firstUnknown(&d.Fields, known); missing != "" {
		return missing
	}
	for i := range d.Paragraphs {
		paragraph := &d.Paragraphs[i]
		if missing := firstUnknown(paragraph, known); missing != "" && paragraph.Unsupported == nil {
			*paragraph = ParagraphOf(&Unsupported{Identity: *paragraph.Get().identity(), MissingType: missing})
		}
	}
	return ""
}

func firstUnknown[Root any](root *Root, known map[string]bool) string {
	for typed := range All[Typed](root) {
		if !known[typed.TypeName()] {
			return typed.TypeName()
		}
	}
	return ""
}

// MissingTypes names the types for which the document holds placeholders.
func (d *Document) MissingTypes() []string {
	var types []string
	for _, paragraph := range d.Paragraphs {
		if u := paragraph.Unsupported; u != nil && !slices.Contains(types, u.MissingType) {
			types = append(types, u.MissingType)
		}
	}
	return types
}
