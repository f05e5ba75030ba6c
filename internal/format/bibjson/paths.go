package bibjson

import (
	"regexp"
	"strings"
	"unicode"
)

const documentExtension = `\.(pdf|ps|djvu|epub|mobi|docx?|odt|rtf|txt|tex|html?|xlsx?|pptx?|zip|jpe?g|png|tiff?)`

// rootedPath matches the start of a path that says whose machine or share it is on.
var rootedPath = regexp.MustCompile(`(?i)^:?(` + strings.Join([]string{
	`file:([/\\]|[a-z]:)`,
	`(internal-pdf|smb|afp)://`,
	`[a-z]\\?:[/\\]+[^\s/\\].*([/\\]|\.\w{2,5}$)`,
	`\\\\[\w.-]+\\[\w$]`,
	`(~\w*|\$home|%\w+%)[/\\][\pL.]`,
	`/(home|users|volumes|mnt|media|private|root|srv|storage|tmp|var)/\S`,
}, "|") + `)`)

// documentPath matches a path to a document, also as JabRef wraps it: ":papers/a.pdf:PDF".
// A dot in its first part would make that a host or a DOI's prefix.
var documentPath = regexp.MustCompile(`(?i)^:?(\.{0,2}|[^\s./\\:]+)[/\\][^/:][^:]*` + documentExtension + `(:[\w/]+)?$`)

// IsLocalPath reports whether a value names a file on somebody's own machine.
func IsLocalPath(value string) bool {
	if !strings.ContainsAny(value, `/\`) || IsWebAddress(value) {
		return false
	}
	value = strings.TrimSpace(value)
	return rootedPath.MatchString(value) || documentPath.MatchString(value)
}

// MentionsLocalPath reports whether a text is such a path, or has one among its words.
func MentionsLocalPath(text string) bool {
	if !strings.ContainsAny(text, `/\`) {
		return false
	}
	partsWords := func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`{}()<>[]"';,`, r) }
	for word := range strings.FieldsFuncSeq(text, partsWords) {
		if strings.ContainsAny(word, `/\`) && !IsWebAddress(word) && rootedPath.MatchString(word) {
			return true
		}
	}
	return IsLocalPath(text)
}

// IsWebAddress reports whether a value begins as an address that anyone could follow.
func IsWebAddress(value string) bool {
	for _, start := range [...]string{"https://", "http://", "ftp://", "www."} {
		if len(value) > len(start) && strings.EqualFold(value[:len(start)], start) {
			return true
		}
	}
	return false
}
