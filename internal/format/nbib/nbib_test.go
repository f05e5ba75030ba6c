package nbib

import (
	"testing"

	"github.com/shelfwire/shelfwire/internal/testkit/formatstest"
)

func TestParse(t *testing.T) { formatstest.Run(t, Parser, cases) }
func FuzzParse(f *testing.F) { formatstest.Fuzz(f, Parser, cases) }

var cases = []formatstest.Case{
	{
		Name: "PubMed",
		Input: `PMID- 1
OWN - NLM
IS  - 0028-0836 (Print)
DP  - 1929 Jun
TI  - On the antibacterial action of cultures of a
      penicillium.
LID - 10.5555/a [doi]
FAU - Fleming, Alexander
AU  - Fleming A
AD  - St Mary's Hospital.
AU  - Wright AE
CN  - Inoculation Department
PT  - Journal Article
JT  - British journal of experimental pathology
MH  - *Penicillium
AID - 10.5555/a [doi]
PMC - PMC2
EDAT- 1929/06/01 00:00
SO  - Br J Exp Pathol. 1929.
PMID- 2
BTI - A Book
`,
		Want: []string{
			`{"id": "1", "type": "article", "title": "On the antibacterial action of cultures of a penicillium.", "date": "1929-06",
"author": [{"name": "Fleming, Alexander", "alternate": ["Fleming A"], "affiliation": "St Mary's Hospital."}, "Wright, AE", "Inoculation Department"],
"identifier": [{"id": "10.5555/a"}, {"id": "PMC2"}, {"id": "1"}], "subject": ["*Penicillium"], "edat": "1929/06/01 00:00"}`,
			`{"id": "2", "type": "book", "title": "A Book"}`,
		},
	},
	{
		Name: "ERIC",
		Input: `OWN - ERIC
TI  - The School and Society
AU  - Dewey, John
OT  - Schools
JT  - A Journal
AID - http://dx.doi.org/10.5555/b
OID - EJ1
LID - http://example.org/?id=EJ1
ISSN - EISSN-0022-0663
DP  - Jun 1899

OWN - ERIC
TI  - B`,
		Want: []string{
			`{"id": "EJ1", "year": "1899", "keyword": ["Schools"], "link": [{"url": "http://example.org/?id=EJ1"}],
"identifier": [{"type": "doi", "id": "10.5555/b"}, {"type": "eric"}], "journal": {"identifier": [{"id": "0022-0663"}]}}`,
			`{"title": "B"}`,
		},
	},
	{
		Name: "cut off",
		Input: `PMID- 1
TI  - A
SO  - J. 1900.

PMID- 2
TI  - B
`,
		Want: []string{
			`{"id": "1"}`,
			`cut: the record from line 5 is incomplete`,
		},
	},
}
