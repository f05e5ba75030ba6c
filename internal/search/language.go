package search

import (
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/language/display"

	"github.com/shelfwire/shelfwire/internal/search/words"
)

// LanguageNames gives "en", "eng", "en-GB" and "english" the one name that Argot has too.
func LanguageNames(list string) (names []string) {
	for name := range strings.FieldsFuncSeq(list, func(r rune) bool { return strings.ContainsRune(",;/", r) }) {
		name = strings.ToLower(strings.TrimSpace(name))
		code, _, _ := strings.Cut(strings.ReplaceAll(name, "_", "-"), "-")
		switch {
		case code == "" || code == "und" || code == "zxx":
			continue
		case len(code) <= 3:
			if tag, err := language.All.Parse(code); err == nil && display.English.Languages().Name(tag) != "" {
				name = display.English.Languages().Name(tag)
			}
		}
		letters := []rune(name)
		names = append(names, strings.ToUpper(string(letters[:1]))+string(letters[1:]))
	}
	return names
}

func statedLanguages(list string) (stated words.Languages) {
	for _, name := range LanguageNames(list) {
		stated |= words.LanguageCalled(name)
	}
	return stated
}
