package demo

import (
	"cmp"
	"context"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/sharing/site"
)

// The hub's terms. The site subscribes to the first, and the playground's example takes
// it too, as the term of the newest article.
const (
	reading  = "Reading"
	children = "Children"
	howTo    = "How-to"
)

func addContent(ctx context.Context, d *Demo) error {
	hub, library := &writer{ctx: ctx, content: d.Hub.Content}, &writer{ctx: ctx, content: d.Site.Content, written: 2}
	hub.term(reading, content.Category)
	hub.term(children, content.Category)
	hub.term(howTo, content.Tag)
	writeReading(hub)
	writeGuides(hub)
	writeForChildren(hub)
	writeLocalPages(library)
	if err := cmp.Or(hub.err, library.err); err != nil {
		return err
	}
	_, err := d.Site.Site.Subscribe(ctx, site.SubscriptionInput{TermID: idOf(reading), Publish: true})
	return err
}

// writeReading has a cycle of links: sea, night, club, and sea again.
func writeReading(w *writer) {
	terms := []string{reading}
	w.node(entry{key: "sea", title: "Books with salt in them", terms: terms, fields: &content.Article{
		Teaser: teaser("Whalers, castaways and one very patient lighthouse: a shelf for anyone who stops to look at boats.", w.picture(sailing, sea, "A sailing boat on green waves")),
		Byline: content.Byline{OverrideAuthor: new("The fiction desk")},
	}},
		text(`<p>A ship is a novelist's dream: a handful of people, nowhere to go, and weather. Perhaps that is why sea stories age so well. The rigging may need a footnote, but the quarrel in the galley never does.</p>
<h2>Where to come aboard</h2><p>Begin with something short. If you find yourself checking the wind on the way to work, you are ready for the whale.</p>
<table><thead><tr><th>Book</th><th>Author</th><th>Allow</th></tr></thead><tbody>
<tr><td>Typhoon</td><td>Joseph Conrad</td><td>An evening</td></tr><tr><td>Treasure Island</td><td>Robert Louis Stevenson</td><td>A weekend</td></tr>
<tr><td>Moby-Dick</td><td>Herman Melville</td><td>A winter</td></tr></tbody></table>`),
		&content.Recommendation{
			RecommendationTitle: &content.Text{Value: "To the Lighthouse"}, RecommendationWorkID: work("lighthouse", "book"),
			RecommendationDescription: new("Virginia Woolf's family plans a short boat trip, and takes ten years to make it."),
		},
		&content.Links{Link: []*content.Link{linkTo("night", "Next: what to read when you cannot sleep")}})

	w.node(entry{key: "night", title: "What to read when you cannot sleep", terms: terms, fields: &content.Article{
		Teaser: teaser("The right book for three in the morning is good, but not too good.", w.picture(town, night, "Lit windows under the moon")),
	}},
		text(`<p>Leave the thriller on the shelf. At night you want short chapters, a kind voice and nothing that has to be resolved before dawn.</p>
<h2>Three kinds that work</h2><ul><li><strong>Diaries.</strong> Somebody else's Tuesday is very calming.</li><li><strong>Nature writing.</strong> Moss is in no hurry.</li><li><strong>Old favourites.</strong> You know how it ends, so you can let go.</li></ul>`),
		&content.MaterialGridManual{
			MaterialGrid:        content.MaterialGrid{MaterialGridTitle: new("On our bedside table")},
			MaterialGridWorkIDs: []*content.WorkID{work("walden", "book"), work("pillow-book", "e-book"), work("cranford", "audiobook")},
		},
		&content.Links{Link: []*content.Link{linkTo("club", "Next: start a book club that lasts")}})

	w.node(entry{key: "club", title: "Start a book club that lasts", terms: []string{reading, howTo}, fields: &content.Article{
		Teaser: teaser("Six people, a fixed evening, and permission not to finish.", w.picture(shelves, autumn, "Two shelves of books in warm colours")),
	}},
		text(`<p>Most clubs end because nobody can find a date. Pick the first Thursday of the month, and meet whether three come or nine.</p>`),
		question("Who chooses the book?", "Take turns. A vote gives you the book that nobody minds, and that is seldom one to talk about."),
		question("What if nobody liked it?", "Then you are in for your best evening."),
		&content.Files{Files: []*content.MediaDocument{{
			MediaItem: content.MediaItem{Name: "Questions to get the talk going"},
			MediaFile: content.File{Name: new("questions.txt"), Blob: w.upload("questions.txt",
				[]byte("Where did you nearly stop?\nWhom would you not invite to dinner?\nWhat happens the day after the last page?\n"))},
		}}},
		&content.Banner{
			UnderlinedTitle: &content.Text{Value: "Need a <u>first book</u>?"}, BannerDescription: new("Sea stories give a new club plenty to argue about."),
			BannerLink: *linkTo("sea", "Books with salt in them"), BannerImage: w.picture(sailing, dawn, "A sailing boat at dawn"),
		})

	w.node(entry{key: "walk", title: "Take a book for a walk", terms: terms, fields: &content.Article{
		Teaser: teaser("An audiobook turns the long way home into the better one.", w.picture(hills, meadow, "Green hills with fir trees")),
	}},
		text(`<p>A chapter is about three kilometres. Listen while you walk and the two get mixed up for good: years later, a certain gate will still be where the letter arrived.</p>`),
		&content.Medias{Medias: []*content.MediaImage{w.picture(hills, dawn, "Hills at sunrise"), w.picture(hills, night, "The same hills by moonlight")}},
		&content.MaterialGridAutomatic{
			MaterialGrid:   content.MaterialGrid{MaterialGridTitle: new("Audiobooks about walking")},
			MaterialAmount: 8, CQLSearch: &content.CQLSearch{Value: new(`subject="walking" and type="audiobook"`)},
		})

	w.node(entry{key: "winter", title: "A winter of reading", terms: terms, fields: &content.Page{
		Teaser: teaser("Everything for the dark months, in one place.", w.picture(town, dawn, "A row of houses at dusk")),
	}},
		&content.Hero{
			HeroTitle: "Twelve weeks, one armchair", HeroContentType: new("Theme"), HeroImage: w.picture(shelves, sea, "Shelves of blue and green books"),
			HeroDescription: &content.Text{Value: "<p>No targets and no badges. Just good reasons to stay in.</p>"}, HeroLink: linkTo("club", "Find company"),
		},
		&content.CardGridManual{Title: new("Begin here"), GridContentUUIDs: idsOf("sea", "night", "walk")})

	w.node(entry{key: "silent", title: "Silent reading evening", terms: terms,
		fields: event(teaser("Bring a book and say nothing, together.", w.picture(shelves, dawn, "Shelves in evening light")), 6, 19, "The reading room"),
	}, text(`<p>We dim the lights, make tea and read for two hours. There is no discussion afterwards, unless you start one.</p>`))

	w.node(entry{key: "poems", title: "Poems for the bus stop", terms: terms, draft: true, fields: &content.Article{
		Teaser: content.Teaser{TeaserText: new("Short enough to finish before the number 12 comes.")},
	}}, text(`<p>This one is a draft. Publish it on the hub, and the site has it a moment later.</p>`))
}

func writeGuides(w *writer) {
	terms := []string{howTo}
	w.node(entry{key: "house", title: "Find out who lived in your house", terms: terms, fields: &content.Article{
		Teaser: teaser("Censuses, street directories and a free afternoon are all it takes.", w.picture(town, sea, "Gabled houses by day")),
	}}, text(`<p>Work backwards, ten years at a time.</p><h2>Mind the numbers</h2><p>Streets were renumbered more often than you would think. Find the plot on an old map first, or you may grow fond of the neighbours' ancestors.</p>`))

	w.node(entry{key: "wet", title: "First aid for a wet book", terms: terms, fields: &content.Article{
		Teaser: teaser("Keep it away from the radiator, and do not open it yet.", w.picture(sailing, night, "A boat on a dark sea")),
	}}, text(`<ol><li>Stand it on end, on a towel.</li><li>When it stops dripping, put kitchen paper between every twenty pages.</li><li>Change the paper until it stays dry, then leave the book under something heavy.</li></ol><p>If it is one of ours, just tell us. We have seen worse.</p>`))
}

// writeForChildren has a nested paragraph: the link inside the link box.
func writeForChildren(w *writer) {
	terms := []string{children}
	w.node(entry{key: "den", title: "Build a reading den", terms: terms, fields: &content.GoArticle{
		Teaser: teaser("You need two chairs, a blanket and a torch.", w.picture(hills, autumn, "Orange hills under a red sun")),
	}},
		&content.GoTextBody{Body: content.Text{Value: `<p>Put the chairs back to back, a big step apart. Throw the blanket over. Grown-ups may come in if they know the password and bring a snack.</p>`}},
		&content.GoLinkbox{
			Title: "Den ready?", GoDescription: "Then you need something to read in it.", GoColor: new("content_color_1"),
			GoImage: w.picture(shelves, meadow, "Shelves of green books"), GoLinkParagraph: content.GoLink{Link: *linkTo("adventures", "Find an adventure")},
		})

	w.node(entry{key: "adventures", title: "Adventures", terms: terms, fields: &content.GoCategory{
		CategoryMenuTitle: "Adventures", CategoryMenuImage: *w.picture(sailing, meadow, "A boat with an orange sail"), GoColor: new("content_color_4"),
	}}, &content.GoMaterialSliderManual{Title: "Maps, islands and secret doors", MaterialSliderWorkIDs: []*content.WorkID{work("garden", "book"), work("alice", "audiobook")}})
}

func writeLocalPages(w *writer) {
	w.node(entry{key: "hours", title: "Opening hours", fields: &content.Page{
		Teaser: teaser("When the doors are open, and when there is someone at the desk.", w.picture(town, meadow, "Houses along the quay")),
	}}, text(`<table><thead><tr><th>Day</th><th>Open</th><th>Staffed</th></tr></thead><tbody><tr><td>Monday to Friday</td><td>8–21</td><td>10–17</td></tr><tr><td>Saturday and Sunday</td><td>8–18</td><td>10–14</td></tr></tbody></table>`))
}
