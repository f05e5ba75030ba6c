package mappers

import (
	"github.com/shelfwire/shelfwire/client"
	"github.com/shelfwire/shelfwire/internal/content"
)

func registerGoParagraphs(r *Registry) {
	Register(r, func(m *Mapping, v *client.BlockParagraphGoImages) *content.GoImages {
		return &content.GoImages{Identity: identity(v.Id), GoImages: Each[content.MediaImage](m, v.GoImages)}
	})
	Register(r, func(m *Mapping, v *client.BlockParagraphGoLinkbox) *content.GoLinkbox {
		return &content.GoLinkbox{
			Identity:        identity(v.Id),
			Title:           v.Title,
			GoDescription:   v.GoDescription,
			GoColor:         v.GoColor,
			GoImage:         Map[*content.MediaImage](m, v.GoImage),
			GoLinkParagraph: Need[content.GoLink](m, &v.GoLinkParagraph.Block),
		}
	})
	Register(r, func(m *Mapping, v *client.BlockParagraphGoLink) *content.GoLink {
		return &content.GoLink{
			Identity:    identity(v.Id),
			Link:        Need[content.Link](m, &v.LinkRequired),
			TargetBlank: v.TargetBlank,
			AriaLabel:   v.AriaLabel,
		}
	})
	Register(r, func(m *Mapping, v *client.BlockParagraphGoMaterialSliderAutomatic) *content.GoMaterialSliderAutomatic {
		return &content.GoMaterialSliderAutomatic{
			Identity:                identity(v.Id),
			Title:                   v.Title,
			SliderAmountOfMaterials: v.SliderAmountOfMaterials,
			CQLSearch:               Map[*content.CQLSearch](m, v.CqlSearch),
		}
	})
	Register(r, func(m *Mapping, v *client.BlockParagraphGoMaterialSliderManual) *content.GoMaterialSliderManual {
		return &content.GoMaterialSliderManual{
			Identity:              identity(v.Id),
			Title:                 v.Title,
			MaterialSliderWorkIDs: Each[content.WorkID](m, v.MaterialSliderWorkIds),
		}
	})
	Register(r, func(m *Mapping, v *client.BlockParagraphGoTextBody) *content.GoTextBody {
		return &content.GoTextBody{Identity: identity(v.Id), Body: Need[content.Text](m, &v.Body)}
	})
	Register(r, func(m *Mapping, v *client.BlockParagraphGoVideo) *content.GoVideo {
		return &content.GoVideo{
			Identity: identity(v.Id),
			Title:    v.Title,
			Embed:    embed(m, &v.EmbedVideo),
		}
	})
	Register(r, func(m *Mapping, v *client.BlockParagraphGoVideoBundleAutomatic) *content.GoVideoBundleAutomatic {
		return &content.GoVideoBundleAutomatic{
			Identity:               identity(v.Id),
			GoVideoTitle:           v.GoVideoTitle,
			Embed:                  embed(m, &v.EmbedVideo),
			VideoAmountOfMaterials: v.VideoAmountOfMaterials,
			CQLSearch:              Map[*content.CQLSearch](m, v.CqlSearch),
		}
	})
	Register(r, func(m *Mapping, v *client.BlockParagraphGoVideoBundleManual) *content.GoVideoBundleManual {
		return &content.GoVideoBundleManual{
			Identity:           identity(v.Id),
			GoVideoTitle:       v.GoVideoTitle,
			Embed:              embed(m, &v.EmbedVideo),
			VideoBundleWorkIDs: Each[content.WorkID](m, v.VideoBundleWorkIds),
		}
	})
	Register(r, func(m *Mapping, v *client.BlockParagraphGoVideoBundleVerticalAuto) *content.GoVideoBundleVerticalAuto {
		return &content.GoVideoBundleVerticalAuto{
			Identity:               identity(v.Id),
			GoVideoTitle:           v.GoVideoTitle,
			Embed:                  embed(m, &v.EmbedVideo),
			VideoAmountOfMaterials: v.VideoAmountOfMaterials,
			CQLSearch:              Map[*content.CQLSearch](m, v.CqlSearch),
		}
	})
	Register(r, func(m *Mapping, v *client.BlockParagraphGoVideoBundleVerticalManual) *content.GoVideoBundleVerticalManual {
		return &content.GoVideoBundleVerticalManual{
			Identity:           identity(v.Id),
			GoVideoTitle:       v.GoVideoTitle,
			Embed:              embed(m, &v.EmbedVideo),
			VideoBundleWorkIDs: Each[content.WorkID](m, v.VideoBundleWorkIds),
		}
	})
}
