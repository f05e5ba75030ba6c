package mappers

import (
	"github.com/shelfwire/shelfwire/client"
	"github.com/shelfwire/shelfwire/internal/content"
)

func registerClassicParagraphs(r *Registry) {
	Register(r, func(m *Mapping, v *client.BlockParagraphAccordion) *content.Accordion {
		return &content.Accordion{
			Identity:             identity(v.Id),
			AccordionTitle:       Need[content.Text](m, &v.AccordionTitle),
			AccordionDescription: Map[*content.Text](m, v.AccordionDescription),
		}
	})
	Register(r, func(m *Mapping, v *client.BlockParagraphBanner) *content.Banner {
		return &content.Banner{
			Identity:          identity(v.Id),
			BannerLink:        Need[content.Link](m, &v.BannerLink),
			BannerDescription: v.BannerDescription,
			BannerImage:       Map[*content.MediaImage](m, v.BannerImage),
			UnderlinedTitle:   Map[*content.Text](m, v.UnderlinedTitle),
		}
	})
	Register(r, func(m *Mapping, v *client.BlockParagraphCardGridManual) *content.CardGridManual {
		return &content.CardGridManual{
			Identity:         identity(v.Id),
			Title:            v.TitleOptional,
			MoreLink:         Map[*content.Link](m, v.MoreLink),
			GridContentUUIDs: v.GridContentUuids,
		}
	})
	Register(r, func(m *Mapping, v *client.BlockParagraphContentSlider) *content.ContentSlider {
		return &content.ContentSlider{
			Identity:              identity(v.Id),
			UnderlinedTitle:       Map[*content.Text](m, v.UnderlinedTitle),
			ContentReferenceUUIDs: v.ContentReferenceUuids,
		}
	})
	Register(r, func(m *Mapping, v *client.BlockParagraphFiles) *content.Files {
		return &content.Files{Identity: identity(v.Id), Files: Each[content.MediaDocument](m, v.Files)}
	})
	Register(r, func(m *Mapping, v *client.BlockParagraphHero) *content.Hero {
		return &content.Hero{
			Identity:        identity(v.Id),
			HeroTitle:       v.HeroTitle,
			HeroContentType: v.HeroContentType,
			HeroDate:        Map[*content.DateTime](m, v.HeroDate),
			HeroDescription: Map[*content.Text](m, v.HeroDescription),
			HeroImage:       Map[*content.MediaImage](m, v.HeroImage),
			HeroLink:        Map[*content.Link](m, v.HeroLink),
		}
	})
	Register(r, func(m *Mapping, v *client.BlockParagraphLinks) *content.Links {
		return &content.Links{Identity: identity(v.Id), Link: Each[content.Link](m, v.Link)}
	})
	Register(r, func(m *Mapping, v *client.BlockParagraphMaterialGridAutomatic) *content.MaterialGridAutomatic {
		return &content.MaterialGridAutomatic{
			Identity:       identity(v.Id),
			MaterialGrid:   grid(v.MaterialGridTitle, v.MaterialGridDescription),
			MaterialAmount: v.MaterialAmount,
			CQLSearch:      Map[*content.CQLSearch](m, v.CqlSearch),
		}
	})
	Register(r, func(_ *Mapping, v *client.BlockParagraphMaterialGridLinkAutomatic) *content.MaterialGridLinkAutomatic {
		return &content.MaterialGridLinkAutomatic{
			Identity:         identity(v.Id),
			MaterialGrid:     grid(v.MaterialGridTitle, v.MaterialGridDescription),
			MaterialAmount:   v.MaterialAmount,
			MaterialGridLink: v.MaterialGridLink,
		}
	})
	Register(r, func(m *Mapping, v *client.BlockParagraphMaterialGridManual) *content.MaterialGridManual {
		return &content.MaterialGridManual{
			Identity:            identity(v.Id),
			MaterialGrid:        grid(v.MaterialGridTitle, v.MaterialGridDescription),
			MaterialGridWorkIDs: Each[content.WorkID](m, v.MaterialGridWorkIds),
			WorkID:              Each[content.WorkID](m, v.WorkId),
		}
	})
	Register(r, func(m *Mapping, v *client.BlockParagraphMedias) *content.Medias {
		return &content.Medias{Identity: identity(v.Id), Medias: Each[content.MediaImage](m, v.Medias)}
	})
	Register(r, func(_ *Mapping, v *client.BlockParagraphNavGridManual) *content.NavGridManual {
		return &content.NavGridManual{
			Identity:              identity(v.Id),
			Title:                 v.TitleOptional,
			ShowSubtitles:         v.ShowSubtitles,
			ContentReferenceUUIDs: v.ContentReferenceUuids,
		}
	})
	Register(r, func(_ *Mapping, v *client.BlockParagraphNavSpotsManual) *content.NavSpotsManual {
		return &content.NavSpotsManual{Identity: identity(v.Id), NavSpotsContentUUIDs: v.NavSpotsContentUuids}
	})
	Register(r, func(m *Mapping, v *client.BlockParagraphRecommendation) *content.Recommendation {
		return &content.Recommendation{
			Identity:                  identity(v.Id),
			RecommendationTitle:       Map[*content.Text](m, v.RecommendationTitle),
			RecommendationDescription: v.RecommendationDescription,
			RecommendationWorkID:      Map[*content.WorkID](m, v.RecommendationWorkId),
			ImagePositionRight:        v.ImagePositionRight,
		}
	})
	Register(r, func(m *Mapping, v *client.BlockParagraphSimpleLinks) *content.SimpleLinks {
		return &content.SimpleLinks{Identity: identity(v.Id), Link: Each[content.Link](m, v.Link)}
	})
	Register(r, func(m *Mapping, v *client.BlockParagraphTextBody) *content.TextBody {
		return &content.TextBody{Identity: identity(v.Id), Body: Need[content.Text](m, &v.Body)}
	})
	Register(r, func(m *Mapping, v *client.BlockParagraphVideo) *content.Video {
		return &content.Video{Identity: identity(v.Id), Embed: embed(m, &v.EmbedVideo)}
	})
	Register(r, func(_ *Mapping, v *client.BlockParagraphUnsupported) *content.Unsupported {
		return &content.Unsupported{Identity: identity(v.Id), MissingType: v.MissingType}
	})
}

func grid(title, description *string) content.MaterialGrid {
	return content.MaterialGrid{MaterialGridTitle: title, MaterialGridDescription: description}
}
