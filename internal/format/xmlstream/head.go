package xmlstream

import (
	"strings"

	"github.com/shelfwire/shelfwire/internal/format/source"
)

// Contains reports whether a file is XML and has an element with one of the
// names in its head.
func Contains(head source.Head, names ...string) bool {
	return strings.HasPrefix(head.Text, "<") && NewReader(strings.NewReader(head.Text)).Find(names...) == nil
}
