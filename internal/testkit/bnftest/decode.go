package bnftest

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/vektah/gqlparser/v2/ast"
)

// decode checks a value as strictly as the client does, and takes the aliases away.
func (r *release) decode(value any, t *ast.Type, selections ast.SelectionSet) (any, error) {
	valid := false
	switch v := value.(type) {
	case nil:
		valid = !t.NonNull
	case []any:
		if t.Elem == nil {
			break
		}
		var err error
		for i := 0; i < len(v) && err == nil; i++ {
			v[i], err = r.decode(v[i], t.Elem, selections)
		}
		return v, err
	case Object:
		if name, _ := v["__typename"].(string); t.Elem == nil && r.isA(name, t.NamedType) {
			return r.decodeObject(name, v, selections)
		}
	case string:
		valid = slices.Contains([]string{"String", "ID", "Time"}, t.NamedType) ||
			t.NamedType == "TimeZone" && v != "" && v != "Local" ||
			t.Elem == nil && r.schema.Types[t.NamedType].EnumValues.ForName(v) != nil
	case float64:
		valid = (t.NamedType == "Int" || t.NamedType == "Timestamp") && v == math.Trunc(v)
	case bool:
		valid = t.NamedType == "Boolean"
	}
	if !valid {
		return nil, fmt.Errorf("a %s cannot be %.200s", t, fmt.Sprint(value))
	}
	return value, nil
}

func (r *release) decodeObject(name string, value Object, selections ast.SelectionSet) (Object, error) {
	fields := r.fields(name, selections)
	if len(fields) == 1 {
		return nil, fmt.Errorf("the client has no mapper for a %s there", name)
	}
	if len(value) != len(fields) {
		return nil, fmt.Errorf("a %s has %d keys, not %d", name, len(value), len(fields))
	}
	decoded := Object{}
	for key, field := range fields {
		item, ok := value[key]
		if !ok {
			return nil, fmt.Errorf("%s lacks %s", name, key)
		}
		var err error
		if decoded[field.Name], err = r.decode(item, field.Definition.Type, field.SelectionSet); err != nil {
			return nil, fmt.Errorf("%s.%s: %w", name, key, err)
		}
	}
	return decoded, nil
}

// widths are those of Drupal's columns, by field, where a field has one.
var widths = func() map[string]int {
	widths := map[string]int{"alt": 512, "url": 2048}
	for name := range strings.FieldsSeq(`title name teaserText overrideAuthor byline categoryMenuTitle heroTitle heroContentType
		materialGridTitle goVideoTitle ariaLabel accordionTitle recommendationTitle work_id material_type
		mediaOembedVideo mediaVideotool mediaVideotoolVertical`) {
		widths[name] = 255
	}
	return widths
}()

// unbounded are the exceptions to widths: a page's heading is long text, and a picture's title is not stored.
var unbounded = []string{"NodePage.heroTitle", "Image.title"}

// capacities are the lengths past which Drupal drops a list's items.
var capacities = map[string]int{"medias": 2, "goImages": 2, "navSpotsContentUuids": 2, "gridContentUuids": 6}

// shownTags are what each text format lets through.
var shownTags = map[string][]string{
	"basic":            strings.Fields("br p h2 h3 strong em blockquote a ul ol li table tr td th thead tbody tfoot caption"),
	"go_text_body":     strings.Fields("br p h2 h3 strong em u a ul ol li"),
	"underlined_title": strings.Fields("br p u"),
}

var startTag = regexp.MustCompile(`<(\w+)`)

// checkStorage refuses an object that Drupal's database would refuse, or of which a
// part would be lost without a word.
func checkStorage(o Object) error {
	name, _ := o["__typename"].(string)
	for field, value := range o {
		if text, ok := value.(Object); ok {
			value = text["value"]
		}
		switch v := value.(type) {
		case string:
			if width, ok := widths[field]; ok && utf8.RuneCountInString(v) > width && !slices.Contains(unbounded, name+"."+field) {
				return fmt.Errorf("%s.%s is too long for its column", name, field)
			}
		case []any:
			if capacity, ok := capacities[field]; ok && len(v) > capacity {
				return fmt.Errorf("%s.%s would lose all but %d items", name, field, capacity)
			}
		}
	}
	if format, _ := o["format"].(string); name == "Text" && format != "plain_text" {
		value, _ := o["value"].(string)
		for _, tag := range startTag.FindAllStringSubmatch(value, -1) {
			if !slices.Contains(shownTags[format], tag[1]) {
				return fmt.Errorf("the format %q would not show <%s>", format, tag[1])
			}
		}
	}
	return nil
}
