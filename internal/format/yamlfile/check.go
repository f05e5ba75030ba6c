package yamlfile

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/token"
)

// falseSpace finds a no-break space in an indentation or after a key, which YAML would take for a letter.
var falseSpace = regexp.MustCompile(`(?m)^[ -]*(?:[\w-]+: *)?\x{A0}`)

// maxPathLength bounds the keys and places above a value. The parser spells them out for each.
const maxPathLength = 1000

// Check refuses, with its line, what the parser would misread or fill the memory with.
func Check(text string) error {
	if at := falseSpace.FindStringIndex(text); at != nil {
		return fmt.Errorf("line %d: it has a no-break space, as text from a web page does; type an ordinary space in its place", 1+strings.Count(text[:at[0]], "\n"))
	}
	var path openPath
	for _, t := range lexer.Tokenize(text) {
		if t.Type == token.InvalidType && strings.Contains(t.Error, "\t") {
			return fmt.Errorf("line %d: it is indented with a tab; use spaces", t.Position.Line)
		}
		path.follow(t)
		if path.length() > maxPathLength {
			return fmt.Errorf("line %d: it is nested too deeply, or has too long a key", t.Position.Line)
		}
	}
	return nil
}

// An openPath has a level for each list and mapping that a token is within.
type openPath []level

type level struct {
	// column is zero between brackets.
	column int
	// length is that of the path up to and with this level.
	length int
}

func (p openPath) length() int {
	if len(p) == 0 {
		return 0
	}
	return p[len(p)-1].length
}

func (p *openPath) follow(t *token.Token) {
	const place = len("[1000]")
	isBracketed := len(*p) > 0 && (*p)[len(*p)-1].column == 0
	switch {
	case t.Type == token.SequenceStartType, t.Type == token.MappingStartType:
		p.open(0, place)
	case (t.Type == token.SequenceEndType || t.Type == token.MappingEndType) && isBracketed:
		*p = (*p)[:len(*p)-1]
	case t.Type == token.MappingValueType && t.Prev != nil && isBracketed:
		*p = (*p)[:len(*p)-1]
		p.open(0, place+len(t.Prev.Value))
	case t.Type == token.MappingValueType && t.Prev != nil:
		p.indent(2*t.Prev.Position.Column, len(t.Prev.Value)+1)
	case t.Type == token.SequenceEntryType && isBracketed, t.Type == token.MappingKeyType && isBracketed:
		(*p)[len(*p)-1].length += place
	case t.Type == token.SequenceEntryType, t.Type == token.MappingKeyType:
		p.indent(2*t.Position.Column+1, place) // a list may stand in its key's own column
	}
}

func (p *openPath) open(column, length int) { *p = append(*p, level{column, p.length() + length}) }

func (p *openPath) indent(column, length int) {
	for len(*p) > 0 && (*p)[len(*p)-1].column >= column {
		*p = (*p)[:len(*p)-1]
	}
	p.open(max(1, column), length)
}
