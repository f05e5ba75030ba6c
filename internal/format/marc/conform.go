package marc

import (
	"regexp"
	"slices"
	"strings"

	"github.com/shelfwire/shelfwire/internal/format/bibjson"
)

const (
	blankLeader = "00000nam a2200000   4500"
	// strayTag takes the fields whose own tags no MARC reader would accept.
	strayTag = "999"
)

var (
	controlTag = regexp.MustCompile(`^00[1-9A-Z]$`)
	dataTag    = regexp.MustCompile(`^(0[1-9A-Z]|[1-9A-Z][0-9A-Z])[0-9A-Z]$`)
)

// Conform mends, in place, what real records have and the MARCXML schema and ISO 2709
// forbid. No field's text is lost, but for control characters.
func (r *Record) Conform() {
	r.Leader = r.conformingLeader()
	for i := range r.Fields {
		r.Fields[i].conform()
	}
	r.Fields = slices.DeleteFunc(r.Fields, func(f Field) bool { return !f.IsControl() && len(f.Subfields) == 0 })
	for i := 1; i < len(r.Fields); i++ {
		if r.Fields[i].IsControl() && !r.Fields[i-1].IsControl() {
			slices.SortStableFunc(r.Fields, func(a, b Field) int { return int(min(a.Ind1, 1)) - int(min(b.Ind1, 1)) })
			break
		}
	}
}

func (r *Record) conformingLeader() string {
	leader := []byte(blankLeader)
	for _, i := range [...]int{5, 6, 7, 8, 17, 18, 19} {
		if c := Fixed(r.Leader).At(i); isAlphanumeric(rune(c)) {
			leader[i] = c
		}
	}
	return string(leader)
}

func (f *Field) conform() {
	number := f.Number()
	if number < 0 {
		f.Tag = strings.ToUpper(f.Tag)
	}
	if f.IsControl() {
		f.Value = withoutDelimiters(f.Value)
		if 0 < number && number < 10 || controlTag.MatchString(f.Tag) {
			return
		}
		*f = Field{Tag: f.Tag, Subfields: []Subfield{{'a', f.Value}}}
	}
	if number < 10 && !dataTag.MatchString(f.Tag) {
		f.Tag = strayTag
	}
	f.Ind1, f.Ind2 = conformIndicator(f.Ind1), conformIndicator(f.Ind2)
	for i := range f.Subfields {
		sub := &f.Subfields[i]
		sub.Value = withoutDelimiters(sub.Value)
		if sub.Code <= ' ' || sub.Code > '~' || sub.Code == '@' || sub.Code == '|' {
			sub.Code = '?'
		}
	}
}

func conformIndicator(c byte) byte {
	if isAlphanumeric(rune(c)) {
		return c | ' ' // in lower case
	}
	return ' '
}

func isAlphanumeric(c rune) bool { return '0' <= c && c <= '9' || 'a' <= c|' ' && c|' ' <= 'z' }

func withoutDelimiters(text string) string {
	if !bibjson.HasControls(text) {
		return text
	}
	return strings.Map(func(c rune) rune {
		if c < ' ' && c != '\t' && c != '\n' && c != '\r' {
			return -1
		}
		return c
	}, text)
}
