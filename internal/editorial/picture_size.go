package editorial

import (
	"errors"
	"fmt"
	"image"
	"io/fs"
	"strings"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/platform/blob"
)

// PictureSize gives a picture's width and height as it is shown, or zeros if it cannot be read.
// The hash must come from something that the caller may see.
func (s *Service) PictureSize(hash string) (image.Point, error) {
	size, err := s.files.PictureSize(hash)
	if errors.Is(err, fs.ErrNotExist) {
		return image.Point{}, nil
	}
	return size, err
}

// ScaledAddress gives a picture's address at the narrowest width on offer that is enough.
func ScaledAddress(address string, needed int) string {
	for _, width := range blob.Widths {
		if width >= needed {
			return content.ScaledPath(address, width)
		}
	}
	return address
}

// Srcset lists a picture's addresses by width, for the attribute of that name. Its own width is zero if it is not known.
func Srcset(address string, ownWidth int) string {
	var candidates []string
	for _, width := range blob.Widths {
		if ownWidth > 0 && width >= ownWidth {
			candidates = append(candidates, fmt.Sprintf("%s %dw", address, ownWidth))
			break
		}
		candidates = append(candidates, fmt.Sprintf("%s %dw", content.ScaledPath(address, width), width))
	}
	return strings.Join(candidates, ", ")
}
