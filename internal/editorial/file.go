package editorial

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"slices"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/platform/blob"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/store"
)

// Upload stores a file for nodes to use. Until a published one does, only editors can read it.
func (s *Service) Upload(ctx context.Context, name string, r io.Reader) (*content.Blob, error) {
	if err := auth.Require(ctx, auth.Editor); err != nil {
		return nil, err
	}
	stored, err := s.files.Put(r, "")
	switch {
	case errors.Is(err, blob.ErrTooLarge):
		return nil, fault.Wrap(err, fault.LimitExceeded, "The file is larger than %d MB.", blob.MaxSize>>20)
	case errors.Is(err, blob.ErrEmpty):
		return nil, fault.Input(err)
	case err != nil:
		return nil, err
	}
	file := blobOf(stored)
	file.URL = s.base + file.Path(name)
	return &file, nil
}

func blobOf(stored blob.Info) content.Blob {
	return content.Blob{Hash: stored.Hash, Size: stored.Size, ContentType: stored.ContentType}
}

// StatFile describes a stored file as a node refers to it.
func StatFile(files *blob.Store, hash string) (content.Blob, error) {
	stored, err := files.Stat(hash)
	return blobOf(stored), err
}

// AttachFiles checks that each file that a document uses is stored and of the right
// kind, and writes its size and type into the document.
func AttachFiles(files *blob.Store, doc *content.Document) error {
	_, hashes := doc.References()
	stored := make(map[string]content.Blob, len(hashes))
	for _, hash := range hashes {
		file, err := StatFile(files, hash)
		if errors.Is(err, fs.ErrNotExist) {
			return fault.New(fault.BadInput, "no file has the hash %s; upload it first", hash)
		} else if err != nil {
			return err
		}
		stored[hash] = file
	}
	for file := range content.All[*content.Blob](doc) {
		*file = stored[file.Hash]
	}
	for image := range content.All[*content.Image](doc) {
		if !image.IsImage() {
			return fault.New(fault.BadInput, "the file %s is not a JPEG, PNG, GIF or WebP picture", image.Hash)
		}
	}
	return nil
}

// OpenFile opens a file for a caller who may read a node that uses it.
func (s *Service) OpenFile(ctx context.Context, hash string) (io.ReadSeekCloser, content.Blob, error) {
	allowed, err := isEditor(ctx), error(nil)
	if !allowed {
		allowed, err = store.View(ctx, s.store, func(r *store.Reader) (bool, error) {
			if public, err := r.FileIsPublic(ctx, hash); public || err != nil {
				return public, err
			}
			return isInSharedDraft(ctx, r, hash)
		})
	}
	if allowed {
		var file io.ReadSeekCloser
		var info blob.Info
		if file, info, err = s.files.Get(hash); err == nil {
			return file, blobOf(info), nil
		}
	}
	if err == nil || errors.Is(err, fs.ErrNotExist) {
		err = fault.New(fault.NotFound, "There is no such file.")
	}
	return nil, content.Blob{}, err
}

// OpenScaled is OpenFile for a picture at one of blob.Widths. What is small enough,
// or cannot be scaled, comes as it is.
func (s *Service) OpenScaled(ctx context.Context, hash string, width int) (io.ReadSeekCloser, content.Blob, error) {
	if !slices.Contains(blob.Widths, width) {
		return nil, content.Blob{}, fault.New(fault.BadInput, "The width must be one of %v.", blob.Widths)
	}
	original, info, err := s.OpenFile(ctx, hash)
	if err != nil || !info.IsImage() {
		return original, info, err
	}
	if err := original.Close(); err != nil {
		return nil, info, err
	}
	scaled, stored, err := s.files.GetScaled(ctx, hash, width)
	return scaled, blobOf(stored), err
}

// ReplaceFile makes every node that uses one file use another, and counts those
// nodes. Copies that follow the hub are left as they are.
func (s *Service) ReplaceFile(ctx context.Context, oldHash, newHash string) (int, error) {
	return edit(ctx, s, func(tx *store.Tx) (int, error) {
		return changeUsers(ctx, tx, oldHash, func(n *content.Node) error {
			n.ReplaceFile(oldHash, newHash)
			if err := AttachFiles(s.files, &n.Document); err != nil {
				return refuse(err, 0, 1)
			}
			return nil
		})
	})
}

// changeUsers changes and counts the nodes that use a file and may be edited here.
func changeUsers(ctx context.Context, tx *store.Tx, hash string, change func(*content.Node) error) (count int, err error) {
	ids, err := tx.NodesUsingFile(ctx, hash)
	if err != nil {
		return 0, err
	}
	err = store.InBatches(ids, func(batch []uuid.UUID) error {
		nodes, err := tx.NodesInOrder(ctx, batch)
		if err != nil {
			return err
		}
		nodes = slices.DeleteFunc(nodes, func(n *content.Node) bool { return requireEditable(n) != nil })
		for _, n := range nodes {
			if err := change(n); err != nil {
				return err
			}
		}
		count += len(nodes)
		return Save(ctx, tx, nodes...)
	})
	return count, err
}
