package bibjson

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/shelfwire/shelfwire/internal/format/swar"
)

var (
	extensions        = strings.Fields("pdf ps djvu epub mobi docx doc odt rtf txt tex html htm xlsx xls pptx ppt zip jpeg jpg png tiff tif")
	documentExtension = `\.(` + strings.Join(extensions, "|") + `)`
)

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

// hasExtension spares most texts the slower patterns.
func hasExtension(text string) bool {
	const shortest, longest = len(".ps"), len(".docx")
	for at := strings.IndexByte(text, '.'); at >= 0; at = strings.IndexByte(text, '.') {
		end := at + 1
		for end < len(text) && isAlphanumeric(text[end]) {
			end++
		}
		if shortest <= end-at && end-at <= longest && text[at+1] > '9' && slices.Contains(extensions, strings.ToLower(text[at+1:end])) {
			return true
		}
		text = text[end:]
	}
	return false
}

// windowsPath matches a share, a drive or a document's folder, with single or doubled backslashes.
var windowsPath = regexp.MustCompile(`(?i)` + strings.Join([]string{
	`(^|[\s{(])(\\\\){1,2}[\w.-]+\\{1,2}\w`,
	`(^|[\s{(])[a-z]:\\{1,2}[\pL\d ]{3,}(\\|\.\w)`,
	`[\pL\d.:%~]\\{1,2}[\pL\d]([\pL\d_ .-]|\\_)*` + documentExtension + `\b`,
}, "|"))

// IsLocalPath reports whether a value names a file on somebody's own machine.
func IsLocalPath(value string) bool {
	if !hasSlash(value) || IsWebAddress(value) {
		return false
	}
	value = strings.TrimSpace(value)
	return isRooted(value) || hasExtension(value) && documentPath.MatchString(value)
}

func hasSlash(text string) bool {
	return strings.IndexByte(text, '/') >= 0 || strings.IndexByte(text, '\\') >= 0
}

// hasSeparator reports whether a text has a slash, a backslash or a colon. It is asked of every subfield.
func hasSeparator(text string) bool {
	for ; len(text) >= 8; text = text[8:] {
		if w := swar.At(text, 0); w.Equal('/')|w.Equal('\\')|w.Equal(':') != 0 {
			return true
		}
	}
	for i := range len(text) {
		if c := text[i]; c == '/' || c == '\\' || c == ':' {
			return true
		}
	}
	return false
}

// isRooted spares rootedPath the texts that begin with a word, unless that is a scheme or a drive.
func isRooted(text string) bool {
	end := 0
	for end < len(text) && (isAlphanumeric(text[end]) || text[end] == '-') {
		end++
	}
	if end > 0 && (end == len(text) || text[end] != ':' && text[end] != '\\' && text[end] < utf8.RuneSelf) {
		return false
	}
	return rootedPath.MatchString(text)
}

func isAlphanumeric(c byte) bool { return '0' <= c && c <= '9' || 'a' <= c|' ' && c|' ' <= 'z' }

// MentionsLocalPath reports whether a text is such a path, or has one among its words.
func MentionsLocalPath(text string) bool {
	if !hasSeparator(text) {
		return false
	}
	if hasExtension(text) {
		for part := range strings.SplitSeq(text, "; ") {
			if !IsWebAddress(part) && documentMention.MatchString(part) {
				return true
			}
		}
	}
	if !hasSlash(text) {
		return false
	}
	for word := range strings.FieldsFuncSeq(text, partsWords) {
		if hasSlash(word) && !IsWebAddress(word) && isRooted(word) {
			return true
		}
	}
	return IsLocalPath(text)
}

func partsWords(c rune) bool {
	switch c {
	case '{', '}', '(', ')', '<', '>', '[', ']', '"', '\'', ';', ',':
		return true
	}
	return unicode.IsSpace(c)
}

// LaTeXHidesPath reports whether a field's LaTeX has a Windows path, whose backslashes
// decoding would take for commands. A title or an abstract is more likely to have mathematics.
func LaTeXHidesPath(key, latex string) bool {
	if key == "title" || key == "abstract" || !strings.Contains(latex, `\`) {
		return false
	}
	if !strings.Contains(latex, `\\`) && !strings.Contains(latex, `:\`) && !hasExtension(latex) {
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
