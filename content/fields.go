package content

// Typed is a node's fields, a paragraph or a media item.
type Typed interface {
	// TypeName is the value's type in GraphQL.
	TypeName() string
}

// Fields are what one type of node has beyond its title and paragraphs.
type Fields interface {
	Typed
	// section is the first segment of the addresses of such nodes.
	section() string
}

// AnyFields holds the fields of exactly one node type.
type AnyFields struct {
	Article    *Article    `json:"article,omitempty"`
	Page       *Page       `json:"page,omitempty"`
	GoArticle  *GoArticle  `json:"goArticle,omitempty"`
	GoCategory *GoCategory `json:"goCategory,omitempty"`
	GoPage     *GoPage     `json:"goPage,omitempty"`
	Event      *Event      `json:"event,omitempty"`
}

// FieldsOf wraps the fields of one node type.
func FieldsOf(fields Fields) AnyFields { return wrap[AnyFields](fields) }

// Get returns the member that is set, or nil.
func (f *AnyFields) Get() Fields { return unwrap[Fields](f) }

// A Teaser presents a node in lists.
type Teaser struct {
	Subtitle    *string     `json:"subtitle,omitempty"`
	TeaserText  *string     `json:"teaserText,omitempty"`
	TeaserImage *MediaImage `json:"teaserImage,omitempty"`
}

// A Byline names the author of an article.
type Byline struct {
	OverrideAuthor     *string `json:"overrideAuthor,omitempty"`
	ShowOverrideAuthor *bool   `json:"showOverrideAuthor,omitempty"`
}

// DropHiddenAuthor takes out an author who is not to be shown.
func (b *Byline) DropHiddenAuthor() {
	if b.ShowOverrideAuthor != nil && !*b.ShowOverrideAuthor {
		b.OverrideAuthor = nil
	}
}

// An Article is news or a feature.
type Article struct {
	Teaser
	Byline
	CanonicalURL *Link `json:"canonicalUrl,omitempty"`
}

// A Page is standing information.
type Page struct {
	Teaser
	CanonicalURL  *Link   `json:"canonicalUrl,omitempty"`
	HeroTitle     *string `json:"heroTitle,omitempty"`
	DisplayTitles *bool   `json:"displayTitles,omitempty"`
}

// A GoArticle is an article for Go, the children's site. Its teaser image is required.
type GoArticle struct {
	Teaser
	Byline
	GoArticleImage *MediaImage `json:"goArticleImage,omitempty"`
}

// A GoCategory is a section of the children's site.
type GoCategory struct {
	CategoryMenuTitle string      `json:"categoryMenuTitle"`
	CategoryMenuImage MediaImage  `json:"categoryMenuImage"`
	CategoryMenuSound *MediaAudio `json:"categoryMenuSound,omitempty"`
	GoColor           *string     `json:"goColor,omitempty"`
}

// A GoPage is a page of the children's site, made of paragraphs alone.
type GoPage struct{}

// An Event happens at a set time.
type Event struct {
	Teaser
	Start    DateTime  `json:"start"`
	End      *DateTime `json:"end,omitempty"`
	AllDay   bool      `json:"allDay,omitempty"`
	Location *string   `json:"location,omitempty"`
	// Cancelled events stay published, so that those who planned to come find out.
	Cancelled bool `json:"cancelled,omitempty"`
	// CanonicalURL is the organiser's own page for the event.
	CanonicalURL *Link `json:"canonicalUrl,omitempty"`
	// Genres are a source's own words for the kind of event. They are not terms, so
	// a listing's hundreds do not become topics to subscribe to.
	Genres  []string  `json:"genres,omitempty"`
	Credits []*Credit `json:"credits,omitempty"`
}

// A Credit names someone who takes part in an event or a programme.
type Credit struct {
	// Role is one of CreditRoles.
	Role string `json:"role"`
	Name string `json:"name"`
	// Character is whom an actor plays.
	Character *string `json:"character,omitempty"`
}

// CreditRoles are XMLTV's, in its order.
var CreditRoles = []string{"director", "actor", "writer", "adapter", "producer", "composer", "editor", "presenter", "commentator", "guest"}

// Ends is the event's end, or its start if it has none.
func (e *Event) Ends() DateTime {
	if e.End == nil {
		return e.Start
	}
	return *e.End
}

func (*Article) TypeName() string    { return "NodeArticle" }
func (*Page) TypeName() string       { return "NodePage" }
func (*GoArticle) TypeName() string  { return "NodeGoArticle" }
func (*GoCategory) TypeName() string { return "NodeGoCategory" }
func (*GoPage) TypeName() string     { return "NodeGoPage" }
func (*Event) TypeName() string      { return "NodeEvent" }

func (*Article) section() string    { return "articles" }
func (*Page) section() string       { return "pages" }
func (*GoArticle) section() string  { return "go" }
func (*GoCategory) section() string { return "go" }
func (*GoPage) section() string     { return "go" }
func (*Event) section() string      { return "events" }

// Sections are the first segments that Node.Path can give.
var Sections = []string{"articles", "pages", "go", "events"}
