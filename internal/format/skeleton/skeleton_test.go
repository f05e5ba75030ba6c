package skeleton

import (
	"fmt"
	"strings"
	"testing"

	"github.com/shelfwire/shelfwire/internal/testkit/listingtest"
)

var source = listingtest.Source{New: New, Settings: "period: daily", Date: "2027-01-05"}

func TestImport(t *testing.T) {
	source.Want(t, "19:00 | Author's evening\n23:30-00:15 | Night reading\n24:30 | Closing\nlate | Nothing",
		"2027-01-05T19:00+01 Author's evening",
		"2027-01-05T23:30+01 2027-01-06T00:15+01 Night reading",
		"2027-01-06T00:30+01 Closing",
		`rejected: "late" is not a time of day`)
}

func TestFilterLeavesOutTheDateOfPrinting(t *testing.T) {
	page, err := source.Filter(t, "# Printed 09:12\n19:00 | Talk\n")
	if got := string(page.Body); got != "19:00 | Talk\n" {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestAnErrorPageIsRefused(t *testing.T) {
	source.WantFailure(t, "<html><p>Back soon</p></html>", "a web page, not a programme")
}

func TestOptionsAreCheckedAtStart(t *testing.T) {
	for options, want := range map[string]string{`{separator: ""}`: "cannot be empty", `{seperator: ";"}`: "seperator"} {
		_, _, err := listingtest.Source{New: New, Settings: "options: " + options}.Compile(t)
		if got := fmt.Sprint(err); !strings.Contains(got, want) || !strings.Contains(got, "line 4") {
			t.Errorf("%s: got %s, want %q and the line", options, got, want)
		}
	}
}
