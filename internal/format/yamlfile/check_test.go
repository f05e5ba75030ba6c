package yamlfile

import (
	"strings"
	"testing"
)

func TestWhatWouldFillTheMemoryIsRefused(t *testing.T) {
	for _, part := range []string{"[", `["]", `, "{a: ", "- ", "? ", "k"} {
		if err := Check("a:\n " + strings.Repeat(part, 2000) + ": b"); err == nil || !strings.Contains(err.Error(), "line 2: it is nested too deeply") {
			t.Errorf("%q: got %v", part, err)
		}
	}
	if err := Check("rules:\n" + strings.Repeat("- {a: [b, {c: '[['}]}\n- d:\n    e: f\n", 2000)); err != nil {
		t.Errorf("a long and flat list: %v", err)
	}
}

func TestATabIsNamedOnlyWhereItIndents(t *testing.T) {
	if err := Check("a:\n\tb: c\n"); err == nil || !strings.Contains(err.Error(), "line 2: it is indented with a tab") {
		t.Errorf("got %v", err)
	}
	if err := Check("a: |\n  b\n  \tc\nd:\t'e\tf'\n"); err != nil {
		t.Error(err)
	}
}
