package ui

import (
	"context"

	"github.com/shelfwire/shelfwire/internal/web/lang"
)

// A Concern is one line on the dashboard: something that needs a person, and where to see to it.
type Concern struct {
	Tone       Tone
	Text, Path string
}

// A Lookout tells an editor's dashboard what needs attention in one area.
type Lookout func(ctx context.Context) ([]Concern, error)

// Counted is a concern about some things, or none if there are none. text takes the count.
func Counted(ctx context.Context, count int, tone Tone, text lang.Text, path string) []Concern {
	if count == 0 {
		return nil
	}
	return []Concern{{Tone: tone, Text: lang.T(ctx, text, count), Path: path}}
}
