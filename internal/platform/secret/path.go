package secret

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// shortestKey is as long as the shortest keys that calendars and file shares put in their addresses.
const shortestKey = 15

var (
	// possibleKey matches hexadecimal, base 64 as addresses spell it, and UUIDs.
	// An escape is matched by itself, so that no key begins within one.
	possibleKey = regexp.MustCompile(fmt.Sprintf(`%%\w\w|[\w-]{%d,}`, shortestKey))
	maskedKey   = regexp.MustCompile(Mask + `[0-9a-f]{6}`)
)

// MaskPath hides the parts of an address's path that look random, as the key of a private calendar does.
// A few digits of a hash follow each mask, so that different addresses still look different.
func MaskPath(path string) string {
	return possibleKey.ReplaceAllStringFunc(path, maskKey)
}

func maskKey(text string) string {
	if len(text) < shortestKey || !looksRandom(text) {
		return text
	}
	return fmt.Sprintf("%s%.3x", Mask, sha256.Sum256([]byte(text)))
}

// UnmaskPath undoes MaskPath with the keys of some known paths. It removes any other mask, and reports whether there was one.
func UnmaskPath(path string, known []string) (_ string, cleared bool) {
	keys := possibleKey.FindAllString(strings.Join(known, "/"), -1)
	path = maskedKey.ReplaceAllStringFunc(path, func(mask string) string {
		if i := slices.IndexFunc(keys, func(key string) bool { return maskKey(key) == mask }); i >= 0 {
			return keys[i]
		}
		cleared = true
		return ""
	})
	return path, cleared
}

// looksRandom tells keys from words and dates: they have a long stretch without a
// hyphen that is no plain word, or they change between letters, capitals and digits all the time.
func looksRandom(text string) bool {
	const longestWord = 30
	changes := 0
	for piece := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '-' || r == '_' }) {
		count := countChanges(piece)
		if len(piece) > longestWord || len(piece) >= shortestKey && count >= 3 {
			return true
		}
		changes += count
	}
	return changes*6 >= len(text)
}

func countChanges(piece string) (count int) {
	for i := 1; i < len(piece); i++ {
		before, after := rune(piece[i-1]), rune(piece[i])
		if unicode.IsDigit(before) != unicode.IsDigit(after) || unicode.IsLower(before) && unicode.IsUpper(after) {
			count++
		}
	}
	return count
}
