package blob

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/disintegration/imaging"
	_ "golang.org/x/image/webp" // imaging brings the other formats

	"github.com/shelfwire/shelfwire/internal/content"
)

// maxPixels bounds the memory that scaling takes; a larger picture is served as it is.
const maxPixels = 50_000_000

// scaling lets one picture be decoded at a time.
var scaling = make(chan struct{}, 1)

// GetScaled is Get for a picture at no more than a width: upright, and a JPEG unless it is
// see-through. Results are kept in the local folder "scaled", which may be emptied at any
// time. An empty file there says that the original will do, or cannot be scaled.
func (s *Store) GetScaled(ctx context.Context, hash string, width int) (io.ReadSeekCloser, content.Blob, error) {
	if !isHash(hash) {
		return nil, content.Blob{}, fs.ErrNotExist
	}
	path := s.scaledPath(hash, width)
	stat, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		if err = s.makeScaled(ctx, hash, width, path); err == nil {
			stat, err = os.Stat(path)
		}
	}
	switch {
	case err != nil:
		return nil, content.Blob{}, err
	case stat.Size() == 0:
		return s.Get(hash)
	}
	scaled, err := os.Open(path)
	if err != nil {
		return nil, content.Blob{}, err
	}
	described, err := describe(scaled, Entry{Hash: hash, Size: stat.Size()})
	if err != nil {
		return nil, content.Blob{}, errors.Join(err, scaled.Close())
	}
	return scaled, described, nil
}

func (s *Store) scaledPath(hash string, width int) string {
	return filepath.Join(s.dir, "scaled", fmt.Sprintf("%s-%d", hash, width))
}

func (s *Store) removeScaled(hash string) {
	for _, width := range content.Widths {
		_ = os.Remove(s.scaledPath(hash, width)) // most were never made
	}
}

func (s *Store) makeScaled(ctx context.Context, hash string, width int, path string) error {
	select {
	case scaling <- struct{}{}:
		defer func() { <-scaling }()
	case <-ctx.Done():
		return ctx.Err()
	}
	// Another request may have made it while this one waited.
	if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	original, _, err := s.Get(hash)
	if err != nil {
		return err
	}
	defer original.Close()
	return s.keep(path, scale(original, width))
}

func scale(original io.ReadSeeker, width int) []byte {
	size, format, err := image.DecodeConfig(original)
	// A GIF may move, and a photograph may be stored on its side.
	if err != nil || format == "gif" || max(size.Width, size.Height) <= width || int64(size.Width)*int64(size.Height) > maxPixels {
		return nil
	}
	if _, err := original.Seek(0, io.SeekStart); err != nil {
		return nil
	}
	picture, err := imaging.Decode(original, imaging.AutoOrientation(true))
	if err != nil || picture.Bounds().Dx() <= width {
		return nil
	}
	small, as := imaging.Resize(picture, width, 0, imaging.CatmullRom), imaging.JPEG
	if !small.Opaque() {
		as = imaging.PNG
	}
	var file bytes.Buffer
	if imaging.Encode(&file, small, as, imaging.JPEGQuality(85)) != nil {
		return nil
	}
	return file.Bytes()
}

// keep writes a file that no reader ever sees half of.
func (s *Store) keep(path string, data []byte) error {
	partial, err := os.CreateTemp(s.dir, partialPattern)
	if err != nil {
		return err
	}
	defer os.Remove(partial.Name())
	_, err = partial.Write(data)
	if err := cmp.Or(err, partial.Sync(), partial.Close(), os.MkdirAll(filepath.Dir(path), 0o700)); err != nil {
		return err
	}
	return os.Rename(partial.Name(), path)
}
