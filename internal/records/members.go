package records

import (
	"strings"

	"github.com/shelfwire/shelfwire/internal/format/bibjson"
	"github.com/shelfwire/shelfwire/internal/format/jsonwalk"
)

// members are those of a JSON object, in order, with their values as they are written.
type members []member

type member struct{ key, value string }

func membersOf(object string) (all members) {
	all = make(members, 0, 16)
	in := jsonwalk.New(object)
	for key := range in.Members {
		all = append(all, member{key, in.Raw()})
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
	buffer := buffers.Get().(*[]byte)
	defer buffers.Put(buffer)
	*buffer = all.appendJSON((*buffer)[:0])
	return string(*buffer)
}

func (all members) appendJSON(object []byte) []byte {
	object = append(object, '{')
	for _, m := range all {
		if m.value == "" {
			continue
		}
		if object[len(object)-1] != '{' {
			object = append(object, ',')
		}
		object = append(append(bibjson.AppendString(object, m.key), ':'), m.value...)
	}
	return append(object, '}')
}

// itemsOf gives the items of a JSON list, or a lone value.
func itemsOf(value string) (items []string) {
	in := jsonwalk.New(value)
	for range in.Items {
		items = append(items, in.Raw())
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

// changedMembers gives, sorted, the members in which two objects differ, as each has them. A missing one has no value.
func changedMembers(before, after string) (was, now members) {
	a, b := membersOf(before), membersOf(after)
	// Stored documents have their keys in one order, so most pair off from the ends.
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	old, next := a.byKey(), b.byKey()
	for _, key := range differing(old, next) {
		was, now = append(was, member{key, old[key]}), append(now, member{key, next[key]})
	}
	return was, now
}
