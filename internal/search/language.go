package search

import (
	"cmp"
	"strings"
	"sync"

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
			name = cmp.Or(languageOfCode(code), name)
		}
		letters := []rune(name)
		names = append(names, strings.ToUpper(string(letters[:1]))+string(letters[1:]))
	}
	return names
}

// languagesByCode remembers the codes that have a name, since looking one up is slow.
var languagesByCode sync.Map

// languageOfCode is empty for an unknown code.
func languageOfCode(code string) (name string) {
	if known, ok := languagesByCode.Load(code); ok {
		return known.(string)
	}
	if tag, err := language.All.Parse(code); err == nil {
		name = display.English.Languages().Name(tag)
	}
	if name != "" {
		languagesByCode.Store(strings.Clone(code), name)
	}
	return name
}

func statedLanguages(list string) (stated words.Languages) {
	for _, name := range LanguageNames(list) {
		stated |= words.LanguageCalled(name)
	}
	return stated
}
