package content

import "github.com/google/uuid"

//go:generate go run ./internal/gen ..

// A Paragraph is one block of a node. Each struct in paragraph_*.go that embeds Identity is
// one. Its API, the client's fragment and its mapper are generated from it and its comments.
type Paragraph interface {
	Typed
	identity() *Identity
}

// Searchable is a paragraph with plain strings that a search should find. Texts, links and
// media are found without it.
type Searchable interface {
	// SearchedStrings may hold nils.
	SearchedStrings() []*string
}

// Identity names a paragraph or a media item. Document.FillDefaults fills in a zero one.
type Identity struct {
	ID uuid.UUID `json:"id"`
}

func (i *Identity) identity() *Identity { return i }

// ParagraphOf wraps one paragraph.
func ParagraphOf(paragraph Paragraph) AnyParagraph { return wrap[AnyParagraph](paragraph) }

// Get returns the member that is set, or nil.
func (p *AnyParagraph) Get() Paragraph { return unwrap[Paragraph](p) }
