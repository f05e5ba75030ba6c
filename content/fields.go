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
