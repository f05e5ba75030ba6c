package editorial

import (
	"cmp"
	"context"
	"io"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/picture"
	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/platform/optional"
	"github.com/shelfwire/shelfwire/internal/store"
)

// A Picture is one in the library. A node that uses it has a copy of its texts, which travels with the node.
type Picture struct {
	Hash, URL string
	PictureTexts
}

// PictureTexts describe a picture. Only the name is required.
type PictureTexts struct{ Name, Alt, Credit string }

func (t PictureTexts) folded() string { return store.Fold(t.Name + " " + t.Alt + " " + t.Credit) }

func (t PictureTexts) check() error {
	return fault.Input(cmp.Or(content.CheckName("the name", t.Name),
		content.CheckName("the alt text", cmp.Or(t.Alt, t.Name)), content.CheckName("the credit", cmp.Or(t.Credit, t.Name))))
}

func (s *Service) pictureOf(row *ent.Picture) *Picture {
	file := content.Blob{Hash: row.Hash, ContentType: row.ContentType}
	return &Picture{row.Hash, s.base + file.Path(row.Name), PictureTexts{row.Name, row.Alt, row.Credit}}
}

// Pictures lists the library, newest first: all of it, or the pictures whose texts hold each word of search.
func (s *Service) Pictures(ctx context.Context, search string, first int, after string) (store.Page[*Picture], error) {
	if err := auth.Require(ctx, auth.Editor); err != nil {
		return store.Page[*Picture]{}, err
	}
	page, err := store.View(ctx, s.store, func(r *store.Reader) (store.Page[*ent.Picture], error) {
		query := r.Picture.Query()
		for _, word := range store.Words(search) {
			query.Where(picture.FoldedTextsContains(word))
		}
		page, err := store.ReadCountedPage(ctx, query, store.ByIDDescending(func(row *ent.Picture) int { return row.ID }), first, after)
		return page, err
	})
	return store.MapPage(page, s.pictureOf), err
}

// Picture gives the library's picture with that hash, or nil.
func (s *Service) Picture(ctx context.Context, hash string) (*Picture, error) {
	if err := auth.Require(ctx, auth.Editor); err != nil {
		return nil, err
	}
	return store.View(ctx, s.store, func(r *store.Reader) (*Picture, error) { return s.findPicture(ctx, r, hash) })
}

func (s *Service) findPicture(ctx context.Context, r *store.Reader, hash string) (*Picture, error) {
	row, err := r.Picture.Query().Where(picture.Hash(hash)).Only(ctx)
	if err != nil {
		return nil, ent.MaskNotFound(err)
	}
	return s.pictureOf(row), nil
}

// AddPicture stores a picture and puts it in the library. One that is there already keeps its texts.
func (s *Service) AddPicture(ctx context.Context, fileName string, r io.Reader) (*Picture, error) {
	file, err := s.Upload(ctx, fileName, r)
	if err != nil {
		return nil, err
	}
	if !slices.Contains([]string{"image/jpeg", "image/png", "image/gif", "image/webp"}, file.ContentType) {
		return nil, fault.New(fault.BadInput, "“%.200s” is not a JPEG, PNG, GIF or WebP picture.", fileName)
	}
	image := &content.MediaImage{MediaImage: content.Image{Blob: *file}}
	// Browsers send a quote in a file's name as %22.
	image.Name = strings.ReplaceAll(strings.TrimSuffix(fileName, path.Ext(fileName)), "%22", `"`)
	return edit(ctx, s, func(tx *store.Tx) (*Picture, error) {
		if err := addToLibrary(ctx, tx, map[string]*content.MediaImage{file.Hash: image}); err != nil {
			return nil, err
		}
		return s.findPicture(ctx, &tx.Reader, file.Hash)
	})
}

// addPicturesOf puts the pictures of nodes that are edited here in the library.
func addPicturesOf(ctx context.Context, tx *store.Tx, nodes []*content.Node) error {
	images := map[string]*content.MediaImage{}
	for _, n := range nodes {
		if requireEditable(n) != nil {
			continue
		}
		for image := range content.All[*content.MediaImage](&n.Document) {
			images[image.MediaImage.Hash] = cmp.Or(images[image.MediaImage.Hash], image)
		}
	}
	return addToLibrary(ctx, tx, images)
}

// addToLibrary adds pictures, given by hash, and fills in the texts that known ones lack.
func addToLibrary(ctx context.Context, tx *store.Tx, images map[string]*content.MediaImage) error {
	return store.InBatches(slices.Sorted(maps.Keys(images)), func(hashes []string) error {
		rows, err := tx.Picture.Query().Where(picture.HashIn(hashes...)).All(ctx)
		if err != nil {
			return err
		}
		known := map[string]PictureTexts{}
		for _, row := range rows {
			known[row.Hash] = PictureTexts{row.Name, row.Alt, row.Credit}
		}
		for _, hash := range hashes {
			old, image := known[hash], images[hash]
			t := PictureTexts{cmp.Or(old.Name, strings.TrimSpace(image.Name), "Picture"), cmp.Or(old.Alt, optional.Value(image.MediaImage.Alt)), cmp.Or(old.Credit, optional.Value(image.Byline))}
			if t == old {
				continue
			}
			err := tx.Upsert(ctx, picture.Table,
				store.Key(picture.FieldHash, hash), store.Initial(picture.FieldContentType, image.MediaImage.ContentType),
				store.Set(picture.FieldName, t.Name), store.Set(picture.FieldAlt, t.Alt), store.Set(picture.FieldCredit, t.Credit), store.Set(picture.FieldFoldedTexts, t.folded()),
			)
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// DescribePicture changes a picture's texts. The alt text and the credit also change in
// the nodes that have the old ones, but for copies that follow the hub.
func (s *Service) DescribePicture(ctx context.Context, hash string, t PictureTexts) (*Picture, error) {
	t = PictureTexts{strings.TrimSpace(t.Name), strings.TrimSpace(t.Alt), strings.TrimSpace(t.Credit)}
	return edit(ctx, s, func(tx *store.Tx) (*Picture, error) {
		old, err := s.findPicture(ctx, &tx.Reader, hash)
		if old == nil {
			return nil, cmp.Or(err, fault.New(fault.NotFound, "The library has no such picture."))
		}
		if err := t.check(); err != nil {
			return nil, err
		}
		auth.Audit(ctx, tx, "picture.changed", uuid.Nil, t.Name)
		err = tx.Picture.Update().Where(picture.Hash(hash)).SetName(t.Name).SetAlt(t.Alt).SetCredit(t.Credit).SetFoldedTexts(t.folded()).Exec(ctx)
		if err != nil {
			return nil, err
		}
		_, err = changeUsers(ctx, tx, hash, func(n *content.Node) error {
			for image := range content.All[*content.MediaImage](&n.Document) {
				if image.MediaImage.Hash == hash {
					reword(&image.MediaImage.Alt, old.Alt, t.Alt)
					reword(&image.Byline, old.Credit, t.Credit)
				}
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
		return s.findPicture(ctx, &tx.Reader, hash)
	})
}

func reword(text **string, from, to string) {
	if optional.Value(*text) == from && from != to {
		*text = &to
	}
}

// RemovePicture takes a picture that no node uses out of the library, and reports whether
// it was there. The file stays, for revisions and deleted nodes.
func (s *Service) RemovePicture(ctx context.Context, hash string) (bool, error) {
	return edit(ctx, s, func(tx *store.Tx) (bool, error) {
		users, err := tx.NodesUsingFile(ctx, hash)
		if err != nil || len(users) > 0 {
			return false, cmp.Or(err, fault.New(fault.Conflict, "The picture is in use. Take it out of its nodes first."))
		}
		auth.Audit(ctx, tx, "picture.removed", uuid.Nil, hash)
		count, err := tx.Picture.Delete().Where(picture.Hash(hash)).Exec(ctx)
		return count > 0, err
	})
}

// ErasePicture takes a purged file out of the library, if it is there, and its name out of the audit trail.
func ErasePicture(ctx context.Context, tx *store.Tx, hash string) error {
	row, err := tx.Picture.Query().Where(picture.Hash(hash)).Only(ctx)
	if err != nil {
		return ent.MaskNotFound(err)
	}
	if err := tx.EraseFromAuditTrail(ctx, "picture", row.Name); err != nil {
		return err
	}
	return tx.Picture.DeleteOne(row).Exec(ctx)
}
