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
