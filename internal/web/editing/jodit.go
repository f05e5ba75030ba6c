package editing

import (
	"context"

	"github.com/shelfwire/shelfwire/internal/web/lang"
)

// joditTexts are what the rich text editor says in our toolbars and their dialogs. It has no Danish of its own.
var joditTexts = []lang.Text{
	"Insert format block", "Normal", "Heading 2", "Heading 3", "Quote", "Bold", "Italic", "Underline",
	"Insert Unordered List", "Insert Ordered List", "Clear Formatting", "Undo", "Redo",
	"Insert link", "URL", "Text", "Open in new tab", "Insert", "Update", "Unlink", "Open link", "Edit link", "Link",
	"Insert table", "Add column", "Insert column before", "Insert column after", "Add row", "Insert row above", "Insert row below",
	"Merge", "Split", "Split vertical", "Split horizontal", "Delete", "Delete table", "Delete row", "Delete column", "Empty cell",
}

func joditWords(ctx context.Context) map[lang.Text]string {
	words := make(map[lang.Text]string, len(joditTexts))
	for _, text := range joditTexts {
		words[text] = lang.T(ctx, text)
	}
	return words
}
