package blob

import (
	"image"

	lru "github.com/hashicorp/golang-lru/v2"
)

// pictureSizes saves opening a file again, which in a bucket is a request. A hash has one size for good.
var pictureSizes, _ = lru.New[string, image.Point](20_000) // it fails only for a size below one

// PictureSize gives a picture's width and height when it is upright, or zeros for a file that is no picture.
func (s *Store) PictureSize(hash string) (image.Point, error) {
	if size, ok := pictureSizes.Get(hash); ok {
		return size, nil
	}
	file, _, err := s.Get(hash)
	if err != nil {
		return image.Point{}, err
	}
	defer file.Close()
	header, _ := readSource(file, Widths[0]) // a picture that cannot be scaled has a size all the same
	size := header.orientation.upright(header.size)
	if size != (image.Point{}) {
		pictureSizes.Add(hash, size)
	}
	return size, nil
}
