package nodeform

import (
	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/web/lang"
)

// A Kind is a type of node or paragraph, as editors know it.
type Kind struct {
	Name, Purpose lang.Text
	fields        group
}

func kind(name, purpose lang.Text, fields ...field) Kind { return Kind{name, purpose, fields} }

func documentForm(d *content.Document) group {
	return group{
		ask("Title", required(oneLine(&d.Title))),
		ask("Presentation", section{NodeKind(d.Fields).fields}),
		ask("Paragraphs", paragraphs(d)),
		ask("Date and language", section{group{
			ask("Publication date", moment(&d.PublicationDate)).hinted("Lists are ordered by this date. Left empty, it is the time of publishing."),
			ask("Language", optional(&d.Language, language)),
		}}),
	}
}

// NodeKind describes a node's type.
func NodeKind(fields content.AnyFields) Kind {
	switch f := fields.Get().(type) {
	case *content.Article:
		return kind("Article", "News or a feature, with a date and an author.",
			teaser(&f.Teaser), byline(&f.Byline), canonical(&f.CanonicalURL))
	case *content.Page:
		return kind("Page", "Standing information, such as opening hours.",
			teaser(&f.Teaser),
			ask("Heading", optional(&f.HeroTitle, oneLine)).hinted("Shown on the page instead of the title."),
			ask("Show the heading and the subtitle", toggle{&f.DisplayTitles, true}),
			canonical(&f.CanonicalURL))
	case *content.Event:
		return kind("Event", "Something that happens at a set time.",
			eventFields(f),
			teaser(&f.Teaser), ask("The organiser's page", optional(&f.CanonicalURL, link)),
			ask("Genres", genres(&f.Genres)), ask("People", listOf(&f.Credits, "Person", "Add a person", credit)))
	case *content.GoArticle:
		return kind("Go article", "An article for children. It needs a teaser picture.",
			teaser(&f.Teaser), ask("Top picture", optional(&f.GoArticleImage, picture)), byline(&f.Byline))
	case *content.GoCategory:
		return kind("Go category", "A section of the children's site.",
			ask("Menu title", required(oneLine(&f.CategoryMenuTitle))), ask("Menu picture", required(picture(&f.CategoryMenuImage))),
			ask("Menu sound", optional(&f.CategoryMenuSound, sound)), ask("Colour", optional(&f.GoColor, colour)))
	default:
		return kind("Go page", "A page for children, made of paragraphs alone.")
	}
}

// ParagraphKind describes a paragraph's type.
func ParagraphKind(paragraph content.Paragraph) Kind {
	switch p := paragraph.(type) {
	case *content.TextBody:
		return kind("Text", "Running text, with headings, lists, tables and links.", ask("Text", prose(&p.Body)))
	case *content.Medias:
		return kind("Pictures", "One picture, or several in a row.", ask("Pictures", pictures(&p.Medias)))
	case *content.Accordion:
		return kind("Fold-out", "A heading that folds out its text.",
			ask("Heading", required(label(&p.AccordionTitle))), ask("Text", optional(&p.AccordionDescription, prose)))
	case *content.Hero:
		return kind("Hero", "A large picture and a heading, to open a page.",
			ask("Heading", required(oneLine(&p.HeroTitle))), ask("Kind of content", optional(&p.HeroContentType, oneLine)),
			ask("Date", optional(&p.HeroDate, moment)), ask("Text", optional(&p.HeroDescription, prose)),
			ask("Picture", optional(&p.HeroImage, picture)), ask("Link", optional(&p.HeroLink, link)))
	case *content.Banner:
		return kind("Banner", "A wide link with a picture.",
			ask("Heading", optional(&p.UnderlinedTitle, phrase)), description(&p.BannerDescription),
			ask("Picture", optional(&p.BannerImage, picture)), ask("Link", required(link(&p.BannerLink))))
	case *content.Links:
		return kind("Links", "A list of prominent links.", ask("Links", links(&p.Link)))
	case *content.SimpleLinks:
		return kind("Simple links", "A plain list of links.", ask("Links", links(&p.Link)))
	case *content.Files:
		return kind("Files", "Documents to download.", ask("Files", listOf(&p.Files, "File", "Add a file", document)))
	case *content.Video:
		return kind("Film", "A film on another service.", ask("Film", required(film(&p.EmbedVideo))))
	case *content.CardGridManual:
		return kind("Cards", "Chosen pages, as cards.",
			heading(&p.Title), ask("Pages", nodes(&p.GridContentUUIDs)), ask("Link to more", optional(&p.MoreLink, link)))
	case *content.ContentSlider:
		return kind("Slider", "Chosen pages, in one row that scrolls sideways.",
			ask("Heading", optional(&p.UnderlinedTitle, phrase)), ask("Pages", nodes(&p.ContentReferenceUUIDs)))
	case *content.NavGridManual:
		return kind("Menu", "Chosen pages, as a list of links.",
			heading(&p.Title), ask("Pages", nodes(&p.ContentReferenceUUIDs)), ask("Show their subtitles", toggle{&p.ShowSubtitles, false}))
	case *content.NavSpotsManual:
		return kind("Spotlight", "A few pages, set apart.", ask("Pages", nodes(&p.NavSpotsContentUUIDs)))
	case *content.Recommendation:
		return kind("Recommendation", "Praise for one work.",
			ask("Heading", optional(&p.RecommendationTitle, phrase)), description(&p.RecommendationDescription),
			ask("Work", optional(&p.RecommendationWorkID, work)), ask("Cover on the right", toggle{&p.ImagePositionRight, false}))
	case *content.MaterialGridManual:
		return kind("Chosen works", "Works from the catalogue, picked one by one.",
			grid(&p.MaterialGrid), ask("Works", works(&p.MaterialGridWorkIDs)), ask("Works (older list)", unlessBlank{works(&p.WorkID)}))
	case *content.MaterialGridAutomatic:
		return kind("Works from a search", "The works that a catalogue search finds.",
			grid(&p.MaterialGrid), search(&p.CQLSearch, &p.MaterialAmount))
	case *content.MaterialGridLinkAutomatic:
		return kind("Works from a link", "The works behind the address of a search.",
			grid(&p.MaterialGrid), ask("Address of the search", required(address(&p.MaterialGridLink))), ask("Number of works", amount{&p.MaterialAmount}))

	case *content.GoTextBody:
		return kind("Go text", "Running text, with headings, lists, tables and links.", ask("Text", prose(&p.Body)))
	case *content.GoImages:
		return kind("Go pictures", "One picture, or several in a row.", ask("Pictures", pictures(&p.GoImages)))
	case *content.GoLinkbox:
		return kind("Go link box", "A coloured box around a button.",
			ask("Heading", required(oneLine(&p.Title))), ask("Description", lines(&p.GoDescription)),
			ask("Colour", optional(&p.GoColor, colour)), ask("Picture", optional(&p.GoImage, picture)),
			ask("Go button", ParagraphKind(&p.GoLinkParagraph).fields))
	case *content.GoLink:
		return kind("Go button", "A link that looks like a button.",
			ask("Link", required(link(&p.Link))), ask("Open in a new tab", toggle{&p.TargetBlank, false}),
			ask("Label for screen readers", optional(&p.AriaLabel, oneLine)))
	case *content.GoMaterialSliderManual:
		return kind("Go chosen works", "Works from the catalogue, picked one by one.",
			ask("Heading", required(oneLine(&p.Title))), ask("Works", works(&p.MaterialSliderWorkIDs)))
	case *content.GoMaterialSliderAutomatic:
		return kind("Go works from a search", "The works that a catalogue search finds.",
			ask("Heading", required(oneLine(&p.Title))), search(&p.CQLSearch, &p.SliderAmountOfMaterials))
	case *content.GoVideo:
		return kind("Go film", "A film under a heading.", titledFilm(&p.Title, &p.Embed))
	case *content.GoVideoBundleManual:
		return kind("Go film with chosen works", "A film beside works picked one by one.",
			titledFilm(&p.GoVideoTitle, &p.Embed), ask("Works", works(&p.VideoBundleWorkIDs)))
	case *content.GoVideoBundleAutomatic:
		return kind("Go film with a search", "A film beside the works that a search finds.",
			titledFilm(&p.GoVideoTitle, &p.Embed), search(&p.CQLSearch, &p.VideoAmountOfMaterials))
	case *content.GoVideoBundleVerticalManual:
		return kind("Go upright film with chosen works", "An upright film beside works picked one by one.",
			titledUprightFilm(&p.GoVideoTitle, &p.Embed), ask("Works", works(&p.VideoBundleWorkIDs)))
	case *content.GoVideoBundleVerticalAuto:
		return kind("Go upright film with a search", "An upright film beside the works that a search finds.",
			titledUprightFilm(&p.GoVideoTitle, &p.Embed), search(&p.CQLSearch, &p.VideoAmountOfMaterials))
	default:
		return kind("Unknown paragraph", "")
	}
}

// Fields that several types share.

func teaser(t *content.Teaser) field {
	return together(
		ask("Subtitle", optional(&t.Subtitle, oneLine)),
		ask("Teaser text", optional(&t.TeaserText, lines)).hinted("Shown in lists."),
		ask("Teaser picture", optional(&t.TeaserImage, picture)))
}

func byline(b *content.Byline) field {
	return together(ask("Author", optional(&b.OverrideAuthor, oneLine)), ask("Show the author", toggle{&b.ShowOverrideAuthor, true}))
}

func canonical(l **content.Link) field {
	return ask("First published at", optional(l, bareLink)).hinted("If the text has its home elsewhere, search engines are sent to this address.")
}

func heading(text **string) field     { return ask("Heading", optional(text, oneLine)) }
func description(text **string) field { return ask("Description", optional(text, lines)) }

func grid(g *content.MaterialGrid) field {
	return together(heading(&g.MaterialGridTitle), description(&g.MaterialGridDescription))
}

func search(s **content.CQLSearch, count *int32) field {
	query := func(s *content.CQLSearch) widget {
		return optional(&s.Value, func(v *string) widget { return searchText{text{v, 2}} })
	}
	return together(ask("Search", optional(s, query)).hinted("As in this site's search box, such as author:austen, or in the catalogue's query language, CQL."), ask("Number of works", amount{count}))
}

func titledFilm(title *string, e *content.Embed) field {
	return together(ask("Heading", required(oneLine(title))), ask("Film", required(film(&e.EmbedVideo))))
}

func titledUprightFilm(title *string, e *content.Embed) field {
	return together(ask("Heading", required(oneLine(title))), ask("Film", required(uprightFilm(&e.EmbedVideo))))
}

func genres(words *[]string) widget {
	return list[string]{words, func(word *string) (lang.Text, widget) { return "Genre", oneLine(word) }, "Add a genre"}
}

func credit(c *content.Credit) widget {
	return group{
		ask("Name", required(oneLine(&c.Name))), ask("Role", required(role(&c.Role))),
		ask("Character", optional(&c.Character, oneLine)).hinted("Whom an actor plays."),
	}
}

func works(w *[]*content.WorkID) widget        { return listOf(w, "Work", "Add a work", work) }
func links(l *[]*content.Link) widget          { return listOf(l, "Link", "Add a link", link) }
func pictures(p *[]*content.MediaImage) widget { return listOf(p, "Picture", "Add a picture", picture) }
