package bibjson

import (
	"cmp"
	"regexp"
)

var placeParts = []struct {
	key     string
	pattern *regexp.Regexp
}{
	{"volume", regexp.MustCompile(`(?i)\b(?:v|vol|volume|bd|jg|t|tome)\b\.? *(\d+)|[Åå]rg(?:ang)?\.? *(\d+)`)},
	{"number", regexp.MustCompile(`(?i)\b(?:(?:no|nr|issue|heft|fasc)\b\.?|n[°º]) *(\d+)`)},
	{"pages", regexp.MustCompile(`(?i)\b(?:pp?|pages?|s)\b\.? *(\d+(?: ?[-–] ?\d+)?)`)},
}

// AddPlace reads where in its host a part is, as in "Vol. 12, no. 3 (1874), p. 157-174".
func (b *Builder) AddPlace(place string) {
	if place == "" {
		return
	}
	for _, part := range placeParts {
		if match := part.pattern.FindStringSubmatch(place); match != nil {
			b.Add(part.key, cmp.Or(match[1:]...))
		}
	}
}
