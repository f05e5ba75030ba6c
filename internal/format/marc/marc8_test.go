package marc

import (
	"os/exec"
	"strings"
	"testing"

	"golang.org/x/text/unicode/norm"
)

func TestDecodeMARC8(t *testing.T) {
	for input, want := range map[string]string{
		"Vi\xf2\xe3et":                   "Việt",
		"\xebt\xecs":                     "t\uFE20s\uFE21",
		"H\x1bb2\x1bsO, x\x1bp2\x1bs":    "H₂O, x²",
		"\x1bga\x1bs-ray":                "α-ray",
		"\x1b(NmIR\x1b(B I":              "Мир I",
		"\x1b)N\xed\xc9\xd2\x1b)!E \xa5": "Мир Æ",
		"\x1b(2`a":                       "אב",
		"\x1b(3GH":                       "اب",
		"\x1b$1!0! !0!\x1b(B.":           "一 一.",
		"\x1b$)1\xa1\xb0\xa1":            "一",
		"\x88The \x89end":                "\u0098The \u009cend",
		"&#x20AC;5 &#xZ; \xe2&#x3B1;":    "€5 &#xZ; ά",
		"\xd6 \x1b$1!0":                  "\uFFFD \uFFFD",
		"a\x1bZb\xe2":                    "aZb\u0301",
	} {
		if got := DecodeMARC8(input); got != want {
			t.Errorf("DecodeMARC8(%q) = %q, want %q", input, got, want)
		}
	}
}

func TestMARC8Corpus(t *testing.T) {
	inputs := strings.Split(readCorpus(t, "marc8-lines/pymarc-test_marc8.txt"), "\n")
	wants := strings.Split(readCorpus(t, "marc8-lines/pymarc-test_utf8.txt"), "\n")
	if len(inputs) != len(wants) || len(inputs) < 1515 {
		t.Fatalf("%d lines of MARC-8 and %d of UTF-8", len(inputs), len(wants))
	}
	for i, input := range inputs {
		if got, want := DecodeMARC8(input), norm.NFC.String(wants[i]); got != want {
			t.Errorf("line %d: got %+q, want %+q", i+1, got, want)
		}
	}
}

// The same records as mnemonics and as MARC-8 check each table against the other.
func TestMnemonicsCorpus(t *testing.T) {
	binary := readAll(Binary{}.Read, readCorpus(t, "marc21/marc4j-brkrtest.mrc")).String()
	text := readAll(ReadMRK, readCorpus(t, "mrk/marc4j-brkrtest.mrk")).String()
	for line := range strings.Lines(text) {
		if !strings.Contains(binary, line) {
			t.Errorf("the binary file lacks %q", line)
		}
	}
}

func TestMARC8TableIsFresh(t *testing.T) {
	if exec.Command("perl", "-MMARC::Charset::Table", "-e1").Run() != nil {
		t.Skip("needs Debian's libmarc-charset-perl")
	}
	want, err := exec.Command("perl", "marc8.pl").Output()
	if err != nil {
		t.Fatal(err)
	}
	if marc8TSV != string(want) {
		t.Error("marc8.tsv is stale; run perl marc8.pl > marc8.tsv")
	}
}
