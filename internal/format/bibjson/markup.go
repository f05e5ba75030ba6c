package bibjson

import (
	"html"
	"regexp"
	"strings"
)

var (
	inlineTag = regexp.MustCompile(`(?i)</?(?:i|b|u|em|strong|italic|bold|sup|sub|inf|sc|scp|span|(?:jats|mml):[\w-]+)(?:\s[^<>]*)?/?>`)
	blockTag  = regexp.MustCompile(`(?i)</?(?:jats:)?(?:p|title|br|h\d) ?/?>`)
	entity    = regexp.MustCompile(`&#?\w+;`)
)

// stripMarkup removes the HTML that CSL allows in titles, and that publishers
// let into exports of every format. Without an end tag, "<b>" is only text.
func stripMarkup(text string) string {
	hasTags, hasEntities := strings.Contains(text, "</"), strings.Contains(text, "&") && entity.MatchString(text)
	if !hasTags && !hasEntities {
		return text
	}
	if hasTags {
		text = inlineTag.ReplaceAllString(blockTag.ReplaceAllString(text, "\n"), "")
	}
	return Clean(entity.ReplaceAllStringFunc(text, html.UnescapeString))
}
