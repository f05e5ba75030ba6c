package harvester

import (
	"bytes"
	"encoding/binary"
	"regexp"
	"slices"
	"unicode/utf8"

	"github.com/shelfwire/shelfwire/internal/format/swar"
)

// otherEncoding matches the mark of UTF-16, which reads as two bad bytes, and the declaration of a legacy charset.
var otherEncoding = regexp.MustCompile(`(?i)^(?:\x{FFFD}{2}|\s*<\?xml[^>]*encoding\s*=\s*["'](?:iso|windows|latin|cp))`)

// mendUTF8 keeps one stray byte from having a whole reply taken for another encoding.
func mendUTF8(body []byte) (mended []byte, changed bool) {
	if utf8.Valid(body) || otherEncoding.Match(body[:min(len(body), 200)]) {
		return body, false
	}
	return bytes.ToValidUTF8(body, []byte("\uFFFD")), true
}

// illegal matches what XML forbids, as itself or as a reference.
var illegal = regexp.MustCompile(`(?i)[\x00-\x08\x0b\x0c\x0e-\x1f\x{FFFE}\x{FFFF}]|&#x0*(?:[0-8bcef]|1[0-9a-f]|fff[ef]);|&#0*(?:[0-8]|1[124-9]|2[0-9]|3[01]|6553[45]);`)

func dropIllegal(text []byte) (clean []byte, changed bool) {
	// The pattern is slow, and few records give it anything to do.
	if !hasControls(text) && !hasIllegalReference(text) && !bytes.Contains(text, []byte("\xef\xbf")) && utf8.Valid(text) {
		return text, false
	}
	clean = illegal.ReplaceAll(bytes.ToValidUTF8(text, []byte("\uFFFD")), nil)
	return clean, !bytes.Equal(clean, text)
}

func hasControls(text []byte) bool {
	for ; len(text) >= 8; text = text[8:] {
		w := swar.Word(binary.LittleEndian.Uint64(text))
		if low := w.Below(' '); low != 0 && low&^(w.Equal('\n')|w.Equal('\t')|w.Equal('\r')) != 0 {
			return true
		}
	}
	return slices.ContainsFunc(text, func(c byte) bool { return c < ' ' && c != '\n' && c != '\t' && c != '\r' })
}

// hasIllegalReference shows the pattern each reference alone, since some repositories write every accent as one.
func hasIllegalReference(text []byte) bool {
	for at := bytes.Index(text, []byte("&#")); at >= 0; at = bytes.Index(text, []byte("&#")) {
		size := bytes.IndexByte(text[at:], ';') + 1
		if size == 0 {
			return false
		}
		if illegal.Match(text[at : at+size]) {
			return true
		}
		text = text[at+size:]
	}
	return false
}
