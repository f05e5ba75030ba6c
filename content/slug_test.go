package content_test

import (
	"strings"
	"testing"

	"github.com/shelfwire/shelfwire/content"
)

func TestSlug(t *testing.T) {
	for title, want := range map[string]string{
		"  Summer reads: the editors' 10!": "summer-reads-the-editors-10",
		"Blåbærgrød på Ærø":                "blaabaergroed-paa-aeroe",
		"Cafe\u0301 Straße, a\u030Ar":      "cafe-strasse-aar",
		"Война и мир, й":                   "война-и-мир-й",
		"हिन्दी 図書館":                       "हिन्दी-図書館",
		"../../etc?#%":                     "etc",
		"📚":                                "untitled",
		strings.Repeat("ab ", 100):         strings.Repeat("ab-", 26) + "ab",
	} {
		if got := content.Slug(title, "untitled"); got != want {
			t.Errorf("%q gives %q, want %q", title, got, want)
		}
	}
}
