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

// An outline is a tree of classes without pointers. A library's may have 7,000, and
// the collector would follow each of their texts many times a second during a harvest.
type outline struct {
	text string
	// nodes has each class before those under it.
	nodes []outlineNode
}

type outlineNode struct {
	// label, low and high are where those begin in the text, and end where the last ends.
	label, low, high, end int32
	// next is the first node after those under this one.
	next      int32
	takesLast bool
}

func newOutline(root *class) *outline {
	var text strings.Builder
	write := func(s string) int32 {
		text.WriteString(s)
		return int32(text.Len() - len(s))
	}
	o := &outline{}
	var add func(*class)
	add = func(c *class) {
		low, high, takesLast := c.First, c.First, c.First != ""
		if len(c.Bounds) > 0 {
			low, high, takesLast = c.Bounds[0], c.Bounds[1], c.takesLast
		}
		at := len(o.nodes)
		o.nodes = append(o.nodes, outlineNode{label: write(c.Label), low: write(low), high: write(high), end: write(""), takesLast: takesLast})
		for _, child := range c.Children {
			add(child)
		}
		o.nodes[at].next = int32(len(o.nodes))
	}
	add(root)
	o.text = text.String()
	return o
}

func (o *outline) contains(n outlineNode, key string) bool {
	low, high := o.text[n.low:n.high], o.text[n.high:n.end]
	return low <= key && (key <= high || n.takesLast && strings.HasPrefix(key, high))
}

// childFor returns the node one level down that holds a key, or zero.
func (o *outline) childFor(parent int32, key string) (found int32) {
	for child := parent + 1; child < o.nodes[parent].next; child = o.nodes[child].next {
		if o.contains(o.nodes[child], key) {
			// A range that takes its last number yields to one that starts at a decimal of it.
			found = child
			if !o.nodes[child].takesLast {
				break
			}
		}
	}
	return found
}

// paths returns the facet values of a key: each class above it, after those above that.
func (o *outline) paths(key string) (paths []string) {
	if key == "" {
		return nil
	}
	path := ""
	for at := o.childFor(0, key); at != 0; at = o.childFor(at, key) {
		path = join("|", path, o.text[o.nodes[at].label:o.nodes[at].low])
		paths = append(paths, path)
	}
	return paths
}

func parseOutlineJSON(data []byte) (*outline, error) {
	var root class
	if err := json.Unmarshal(data, &root); err != nil {
		return nil, err
	}
	if len(root.Children) == 0 {
		return nil, errors.New("children: the outline has no classes")
	}
	if err := root.check(); err != nil {
		return nil, err
	}
	return newOutline(&root), nil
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

// builtInClasses reads the built-in outline. A line is a class letter, a subclass
// or an indented range, and then a caption.
func builtInClasses() *class {
	text, _ := builtIn.ReadFile("tables/lc_outline.txt")
	root := &class{}
	var main, subclass *class
	var letters string
	for line := range strings.Lines(string(text)) {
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
