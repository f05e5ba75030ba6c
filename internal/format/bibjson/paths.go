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
	`\\{2,}[\w.-]+\\+[\w$]`,
	`(~\w*|\$home|%\w+%)[/\\][\pL.]`,
	`/(home|users|volumes|mnt|media|private|root|srv|storage|tmp|var)/\S`,
}, "|") + `)`)

// documentPath matches a path to a document, also as JabRef wraps it: ":papers/a.pdf:PDF".
// A dot in its first part would make that a host or a DOI's prefix.
var documentPath = regexp.MustCompile(`(?i)^:?(\.{0,2}|[^\s./\\:]+)[/\\][^/:][^:]*` + documentExtension + `(:[\w/]+)?$`)

// documentMention matches such a path within a text, where its folders' names may have spaces.
var documentMention = regexp.MustCompile(`(?i)(^|\s)[("'<\[]?(` + strings.Join([]string{
	`(\.{1,2}|[^\s./\\:]+)/[^\s/:]([^:.]|\.[\s\d])*`,
	`[^\s/\\:]+\\+[\pL\d][^:]*`,
	`(file|[a-z]):[^\s:][^:]*`,
	`:[^\s:][^:]*`,
}, "|") + `)` + documentExtension + `\b`)

// hasExtension spares most texts the slower documentMention.
var hasExtension = regexp.MustCompile(`(?i)` + documentExtension + `\b`)

// windowsPath matches a share, a drive or a document's folder, with single or doubled backslashes.
var windowsPath = regexp.MustCompile(`(?i)` + strings.Join([]string{
	`(^|[\s{(])(\\\\){1,2}[\w.-]+\\{1,2}\w`,
	`(^|[\s{(])[a-z]:\\{1,2}[\pL\d ]{3,}(\\|\.\w)`,
	`[\pL\d.:%~]\\{1,2}[\pL\d]([\pL\d_ .-]|\\_)*` + documentExtension + `\b`,
}, "|"))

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
	if !strings.ContainsAny(text, `/\:`) {
		return false
	}
	if hasExtension.MatchString(text) {
		for part := range strings.SplitSeq(text, "; ") {
			if !IsWebAddress(part) && documentMention.MatchString(part) {
				return true
			}
		}
	}
	partsWords := func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`{}()<>[]"';,`, r) }
	for word := range strings.FieldsFuncSeq(text, partsWords) {
		if strings.ContainsAny(word, `/\`) && !IsWebAddress(word) && rootedPath.MatchString(word) {
			return true
		}
	}
	return IsLocalPath(text)
}

// LaTeXHidesPath reports whether a field's LaTeX has a Windows path, whose backslashes
// decoding would take for commands. A title or an abstract is more likely to have mathematics.
func LaTeXHidesPath(key, latex string) bool {
	if key == "title" || key == "abstract" || !strings.Contains(latex, `\`) {
		return false
	}
	if !strings.Contains(latex, `\\`) && !strings.Contains(latex, `:\`) && !hasExtension.MatchString(latex) {
		return false // as is so of most accents, which are spared the slower windowsPath
	}
	isSpeltOut := strings.Contains(latex, "backslash") || strings.Contains(latex, `\textunderscore`)
	return !isSpeltOut && !IsWebAddress(latex) && windowsPath.MatchString(latex)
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
