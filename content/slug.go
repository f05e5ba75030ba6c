package content

import (
	"cmp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

const maxSlugBytes = 80

// Latin letters that Unicode does not take apart, and å, which Danish spells aa.
var respell = strings.NewReplacer(
	"æ", "ae", "ø", "oe", "å", "aa", "ß", "ss", "œ", "oe", "ð", "d", "đ", "d", "þ", "th", "ł", "l", "'", "", "’", "")

// Slug turns a title into a segment of an address, or gives fallback if the title
// has no letters. Latin letters lose their accents; other scripts are kept.
func Slug(title, fallback string) string {
	var slug []byte
	latin, gap := false, false
	for _, r := range norm.NFD.String(respell.Replace(norm.NFC.String(strings.ToLower(title)))) {
		switch {
		case unicode.IsMark(r) && (latin || gap || len(slug) == 0):
		case unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark):
			if len(slug) >= maxSlugBytes {
				return norm.NFC.String(string(slug))
			}
			if gap && len(slug) > 0 {
				slug = append(slug, '-')
			}
			slug = append(slug, string(r)...)
			latin, gap = unicode.Is(unicode.Latin, r), false
		default:
			gap = true
		}
	}
	return cmp.Or(norm.NFC.String(string(slug)), fallback)
}
