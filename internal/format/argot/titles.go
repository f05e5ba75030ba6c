package argot

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/shelfwire/shelfwire/internal/format/marc"
)

var titleRules = []rule{
	list("title_main", through(each(titleProper, "245abfghknps"), newText)),
	one("title_sort", sortTitle).orElse(`""`),
	set("short_title", each(shortTitle, "245a")),
	set("statement_of_responsibility", through(each(field.text, "245c"), newText)),
	list("title_variant", each(newVariant, "210a", "222ab", "246abfghnp", "247abghnp")),
	list("edition", each(edition, "250ab", "251a", "254a")),
}

// titleProper drops the medium in $h, but keeps the mark that follows it.
func titleProper(f field) string {
	var parts []string
	for sub := range f.subfields {
		if sub.Code == 'h' {
			sub.Value = strings.TrimSpace(sub.Value[len(trimEnd(sub.Value, ".,:;=/")):])
		}
		parts = append(parts, sub.Value)
	}
	title, hasLoneStop := strings.CutSuffix(strings.Join(parts, " "), " .")
	title = trimEnd(title, "/,")
	if hasLoneStop && !strings.HasSuffix(title, ".") {
		return title + "."
	}
	return title
}

// sortTitle files a title under its original script, then its romanisation.
func sortTitle(r *record) string {
	return join(" ", collect(alternatesFirst(r.fields("245abfgknps")), func(f field) string {
		return sortForm(dropNonfiling(strings.TrimLeft(f.text(), "\r\n"), f.Ind2))
	})...)
}

// alternatesFirst relies on the 880s coming last in a record.
func alternatesFirst(fields []field) []field {
	slices.Reverse(fields)
	return fields
}

func sortForm(title string) string {
	title = strings.ReplaceAll(norm.NFKD.String(title), " & ", " and ")
	form := make([]byte, 0, 256)
	for _, c := range title {
		switch c = unicode.ToLower(c); {
		case 'a' <= c && c <= 'z':
			form = append(form, byte(c))
		case unicode.IsSpace(c) || c == '/' || unicode.Is(unicode.Pd, c):
			if len(form) > 0 && form[len(form)-1] != ' ' {
				form = append(form, ' ')
			}
		case c == 'æ':
			form = append(form, "ae"...)
		case c == 'œ':
			form = append(form, "oe"...)
		case 0x300 <= c && c <= 0x36F: // an accent; the marks of other blocks make different letters, as in Japanese
		case unicode.IsPunct(c) || c < unicode.MaxASCII && unicode.IsSymbol(c):
		default:
			form = utf8.AppendRune(form, c)
		}
	}
	return string(bytes.TrimSuffix(form, []byte(" ")))
}

// shortTitle gives a title so short that a search for it needs a boost.
func shortTitle(f field) string {
	const mostWords = 4 // a mark that stands alone counts as one
	words := strings.Fields(f.text())
	if len(words) > mostWords {
		return ""
	}
	title := strings.Join(words, " ")
	if last, size := utf8.DecodeLastRuneInString(title); !marc.IsWordChar(last) {
		title = title[:len(title)-size]
	}
	return strings.TrimSpace(title)
}

type variant struct {
	Type         string `json:"type,omitempty"`
	Label        string `json:"label,omitempty"`
	Value        string `json:"value"`
	IndexedValue string `json:"indexed_value,omitempty"`
	ISSN         string `json:"issn,omitempty"`
	Display      toggle `json:"display,omitempty"`
	Lang         string `json:"lang,omitempty"`
}

var variantLabels = map[byte]string{
	'2': "Distinctive title", '4': "Cover title", '5': "Added title page title",
	'6': "Caption title", '7': "Running title", '8': "Spine title",
}

func newVariant(f field) variant {
	v := variant{Value: f.text(), Display: off}
	switch f.tag {
	case "210":
		v.Type = "abbrev"
	case "222":
		v.Type, v.Value = "key", dropNonfiling(v.Value, f.Ind2)
	case "246":
		v = displayedVariant(f, f.ind1Is("013"), join(": ", variantLabels[f.Ind2], trimLabel(f.only("i").text())))
	case "247":
		v = displayedVariant(f, f.Ind2 != '1', f.only("f").text())
		v.Type, v.ISSN = "former", f.only("x").text()
	}
	if v.Value == "" {
		return variant{}
	}
	v.Lang = scriptOf(v.Value)
	return v
}

// displayedVariant shows dates and remarks with a title, but never indexes them.
func displayedVariant(f field, isDisplayed bool, label string) variant {
	title := f.only("abnp").text()
	if !isDisplayed {
		return variant{Value: title, Display: off}
	}
	v := variant{Label: label, Value: f.text()}
	if v.Value != title {
		v.IndexedValue = title
	}
	return v
}

func edition(f field) text {
	t := labelled(f.materials(), f.text())
	t.Lang = scriptOf(t.Value)
	return t
}
