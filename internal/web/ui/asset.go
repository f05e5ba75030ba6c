package ui

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"mime"
	"net/http"
	"path"
	"strings"
	"sync"
)

//go:embed static
var static embed.FS

var baseAssets = []*Asset{
	NewAsset(static, "static/third_party/pico/pico.min.css"),
	NewAsset(static, "static/base.css"),
	NewAsset(static, "static/third_party/htmx/htmx.min.js"),
	NewAsset(static, "static/completions.js"),
}

// An Asset is a style sheet, a script or a picture. Its address holds a hash of its
// bytes, so browsers may keep it for good.
type Asset struct {
	extension string
	path      func() string
	plain     func() []byte
	gzipped   func() []byte
}

// NewAsset names an embedded file. It is read when first needed, and must exist.
func NewAsset(files fs.FS, name string) *Asset {
	return newAsset(path.Base(name), func() []byte {
		data, err := fs.ReadFile(files, name)
		if err != nil {
			panic(err)
		}
		return data
	})
}

func newAsset(name string, read func() []byte) *Asset {
	return &Asset{
		extension: path.Ext(name),
		plain:     read,
		path: sync.OnceValue(func() string {
			sum := sha256.Sum256(read())
			return fmt.Sprintf("/assets/%x/%s", sum[:6], name)
		}),
		gzipped: sync.OnceValue(func() []byte {
			var packed bytes.Buffer
			w := gzip.NewWriter(&packed)
			_, _ = w.Write(read()) // a buffer takes anything
			_ = w.Close()
			return packed.Bytes()
		}),
	}
}

// Path is the asset's address.
func (a *Asset) Path() string { return a.path() }

// Serve makes assets available. Each is served by one area only.
func (rt *Router) Serve(assets ...*Asset) {
	for _, a := range assets {
		rt.Mount("GET "+a.Path(), a)
	}
}

func (a *Asset) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("Content-Type", mime.TypeByExtension(a.extension))
	header.Set("X-Content-Type-Options", "nosniff")
	// An SVG logo may style itself, and do no more.
	header.Set("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'; img-src data:; sandbox")
	header.Set("Cache-Control", "public, max-age=31536000, immutable")
	header.Set("Vary", "Accept-Encoding")
	body := a.plain
	if strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
		header.Set("Content-Encoding", "gzip")
		body = a.gzipped
	}
	_, _ = w.Write(body())
}
