package importer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"time"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/format/listing"
	"github.com/shelfwire/shelfwire/internal/platform/fetch"
	"github.com/shelfwire/shelfwire/internal/store"
)

const (
	maxPictureSize = 20 << 20
	// pictureTime is how long one batch may spend on new pictures.
	pictureTime = 10 * time.Minute
)

// fetchPictures gives items the pictures that they name. Each address is fetched once for a node,
// and one that fails costs the item only its picture.
func (c *channelRound) fetchPictures(ctx context.Context, o *outcome, items *listing.Items) error {
	var pictured []*listing.Item
	for i := range items.List {
		if it := &items.List[i]; it.Picture != "" && (!it.IsEvent() || !cmp.Or(it.End, it.Start).Before(o.Since)) {
			pictured = append(pictured, it)
		}
	}
	fetching, stop := context.WithTimeout(ctx, pictureTime)
	defer stop()
	fetched := map[string]content.Blob{}
	return store.InBatches(pictured, func(batch []*listing.Item) error {
		ids := make([]uuid.UUID, len(batch))
		for i, it := range batch {
			ids[i] = nodeID(c.term, it.Key)
		}
		held, err := store.View(ctx, c.store, func(r *store.Reader) (map[uuid.UUID]*content.Node, error) {
			return r.Without(store.NodeParagraphs).NodesByID(ctx, ids)
		})
		if err != nil {
			return err
		}
		for i, it := range batch {
			image := &content.MediaImage{MediaItem: content.MediaItem{Identity: content.Identity{ID: uuid.NewSHA1(ids[i], []byte(it.Picture))}, Name: it.Title}}
			if n := held[ids[i]]; n != nil && n.Teaser().TeaserImage != nil && n.Teaser().TeaserImage.ID == image.ID {
				fetched[it.Picture] = n.Teaser().TeaserImage.MediaImage.Blob
			}
			if fetched[it.Picture].Hash == "" {
				if fetched[it.Picture], err = c.fetchPicture(fetching, it.Picture, o.addresses[0]); err != nil {
					items.Warn(it.Line, "%.60q: its picture cannot be fetched: %s", it.Title, fetch.Problem(err))
					continue
				}
			}
			image.MediaImage.Blob, it.Image = fetched[it.Picture], image
		}
		return ctx.Err()
	})
}

func (c *channelRound) fetchPicture(ctx context.Context, address string, source *url.URL) (content.Blob, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return content.Blob{}, err
	}
	answer, err := c.client(source).Do(request)
	if err != nil {
		return content.Blob{}, err
	}
	defer answer.Body.Close()
	if answer.StatusCode != http.StatusOK {
		return content.Blob{}, newStatusError(answer)
	}
	stored, err := c.files.Put(http.MaxBytesReader(nil, answer.Body, maxPictureSize), "")
	if errors.As(err, new(*http.MaxBytesError)) {
		return content.Blob{}, fmt.Errorf("it is larger than %d MB", maxPictureSize>>20)
	}
	file := content.Blob{Hash: stored.Hash, Size: stored.Size, ContentType: stored.ContentType}
	if err != nil || !file.IsImage() {
		return content.Blob{}, cmp.Or(err, errors.New("it is not a JPEG, PNG, GIF or WebP picture"))
	}
	return file, nil
}
