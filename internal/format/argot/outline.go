package argot

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/goccy/go-json"
)

// A class is a node of the Library of Congress classification outline, in the
// form of TRLN's lcc_callnums.json.
type class struct {
	Label string `json:"label"`
	// Bounds are the first and the last key of a range.
	Bounds []string `json:"bounds"`
	// First is the letter of a main class, which has no bounds.
	First    string   `json:"first"`
	Children []*class `json:"children"`

	// takesLast has the range include the cutters and decimals of its last number.
	takesLast bool
}

func (c *class) contains(key string) bool {
	if len(c.Bounds) == 0 {
		return c.First != "" && strings.HasPrefix(key, c.First)
	}
	return c.Bounds[0] <= key && (key <= c.Bounds[1] || c.takesLast && strings.HasPrefix(key, c.Bounds[1]))
}

// childFor returns the class one level down that holds a key, or nil.
func (c *class) childFor(key string) (found *class) {
	for _, child := range c.Children {
		if child.contains(key) {
			// A range that takes its last number yields to one that starts at a decimal of it.
			found = child
			if !child.takesLast {
				break
			}
		}
	}
	return found
}

// paths returns the facet values of a key: each class above it, after those above that.
func (c *class) paths(key string) []string {
	var paths []string
	path := ""
	for c = c.childFor(key); c != nil; c = c.childFor(key) {
		path = join("|", path, c.Label)
		paths = append(paths, path)
	}
	return paths
}

func parseOutlineJSON(data []byte) (*class, error) {
	var root class
	if err := json.Unmarshal(data, &root); err != nil {
		return nil, err
	}
	if len(root.Children) == 0 {
		return nil, errors.New("children: the outline has no classes")
	}
	return &root, root.check()
}

func (c *class) check() error {
	for _, child := range c.Children {
		switch {
		case child == nil || child.Label == "":
			return fmt.Errorf("label: a class under %q has none", c.Label)
		case len(child.Bounds) != 0 && len(child.Bounds) != 2:
			return fmt.Errorf("bounds: %q needs two or none", child.Label)
		}
		if err := child.check(); err != nil {
			return err
		}
	}
	return nil
}

// parseOutline reads the built-in outline. A line is a class letter, a subclass
// or an indented range, and then a caption.
func parseOutline(text string) *class {
	root := &class{}
	var main, subclass *class
	var letters string
	for line := range strings.Lines(text) {
		span, caption, _ := strings.Cut(strings.TrimSpace(line), " ")
		switch {
		case span == "" || span == "#":
		case line[0] == ' ':
			subclass.Children = append(subclass.Children, newRange(letters, span, caption))
		case len(span) == 1:
			main = &class{Label: span + " - " + caption, First: span}
			root.Children = append(root.Children, main)
		default:
			c := cursor(span)
			letters, subclass = c.take(capitals), newRange("", span, caption)
			main.Children = append(main.Children, subclass)
		}
	}
	return root
}

// newRange reads a span such as "BF1-990", "KJ-KKZ" or "AN", or numbers alone
// within the subclass of some letters.
func newRange(letters, span, caption string) *class {
	from, to, isRange := strings.Cut(span, "-")
	c := cursor(from)
	letters = cmp.Or(c.take(capitals), letters)
	from = letters + string(c)
	label := from + " - " + caption
	if isRange {
		c = cursor(to)
		to = cmp.Or(c.take(capitals), letters) + string(c)
		label = from + " - " + to + " " + caption
	} else {
		to = from
	}
	// Letters without a number stand for all their numbers.
	bounds := []string{cmp.Or(lcKey(from), lcKey(from+"0")), cmp.Or(lcKey(to), lcKey(to+"9999"))}
	return &class{Label: label, Bounds: bounds, takesLast: true}
}
