package demo

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"

	"golang.org/x/image/vector"
)

// The demo draws its pictures, which keeps the program small.

const width, height = 1280, 720

// A palette goes from the sky's colour to the foreground's, and ends with an accent.
type palette [6]uint32

var (
	dawn   = palette{0xfbe3c4, 0xf2b48c, 0xd98270, 0x8f5568, 0x403a5a, 0xfff8ea}
	sea    = palette{0xdcefee, 0x9fd3cf, 0x55a8a6, 0x24777b, 0x134a55, 0xf2b84b}
	meadow = palette{0xf6f1d5, 0xcfdd9b, 0x93bb78, 0x558b62, 0x2b5747, 0xe8794a}
	night  = palette{0x1b2447, 0x36467a, 0x2a3763, 0x1d284d, 0x111832, 0xf7e7b0}
	autumn = palette{0xf9ecd9, 0xf2b84b, 0xd9772f, 0x11605c, 0x5a2f25, 0xb7412c}
)

type point struct{ x, y float64 }

type canvas struct {
	*image.RGBA
	*rand.Rand
	palette
}

// A scene draws on a canvas that has the sky's colour.
type scene func(canvas)

func paint(draw scene, p palette, seed uint64) image.Image {
	c := canvas{image.NewRGBA(image.Rect(0, 0, width, height)), rand.New(rand.NewPCG(seed, 0)), p}
	c.box(0, 0, 0, width, height)
	draw(c)
	return c.RGBA
}

func (c canvas) shape(shade int, points ...point) {
	var bounds image.Rectangle
	for _, p := range points {
		bounds = bounds.Union(image.Rect(int(p.x), int(p.y), int(p.x)+1, int(p.y)+1))
	}
	bounds = bounds.Intersect(c.Rect)
	outline := vector.NewRasterizer(bounds.Dx(), bounds.Dy())
	step := outline.MoveTo
	for _, p := range points {
		step(float32(p.x)-float32(bounds.Min.X), float32(p.y)-float32(bounds.Min.Y))
		step = outline.LineTo
	}
	outline.ClosePath()
	rgb := c.palette[shade]
	outline.Draw(c.RGBA, bounds, image.NewUniform(color.RGBA{uint8(rgb >> 16), uint8(rgb >> 8), uint8(rgb), 255}), image.Point{})
}

func (c canvas) box(shade int, x, y, w, h float64) {
	c.shape(shade, point{x, y}, point{x + w, y}, point{x + w, y + h}, point{x, y + h})
}

// light is a sun, a moon or a star.
func (c canvas) light(x, y, radius float64) {
	var points []point
	for angle := 0.0; angle < 2*math.Pi; angle += 0.05 {
		points = append(points, point{x + radius*math.Cos(angle), y + radius*math.Sin(angle)})
	}
	c.shape(5, points...)
}

func (c canvas) between(low, high float64) float64 { return low + c.Float64()*(high-low) }

// ridge fills what lies under a wavy line.
func (c canvas) ridge(shade int, level, swell, length float64) {
	points, phase := []point{{width, height}, {0, height}}, c.between(0, 7)
	for x := 0.0; x <= width; x += 4 {
		points = append(points, point{x, level + swell*math.Sin(phase+x/length)})
	}
	c.shape(shade, points...)
}

func hills(c canvas) {
	c.light(c.between(250, 1000), 230, 95)
	for shade := 1; shade <= 4; shade++ {
		c.ridge(shade, 260+95*float64(shade), c.between(25, 55), c.between(130, 260))
	}
	for range 9 {
		x, top := c.between(60, 1220), c.between(470, 560)
		c.shape(4, point{x, top}, point{x + 48, height}, point{x - 48, height})
	}
}

func sailing(c canvas) {
	c.light(c.between(150, 400), 200, 80)
	c.ridge(1, 410, 8, 40)
	x := c.between(650, 950)
	c.shape(5, point{x, 150}, point{x + 150, 440}, point{x, 440})
	c.shape(3, point{x - 14, 200}, point{x - 14, 440}, point{x - 130, 440})
	c.shape(4, point{x - 160, 455}, point{x + 180, 455}, point{x + 120, 530}, point{x - 110, 530})
	for shade := 2; shade <= 4; shade++ {
		c.ridge(shade, 365+72*float64(shade), 6*float64(shade), 24*float64(shade))
	}
}

func shelves(c canvas) {
	for _, floor := range []float64{330, 650} {
		for x := c.between(60, 160); x < width-130; {
			w, h := c.between(34, 70), c.between(160, 255)
			if c.IntN(9) > 0 {
				c.box(1+c.IntN(5), x, floor-h, w, h)
				c.box(0, x+8, floor-h+26, w-16, 7)
			}
			x += w + 5
		}
		c.box(4, 30, floor, width-60, 18)
	}
}

func town(c canvas) {
	for range 50 {
		c.light(c.between(5, width-5), c.between(5, 330), c.between(1.5, 3.5))
	}
	c.light(c.between(200, 1050), 170, 62)
	c.ridge(1, 480, 30, 220)
	for x := 10.0; x < width-150; x += 158 {
		shade, eaves := 2+c.IntN(3), c.between(390, 520)
		c.shape(shade, point{x, height}, point{x, eaves}, point{x + 75, eaves - 75}, point{x + 150, eaves}, point{x + 150, height})
		for window := range 6 {
			if c.IntN(3) > 0 {
				c.box(5, x+32+56*float64(window%2), eaves+20+62*float64(window/2), 30, 38)
			}
		}
	}
}
