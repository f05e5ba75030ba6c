package availability_test

import (
	"strings"
	"testing"

	"github.com/shelfwire/shelfwire/internal/format/argot"
	"github.com/shelfwire/shelfwire/internal/format/marc"
	"github.com/shelfwire/shelfwire/internal/intake/catalog/availability"
	"github.com/shelfwire/shelfwire/internal/intake/catalog/standin"
)

func TestAnswersGoToTheirOwnHoldingsAndItems(t *testing.T) {
	const in, out = availability.Available, availability.Unavailable
	type answers = []availability.Holding
	xml := standin.MARC("1", "", "852 $bMAIN$cA$hPR1$i.B2$81$xA staff note", "852 $bLAW$cB$hKF1$82", "940 $e1", "940 $e2")
	for name, c := range map[string]struct {
		answers
		want string // each field's $x
	}{
		"by id":              {answers{{ID: "2", Status: in}, {ID: "1", Status: out}}, "Unavailable|Available|Unavailable|Available"},
		"by location":        {answers{{Library: "LAW", Location: "B", Status: out}, {Library: "MAIN", Location: "A", Status: in}}, "Available|Unavailable|Available|Unavailable"},
		"by call number":     {answers{{CallNumber: "pr1.b2", Status: out}, {CallNumber: "KF1", Status: in}}, "Unavailable|Available|Unavailable|Available"},
		"some copies out":    {answers{{ID: "1", Status: in, SomeAreOut: true}, {ID: "2", Status: out}}, "Available|Unavailable||Unavailable"},
		"vague but the same": {answers{{Status: in}, {Status: in}}, "Available|Available|Available|Available"},
		"vague and mixed":    {answers{{Status: in}, {Status: out}}, "Check holdings|Check holdings|||Available|Unavailable"},
		"on reserve":         {answers{{ID: "2", Status: out}, {Library: "DESK", Status: in}}, "Check holdings|Unavailable|||Available"},
	} {
		for record := range marc.ReadXML(t.Context(), strings.NewReader(xml)) {
			availability.Write(record, argot.DefaultProfile().Fields, c.answers)
			var got []string
			for _, f := range record.Fields[1:] {
				got = append(got, f.Join("x", "+"))
			}
			if strings.Join(got, "|") != c.want {
				t.Errorf("%s: got %q, want %s", name, got, c.want)
			}
		}
	}
}
