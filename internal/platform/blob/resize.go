package blob

import (
	"image"

	"golang.org/x/image/draw"
)

// Package draw takes 32 bytes for each pixel that it works on, so it is given a strip at a time.
// A picture is first narrowed and then lowered, which leaves no seams between the strips.
const stripPixels = 200_000

func resize(picture image.Image, size image.Point) *image.RGBA {
	return lower(narrow(picture, size.X), size.Y)
}

func narrow(picture image.Image, width int) *image.RGBA {
	from := picture.Bounds()
	if same, ok := picture.(*image.RGBA); ok && from.Dx() == width {
		return same
	}
	narrowed := image.NewRGBA(image.Rect(0, 0, width, from.Dy()))
	height := min(1+stripPixels/from.Dx(), from.Dy())
	// The scaler would convert each pixel's colour four times.
	strip := image.NewRGBA(image.Rect(0, 0, from.Dx(), height))
	scaler := draw.CatmullRom.NewScaler(width, height, from.Dx(), height)
	for top := 0; top < from.Dy(); top += height {
		draw.Draw(strip, strip.Rect, picture, from.Min.Add(image.Pt(0, top)), draw.Src)
		scaler.Scale(narrowed, image.Rect(0, top, width, top+height), strip, strip.Rect, draw.Src, nil)
	}
	return narrowed
}

func lower(picture *image.RGBA, height int) *image.RGBA {
	from := picture.Rect
	lowered := image.NewRGBA(image.Rect(0, 0, from.Dx(), height))
	width := min(1+stripPixels/from.Dy(), from.Dx())
	scaler := draw.CatmullRom.NewScaler(width, height, width, from.Dy())
	for left := 0; left < from.Dx(); left += width {
		left := min(left, from.Dx()-width) // the last strip overlaps the one before
		scaler.Scale(lowered, image.Rect(left, 0, left+width, height), picture, image.Rect(left, 0, left+width, from.Dy()), draw.Src, nil)
	}
	return lowered
}
