package listing

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/platform/optional"
)

// An Item becomes an event if it has a Start, and otherwise an article.
type Item struct {
	// Key tells the item from the channel's others, for good: the node's ID comes from it.
	Key string `json:"key"`
	// Series is what the occurrences of one recurring event share. See Items.Reject.
	Series string `json:"-"`
	// Line is where the item stands in the filtered content; 0 is unknown.
	Line int `json:"-"`

	Title    string `json:"title"`
	Subtitle string `json:"subtitle,omitempty"`
	// Summary is for lists. By default it is the beginning of the body.
	Summary string `json:"summary,omitempty"`
	// Text or HTML is the body. HTML is sanitised later.
	Text string `json:"text,omitempty"`
	HTML string `json:"html,omitempty"`
	// Link is the item's page at the source.
	Link     string `json:"link,omitempty"`
	Language string `json:"language,omitempty"`
	// Picture is the address of the teaser picture, and Image that picture once it has been fetched.
	Picture string              `json:"picture,omitempty"`
	Image   *content.MediaImage `json:"-"`

	Author string `json:"author,omitempty"`
	// Published is zero for an undated article, which gets the time of its first import.
	Published time.Time `json:"published,omitzero"`

	// Start is in the zone in which the event is shown. An all-day event runs from
	// midnight to the midnight after its last day.
	Start time.Time `json:"start,omitzero"`
	End   time.Time `json:"end,omitzero"`
	// UntilNext gives an event without an End the channel's next start, in whichever
	// batch, if that comes within a day.
	UntilNext bool   `json:"untilNext,omitempty"`
	AllDay    bool   `json:"allDay,omitempty"`
	Cancelled bool   `json:"cancelled,omitempty"`
	Location  string `json:"location,omitempty"`

	// Place is the name of a branch or a venue, of which Location is then a room.
	Place     string           `json:"place,omitempty"`
	Address   string           `json:"address,omitempty"`
	Audience  content.Audience `json:"audience,omitempty"`
	Prices    []*content.Price `json:"prices,omitempty"`
	TicketURL string           `json:"ticketUrl,omitempty"`
	SoldOut   bool             `json:"soldOut,omitempty"`

	Genres  []string          `json:"genres,omitempty"`
	Credits []*content.Credit `json:"credits,omitempty"`
}

// LongestGap is how far off the next start may be for UntilNext. Monday's talk does
// not last until Thursday's.
const LongestGap = 24 * time.Hour

const teaserLength = 240

// IsEvent reports whether the item has a start.
func (it *Item) IsEvent() bool { return !it.Start.IsZero() }

// SetBody sets HTML if description has markup, and otherwise Text.
func (it *Item) SetBody(description string) {
	if LooksLikeHTML(description) {
		it.HTML = description
	} else {
		it.Text = description
	}
}

// AddGenre adds a genre, unless it is blank or the item has it or enough others.
func (it *Item) AddGenre(genre string) {
	const most = 50
	genre = Excerpt(genre, content.MaxNameLength)
	if genre != "" && len(it.Genres) < most && !slices.Contains(it.Genres, genre) {
		it.Genres = append(it.Genres, genre)
	}
}

// AddCredit adds a credit, unless it names nobody or its role is not one of content.CreditRoles.
func (it *Item) AddCredit(role, name, character string) {
	name = Excerpt(name, content.MaxNameLength)
	if name != "" && slices.Contains(content.CreditRoles, role) {
		it.Credits = append(it.Credits, &content.Credit{Role: role, Name: name, Character: optional.Of(OneLine(character))})
	}
}

// PlainBody gives the body as text.
func (it *Item) PlainBody() string {
	if it.HTML != "" {
		return PlainText(it.HTML)
	}
	return it.Text
}

// Document gives what the item's node says. It has yet to be sanitised and checked.
func (it *Item) Document() content.Document {
	doc := content.Document{Title: it.Title, Language: optional.Of(it.Language)}
	teaser := content.Teaser{TeaserImage: it.Image, Subtitle: optional.Of(it.Subtitle), TeaserText: optional.Of(Excerpt(cmp.Or(it.Summary, it.PlainBody()), teaserLength))}
	var link *content.Link
	if it.Link != "" {
		link = &content.Link{URL: new(it.Link)}
	}
	if it.IsEvent() {
		doc.PublicationDate = dateTime(it.Start)
		doc.Fields.Event = &content.Event{
			Teaser: teaser, Start: doc.PublicationDate, AllDay: it.AllDay, Cancelled: it.Cancelled,
			Location: optional.Of(it.Location), CanonicalURL: link, Genres: it.Genres, Credits: it.Credits,
			Audience: optional.Of(it.Audience), Prices: it.Prices, TicketURL: optional.Of(it.TicketURL), SoldOut: it.SoldOut,
		}
		if strings.EqualFold(it.Place, content.Online.Name) {
			doc.Fields.Event.Place = new(content.Online)
		} else if it.Place != "" {
			doc.Fields.Event.Place = &content.Place{Name: it.Place, Street: it.Address}
		}
		if it.End.After(it.Start) {
			doc.Fields.Event.End = new(dateTime(it.End.In(it.Start.Location())))
		}
	} else {
		doc.Fields.Article = &content.Article{Teaser: teaser, CanonicalURL: link}
		if it.Author != "" {
			doc.Fields.Article.Byline = content.Byline{OverrideAuthor: new(it.Author), ShowOverrideAuthor: new(true)}
		}
		if !it.Published.IsZero() {
			doc.PublicationDate = dateTime(it.Published)
		}
	}
	switch {
	case it.HTML != "":
		doc.Paragraphs = []content.AnyParagraph{{TextBody: &content.TextBody{Body: content.Text{Value: it.HTML, Format: content.FormatBasic}}}}
	case it.Text != "":
		doc.Paragraphs = []content.AnyParagraph{{TextBody: &content.TextBody{Body: content.Text{Value: it.Text, Format: content.FormatPlain}}}}
	}
	return doc
}

// ItemOf is the reverse of Document, for any node. page is the node's own address,
// which becomes the Link of a node that has none and holds more than an item can.
func ItemOf(n *content.Node, page string) Item {
	teaser := n.Teaser()
	it := Item{
		Key: n.ID.String(), Title: n.Title, Subtitle: optional.Value(teaser.Subtitle), Summary: optional.Value(teaser.TeaserText),
		Language: optional.Value(n.Language), Published: n.PublicationDate.Time(),
	}
	if event := n.Fields.Event; event != nil {
		it.Start, it.AllDay, it.Cancelled = event.Start.Time(), event.AllDay, event.Cancelled
		it.Audience, it.Prices, it.TicketURL, it.SoldOut = optional.Value(event.Audience), event.Prices, optional.Value(event.TicketURL), event.SoldOut
		if event.Series != nil {
			it.Series = event.Series.ID.String()
		}
		it.Location, it.Link = event.Where(), optional.Value(optional.Value(event.CanonicalURL).URL)
		it.Genres, it.Credits = event.Genres, event.Credits
		if event.End != nil {
			it.End = event.End.Time().In(it.Start.Location())
		}
	}
	if article := n.Fields.Article; article != nil {
		it.Link = optional.Value(optional.Value(article.CanonicalURL).URL)
		if optional.Value(article.ShowOverrideAuthor) {
			it.Author = optional.Value(article.OverrideAuthor)
		}
	}
	var bodies []*content.Text
	for _, p := range n.Paragraphs {
		if p.TextBody != nil {
			bodies = append(bodies, &p.TextBody.Body)
		} else if p.GoTextBody != nil {
			bodies = append(bodies, &p.GoTextBody.Body)
		}
	}
	it.setBodies(bodies)
	if !strings.HasPrefix(it.Link, "http") {
		it.Link = ""
		if len(bodies) < len(n.Paragraphs) || teaser.TeaserImage != nil {
			it.Link = page
		}
	}
	return it
}

func (it *Item) setBodies(bodies []*content.Text) {
	parts, anyHTML := make([]string, len(bodies)), slices.ContainsFunc(bodies, (*content.Text).IsHTML)
	for i, body := range bodies {
		parts[i] = body.Value
		if anyHTML && !body.IsHTML() {
			parts[i] = AsHTML(body.Value)
		}
	}
	if anyHTML {
		it.HTML = strings.Join(parts, "\n")
	} else {
		it.Text = strings.Join(parts, "\n\n")
	}
}

func dateTime(t time.Time) content.DateTime {
	// A zone that is only an offset has no name.
	return content.DateTime{Timestamp: t.Unix(), Timezone: cmp.Or(t.Location().String(), "UTC")}
}
