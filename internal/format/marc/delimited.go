package marc

import (
	"strings"
	"unicode/utf8"
)

// delimited adds a field of ISO 2709 or MARCMaker text: two indicators, then
// subfields that each start with the delimiter and a code.
func (b *builder) delimited(tag, body string, delimiter byte) {
	start := strings.IndexByte(body, delimiter)
	if start < 0 {
		start = len(body)
	}
	lead := Fixed(body[:start])
	if !isASCII(lead.Range(0, 1)) && len(lead) > 2 {
		lead = "  " + lead // not indicators, but the text itself
	}
	b.data(tag, lead.At(0), lead.At(1))
	// Text that lacks its first delimiter is a $a by long convention.
	if uncoded := lead.Range(2, len(lead)); strings.TrimSpace(uncoded) != "" {
		b.subfield('a', uncoded)
	}
	for rest := body[start:]; len(rest) > 1; {
		end := strings.IndexByte(rest[1:], delimiter) + 1
		if end == 0 {
			end = len(rest)
		}
		if end > 1 {
			code, size := utf8.DecodeRuneInString(rest[1:end])
			if size == 1 {
				code = rune(rest[1]) // danMARC2 has the codes æ, ø and å, in Latin-1
			}
			b.subfield(code, rest[1+size:end])
		}
		rest = rest[end:]
	}
}

// isControlField goes by the content too: local systems write control fields
// with tags such as FMT, and some national formats have subfields in 008.
func isControlField(tag, body string, delimiter byte) bool {
	isNumbered := tag[0] >= '0' && tag[0] <= '9'
	return (strings.HasPrefix(tag, "00") || !isNumbered) && Fixed(body).At(2) != delimiter
}
