package records

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/shelfwire/shelfwire/internal/format/bibjson"
)

// members are those of a JSON object, in order, with their values as they are written.
type members []member

type member struct{ key, value string }

func membersOf(object string) (all members) {
	for key, value := range gjson.Parse(object).ForEach {
		all = append(all, member{key.Str, value.Raw})
	}
	return all
}

// byKey gives "" for a key that is missing.
func (all members) byKey() map[string]string {
	values := make(map[string]string, len(all))
	for _, m := range all {
		values[m.key] = m.value
	}
	return values
}

// String leaves out the members whose value is empty.
func (all members) String() string {
	object := []byte{'{'}
	for _, m := range slices.DeleteFunc(slices.Clone(all), func(m member) bool { return m.value == "" }) {
		if len(object) > 1 {
			object = append(object, ',')
		}
		object = append(append(bibjson.AppendString(object, m.key), ':'), m.value...)
	}
	return string(append(object, '}'))
}

// itemsOf gives the items of a JSON list, or a lone value.
func itemsOf(value string) (items []string) {
	for item := range bibjson.Items(gjson.Parse(value)) {
		items = append(items, item.Raw)
	}
	return items
}

// listOf is empty for no items.
func listOf(items []string) string {
	if len(items) == 0 {
		return ""
	}
	return "[" + strings.Join(items, ",") + "]"
}
