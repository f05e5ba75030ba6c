package blob

import (
	"errors"
	"io/fs"

	"github.com/shelfwire/shelfwire/internal/content"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
)

// Attach checks that each file that a document uses is stored and of the right
// kind, and writes its size and type into the document.
func (s *Store) Attach(doc *content.Document) error {
	_, hashes := doc.References()
	stored := make(map[string]content.Blob, len(hashes))
	for _, hash := range hashes {
		file, err := s.Stat(hash)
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
