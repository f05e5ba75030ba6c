package content

import "github.com/google/uuid"

// MaterialGrid is the heading of a grid of works.
type MaterialGrid struct {
	MaterialGridTitle       *string `json:"materialGridTitle,omitempty"`
	MaterialGridDescription *string `json:"materialGridDescription,omitempty"`
}

// Accordion is a heading that folds out its text.
type Accordion struct {
	Identity
	AccordionTitle       Text  `json:"accordionTitle"`
	AccordionDescription *Text `json:"accordionDescription,omitempty"`
}

// Banner is a wide link with a picture.
type Banner struct {
	Identity
	BannerLink        Link        `json:"bannerLink"`
	BannerDescription *string     `json:"bannerDescription,omitempty"`
	BannerImage       *MediaImage `json:"bannerImage,omitempty"`
	UnderlinedTitle   *Text       `json:"underlinedTitle,omitempty"`
}

// CardGridManual shows chosen nodes as cards.
type CardGridManual struct {
	Identity
	Title            *string     `json:"title,omitempty"`
	MoreLink         *Link       `json:"moreLink,omitempty"`
	GridContentUUIDs []uuid.UUID `json:"gridContentUuids,omitempty"`
}

// ContentSlider shows chosen nodes in one row that scrolls sideways.
type ContentSlider struct { //nolint:revive // BNF's name, as for every paragraph
	Identity
	UnderlinedTitle       *Text       `json:"underlinedTitle,omitempty"`
	ContentReferenceUUIDs []uuid.UUID `json:"contentReferenceUuids,omitempty"`
}

// Files offers documents for download.
type Files struct {
	Identity
	Files []*MediaDocument `json:"files,omitempty"`
}

// Hero opens a page with a large picture and a heading.
type Hero struct {
	Identity
	HeroTitle       string      `json:"heroTitle"`
	HeroContentType *string     `json:"heroContentType,omitempty"`
	HeroDate        *DateTime   `json:"heroDate,omitempty"`
	HeroDescription *Text       `json:"heroDescription,omitempty"`
	HeroImage       *MediaImage `json:"heroImage,omitempty"`
	HeroLink        *Link       `json:"heroLink,omitempty"`
}

// Links is a list of prominent links.
type Links struct {
	Identity
	Link []*Link `json:"link,omitempty"`
}

// MaterialGridAutomatic shows the works that a search finds.
type MaterialGridAutomatic struct {
	Identity
	MaterialGrid
	MaterialAmount int32      `json:"materialAmount"`
	CQLSearch      *CQLSearch `json:"cqlSearch,omitempty"`
}

// MaterialGridLinkAutomatic shows the works behind the address of a search.
type MaterialGridLinkAutomatic struct {
	Identity
	MaterialGrid
	MaterialAmount   int32  `json:"materialAmount"`
	MaterialGridLink string `json:"materialGridLink"`
}

// MaterialGridManual shows chosen works.
type MaterialGridManual struct {
	Identity
	MaterialGrid
	MaterialGridWorkIDs []*WorkID `json:"materialGridWorkIds,omitempty"`
	WorkID              []*WorkID `json:"workId,omitempty"`
}

// Medias is a row of pictures.
type Medias struct {
	Identity
	Medias []*MediaImage `json:"medias,omitempty"`
}

// NavGridManual is a menu of chosen nodes.
type NavGridManual struct {
	Identity
	Title                 *string     `json:"title,omitempty"`
	ShowSubtitles         *bool       `json:"showSubtitles,omitempty"`
	ContentReferenceUUIDs []uuid.UUID `json:"contentReferenceUuids,omitempty"`
}

// NavSpotsManual puts a few nodes in the spotlight.
type NavSpotsManual struct {
	Identity
	NavSpotsContentUUIDs []uuid.UUID `json:"navSpotsContentUuids,omitempty"`
}

// Recommendation praises one work.
type Recommendation struct {
	Identity
	RecommendationTitle       *Text   `json:"recommendationTitle,omitempty"`
	RecommendationDescription *string `json:"recommendationDescription,omitempty"`
	RecommendationWorkID      *WorkID `json:"recommendationWorkId,omitempty"`
	ImagePositionRight        *bool   `json:"imagePositionRight,omitempty"`
}

// SimpleLinks is a plain list of links.
type SimpleLinks struct {
	Identity
	Link []*Link `json:"link,omitempty"`
}

// TextBody is running text.
type TextBody struct {
	Identity
	Body Text `json:"body"`
}

// Video shows a film.
type Video struct {
	Identity
	Embed
}

func (*Accordion) TypeName() string                 { return "ParagraphAccordion" }
func (*Banner) TypeName() string                    { return "ParagraphBanner" }
func (*CardGridManual) TypeName() string            { return "ParagraphCardGridManual" }
func (*ContentSlider) TypeName() string             { return "ParagraphContentSlider" }
func (*Files) TypeName() string                     { return "ParagraphFiles" }
func (*Hero) TypeName() string                      { return "ParagraphHero" }
func (*Links) TypeName() string                     { return "ParagraphLinks" }
func (*MaterialGridAutomatic) TypeName() string     { return "ParagraphMaterialGridAutomatic" }
func (*MaterialGridLinkAutomatic) TypeName() string { return "ParagraphMaterialGridLinkAutomatic" }
func (*MaterialGridManual) TypeName() string        { return "ParagraphMaterialGridManual" }
func (*Medias) TypeName() string                    { return "ParagraphMedias" }
func (*NavGridManual) TypeName() string             { return "ParagraphNavGridManual" }
func (*NavSpotsManual) TypeName() string            { return "ParagraphNavSpotsManual" }
func (*Recommendation) TypeName() string            { return "ParagraphRecommendation" }
func (*SimpleLinks) TypeName() string               { return "ParagraphSimpleLinks" }
func (*TextBody) TypeName() string                  { return "ParagraphTextBody" }
func (*Video) TypeName() string                     { return "ParagraphVideo" }

func (p *CardGridManual) NodeIDs() *[]uuid.UUID { return &p.GridContentUUIDs }
func (p *ContentSlider) NodeIDs() *[]uuid.UUID  { return &p.ContentReferenceUUIDs }
func (p *NavGridManual) NodeIDs() *[]uuid.UUID  { return &p.ContentReferenceUUIDs }
func (p *NavSpotsManual) NodeIDs() *[]uuid.UUID { return &p.NavSpotsContentUUIDs }
