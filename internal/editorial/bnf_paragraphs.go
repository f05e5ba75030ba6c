package editorial

import (
	"context"
	"errors"
	"io/fs"
	"iter"
	"net/url"
	"slices"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/format/markup"
)

// What a Drupal site can hold of a node. Its importer checks nothing: a value that is
// too long fails the node, and markup or list items that it has no room for just vanish.

type namedTypesKey struct{}

// WithNamedTypes tells the service which types a Drupal site's query has fragments on.
// The sites share one password, so nothing else tells an older one from a newer.
func WithNamedTypes(ctx context.Context, named map[string]bool) context.Context {
	return context.WithValue(ctx, namedTypesKey{}, named)
}

// isTooNew reports whether a paragraph uses a type that the calling Drupal site is too old for.
func isTooNew(ctx context.Context, p *content.AnyParagraph) bool {
	named, _ := ctx.Value(namedTypesKey{}).(map[string]bool)
	for part := range content.All[content.Typed](p) {
		if name := part.TypeName(); content.LateInBNF(name) && !named[name] {
			return true
		}
	}
	return false
}

// fitParagraphs gives a node only paragraphs that the calling Drupal site can take and show.
func (s *Service) fitParagraphs(ctx context.Context, n *content.Node) error {
	var fitted []content.AnyParagraph
	for i := range n.Paragraphs {
		p := &n.Paragraphs[i]
		if !n.BNFTakes(p) || isTooNew(ctx, p) {
			continue
		}
		pieces, err := s.fitMarkup(p)
		if err != nil {
			return err
		}
		for _, piece := range pieces {
			fitted = append(fitted, splitList(piece)...)
		}
	}
	n.Paragraphs = fitted
	n.FillDefaults(n.ID) // the new paragraphs need IDs
	return nil
}

// fitMarkup rewrites a paragraph's texts, and makes paragraphs of the pictures in them.
// Running text is cut where a picture stands; any other paragraph is followed by its pictures.
func (s *Service) fitMarkup(p *content.AnyParagraph) ([]content.AnyParagraph, error) {
	pictures := textPictures{service: s, stored: map[string]content.Blob{}}
	forGo := p.GoTextBody != nil
	running := forGo || p.TextBody != nil
	var pieces []content.AnyParagraph
	if !running {
		pieces = append(pieces, *p)
	}
	for text := range content.All[*content.Text](p) {
		if !text.IsHTML() {
			continue
		}
		format, parts := markup.ForDrupal(*text, pictures.isStored)
		*text = content.Text{Format: format}
		for i, part := range parts {
			switch {
			case part.Picture != nil:
				pieces = appendPicture(pieces, pictures.media(part.Picture), forGo)
			case !running:
				text.Value += part.HTML
			case i == 0:
				text.Value = part.HTML
				pieces = append(pieces, *p)
			case forGo:
				pieces = append(pieces, content.ParagraphOf(&content.GoTextBody{Body: content.Text{Format: format, Value: part.HTML}}))
			default:
				pieces = append(pieces, content.ParagraphOf(&content.TextBody{Body: content.Text{Format: format, Value: part.HTML}}))
			}
		}
	}
	if pieces == nil {
		pieces = append(pieces, *p)
	}
	return pieces, pictures.err
}

func appendPicture(pieces []content.AnyParagraph, picture *content.MediaImage, forGo bool) []content.AnyParagraph {
	if forGo {
		return append(pieces, content.ParagraphOf(&content.GoImages{GoImages: []*content.MediaImage{picture}}))
	}
	return append(pieces, content.ParagraphOf(&content.Medias{Medias: []*content.MediaImage{picture}}))
}

// textPictures finds the files of the pictures in some text. A picture on another server
// is not one: Drupal would fail the node whenever it could not download it.
type textPictures struct {
	service *Service
	stored  map[string]content.Blob
	err     error
}

func (t *textPictures) isStored(p markup.Picture) bool {
	address, err := url.Parse(p.Source)
	if err != nil || address.Host != "" {
		return false
	}
	hash, ok := content.FileHash(address.Path)
	if !ok {
		return false
	}
	file, err := StatFile(t.service.files, hash)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		t.err = err
	}
	t.stored[p.Source] = file
	return err == nil && file.IsImage()
}

func (t *textPictures) media(p *markup.Picture) *content.MediaImage {
	media := &content.MediaImage{MediaImage: content.Image{Blob: t.stored[p.Source], Alt: &p.Alt}}
	media.Name = "Picture"
	if p.Alt != "" {
		media.Name = p.Alt
	}
	if p.Title != "" {
		media.MediaImage.Title = &p.Title
	}
	return media
}

// How many items Drupal keeps of a row of pictures or a spotlight, and of a grid of cards.
const (
	bnfRowLength  = 2
	bnfGridLength = 6
)

// splitList makes several paragraphs of one that has more items than that.
func splitList(p content.AnyParagraph) []content.AnyParagraph {
	pieces := []content.AnyParagraph{p}
	switch {
	case p.Medias != nil:
		for row := range overflow(&p.Medias.Medias, bnfRowLength) {
			pieces = append(pieces, content.ParagraphOf(&content.Medias{Medias: row}))
		}
	case p.GoImages != nil:
		for row := range overflow(&p.GoImages.GoImages, bnfRowLength) {
			pieces = append(pieces, content.ParagraphOf(&content.GoImages{GoImages: row}))
		}
	case p.NavSpotsManual != nil:
		for row := range overflow(&p.NavSpotsManual.NavSpotsContentUUIDs, bnfRowLength) {
			pieces = append(pieces, content.ParagraphOf(&content.NavSpotsManual{NavSpotsContentUUIDs: row}))
		}
	case p.CardGridManual != nil:
		for grid := range overflow(&p.CardGridManual.GridContentUUIDs, bnfGridLength) {
			pieces = append(pieces, content.ParagraphOf(&content.CardGridManual{GridContentUUIDs: grid}))
		}
	}
	return pieces
}

// overflow cuts a list to a length, and gives the rest in pieces of that length.
func overflow[T any](list *[]T, length int) iter.Seq[[]T] {
	end := min(len(*list), length)
	rest := (*list)[end:]
	*list = (*list)[:end:end]
	return slices.Chunk(rest, length)
}
