package settings

import (
	"bytes"
	"crypto/sha256"
	"encoding/xml"
	"fmt"
	"mime"
	"net/http"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/net/html/charset"

	"github.com/shelfwire/shelfwire/internal/platform/fault"
)

// MaxLogoBytes bounds a logo that is saved.
const MaxLogoBytes = 512 << 10

// A Logo is a picture file.
type Logo struct {
	// Extension says what kind, as ".png" does.
	Extension string `json:"extension"`
	Data      []byte `json:"data"`
}

// LoadLogo reads the file that the configuration names. It gives nil for no path.
func LoadLogo(path string) (*Logo, error) {
	if path == "" {
		return nil, nil
	}
	extension := strings.ToLower(filepath.Ext(path))
	if !strings.HasPrefix(mime.TypeByExtension(extension), "image/") {
		return nil, fmt.Errorf("the logo %s is not named as a picture; use an SVG, PNG, JPEG or WebP file", path)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("the logo cannot be read: %w", err)
	}
	return &Logo{Extension: extension, Data: data}, nil
}

var logoExtensions = map[string]string{"image/png": ".png", "image/jpeg": ".jpg", "image/webp": ".webp", "image/gif": ".gif"}

// logoOf tells an upload's kind by its bytes. It gives nil for none.
func logoOf(data []byte) (*Logo, error) {
	extension := logoExtensions[http.DetectContentType(data)]
	switch {
	case len(data) == 0:
		return nil, nil
	case len(data) > MaxLogoBytes:
		return nil, fault.Reason("the logo is larger than %d kB", MaxLogoBytes>>10)
	case extension != "":
		return &Logo{Extension: extension, Data: data}, nil
	case isSVG(data):
		return &Logo{Extension: ".svg", Data: data}, nil
	}
	return nil, fault.Reason("the logo is not an SVG, PNG, JPEG, GIF or WebP picture")
}

func isSVG(data []byte) bool {
	decoder := xml.NewDecoder(bytes.NewReader(data))
	decoder.Strict, decoder.CharsetReader = false, charset.NewReaderLabel
	for token, err := decoder.RawToken(); err == nil; token, err = decoder.RawToken() {
		if root, ok := token.(xml.StartElement); ok {
			return root.Name.Local == "svg"
		}
	}
	return false
}

func (l *Logo) hash() string {
	if l == nil {
		return ""
	}
	return fmt.Sprintf("%x", sha256.Sum256(l.Data))
}
