package model

import (
	"slices"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/editorial"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
)

// NodeInput is one node of any type.
type NodeInput struct {
	Article    *ArticleInput
	Page       *PageInput
	GoArticle  *GoArticleInput
	GoCategory *GoCategoryInput
	GoPage     *GoPageInput
	Event      *EventInput
}

// SharedInput is the part that the inputs of all node types share.
type SharedInput struct {
	ID              uuid.UUID
	Title           string
	Status          *bool
	TermIDs         []uuid.UUID
	PublicationDate *content.DateTime
	Language        *string
	Paragraphs      []content.AnyParagraph
	BaseRevision    *int
	Schedule        *content.Schedule
}

// The inputs of the node types.
type (
	ArticleInput struct {
		SharedInput
		content.Article
	}
	PageInput struct {
		SharedInput
		content.Page
	}
	GoArticleInput struct {
		SharedInput
		content.GoArticle
	}
	GoCategoryInput struct {
		SharedInput
		content.GoCategory
	}
	GoPageInput struct {
		SharedInput
		content.GoPage
	}
	EventInput struct {
		SharedInput
		content.Event
	}
)

// Drafts turns the input of saveNodes into what the service takes.
func Drafts(inputs []NodeInput) ([]editorial.Draft, error) {
	drafts := make([]editorial.Draft, len(inputs))
	for i := range inputs {
		// The validator enforces @oneOf on literals only, not on variables.
		shared := slices.Collect(content.All[*SharedInput](&inputs[i]))
		if len(shared) != 1 {
			return nil, fault.New(fault.BadInput, "Node %d needs exactly one member, such as article, not %d.", i+1, len(shared))
		}
		in := shared[0]
		drafts[i] = editorial.Draft{
			ID: in.ID, Status: in.Status, TermIDs: in.TermIDs, BaseRevision: in.BaseRevision, Schedule: in.Schedule,
			Document: content.Document{Title: in.Title, Language: in.Language, Paragraphs: in.Paragraphs},
		}
		if in.PublicationDate != nil {
			drafts[i].PublicationDate = *in.PublicationDate
		}
		// An input is Fields too, by embedding them; the fields themselves come last.
		fields := slices.Collect(content.All[content.Fields](&inputs[i]))
		drafts[i].Fields = content.FieldsOf(fields[len(fields)-1])
	}
	return drafts, nil
}
