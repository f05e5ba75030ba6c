package blob

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	_ "image/gif" // for image.DecodeConfig
	"image/jpeg"
	"image/png"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

	_ "golang.org/x/image/bmp"  // for image.Decode
	_ "golang.org/x/image/tiff" // likewise
	_ "golang.org/x/image/webp" // likewise
)

const (
	// maxScalingMemory bounds what one picture may take; one that needs more is served as it is.
	maxScalingMemory = 176 << 20
	// maxPixels bounds the time likewise.
	maxPixels = 50_000_000
)

// Widths are those to which pictures are scaled.
var Widths = []int{320, 640, 1280, 1920}

// scaling lets one picture be decoded at a time.
var scaling = make(chan struct{}, 1)

// GetScaled is Get for a picture at no more than a width: upright, and a JPEG unless it is
// see-through. Results are kept in the local folder "scaled", which may be emptied at any
// time. An empty file there says that the original will do, or cannot be scaled.
func (s *Store) GetScaled(ctx context.Context, hash string, width int) (io.ReadSeekCloser, Info, error) {
	if !isHash(hash) {
		return nil, Info{}, fs.ErrNotExist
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
		return nil, Info{}, err
	case stat.Size() == 0:
		return s.Get(hash)
	}
	scaled, err := os.Open(path)
	if err != nil {
		return nil, Info{}, err
	}
	described, err := describe(scaled, Entry{Hash: hash, Size: stat.Size()})
	if err != nil {
		return nil, Info{}, errors.Join(err, scaled.Close())
	}
	return scaled, described, nil
}

func (s *Store) scaledPath(hash string, width int) string {
	return filepath.Join(s.dir, "scaled", fmt.Sprintf("%s-%d", hash, width))
}

func (s *Store) removeScaled(hash string) {
	for _, width := range Widths {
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
	scaled := scale(original, width)
	runtime.GC() // or the next picture would be decoded beside this one
	return s.keep(path, scaled)
}

// A source is a picture whose header has been read.
type source struct {
	// size is as it is stored, which may be on its side.
	size        image.Point
	orientation orientation
	// memory is what decode takes.
	memory int64
	decode func(io.Reader) (image.Image, error)
}

func readSource(file io.ReadSeeker, width int) (source, error) {
	config, format, err := image.DecodeConfig(file)
	if err != nil {
		return source{}, err
	}
	if _, err := file.Seek(0, io.SeekStart); err != nil {
		return source{}, err
	}
	size := image.Pt(config.Width, config.Height)
	const mostBytesPerPixel = 8
	s := source{size: size, memory: mostBytesPerPixel * area(size), decode: decodeWhole}
	switch format {
	case "gif":
		return s, errors.New("a GIF may move")
	case "jpeg":
		err = s.readJPEGHeader(bufio.NewReader(file))
	case "png":
		err = s.readPNGHeader(file, width)
	}
	if err == nil {
		_, err = file.Seek(0, io.SeekStart)
	}
	return s, err
}

func decodeWhole(r io.Reader) (image.Image, error) {
	picture, _, err := image.Decode(r)
	return picture, err
}

func area(size image.Point) int64 { return int64(size.X) * int64(size.Y) }

// scale gives nil if the original is to be served.
func scale(original io.ReadSeeker, width int) []byte {
	s, err := readSource(original, width)
	if err != nil || area(s.size) > maxPixels {
		return nil
	}
	// It is turned when it is small, as turning makes a copy.
	upright := s.orientation.upright(s.size)
	if upright.X <= width {
		return nil
	}
	wanted := s.orientation.upright(image.Pt(width, max(1, (upright.Y*width+upright.X/2)/upright.X)))
	// Resizing narrows the picture first, and then lowers it. Weights and strips take up to 128 bytes for each pixel of a side.
	if s.memory+4*area(image.Pt(wanted.X, s.size.Y))+8*area(wanted)+128*int64(s.size.X+s.size.Y) > maxScalingMemory {
		return nil
	}
	picture, err := s.decode(original)
	if err != nil {
		return nil
	}
	small := s.orientation.apply(resize(picture, wanted))
	var file bytes.Buffer
	if small.Opaque() {
		err = jpeg.Encode(&file, small, &jpeg.Options{Quality: 85})
	} else {
		err = png.Encode(&file, small)
	}
	if err != nil {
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
	if err := errors.Join(err, partial.Sync(), partial.Close()); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return os.Rename(partial.Name(), path)
}
