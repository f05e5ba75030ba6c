package store

import (
	"fmt"
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/shelfwire/shelfwire/content"
)

// Fold gives the form in which names are compared: without case or stray spaces.
func Fold(name string) string {
	return norm.NFC.String(cases.Fold().String(strings.Join(strings.Fields(name), " ")))
}

// Words gives what to look for in folded text. Past a dozen words and some hundred
// characters, more would only slow a search down.
func Words(search string) []string {
	words := strings.Fields(Fold(fmt.Sprintf("%.*s", content.MaxNameLength, search)))
	return words[:min(len(words), 12)]
}
