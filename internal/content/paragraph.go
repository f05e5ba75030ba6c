package content

import "github.com/google/uuid"

// A Paragraph is one block of a node.
type Paragraph interface {
	Typed
	identity() *Identity
}

// Identity names a paragraph or a media item. Document.FillDefaults fills in a zero one.
type Identity struct {
	ID uuid.UUID `json:"id"`
}

func (i *Identity) identity() *Identity { return i }

// AnyParagraph holds exactly one paragraph. Its members are the list of all
// paragraph types, and it decodes in one pass, which a slice of interfaces cannot.
type AnyParagraph struct {
	Accordion                 *Accordion                 `json:"accordion,omitempty"`
	Banner                    *Banner                    `json:"banner,omitempty"`
	CardGridManual            *CardGridManual            `json:"cardGridManual,omitempty"`
	ContentSlider             *ContentSlider             `json:"contentSlider,omitempty"`
	Files                     *Files                     `json:"files,omitempty"`
	Hero                      *Hero                      `json:"hero,omitempty"`
	Links                     *Links                     `json:"links,omitempty"`
	MaterialGridAutomatic     *MaterialGridAutomatic     `json:"materialGridAutomatic,omitempty"`
	MaterialGridLinkAutomatic *MaterialGridLinkAutomatic `json:"materialGridLinkAutomatic,omitempty"`
	MaterialGridManual        *MaterialGridManual        `json:"materialGridManual,omitempty"`
	Medias                    *Medias                    `json:"medias,omitempty"`
	NavGridManual             *NavGridManual             `json:"navGridManual,omitempty"`
	NavSpotsManual            *NavSpotsManual            `json:"navSpotsManual,omitempty"`
	Recommendation            *Recommendation            `json:"recommendation,omitempty"`
	SimpleLinks               *SimpleLinks               `json:"simpleLinks,omitempty"`
	TextBody                  *TextBody                  `json:"textBody,omitempty"`
	Video                     *Video                     `json:"video,omitempty"`

	GoImages                    *GoImages                    `json:"goImages,omitempty"`
	GoLinkbox                   *GoLinkbox                   `json:"goLinkbox,omitempty"`
	GoLink                      *GoLink                      `json:"goLink,omitempty"`
	GoMaterialSliderAutomatic   *GoMaterialSliderAutomatic   `json:"goMaterialSliderAutomatic,omitempty"`
	GoMaterialSliderManual      *GoMaterialSliderManual      `json:"goMaterialSliderManual,omitempty"`
	GoTextBody                  *GoTextBody                  `json:"goTextBody,omitempty"`
	GoVideo                     *GoVideo                     `json:"goVideo,omitempty"`
	GoVideoBundleAutomatic      *GoVideoBundleAutomatic      `json:"goVideoBundleAutomatic,omitempty"`
	GoVideoBundleManual         *GoVideoBundleManual         `json:"goVideoBundleManual,omitempty"`
	GoVideoBundleVerticalAuto   *GoVideoBundleVerticalAuto   `json:"goVideoBundleVerticalAuto,omitempty"`
	GoVideoBundleVerticalManual *GoVideoBundleVerticalManual `json:"goVideoBundleVerticalManual,omitempty"`

	Unsupported *Unsupported `json:"unsupported,omitempty"`
}

// ParagraphOf wraps one paragraph.
func ParagraphOf(paragraph Paragraph) AnyParagraph { return wrap[AnyParagraph](paragraph) }

// Get returns the member that is set, or nil.
func (p *AnyParagraph) Get() Paragraph { return unwrap[Paragraph](p) }

// Unsupported keeps the place of a paragraph that a site's release does not know.
type Unsupported struct {
	Identity
	// MissingType is the type that the site lacks.
	MissingType string `json:"missingType"`
}

func (*Unsupported) TypeName() string { return "ParagraphUnsupported" }
