package blob

import (
	"bufio"
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"image/png"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/disintegration/imaging"
)

// paint gives slopes and noise, for which an encoder chooses each of its filters.
func paint(picture draw.Image) image.Image {
	random := rand.New(rand.NewPCG(1, 2))
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			noise := random.IntN(1 + y%7*y%40)
			picture.Set(x, y, color.NRGBA{R: uint8(x + noise), G: uint8(y + noise), B: uint8(x * y / 64), A: uint8(255 - x/8)})
		}
	}
	return picture
}

func TestAPNGInBandsIsThePictureThatItIsWhole(t *testing.T) {
	bounds := image.Rect(0, 0, 1001, 600)
	for name, picture := range map[string]draw.Image{
		"colour": image.NewNRGBA(bounds), "deep": image.NewNRGBA64(bounds), "grey": image.NewGray(bounds),
		"two bits": image.NewPaletted(bounds, color.Palette{color.Black, color.White, color.NRGBA{R: 200, A: 160}}),
	} {
		var file bytes.Buffer
		if err := png.Encode(&file, paint(picture)); err != nil {
			t.Fatal(err)
		}
		header, err := readIHDR(bytes.NewReader(file.Bytes()))
		if err != nil {
			t.Fatal(err)
		}
		narrowed, err := decodeNarrowed(bufio.NewReader(&file), header, 320)
		if err != nil || !bytes.Equal(imaging.Clone(narrowed).Pix, imaging.Resize(picture, 320, 600, imaging.CatmullRom).Pix) {
			t.Errorf("%s differs: %v", name, err)
		}
	}
}

func TestEachOrientationIsUndone(t *testing.T) {
	var photo bytes.Buffer
	if err := jpeg.Encode(&photo, paint(image.NewRGBA(image.Rect(0, 0, 64, 32))), nil); err != nil {
		t.Fatal(err)
	}
	for n := range byte(9) {
		exif := "\xff\xe1\x00\x22Exif\x00\x00II\x2a\x00\x08\x00\x00\x00\x01\x00\x12\x01\x03\x00\x01\x00\x00\x00" + string(rune(n)) + "\x00\x00\x00\x00\x00\x00\x00"
		file := photo.String()[:2] + exif + photo.String()[2:]
		s, err := readSource(strings.NewReader(file), 16)
		stored, storedErr := imaging.Decode(strings.NewReader(file))
		upright, uprightErr := imaging.Decode(strings.NewReader(file), imaging.AutoOrientation(true))
		if err := errors.Join(err, storedErr, uprightErr); err != nil {
			t.Fatal(err)
		}
		if !bytes.Equal(s.orientation.apply(imaging.Clone(stored)).Pix, imaging.Clone(upright).Pix) || s.orientation.upright(s.size) != upright.Bounds().Size() {
			t.Errorf("orientation %d is not undone", n)
		}
	}
}

func TestAProgressivePhotographIsPricedWithItsCoefficients(t *testing.T) {
	const pixels, halfColour = 48_000_000, "\x01\x22\x00\x02\x11\x01\x03\x11\x01"
	if baseline, progressive := jpegMemory(pixels, []byte(halfColour), false, false), jpegMemory(pixels, []byte(halfColour), true, false); baseline != 72e6 || progressive != 360e6 {
		t.Errorf("got %d and %d", baseline, progressive)
	}
}
