package ui

import (
	"fmt"
	"math"
	"net/http"

	"github.com/shelfwire/shelfwire/internal/operations/settings"
)

var ownLogo = NewAsset(static, "static/logo.svg")

// A look is the logo and the colour of one version of the settings.
type look struct {
	version int
	logo    *Asset
	// sheets is empty with the program's own colour.
	sheets []*Asset
}

func (rt *Router) lookOf(current *settings.Current) *look {
	if last := rt.lastLook.Load(); last != nil && last.version == current.Version {
		return last
	}
	l := &look{version: current.Version, logo: ownLogo}
	if logo := current.Logo; logo != nil {
		l.logo = newAsset("logo"+logo.Extension, func() []byte { return logo.Data })
	}
	if current.Color != "" {
		sheet := colorSheet(current.Color)
		l.sheets = []*Asset{newAsset("color.css", func() []byte { return sheet })}
	}
	rt.lastLook.Store(l)
	return l
}

func (rt *Router) serveLook() {
	rt.Mount("GET /favicon.ico", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, rt.lookOf(rt.settings.Current()).logo.Path(), http.StatusFound)
	}))
	rt.Mount("GET /assets/{hash}/{name}", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		l := rt.lookOf(rt.settings.Current())
		for _, asset := range append([]*Asset{l.logo}, l.sheets...) {
			if asset.Path() == r.URL.Path {
				asset.ServeHTTP(w, r)
				return
			}
		}
		http.NotFound(w, r)
	}))
}

// colorSheet replaces the accents of base.css. It shades the colour as far as text in it, and on it, needs to be read.
func colorSheet(hex string) []byte {
	var c rgb
	_, _ = fmt.Sscanf(hex, "#%02x%02x%02x", &c[0], &c[1], &c[2]) // the settings have checked it
	black, white := rgb{}, rgb{255, 255, 255}
	dark, light := c, c
	for dark.luminance() > 0.11 {
		dark = dark.mix(black, 0.05)
	}
	for light.luminance() < 0.5 {
		light = light.mix(white, 0.1)
	}
	return fmt.Appendf(nil, `:root:root:root {
  --accent: light-dark(%s, %s);
  --tint: light-dark(%s, %s);
  --dark: %s;
  --pico-primary-background: %[1]s;
  --pico-primary-hover-background: %[6]s;
  --pico-primary-focus: %[7]s;
}
`, dark, light, dark.mix(white, 0.9), dark.mix(rgb{20, 25, 27}, 0.7), dark.mix(black, 0.55), dark.mix(black, 0.25), dark.mix(light, 0.4))
}

type rgb [3]uint8

func (c rgb) String() string { return fmt.Sprintf("#%02x%02x%02x", c[0], c[1], c[2]) }

func (c rgb) mix(other rgb, share float64) rgb {
	for i := range c {
		c[i] = uint8(math.Round(float64(c[i])*(1-share) + float64(other[i])*share))
	}
	return c
}

// luminance is close to WCAG's, from 0 for black to 1 for white.
func (c rgb) luminance() float64 {
	linear := func(value uint8) float64 { return math.Pow(float64(value)/255, 2.2) }
	return 0.2126*linear(c[0]) + 0.7152*linear(c[1]) + 0.0722*linear(c[2])
}
