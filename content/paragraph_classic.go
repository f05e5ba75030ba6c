package content

import "github.com/google/uuid"

// MaterialGrid is the heading of a grid of works.
type MaterialGrid struct {
	MaterialGridTitle       *string `json:"materialGridTitle,omitempty" drupal:"line"` // The heading.
	MaterialGridDescription *string `json:"materialGridDescription,omitempty"`         // A line under the heading.
}

// Accordion is a heading that folds out its text.
type Accordion struct {
	Identity
	AccordionTitle       Text  `json:"accordionTitle"`                 // The heading, as plain text.
	AccordionDescription *Text `json:"accordionDescription,omitempty"` // The text that folds out.
}

// Banner is a wide link with a picture.
type Banner struct {
	Identity
	BannerLink        Link        `json:"bannerLink"`                  // Where the banner leads.
	BannerDescription *string     `json:"bannerDescription,omitempty"` // The text on the banner.
	BannerImage       *MediaImage `json:"bannerImage,omitempty"`       // The picture.
	UnderlinedTitle   *Text       `json:"underlinedTitle,omitempty"`   // The heading, in which words can be underlined.
}

// CardGridManual shows chosen nodes, shown as cards.
type CardGridManual struct {
	Identity
	Title            *string     `json:"title,omitempty" alias:"titleOptional" drupal:"line"` // The heading.
	MoreLink         *Link       `json:"moreLink,omitempty"`                                  // A link to more of the same.
	GridContentUUIDs []uuid.UUID `json:"gridContentUuids,omitempty"`                          // The ids of the nodes, in order.
}

// ContentSlider shows chosen nodes, in one row that scrolls sideways.
type ContentSlider struct { //nolint:revive // BNF's name, as for every paragraph
	Identity
	UnderlinedTitle       *Text       `json:"underlinedTitle,omitempty"`       // The heading, in which `<u>` marks words to underline.
	ContentReferenceUUIDs []uuid.UUID `json:"contentReferenceUuids,omitempty"` // The ids of the nodes, in order.
}

// Files offers documents to download.
type Files struct {
	Identity
	Files []*MediaDocument `json:"files,omitempty"` // The documents.
}

// Hero is a large picture and heading that open a page.
type Hero struct {
	Identity
	HeroTitle       string      `json:"heroTitle" drupal:"line"`                            // The heading.
	HeroContentType *string     `json:"heroContentType,omitempty" search:"-" drupal:"line"` // A word for what is presented, such as Exhibition.
	HeroDate        *DateTime   `json:"heroDate,omitempty"`                                 // A date to show.
	HeroDescription *Text       `json:"heroDescription,omitempty"`                          // The text under the heading.
	HeroImage       *MediaImage `json:"heroImage,omitempty"`                                // The picture.
	HeroLink        *Link       `json:"heroLink,omitempty"`                                 // Where to read on.
}

// Links is a list of prominent links.
type Links struct {
	Identity
	Link []*Link `json:"link,omitempty" graphql:"required"` // The links, in order.
}

// MaterialGridAutomatic shows the works that a catalogue search finds.
type MaterialGridAutomatic struct {
	Identity
	MaterialGrid
	MaterialAmount int32      `json:"materialAmount"`      // How many works to show.
	CQLSearch      *CQLSearch `json:"cqlSearch,omitempty"` // The search.
}

// MaterialGridLinkAutomatic shows the works behind the address of a catalogue search.
type MaterialGridLinkAutomatic struct {
	Identity
	MaterialGrid
	MaterialAmount   int32  `json:"materialAmount"`              // How many works to show.
	MaterialGridLink string `json:"materialGridLink" search:"-"` // The address of the search.
}

// MaterialGridManual shows chosen works.
type MaterialGridManual struct {
	Identity
	MaterialGrid
	MaterialGridWorkIDs []*WorkID `json:"materialGridWorkIds,omitempty"` // The works, in order.
	WorkID              []*WorkID `json:"workId,omitempty"`              // Works in BNF's older field.
}

// Medias is a row of pictures.
type Medias struct {
	Identity
	Medias []*MediaImage `json:"medias,omitempty" graphql:"required"` // The pictures.
}

// NavGridManual is a menu of chosen nodes.
type NavGridManual struct {
	Identity
	Title                 *string     `json:"title,omitempty" alias:"titleOptional" drupal:"line"` // The heading.
	ShowSubtitles         *bool       `json:"showSubtitles,omitempty"`                             // Whether each node's subtitle is shown.
	ContentReferenceUUIDs []uuid.UUID `json:"contentReferenceUuids,omitempty"`                     // The ids of the nodes, in order.
}

// NavSpotsManual shows a few nodes in the spotlight.
type NavSpotsManual struct {
	Identity
	NavSpotsContentUUIDs []uuid.UUID `json:"navSpotsContentUuids,omitempty"` // The ids of the nodes, in order.
}

// Recommendation is praise for one work.
type Recommendation struct {
	Identity
	RecommendationTitle       *Text   `json:"recommendationTitle,omitempty"`       // The heading.
	RecommendationDescription *string `json:"recommendationDescription,omitempty"` // Why the work is worth reading.
	RecommendationWorkID      *WorkID `json:"recommendationWorkId,omitempty"`      // The work.
	ImagePositionRight        *bool   `json:"imagePositionRight,omitempty"`        // Whether the cover goes on the right.
}

// SimpleLinks is a plain list of links.
type SimpleLinks struct {
	Identity
	Link []*Link `json:"link,omitempty" graphql:"required"` // The links, in order.
}

// TextBody is running text.
type TextBody struct {
	Identity
	Body Text `json:"body"` // The text.
}

// Video is a film.
type Video struct {
	Identity
	Embed
}

func (p *CardGridManual) NodeIDs() *[]uuid.UUID { return &p.GridContentUUIDs }
func (p *ContentSlider) NodeIDs() *[]uuid.UUID  { return &p.ContentReferenceUUIDs }
func (p *NavGridManual) NodeIDs() *[]uuid.UUID  { return &p.ContentReferenceUUIDs }
func (p *NavSpotsManual) NodeIDs() *[]uuid.UUID { return &p.NavSpotsContentUUIDs }
