package content

// The paragraphs of Go, the children's site.

// GoImages is a row of pictures on Go, the children's site.
type GoImages struct {
	Identity
	GoImages []*MediaImage `json:"goImages,omitempty" graphql:"required"` // The pictures.
}

// GoLinkbox is a coloured box on Go, with another paragraph inside it.
type GoLinkbox struct {
	Identity
	Title           string      `json:"title" drupal:"line"`          // The heading.
	GoDescription   string      `json:"goDescription"`                // The text in the box.
	GoColor         *string     `json:"goColor,omitempty" search:"-"` // The colour, content_color_1 to content_color_4.
	GoImage         *MediaImage `json:"goImage,omitempty"`            // The picture.
	GoLinkParagraph GoLink      `json:"goLinkParagraph"`              // The nested paragraph: the box's button, a ParagraphGoLink.
}

// GoLink is a button on Go.
type GoLink struct {
	Identity
	Link        Link    `json:"link" alias:"linkRequired"`                    // Where the button leads.
	TargetBlank *bool   `json:"targetBlank,omitempty"`                        // Whether it opens a new window.
	AriaLabel   *string `json:"ariaLabel,omitempty" search:"-" drupal:"line"` // What a screen reader says for it.
}

// GoMaterialSliderAutomatic shows the works that a catalogue search finds, on Go.
type GoMaterialSliderAutomatic struct {
	Identity
	Title                   string     `json:"title" drupal:"line"`     // The heading.
	SliderAmountOfMaterials int32      `json:"sliderAmountOfMaterials"` // How many works to show.
	CQLSearch               *CQLSearch `json:"cqlSearch,omitempty"`     // The search.
}

// GoMaterialSliderManual shows chosen works, on Go.
type GoMaterialSliderManual struct {
	Identity
	Title                 string    `json:"title" drupal:"line"`                                // The heading.
	MaterialSliderWorkIDs []*WorkID `json:"materialSliderWorkIds,omitempty" graphql:"required"` // The works, in order.
}

// GoTextBody is running text on Go.
type GoTextBody struct {
	Identity
	Body Text `json:"body"` // The text.
}

// GoVideo is a film under a heading, on Go.
type GoVideo struct {
	Identity
	Embed
	Title string `json:"title" drupal:"line"` // The heading.
}

// GoVideoBundleAutomatic is a film beside the works that a catalogue search finds, on Go.
type GoVideoBundleAutomatic struct {
	Identity
	Embed
	GoVideoTitle           string     `json:"goVideoTitle" drupal:"line"` // The heading.
	VideoAmountOfMaterials int32      `json:"videoAmountOfMaterials"`     // How many works to show.
	CQLSearch              *CQLSearch `json:"cqlSearch,omitempty"`        // The search.
}

// GoVideoBundleManual is a film beside chosen works, on Go.
type GoVideoBundleManual struct {
	Identity
	Embed
	GoVideoTitle       string    `json:"goVideoTitle" drupal:"line"`   // The heading.
	VideoBundleWorkIDs []*WorkID `json:"videoBundleWorkIds,omitempty"` // The works, in order.
}

// GoVideoBundleVerticalAuto is an upright film beside the works that a catalogue search finds, on Go.
type GoVideoBundleVerticalAuto GoVideoBundleAutomatic

// GoVideoBundleVerticalManual is an upright film beside chosen works, on Go.
type GoVideoBundleVerticalManual GoVideoBundleManual
