package period

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

func date(text string) time.Time {
	t, _ := time.Parse(time.DateOnly, text)
	return t
}

func TestAround(t *testing.T) {
	for _, c := range []struct {
		kind        Kind
		today, want string
	}{
		{Monthly, "2026-12-31", "[2026-11 2026-12 2027-1 2027-2]"}, // February is not skipped
		{Weekly, "2027-01-01", "[2026-52 2026-53 2027-1 2027-2]"},
		{Weekly, "2024-12-30", "[2024-52 2025-1 2025-2 2025-3]"},
		{Daily, "2026-12-31", "[2026-12-30 2026-12-31 2027-01-01 2027-01-02]"},
		{One, "2026-12-31", "[all]"},
	} {
		periods := c.kind.Around(date(c.today), 1, 2)
		if got := fmt.Sprint(periods); got != c.want {
			t.Errorf("%s around %s: got %s, want %s", c.kind, c.today, got, c.want)
		}
		for _, p := range periods {
			if parsed, err := c.kind.Parse(p.String(), date(c.today)); parsed != p {
				t.Errorf("%s is read as %s, %v", p, parsed, err)
			}
		}
	}
	if p, err := Weekly.Parse("2027-53", date("2027-01-01")); err == nil {
		t.Errorf("2027 has no week 53, but it gave %s", p)
	}
}

func TestAPeriodGoesByTheLocalDate(t *testing.T) {
	lateInLondon := time.Date(2026, time.December, 31, 23, 30, 0, 0, time.UTC)
	if got := Monthly.At(lateInLondon.In(time.FixedZone("", 3600))).String(); got != "2027-1" {
		t.Errorf("got %s", got)
	}
}

func TestFill(t *testing.T) {
	for _, c := range []struct {
		kind                  Kind
		today, template, want string
	}{
		{Weekly, "2027-01-01", "https://a.example/{info}/{year}/{week}", "https://a.example/a&b/2026/53"},
		{Weekly, "2024-12-31", "https://a.example/{year}/{week}", "https://a.example/2025/1"},
		{Weekly, "2024-12-31", "https://a.example/{year}{month}{day}?to={last}", "https://a.example/20241230?to=2025-01-05"},
		{Daily, "2027-01-05", "webcal://a.example/{date:%d.%m.%y}?c={info}", "https://a.example/05.01.27?c=a%26b"},
		{Daily, "2027-01-05", "https://a.example/{dato}", "{dato} is not a placeholder"},
		{Daily, "2027-01-05", "https://a.example/{date", "a brace belongs to no placeholder"},
		{Daily, "2027-01-05", "file:///listings.xml", "this is not a web address"},
	} {
		address, err := Template(c.template).Fill(Values{Period: c.kind.At(date(c.today)), Info: "a&b"})
		if err == nil && address.String() != c.want || err != nil && !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("%s gives %v, %v; want %s", c.template, address, err, c.want)
		}
	}
}
