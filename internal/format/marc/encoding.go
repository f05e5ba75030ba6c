package marc

import (
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/shelfwire/shelfwire/internal/format/source"
)

// An encodingJudge tells a binary record's encoding by its bytes, since leaders are wrong
// in both directions and have no code for Latin-1.
type encodingJudge struct {
	// named is what the user says of the whole file; zero leaves it to the judge.
	named source.Encoding
	// file is what the file's other records suggest.
	file evidence
}

func (j *encodingJudge) sample(start string) {
	var sum evidence
	for subfield := range strings.SplitSeq(start, string(rune(subfieldDelimiter))) {
		sum += weigh(subfield[min(1, len(subfield)):])
	}
	j.note(sum)
}

func (j *encodingJudge) note(e evidence) { j.file = max(surelyMARC8, min(surelyLatin1, j.file+e)) }

// decode turns a record's values from bytes into text; data is all of those bytes.
// Unless the record says truly and beyond doubt what they are, it returns its guess.
func (j *encodingJudge) decode(r *Record, data string) (guess source.Encoding) {
	stated := statedEncoding(r)
	isValid := utf8.ValidString(data)
	found, isSure := j.named, true
	if found == "" {
		found, isSure = j.judge(r, data, isValid, stated)
	}
	if found != source.UTF8 || j.named != "" || !isValid {
		j.recode(r, found)
	}
	if r.Dialect == DanMARC2 && stated != source.UTF8 && (found != source.UTF8 || isASCII(data)) {
		for value := range r.values() {
			*value = unescapeDanish(*value)
		}
	}
	if isSure {
		return ""
	}
	return found
}

// unimarcEncodings has the codes of 100 $a. Those for Cyrillic are from RUSMARC.
var unimarcEncodings = map[string]source.Encoding{
	"50": source.UTF8, "03": source.ISO5426, "79": "ibm866", "89": "windows-1251", "99": "koi8-r",
}

// statedEncoding is zero for a record that names none that is known.
func statedEncoding(r *Record) source.Encoding {
	switch {
	case r.Dialect == UNIMARC:
		general := Fixed(r.Subfield("100", 'a'))
		if first := unimarcEncodings[general.Range(26, 27)]; first != "" {
			return first
		}
		return unimarcEncodings[general.Range(28, 29)]
	case Fixed(r.Leader).At(9) == 'a':
		return source.UTF8
	case r.Dialect == DanMARC2:
		return source.Latin1
	}
	return source.MARC8
}

func (j *encodingJudge) judge(r *Record, data string, isValid bool, stated source.Encoding) (found source.Encoding, isSure bool) {
	hasMARC8Signs := r.Dialect == MARC21 && (hasEscape(data) || stated != source.UTF8 && strings.Contains(data, "&#x"))
	switch {
	case isValid && !hasMARC8Signs:
		return source.UTF8, stated == source.UTF8 || isASCII(data)
	case r.Dialect == MARC21:
		return j.judgeMARC21(r, stated)
	case isMostlyUTF8(data):
		return source.UTF8, stated == source.UTF8
	case r.Dialect == DanMARC2:
		return source.Latin1, stated == source.Latin1 && !isOtherScript(r.Subfield("245", 'a'))
	case stated != source.UTF8 && stated != source.ISO5426 && stated != "":
		return stated, true
	}
	var sum evidence
	for value := range r.values() {
		sum += weighISO5426(Fixed(*value))
	}
	if sum < 0 || sum == 0 && stated == source.ISO5426 {
		return source.ISO5426, stated == source.ISO5426
	}
	return source.Latin1, false
}

// The languages in which E9 is more likely MARC-8's caron, and those in which it is Latin-1's é.
var (
	caronLanguages = []string{"cze", "slo", "slv", "hrv", "srp", "scc", "scr", "bos", "lit", "lav", "wen"}
	acuteLanguages = []string{"spa", "fre", "por", "cat", "glg"}
)

func (j *encodingJudge) judgeMARC21(r *Record, stated source.Encoding) (found source.Encoding, isSure bool) {
	var own evidence
	var hasUTF8, hasOther, hasOtherScript bool
	for _, f := range r.Fields {
		for _, sub := range f.Subfields {
			switch {
			case isASCII(sub.Value) && !hasEscape(sub.Value):
				continue
			case isMostlyUTF8(sub.Value):
				hasUTF8 = true
				continue
			case !isOtherScript(sub.Value):
				own += weigh(sub.Value)
			case f.Tag == "880": // which a record in Latin-1 has no use for
				own += likelyMARC8
				hasOtherScript = true
			default:
				own += faintlyLatin1
				hasOtherScript = true
			}
			hasOther = true
		}
	}
	switch language := Fixed(r.Control("008")).Range(35, 37); {
	case !hasOther && hasUTF8:
		return source.UTF8, stated == source.UTF8
	case !hasOther:
		return source.MARC8, true
	case slices.Contains(caronLanguages, language):
		own += likelyMARC8
	case slices.Contains(acuteLanguages, language) && own > 0:
		own += surelyLatin1
	}
	isLatin1 := own >= surelyLatin1 || own > surelyMARC8 && own+j.file > 0
	j.note(own)
	if isLatin1 {
		return source.Latin1, false
	}
	return source.MARC8, stated == source.MARC8 && own < 0 && !hasOtherScript && !hasUTF8
}

func (j *encodingJudge) recode(r *Record, found source.Encoding) {
	if found == source.MARC8 {
		restoreEscapes(r)
	}
	decode := decoderOf(found)
	for value := range r.values() {
		switch {
		case j.named != "":
			*value = decode(*value)
		case isMostlyUTF8(*value):
			*value = strings.ToValidUTF8(*value, string(utf8.RuneError))
		case r.Dialect == MARC21 && hasEscape(*value):
			*value = DecodeMARC8(*value)
		default:
			*value = decode(*value)
		}
	}
}

func decoderOf(e source.Encoding) func(string) string {
	switch e {
	case source.MARC8:
		return DecodeMARC8
	case source.ISO5426:
		return decodeISO5426
	}
	decoder := e.NewDecoder()
	return func(value string) string {
		text, _ := decoder.String(value) // a byte that has no character becomes U+FFFD
		return text
	}
}

// restoreEscapes gives text in another script the escape that it lacks. An 880 names its
// script in $6, as in "245-01/(S", and the 066 names those of the record.
func restoreEscapes(r *Record) {
	for _, f := range r.Fields {
		if f.Tag != "880" {
			continue
		}
		_, script, found := strings.Cut(f.First('6'), "/")
		if !found {
			script = r.Subfield("066", 'c')
		}
		for i, sub := range f.Subfields {
			if Fixed(script).Is(1, "23NS") && isOtherScript(sub.Value) && !isMostlyUTF8(sub.Value) {
				f.Subfields[i].Value = "\x1b)" + script[1:2] + sub.Value
			}
		}
	}
}

// values yields the place of each value in the record.
func (r *Record) values() iter.Seq[*string] {
	return func(yield func(*string) bool) {
		for i := range r.Fields {
			f := &r.Fields[i]
			if f.IsControl() && !yield(&f.Value) {
				return
			}
			for i := range f.Subfields {
				if !yield(&f.Subfields[i].Value) {
					return
				}
			}
		}
	}
}

// hasEscape finds what may change the character set in MARC-8. A terminal's colour code does not.
func hasEscape(s string) bool {
	return strings.IndexByte(s, escape) >= 0 && strings.Count(s, "\x1b") > strings.Count(s, "\x1b[")
}

// isOtherScript reports whether bytes with no escape are mostly outside ASCII, as no Latin text is.
func isOtherScript(s string) bool {
	high, letters := 0, 0
	for _, b := range []byte(s) {
		if b >= utf8.RuneSelf {
			high++
		} else if b >= 'A' {
			letters++
		}
	}
	return high > 2 && high > 2*letters && !hasEscape(s)
}

// isMostlyUTF8 is asked of each value, since local systems add fields in one
// encoding to records in the other, and cut values inside a character.
func isMostlyUTF8(s string) bool {
	balance := 0
	for i, c := range s {
		if c == utf8.RuneError && !strings.HasPrefix(s[i:], string(utf8.RuneError)) {
			balance--
		} else if c >= utf8.RuneSelf {
			balance += 2
		}
	}
	return balance > 0 && (utf8.ValidString(s) || strings.IndexByte(s, escape) < 0)
}
