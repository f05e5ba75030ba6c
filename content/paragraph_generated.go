// Code generated from the paragraph types of package content. DO NOT EDIT.

package content

// AnyParagraph holds exactly one paragraph. Its members are the list of all
// paragraph types, and it decodes in one pass, which a slice of interfaces cannot.
type AnyParagraph struct {
	Accordion                   *Accordion                   `json:"accordion,omitempty"`
	Banner                      *Banner                      `json:"banner,omitempty"`
	CardGridManual              *CardGridManual              `json:"cardGridManual,omitempty"`
	ContentSlider               *ContentSlider               `json:"contentSlider,omitempty"`
	Files                       *Files                       `json:"files,omitempty"`
	Hero                        *Hero                        `json:"hero,omitempty"`
	Links                       *Links                       `json:"links,omitempty"`
	MaterialGridAutomatic       *MaterialGridAutomatic       `json:"materialGridAutomatic,omitempty"`
	MaterialGridLinkAutomatic   *MaterialGridLinkAutomatic   `json:"materialGridLinkAutomatic,omitempty"`
	MaterialGridManual          *MaterialGridManual          `json:"materialGridManual,omitempty"`
	Medias                      *Medias                      `json:"medias,omitempty"`
	NavGridManual               *NavGridManual               `json:"navGridManual,omitempty"`
	NavSpotsManual              *NavSpotsManual              `json:"navSpotsManual,omitempty"`
	Recommendation              *Recommendation              `json:"recommendation,omitempty"`
	SimpleLinks                 *SimpleLinks                 `json:"simpleLinks,omitempty"`
	TextBody                    *TextBody                    `json:"textBody,omitempty"`
	Video                       *Video                       `json:"video,omitempty"`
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
	Unsupported                 *Unsupported                 `json:"unsupported,omitempty"`
}

func (*Accordion) TypeName() string { return "ParagraphAccordion" }

func (*Banner) TypeName() string { return "ParagraphBanner" }

func (p *Banner) SearchedStrings() []*string { return []*string{p.BannerDescription} }

func (*CardGridManual) TypeName() string { return "ParagraphCardGridManual" }

func (p *CardGridManual) SearchedStrings() []*string { return []*string{p.Title} }

func (p *CardGridManual) BNFLines() []*string { return []*string{p.Title} }

func (*ContentSlider) TypeName() string { return "ParagraphContentSlider" }

func (*Files) TypeName() string { return "ParagraphFiles" }

func (*Hero) TypeName() string { return "ParagraphHero" }

func (p *Hero) SearchedStrings() []*string { return []*string{&p.HeroTitle} }

func (p *Hero) BNFLines() []*string { return []*string{&p.HeroTitle, p.HeroContentType} }

func (*Links) TypeName() string { return "ParagraphLinks" }

func (*MaterialGridAutomatic) TypeName() string { return "ParagraphMaterialGridAutomatic" }

func (p *MaterialGridAutomatic) SearchedStrings() []*string {
	return []*string{p.MaterialGridTitle, p.MaterialGridDescription}
}

func (p *MaterialGridAutomatic) BNFLines() []*string { return []*string{p.MaterialGridTitle} }

func (*MaterialGridLinkAutomatic) TypeName() string { return "ParagraphMaterialGridLinkAutomatic" }

func (p *MaterialGridLinkAutomatic) SearchedStrings() []*string {
	return []*string{p.MaterialGridTitle, p.MaterialGridDescription}
}

func (p *MaterialGridLinkAutomatic) BNFLines() []*string { return []*string{p.MaterialGridTitle} }

func (*MaterialGridManual) TypeName() string { return "ParagraphMaterialGridManual" }

func (p *MaterialGridManual) SearchedStrings() []*string {
	return []*string{p.MaterialGridTitle, p.MaterialGridDescription}
}

func (p *MaterialGridManual) BNFLines() []*string { return []*string{p.MaterialGridTitle} }

func (*Medias) TypeName() string { return "ParagraphMedias" }

func (*NavGridManual) TypeName() string { return "ParagraphNavGridManual" }

func (p *NavGridManual) SearchedStrings() []*string { return []*string{p.Title} }

func (p *NavGridManual) BNFLines() []*string { return []*string{p.Title} }

func (*NavSpotsManual) TypeName() string { return "ParagraphNavSpotsManual" }

func (*Recommendation) TypeName() string { return "ParagraphRecommendation" }

func (p *Recommendation) SearchedStrings() []*string { return []*string{p.RecommendationDescription} }

func (*SimpleLinks) TypeName() string { return "ParagraphSimpleLinks" }

func (*TextBody) TypeName() string { return "ParagraphTextBody" }

func (*Video) TypeName() string { return "ParagraphVideo" }

func (*GoImages) TypeName() string { return "ParagraphGoImages" }

func (*GoLinkbox) TypeName() string { return "ParagraphGoLinkbox" }

func (p *GoLinkbox) SearchedStrings() []*string { return []*string{&p.Title, &p.GoDescription} }

func (p *GoLinkbox) BNFLines() []*string { return []*string{&p.Title} }

func (*GoLink) TypeName() string { return "ParagraphGoLink" }

func (p *GoLink) BNFLines() []*string { return []*string{p.AriaLabel} }

func (*GoMaterialSliderAutomatic) TypeName() string { return "ParagraphGoMaterialSliderAutomatic" }

func (p *GoMaterialSliderAutomatic) SearchedStrings() []*string { return []*string{&p.Title} }

func (p *GoMaterialSliderAutomatic) BNFLines() []*string { return []*string{&p.Title} }

func (*GoMaterialSliderManual) TypeName() string { return "ParagraphGoMaterialSliderManual" }

func (p *GoMaterialSliderManual) SearchedStrings() []*string { return []*string{&p.Title} }

func (p *GoMaterialSliderManual) BNFLines() []*string { return []*string{&p.Title} }

func (*GoTextBody) TypeName() string { return "ParagraphGoTextBody" }

func (*GoVideo) TypeName() string { return "ParagraphGoVideo" }

func (p *GoVideo) SearchedStrings() []*string { return []*string{&p.Title} }

func (p *GoVideo) BNFLines() []*string { return []*string{&p.Title} }

func (*GoVideoBundleAutomatic) TypeName() string { return "ParagraphGoVideoBundleAutomatic" }

func (p *GoVideoBundleAutomatic) SearchedStrings() []*string { return []*string{&p.GoVideoTitle} }

func (p *GoVideoBundleAutomatic) BNFLines() []*string { return []*string{&p.GoVideoTitle} }

func (*GoVideoBundleManual) TypeName() string { return "ParagraphGoVideoBundleManual" }

func (p *GoVideoBundleManual) SearchedStrings() []*string { return []*string{&p.GoVideoTitle} }

func (p *GoVideoBundleManual) BNFLines() []*string { return []*string{&p.GoVideoTitle} }

func (*GoVideoBundleVerticalAuto) TypeName() string { return "ParagraphGoVideoBundleVerticalAuto" }

func (p *GoVideoBundleVerticalAuto) SearchedStrings() []*string { return []*string{&p.GoVideoTitle} }

func (p *GoVideoBundleVerticalAuto) BNFLines() []*string { return []*string{&p.GoVideoTitle} }

func (*GoVideoBundleVerticalManual) TypeName() string { return "ParagraphGoVideoBundleVerticalManual" }

func (p *GoVideoBundleVerticalManual) SearchedStrings() []*string { return []*string{&p.GoVideoTitle} }

func (p *GoVideoBundleVerticalManual) BNFLines() []*string { return []*string{&p.GoVideoTitle} }

func (*Unsupported) TypeName() string { return "ParagraphUnsupported" }
