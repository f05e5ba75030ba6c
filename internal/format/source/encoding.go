package source

import (
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/ianaindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/shelfwire/shelfwire/internal/format/bibjson"
)

// An Encoding is the name of a character encoding, as ParseEncoding gives it. Zero is unknown.
type Encoding string

// The encodings that are told without being named. As on the web, Latin-1 is taken to be Windows-1252.
const (
	UTF8    Encoding = "utf-8"
	Latin1  Encoding = "windows-1252"
	MARC8   Encoding = "marc-8"
	ISO5426 Encoding = "iso-5426"
)

// otherNames are those that people use and the registries lack, folded.
var otherNames = map[string]Encoding{
	"": "", "marc8": MARC8, "ansel": MARC8, "iso5426": ISO5426, "latin1": Latin1, "ansi": Latin1, "macroman": "macintosh",
}

// ParseEncoding reads a name that the web or IANA knows, or that of one of MARC's own.
func ParseEncoding(name string) (Encoding, error) {
	if known, ok := otherNames[bibjson.Fold(name)]; ok {
		return known, nil
	}
	named := Encoding(strings.ToLower(strings.TrimSpace(name)))
	found := named.lookup()
	if found == nil {
		return "", fmt.Errorf("%.40q is no known encoding; give a name such as utf-8, windows-1251, iso-8859-2, cp850 or marc-8", name)
	}
	if usual, err := htmlindex.Name(found); err == nil {
		return Encoding(usual), nil
	}
	return named, nil
}

func (e Encoding) lookup() encoding.Encoding {
	found, err := htmlindex.Get(string(e))
	if err != nil || found == encoding.Replacement {
		found, _ = ianaindex.IANA.Encoding(string(e)) // nil for an unknown name
	}
	return found
}

// IsMARC reports whether the encoding is one that only ISO 2709 files have.
func (e Encoding) IsMARC() bool { return e == MARC8 || e == ISO5426 }

// NewDecoder is for an encoding that is neither zero nor one of MARC's.
func (e Encoding) NewDecoder() *encoding.Decoder { return e.lookup().NewDecoder() }

// Decode returns r as UTF-8, on the same terms. A byte-order mark overrules the encoding.
func (e Encoding) Decode(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(e.NewDecoder()))
}
