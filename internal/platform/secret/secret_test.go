package secret_test

import (
	"strings"
	"testing"

	"github.com/shelfwire/shelfwire/internal/platform/secret"
)

func TestEverySpellingIsHidden(t *testing.T) {
	var secrets secret.Set
	secrets.Add("open", "${SHORT}")
	secrets.Add("open sesame/1+1", secret.Mask)
	secrets.Add("", secret.Mask)
	for text, want := range map[string]string{
		"bad key open sesame/1+1.":   "bad key xxxxx.",
		"?key=open+sesame%2F1%2B1&n": "?key=xxxxx&n",
		"/open%20sesame%2F1+1/feed":  "/xxxxx/feed",
		"open or shut":               "${SHORT} or shut",
		"nothing":                    "nothing",
	} {
		if got := secrets.Hide(text); got != want {
			t.Errorf("%q became %q, want %q", text, got, want)
		}
	}
}

func TestASecretIsFoundAcrossChunks(t *testing.T) {
	const key = "0123456789"
	var secrets secret.Set
	secrets.Add(key, "${KEY}")
	for offset := range len(key) + 1 {
		before := strings.Repeat(".", 64<<10-offset)
		var got strings.Builder
		if hid, err := secrets.Copy(&got, strings.NewReader(before+key+"end")); err != nil || !hid || got.String() != before+"${KEY}end" {
			t.Errorf("%d bytes before the chunk's end: %q, %v", offset, strings.TrimLeft(got.String(), "."), err)
		}
	}
}

func TestKeysInAPathAreMaskedAndWordsAreNot(t *testing.T) {
	for path, hasKey := range map[string]bool{
		"/calendar/ical/desk%40example.org/private-0f3c9a71be5d4c28a6e1d07b94f2c835/basic.ics": true,
		"/owa/calendar/3f9a1c07-52be-4d11-9c0e-7a64d2e8b135@example.org/calendar.ics":          true,
		"/public-calendars/kQ7tRwzPbe2LmXya":                                                   true,
		"/s/pXwTqLmzRkBnaHd/download":                                                          true,
		"/feeds/Zk3_q9-LmT0aWx_Yb7.xml":                                                        true,
		"/events/summer-reading-2027-for-children/feed.rss":                                    false,
		"/arrangementskalender/2027-01-04T00/{week}.json":                                      false,
		"/view/oai/45KBDK_KGL/request":                                                         false,
	} {
		masked := secret.MaskPath(path)
		if (masked != path) != hasKey || secret.MaskPath(masked) != masked {
			t.Errorf("%s is shown as %s", path, masked)
		}
		if back, cleared := secret.UnmaskPath(masked, []string{"/other", path}); back != path || cleared {
			t.Errorf("%s came back as %s", path, back)
		}
	}
}
