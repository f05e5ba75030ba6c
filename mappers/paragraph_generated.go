// Code generated from the paragraph types of package content. DO NOT EDIT.

package mappers

import (
	"github.com/shelfwire/shelfwire/client"
	"github.com/shelfwire/shelfwire/content"
)

func registerParagraphs(r *Registry) {
	Register(r, func(m *Mapping, v *client.BlockParagraphAccordion) *content.Accordion {
		p := &content.Accordion{Identity: content.Identity{ID: v.Id}}
		p.AccordionTitle = Need[content.Text](m, &v.AccordionTitle)
		p.AccordionDescription = Map[*content.Text](m, v.AccordionDescription)
		return p
	})
	Register(r, func(m *Mapping, v *client.BlockParagraphBanner) *content.Banner {
		p := &content.Banner{Identity: content.Identity{ID: v.Id}}
		p.BannerLink = Need[content.Link](m, &v.BannerLink)
		p.BannerDescription = v.BannerDescription
		p.BannerImage = Map[*content.MediaImage](m, v.BannerImage)
		p.UnderlinedTitle = Map[*content.Text](m, v.UnderlinedTitle)
		return p
	})
	Register(r, func(m *Mapping, v *client.BlockParagraphCardGridManual) *content.CardGridManual {
		p := &content.CardGridManual{Identity: content.Identity{ID: v.Id}}
		p.Title = v.TitleOptional
		p.MoreLink = Map[*content.Link](m, v.MoreLink)
		p.GridContentUUIDs = v.GridContentUuids
		return p
	})
	Register(r, func(m *Mapping, v *client.BlockParagraphContentSlider) *content.ContentSlider {
		p := &content.ContentSlider{Identity: content.Identity{ID: v.Id}}
		p.UnderlinedTitle = Map[*content.Text](m, v.UnderlinedTitle)
		p.ContentReferenceUUIDs = v.ContentReferenceUuids
		return p
	})
	Register(r, func(m *Mapping, v *client.BlockParagraphFiles) *content.Files {
		p := &content.Files{Identity: content.Identity{ID: v.Id}}
		p.Files = Each[content.MediaDocument](m, v.Files)
		return p
	})
	Register(r, func(m *Mapping, v *client.BlockParagraphHero) *content.Hero {
		p := &content.Hero{Identity: content.Identity{ID: v.Id}}
		p.HeroTitle = v.HeroTitle
		p.HeroContentType = v.HeroContentType
		p.HeroDate = Map[*content.DateTime](m, v.HeroDate)
		p.HeroDescription = Map[*content.Text](m, v.HeroDescription)
		p.HeroImage = Map[*content.MediaImage](m, v.HeroImage)
		p.HeroLink = Map[*content.Link](m, v.HeroLink)
		return p
	})
	Register(r, func(m *Mapping, v *client.BlockParagraphLinks) *content.Links {
		p := &content.Links{Identity: content.Identity{ID: v.Id}}
		p.Link = Each[content.Link](m, v.Link)
		return p
	})
	Register(r, func(m *Mapping, v *client.BlockParagraphMaterialGridAutomatic) *content.MaterialGridAutomatic {
		p := &content.MaterialGridAutomatic{Identity: content.Identity{ID: v.Id}}
		p.MaterialGridTitle = v.MaterialGridTitle
		p.MaterialGridDescription = v.MaterialGridDescription
		p.MaterialAmount = v.MaterialAmount
		p.CQLSearch = Map[*content.CQLSearch](m, v.CqlSearch)
		return p
	})
	Register(r, func(m *Mapping, v *client.BlockParagraphMaterialGridLinkAutomatic) *content.MaterialGridLinkAutomatic {
		p := &content.MaterialGridLinkAutomatic{Identity: content.Identity{ID: v.Id}}
		p.MaterialGridTitle = v.MaterialGridTitle
		p.MaterialGridDescription = v.MaterialGridDescription
		p.MaterialAmount = v.MaterialAmount
		p.MaterialGridLink = v.MaterialGridLink
		return p
	})
	Register(r, func(m *Mapping, v *client.BlockParagraphMaterialGridManual) *content.MaterialGridManual {
		p := &content.MaterialGridManual{Identity: content.Identity{ID: v.Id}}
		p.MaterialGridTitle = v.MaterialGridTitle
		p.MaterialGridDescription = v.MaterialGridDescription
		p.MaterialGridWorkIDs = Each[content.WorkID](m, v.MaterialGridWorkIds)
		p.WorkID = Each[content.WorkID](m, v.WorkId)
		return p
	})
	Register(r, func(m *Mapping, v *client.BlockParagraphMedias) *content.Medias {
		p := &content.Medias{Identity: content.Identity{ID: v.Id}}
		p.Medias = Each[content.MediaImage](m, v.Medias)
		return p
	})
	Register(r, func(m *Mapping, v *client.BlockParagraphNavGridManual) *content.NavGridManual {
		p := &content.NavGridManual{Identity: content.Identity{ID: v.Id}}
		p.Title = v.TitleOptional
		p.ShowSubtitles = v.ShowSubtitles
		p.ContentReferenceUUIDs = v.ContentReferenceUuids
		return p
	})
	Register(r, func(m *Mapping, v *client.BlockParagraphNavSpotsManual) *content.NavSpotsManual {
		p := &content.NavSpotsManual{Identity: content.Identity{ID: v.Id}}
		p.NavSpotsContentUUIDs = v.NavSpotsContentUuids
		return p
	})
	Register(r, func(m *Mapping, v *client.BlockParagraphRecommendation) *content.Recommendation {
		p := &content.Recommendation{Identity: content.Identity{ID: v.Id}}
		p.RecommendationTitle = Map[*content.Text](m, v.RecommendationTitle)
		p.RecommendationDescription = v.RecommendationDescription
		p.RecommendationWorkID = Map[*content.WorkID](m, v.RecommendationWorkId)
		p.ImagePositionRight = v.ImagePositionRight
		return p
	})
	Register(r, func(m *Mapping, v *client.BlockParagraphSimpleLinks) *content.SimpleLinks {
		p := &content.SimpleLinks{Identity: content.Identity{ID: v.Id}}
		p.Link = Each[content.Link](m, v.Link)
		return p
	})
	Register(r, func(m *Mapping, v *client.BlockParagraphTextBody) *content.TextBody {
		p := &content.TextBody{Identity: content.Identity{ID: v.Id}}
		p.Body = Need[content.Text](m, &v.Body)
		return p
	})
	Register(r, func(m *Mapping, v *client.BlockParagraphVideo) *content.Video {
		p := &content.Video{Identity: content.Identity{ID: v.Id}}
		p.EmbedVideo = needFilm(m, &v.EmbedVideo)
		return p
	})
	Register(r, func(m *Mapping, v *client.BlockParagraphGoImages) *content.GoImages {
		p := &content.GoImages{Identity: content.Identity{ID: v.Id}}
		p.GoImages = Each[content.MediaImage](m, v.GoImages)
		return p
	})
	Register(r, func(m *Mapping, v *client.BlockParagraphGoLinkbox) *content.GoLinkbox {
		p := &content.GoLinkbox{Identity: content.Identity{ID: v.Id}}
		p.Title = v.Title
		p.GoDescription = v.GoDescription
		p.GoColor = v.GoColor
		p.GoImage = Map[*content.MediaImage](m, v.GoImage)
		p.GoLinkParagraph = Need[content.GoLink](m, &v.GoLinkParagraph.Block)
		return p
	})
	Register(r, func(m *Mapping, v *client.BlockParagraphGoLink) *content.GoLink {
		p := &content.GoLink{Identity: content.Identity{ID: v.Id}}
		p.Link = Need[content.Link](m, &v.LinkRequired)
		p.TargetBlank = v.TargetBlank
		p.AriaLabel = v.AriaLabel
		return p
	})
	Register(r, func(m *Mapping, v *client.BlockParagraphGoMaterialSliderAutomatic) *content.GoMaterialSliderAutomatic {
		p := &content.GoMaterialSliderAutomatic{Identity: content.Identity{ID: v.Id}}
		p.Title = v.Title
		p.SliderAmountOfMaterials = v.SliderAmountOfMaterials
		p.CQLSearch = Map[*content.CQLSearch](m, v.CqlSearch)
		return p
	})
	Register(r, func(m *Mapping, v *client.BlockParagraphGoMaterialSliderManual) *content.GoMaterialSliderManual {
		p := &content.GoMaterialSliderManual{Identity: content.Identity{ID: v.Id}}
		p.Title = v.Title
		p.MaterialSliderWorkIDs = Each[content.WorkID](m, v.MaterialSliderWorkIds)
		return p
	})
	Register(r, func(m *Mapping, v *client.BlockParagraphGoTextBody) *content.GoTextBody {
		p := &content.GoTextBody{Identity: content.Identity{ID: v.Id}}
		p.Body = Need[content.Text](m, &v.Body)
		return p
	})
	Register(r, func(m *Mapping, v *client.BlockParagraphGoVideo) *content.GoVideo {
		p := &content.GoVideo{Identity: content.Identity{ID: v.Id}}
		p.EmbedVideo = needFilm(m, &v.EmbedVideo)
		p.Title = v.Title
		return p
	})
	Register(r, func(m *Mapping, v *client.BlockParagraphGoVideoBundleAutomatic) *content.GoVideoBundleAutomatic {
		p := &content.GoVideoBundleAutomatic{Identity: content.Identity{ID: v.Id}}
		p.EmbedVideo = needFilm(m, &v.EmbedVideo)
		p.GoVideoTitle = v.GoVideoTitle
		p.VideoAmountOfMaterials = v.VideoAmountOfMaterials
		p.CQLSearch = Map[*content.CQLSearch](m, v.CqlSearch)
		return p
	})
	Register(r, func(m *Mapping, v *client.BlockParagraphGoVideoBundleManual) *content.GoVideoBundleManual {
		p := &content.GoVideoBundleManual{Identity: content.Identity{ID: v.Id}}
		p.EmbedVideo = needFilm(m, &v.EmbedVideo)
		p.GoVideoTitle = v.GoVideoTitle
		p.VideoBundleWorkIDs = Each[content.WorkID](m, v.VideoBundleWorkIds)
		return p
	})
	Register(r, func(m *Mapping, v *client.BlockParagraphGoVideoBundleVerticalAuto) *content.GoVideoBundleVerticalAuto {
		p := &content.GoVideoBundleVerticalAuto{Identity: content.Identity{ID: v.Id}}
		p.EmbedVideo = needFilm(m, &v.EmbedVideo)
		p.GoVideoTitle = v.GoVideoTitle
		p.VideoAmountOfMaterials = v.VideoAmountOfMaterials
		p.CQLSearch = Map[*content.CQLSearch](m, v.CqlSearch)
		return p
	})
	Register(r, func(m *Mapping, v *client.BlockParagraphGoVideoBundleVerticalManual) *content.GoVideoBundleVerticalManual {
		p := &content.GoVideoBundleVerticalManual{Identity: content.Identity{ID: v.Id}}
		p.EmbedVideo = needFilm(m, &v.EmbedVideo)
		p.GoVideoTitle = v.GoVideoTitle
		p.VideoBundleWorkIDs = Each[content.WorkID](m, v.VideoBundleWorkIds)
		return p
	})
	Register(r, func(m *Mapping, v *client.BlockParagraphUnsupported) *content.Unsupported {
		p := &content.Unsupported{Identity: content.Identity{ID: v.Id}}
		p.MissingType = v.MissingType
		return p
	})
}
