package marc

import (
	"os/exec"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

func TestAgreesWithYAZ(t *testing.T) {
	if _, err := exec.LookPath("yaz-marcdump"); err != nil {
		t.Skip("needs Debian's yaz")
	}
	const file = "marc21/ol-880_arabic_french_many_linkages.mrc"
	ours := readAll(Binary{}.Read, readCorpus(t, file)).records
	output, err := exec.Command("yaz-marcdump", "-o", "json", corpus+file).Output()
	if err != nil {
		t.Fatal(err)
	}
	theirs, err := ParseJSON(string(output))
	if diff := cmp.Diff([]*Record{theirs}, ours, cmpopts.IgnoreUnexported(Record{})); err != nil || diff != "" {
		t.Error(err, diff)
	}
}
