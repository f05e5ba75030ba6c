package marc

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// mnemonics are the Library of Congress's MARCMaker names for MARC-8 bytes.
var mnemonics = map[string]byte{
	"esc": escape, "dollar": '$', "bsol": '\\', "lcub": '{', "rcub": '}',
	"joiner": 0x8D, "nonjoin": 0x8E,
	"Lstrok": 0xA1, "Ostrok": 0xA2, "Dstrok": 0xA3, "THORN": 0xA4, "AElig": 0xA5, "OElig": 0xA6,
	"softsign": 0xA7, "middot": 0xA8, "flat": 0xA9, "reg": 0xAA, "plusmn": 0xAB, "Ohorn": 0xAC,
	"Uhorn": 0xAD, "mlrhring": 0xAE, "mllhring": 0xB0, "lstrok": 0xB1, "ostrok": 0xB2, "dstrok": 0xB3,
	"thorn": 0xB4, "aelig": 0xB5, "oelig": 0xB6, "hardsign": 0xB7, "inodot": 0xB8, "pound": 0xB9,
	"eth": 0xBA, "ohorn": 0xBC, "uhorn": 0xBD, "deg": 0xC0, "scriptl": 0xC1, "phono": 0xC2,
	"copy": 0xC3, "sharp": 0xC4, "iquest": 0xC5, "iexcl": 0xC6, "szlig": 0xC7, "euro": 0xC8,
	"hooka": 0xE0, "grave": 0xE1, "acute": 0xE2, "circ": 0xE3, "tilde": 0xE4, "macr": 0xE5,
	"breve": 0xE6, "dot": 0xE7, "uml": 0xE8, "diaer": 0xE8, "caron": 0xE9, "ring": 0xEA,
	"llig": 0xEB, "rlig": 0xEC, "rcommaa": 0xED, "dblac": 0xEE, "candra": 0xEF, "cedil": 0xF0,
	"ogon": 0xF1, "dotb": 0xF2, "dbldotb": 0xF3, "ringb": 0xF4, "dblunder": 0xF5, "under": 0xF6,
	"commab": 0xF7, "rcedil": 0xF8, "breveb": 0xF9, "ldbltil": 0xFA, "rdbltil": 0xFB, "commaa": 0xFE,
}

const firstDiacritic = 0xE0

var mnemonicOrWide = regexp.MustCompile(`\{[\w+]{2,10}\}|[^\x00-\x7f]`)

// decodeMnemonics spells the value in MARC-8 and decodes that, since mnemonics
// stand for its bytes: a diacritic comes first, and {esc} changes the charset.
func decodeMnemonics(value string) string {
	if !strings.Contains(value, "{") && !strings.Contains(value, "&#x") {
		return value
	}
	return DecodeMARC8(mnemonicOrWide.ReplaceAllStringFunc(value, func(match string) string {
		if match[0] != '{' {
			return fmt.Sprintf("&#x%X;", []rune(match)[0])
		}
		if marc8, ok := spellMnemonic(match[1 : len(match)-1]); ok {
			return marc8
		}
		return match
	}))
}

func spellMnemonic(name string) (marc8 string, ok bool) {
	if code, ok := mnemonics[name]; ok {
		return string([]byte{code}), true
	}
	// A letter with its diacritic, as in {eacute}.
	if code := mnemonics[name[1:]]; code >= firstDiacritic {
		return string([]byte{code, name[0]}), true
	}
	if code, err := strconv.ParseUint(name, 16, 8); err == nil && len(name) == 2 {
		return string([]byte{byte(code)}), true
	}
	hex, ok := strings.CutPrefix(name, "U+")
	return "&#x" + hex + ";", ok
}
