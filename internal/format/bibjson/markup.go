package bibjson

import (
	"html"
	"regexp"
	"strings"
)

var (
	inlineTag = regexp.MustCompile(`(?i)</?(?:i|b|u|em|strong|italic|bold|sup|sub|inf|sc|scp|span|(?:jats|mml):[\w-]+)(?:\s[^<>]*)?/?>`)
	blockTag  = regexp.MustCompile(`(?i)</?(?:jats:)?(?:p|title|br|h\d) ?/?>`)
	// An entity may have been escaped again on its way from one system to the next.
	entity = regexp.MustCompile(`&(?:amp;)*#?\w+;`)
)

// stripMarkup removes the HTML that CSL allows in titles, and that publishers
// let into exports of every format. Without an end tag, "<b>" is only text.
func stripMarkup(text string) string {
	hasTags := strings.Contains(text, "</")
	if !hasTags && !HasEntity(text) {
		return text
	}
	if hasTags {
		text = inlineTag.ReplaceAllString(blockTag.ReplaceAllString(text, "\n"), "")
	}
	return Clean(Unescape(text))
}

// HasEntity reports whether a text has what looks like "&quot;" or "&#233;".
func HasEntity(text string) bool {
	at := strings.IndexByte(text, '&')
	return at >= 0 && strings.IndexByte(text[at:], ';') >= 0 && entity.MatchString(text[at:])
}

// Unescape resolves HTML's entities, and leaves any other ampersand alone.
func Unescape(text string) string {
	if !HasEntity(text) {
		return text
	}
	return entity.ReplaceAllStringFunc(text, func(written string) string {
		innermost := "&" + written[1+strings.LastIndexAny(written[:len(written)-1], "&;"):]
		// HTML would also resolve the "&not" of "&notes;", which leaves the ";".
		if char := html.UnescapeString(innermost); char == ";" || !strings.HasSuffix(char, ";") {
			return char
		}
		return innermost
	})
}
