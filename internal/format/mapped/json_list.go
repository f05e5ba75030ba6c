package mapped

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/shelfwire/shelfwire/internal/format/listing"
)

// Decoded JSON is up to forty times the size of its text, and jq needs it decoded. So the list
// of items in a large document is decoded one item at a time, if no expression can tell.

const largeDocument = 1 << 20

// A reach is the part of a document that an expression can see.
type reach struct {
	// keys lead to it from the root.
	keys []string
	// isEach says that it is a list, of which the expression sees one element at a time.
	isEach bool
	// isWhole says that the expression is those keys and no more.
	isWhole bool
}

var (
	// leadingPath is keys, further steps, and a pipe, after which only their result can be seen.
	leadingPath = regexp.MustCompile(`(?s)^((?:\.[A-Za-z_]\w*|\."[^"\\]*")*|\.)((?:\.?\[\d*\]|\.\w+|\?)*)\s*(\|[^=].*)?$`)
	pathKey     = regexp.MustCompile(`\."([^"]*)"|\.(\w+)`)
)

// reachOf gives the zero value, which is all of the document, unless the expression begins with a path.
func reachOf(expression string) (r reach) {
	m := leadingPath.FindStringSubmatch(strings.TrimSpace(expression))
	if m == nil || !strings.HasPrefix(m[0], ".") {
		return r
	}
	for _, key := range pathKey.FindAllStringSubmatch(m[1], -1) {
		r.keys = append(r.keys, key[1]+key[2])
	}
	r.isEach, r.isWhole = strings.HasPrefix(strings.TrimPrefix(m[2], "."), "[]"), m[2]+m[3] == ""
	return r
}

func (r reach) isApartFrom(other reach) bool {
	shared := min(len(r.keys), len(other.keys))
	return !slices.Equal(r.keys[:shared], other.keys[:shared])
}

// An itemList is where a document has its items.
type itemList struct{ reach }

// itemListOf gives nil if an expression may need to see the items together.
func itemListOf(c listing.Settings) *itemList {
	items := reachOf(c.Items)
	if !items.isEach && !items.isWhole || c.Next != "" && !reachOf(c.Next).isApartFrom(items) {
		return nil
	}
	for _, expression := range c.Drop {
		drop := reachOf(expression)
		if isWithin := drop.isEach && slices.Equal(drop.keys, items.keys); !isWithin && !drop.isApartFrom(items) {
			return nil
		}
	}
	return &itemList{items}
}

// cut parts a large document into its list and what surrounds that. ok is false if it is to be decoded whole. l may be nil.
func (l *itemList) cut(text string) (before string, list gjson.Result, after string, ok bool) {
	if l == nil || len(text) < largeDocument || !json.Valid([]byte(text)) {
		return "", list, "", false
	}
	before, list, after = l.find(text)
	return before, list, after, list.IsArray() && (l.isEach || list.Get("0").IsObject())
}

func (l *itemList) find(document string) (before string, list gjson.Result, after string) {
	if len(l.keys) == 0 {
		return "", gjson.Parse(strings.TrimSpace(document)), "\n"
	}
	path := make([]string, len(l.keys))
	for i, key := range l.keys {
		path[i] = gjson.Escape(key)
	}
	list = gjson.Get(document, strings.Join(path, "."))
	return document[:list.Index], list, document[list.Index+len(list.Raw):]
}

// eachAlone gives visit, for each element of the list, a document that has nothing else.
func (l *itemList) eachAlone(list gjson.Result, visit func(document any) error) error {
	for _, element := range list.ForEach {
		value, err := decodeValue(element.Raw)
		if err != nil {
			return err
		}
		var document any = []any{value}
		for _, key := range slices.Backward(l.keys) {
			document = map[string]any{key: document}
		}
		if err := visit(document); err != nil {
			return err
		}
	}
	return nil
}

// elements gives what is left in a document from eachAlone.
func (l *itemList) elements(document any) []any {
	for _, key := range l.keys {
		object, _ := document.(map[string]any)
		document = object[key]
	}
	elements, _ := document.([]any)
	return elements
}
