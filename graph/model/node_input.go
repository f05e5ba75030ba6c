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
		LaterDates bool
	}
)

// Inputs turns the input of saveNodes into what the service takes.
func Inputs(given []NodeInput) ([]editorial.Input, error) {
	inputs := make([]editorial.Input, len(given))
	for i := range given {
		// The validator enforces @oneOf on literals only, not on variables.
		shared := slices.Collect(content.All[*SharedInput](&given[i]))
		if len(shared) != 1 {
			return nil, fault.New(fault.BadInput, "Node %d needs exactly one member, such as article, not %d.", i+1, len(shared))
		}
		in := shared[0]
		inputs[i] = editorial.Input{
			ID: in.ID, Status: in.Status, TermIDs: in.TermIDs, BaseRevision: in.BaseRevision, Schedule: in.Schedule,
			Document: content.Document{Title: in.Title, Language: in.Language, Paragraphs: in.Paragraphs},
		}
		if in.PublicationDate != nil {
			inputs[i].PublicationDate = *in.PublicationDate
		}
		inputs[i].LaterDates = given[i].Event != nil && given[i].Event.LaterDates
		// An input is Fields too, by embedding them; the fields themselves come last.
		fields := slices.Collect(content.All[content.Fields](&given[i]))
		inputs[i].Fields = content.FieldsOf(fields[len(fields)-1])
	}
	return inputs, nil
}
