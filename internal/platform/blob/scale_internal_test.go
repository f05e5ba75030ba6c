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

	xdraw "golang.org/x/image/draw"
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
		if err != nil || !bytes.Equal(narrowed.(*image.RGBA).Pix, narrow(picture, 320).Pix) {
			t.Errorf("%s differs: %v", name, err)
		}
	}
}

func exifSegmentOf(o orientation) string {
	return "\xff\xe1\x00\x22Exif\x00\x00II\x2a\x00\x08\x00\x00\x00\x01\x00\x12\x01\x03\x00\x01\x00\x00\x00" + string(rune(o)) + "\x00\x00\x00\x00\x00\x00\x00"
}

func TestEachOrientationIsUndone(t *testing.T) {
	var photo bytes.Buffer
	if err := jpeg.Encode(&photo, paint(image.NewRGBA(image.Rect(0, 0, 64, 32))), nil); err != nil {
		t.Fatal(err)
	}
	// Exif names the sides at which the first stored row and the first stored column belong.
	stored := image.NewRGBA(image.Rect(0, 0, 3, 2))
	for i, letter := range []byte("abcdef") {
		stored.Pix[4*i] = letter
	}
	for n, want := range []string{"abc def", "abc def", "cba fed", "fed cba", "def abc", "ad be cf", "da eb fc", "fc eb da", "cf be ad"} {
		s, err := readSource(strings.NewReader(photo.String()[:2]+exifSegmentOf(orientation(n))+photo.String()[2:]), 16)
		if err != nil {
			t.Fatal(err)
		}
		upright := s.orientation.apply(stored)
		rows := make([]string, upright.Rect.Dy())
		for i := 0; i < len(upright.Pix); i += 4 {
			rows[i/upright.Stride] += string(rune(upright.Pix[i]))
		}
		if got := strings.Join(rows, " "); got != want {
			t.Errorf("orientation %d gives %s, not %s", n, got, want)
		}
	}
}

func TestStripsLeaveNoSeams(t *testing.T) {
	picture, whole := paint(image.NewRGBA(image.Rect(0, 0, 1001, 900))), image.NewRGBA(image.Rect(0, 0, 640, 575))
	xdraw.CatmullRom.Scale(whole, whole.Rect, picture, picture.Bounds(), draw.Src, nil)
	for i, got := range resize(picture, whole.Rect.Size()).Pix {
		// Between the two passes, colours are rounded and kept within their range.
		if off := int(got) - int(whole.Pix[i]); max(off, -off) > 16 {
			t.Fatalf("byte %d is %d, not %d", i, got, whole.Pix[i])
		}
	}
}

func TestAProgressivePhotographIsPricedWithItsCoefficients(t *testing.T) {
	const pixels, halfColour = 48_000_000, "\x01\x22\x00\x02\x11\x01\x03\x11\x01"
	if baseline, progressive := jpegMemory(pixels, []byte(halfColour), false, false), jpegMemory(pixels, []byte(halfColour), true, false); baseline != 72e6 || progressive != 360e6 {
		t.Errorf("got %d and %d", baseline, progressive)
	}
}

func FuzzAPictureIsScaledOrLeftAlone(f *testing.F) {
	var photo, drawing bytes.Buffer
	picture := paint(image.NewNRGBA(image.Rect(0, 0, 20, 10)))
	if err := errors.Join(jpeg.Encode(&photo, picture, nil), png.Encode(&drawing, picture)); err != nil {
		f.Fatal(err)
	}
	f.Add(photo.String()[:2] + exifSegmentOf(6) + photo.String()[2:])
	f.Add(drawing.String())
	f.Fuzz(func(t *testing.T, file string) {
		const width, mostPixels = 8, 100_000
		s, err := readSource(strings.NewReader(file), width)
		if err != nil || area(s.size) > mostPixels || area(s.size) == 0 {
			return
		}
		if header, err := readIHDR(strings.NewReader(file)); err == nil && strings.HasPrefix(file, pngSignature) {
			_, _ = decodeNarrowed(bufio.NewReader(strings.NewReader(file)), header, width) // only large ones get here otherwise
		}
		if scaled := scale(strings.NewReader(file), width); scaled != nil {
			if config, _, err := image.DecodeConfig(bytes.NewReader(scaled)); err != nil || config.Width != width {
				t.Errorf("it is %d wide: %v", config.Width, err)
			}
		}
	})
}
