package backup

import (
	"testing"
	"time"

	"github.com/shelfwire/shelfwire/internal/format/yamlfile"
)

func TestWhenTheNextBackupIsDue(t *testing.T) {
	zone, err := time.LoadLocation("Europe/Copenhagen")
	if err != nil {
		t.Fatal(err)
	}
	const layout = "2006-01-02 15:04"
	week := yamlfile.Duration(7 * day)
	for _, c := range []struct {
		settings   Settings
		last, want string
	}{
		{Settings{}, "2026-05-01 14:10", "2026-05-02 14:10"},
		{Settings{At: "03:00"}, "2026-05-01 14:10", "2026-05-02 03:00"},
		{Settings{At: "3.00"}, "2026-05-01 02:10", "2026-05-01 03:00"},
		{Settings{At: "03:00"}, "2026-03-28 03:00", "2026-03-29 03:00"}, // summer time begins
		{Settings{At: "03:00", Every: week}, "2026-05-01 03:00", "2026-05-08 03:00"},
	} {
		last, _ := time.ParseInLocation(layout, c.last, zone)
		if got := c.settings.next(last.UTC(), zone).In(zone).Format(layout); got != c.want {
			t.Errorf("%+v after %s gave %s, want %s", c.settings, c.last, got, c.want)
		}
	}
}
