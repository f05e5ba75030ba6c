package markup

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestThePolicyLeavesPlainMarkupAsItIs(t *testing.T) {
	pieces := append(slices.Sorted(maps.Keys(plainMarkup)), "text", " ", "\n", "\r", "\t", "æ", "\xff", "\x00", "\u00a0", ";", "<", ">", "&", "'", `"`, "<script>", "<p ", "amp;")
	rapid.Check(t, func(t *rapid.T) {
		for range 50 {
			html := strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 6).Draw(t, "pieces"), "")
			if got, want := Sanitize(html), policy.Sanitize(html); got != want {
				t.Fatalf("%q gave %q, and the policy %q", html, got, want)
			}
		}
	})
	if !isPlain("<p>Salt &amp; <em>pepper</em></p>") {
		t.Error("an ordinary paragraph goes through the tokenizer")
	}
}
