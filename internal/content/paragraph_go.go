package content

// The paragraphs of Go, the children's site.

// GoImages is a row of pictures.
type GoImages struct {
	Identity
	GoImages []*MediaImage `json:"goImages,omitempty"`
}

// GoLinkbox is a coloured box around another paragraph, its link.
type GoLinkbox struct {
	Identity
	Title           string      `json:"title"`
	GoDescription   string      `json:"goDescription"`
	GoColor         *string     `json:"goColor,omitempty"`
	GoImage         *MediaImage `json:"goImage,omitempty"`
	GoLinkParagraph GoLink      `json:"goLinkParagraph"`
}

// GoLink is a button.
type GoLink struct {
	Identity
	Link        Link    `json:"link"`
	TargetBlank *bool   `json:"targetBlank,omitempty"`
	AriaLabel   *string `json:"ariaLabel,omitempty"`
}

// GoMaterialSliderAutomatic shows the works that a search finds.
type GoMaterialSliderAutomatic struct {
	Identity
	Title                   string     `json:"title"`
	SliderAmountOfMaterials int32      `json:"sliderAmountOfMaterials"`
	CQLSearch               *CQLSearch `json:"cqlSearch,omitempty"`
}

// GoMaterialSliderManual shows chosen works.
type GoMaterialSliderManual struct {
	Identity
	Title                 string    `json:"title"`
	MaterialSliderWorkIDs []*WorkID `json:"materialSliderWorkIds,omitempty"`
}

// GoTextBody is running text.
type GoTextBody struct {
	Identity
	Body Text `json:"body"`
}

// GoVideo shows a film under a heading.
type GoVideo struct {
	Identity
	Embed
	Title string `json:"title"`
}

// GoVideoBundleAutomatic shows a film beside the works that a search finds.
type GoVideoBundleAutomatic struct {
	Identity
	Embed
	GoVideoTitle           string     `json:"goVideoTitle"`
	VideoAmountOfMaterials int32      `json:"videoAmountOfMaterials"`
	CQLSearch              *CQLSearch `json:"cqlSearch,omitempty"`
}

// GoVideoBundleManual shows a film beside chosen works.
type GoVideoBundleManual struct {
	Identity
	Embed
	GoVideoTitle       string    `json:"goVideoTitle"`
	VideoBundleWorkIDs []*WorkID `json:"videoBundleWorkIds,omitempty"`
}

// GoVideoBundleVerticalAuto is a GoVideoBundleAutomatic laid out for an upright film.
type GoVideoBundleVerticalAuto GoVideoBundleAutomatic

// GoVideoBundleVerticalManual is a GoVideoBundleManual laid out for an upright film.
type GoVideoBundleVerticalManual GoVideoBundleManual

func (*GoImages) TypeName() string                  { return "ParagraphGoImages" }
func (*GoLinkbox) TypeName() string                 { return "ParagraphGoLinkbox" }
func (*GoLink) TypeName() string                    { return "ParagraphGoLink" }
func (*GoMaterialSliderAutomatic) TypeName() string { return "ParagraphGoMaterialSliderAutomatic" }
func (*GoMaterialSliderManual) TypeName() string    { return "ParagraphGoMaterialSliderManual" }
func (*GoTextBody) TypeName() string                { return "ParagraphGoTextBody" }
func (*GoVideo) TypeName() string                   { return "ParagraphGoVideo" }
func (*GoVideoBundleAutomatic) TypeName() string    { return "ParagraphGoVideoBundleAutomatic" }
func (*GoVideoBundleManual) TypeName() string       { return "ParagraphGoVideoBundleManual" }

func (*GoVideoBundleVerticalAuto) TypeName() string   { return "ParagraphGoVideoBundleVerticalAuto" }
func (*GoVideoBundleVerticalManual) TypeName() string { return "ParagraphGoVideoBundleVerticalManual" }
