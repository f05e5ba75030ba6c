package config

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
)

// An Importer is one entry under importers:, as written. Package importer checks it
// and supplies the defaults.
type Importer struct {
	Format   string           `yaml:"format"`
	Period   string           `yaml:"period"`
	Timezone string           `yaml:"timezone"`
	Channels map[Text]Channel `yaml:"channels"`

	// Ahead and Behind count the periods after and before the present one.
	Ahead  *int      `yaml:"ahead"`
	Behind *int      `yaml:"behind"`
	Every  Duration  `yaml:"every"`
	Short  ShortGrab `yaml:"short"`
	// Horizon is how far recurrences are expanded, and Keep how long past events stay.
	Horizon Duration  `yaml:"horizon"`
	Keep    *Duration `yaml:"keep"`

	URLs     List            `yaml:"urls"`
	Headers  map[string]Text `yaml:"headers"`
	Username Text            `yaml:"username"`
	Password Text            `yaml:"password"`
	// Pace is the time between two requests to one host.
	Pace    *Duration `yaml:"pace"`
	Timeout Duration  `yaml:"timeout"`

	Drop       List              `yaml:"drop"`
	Items      string            `yaml:"items"`
	Fields     map[string]string `yaml:"fields"`
	Next       string            `yaml:"next"`
	Layouts    List              `yaml:"layouts"`
	DayStarts  Text              `yaml:"day_starts"`
	Collection string            `yaml:"collection"`
	// MaxDeletedPercent of the collection may go in one import without confirmation. It is no part of what is imported.
	MaxDeletedPercent *float64 `yaml:"max_deleted_percent" json:"-"`
	// Options belong to the format. See DecodeOptions.
	Options ast.Node `yaml:"options"`

	Entry `yaml:"-"`
}

// A ShortGrab is a more frequent look at the nearest periods.
type ShortGrab struct {
	Ahead *int     `yaml:"ahead"`
	Every Duration `yaml:"every"`
}

// A Channel is one stream of an importer's items.
type Channel struct {
	Name    Text   `yaml:"name"`
	Info    Text   `yaml:"info"`
	Lang    string `yaml:"lang"`
	EmptyOK bool   `yaml:"empty_ok"`
}

// DecodeOptions reads options: into a struct with yaml tags, and refuses other keys.
func DecodeOptions[T any](c Importer, options *T) error {
	if c.Options == nil || c.Options.Type() == ast.NullType {
		return nil
	}
	if err := yaml.NodeToValue(c.Options, options, yaml.DisallowUnknownField()); err != nil {
		return fmt.Errorf("%s: %w", c.file, withLine(err))
	}
	return nil
}

// An Entry is the place of a part of the file, for checks that are made after loading.
type Entry struct {
	// Variables holds the value of each variable that the file reads, by name.
	Variables map[string]string

	file string
	doc  document
	path []string
}

// ErrorAt gives err the file and the line of a key below the entry, or of the nearest
// one above it that is there. A number among the keys is an index in a list.
func (e Entry) ErrorAt(err error, keys ...string) error {
	keys = append(e.path[:len(e.path):len(e.path)], keys...)
	if e.doc.root == nil {
		return fmt.Errorf("%s: %w", strings.Join(keys, "."), err)
	}
	node, at := e.doc.root, 1
	for _, key := range keys {
		node = child(node, key)
		if node == nil {
			break
		}
		at = line(node)
	}
	return fmt.Errorf("%s: line %d: %s: %w", e.file, at, strings.Join(keys, "."), err)
}

// child gives the pair with a key, or the item at an index, or nil.
func child(node ast.Node, key string) ast.Node {
	if pair, ok := node.(*ast.MappingValueNode); ok {
		node = pair.Value
	}
	switch node := node.(type) {
	case *ast.AnchorNode:
		return child(node.Value, key)
	case *ast.MappingNode:
		for _, pair := range node.Values {
			if pair.Key.GetToken().Value == key {
				return pair
			}
		}
	case *ast.SequenceNode:
		if i, err := strconv.Atoi(key); err == nil && i < len(node.Values) {
			return node.Values[i]
		}
	}
	return nil
}

// Text is a value as it was typed: 007 is not the number 7.
type Text string

// UnmarshalYAML implements yaml.NodeUnmarshaler.
func (t *Text) UnmarshalYAML(node ast.Node) error {
	switch node.Type() {
	case ast.IntegerType, ast.FloatType, ast.BoolType:
		*t = Text(node.GetToken().Value)
		return nil
	}
	return yaml.NodeToValue(node, (*string)(t))
}

// A List is some texts. One alone needs no brackets.
type List []string

// UnmarshalYAML implements yaml.NodeUnmarshaler.
func (l *List) UnmarshalYAML(node ast.Node) error {
	if text, ok := node.(*ast.StringNode); ok {
		*l = List{text.Value}
		return nil
	}
	return yaml.NodeToValue(node, (*[]string)(l))
}

// A Duration is written as Go's are, or as whole days or weeks: 90s, 1h30m, 30d, 2w.
type Duration time.Duration

// UnmarshalYAML implements yaml.NodeUnmarshaler.
func (d *Duration) UnmarshalYAML(node ast.Node) error {
	var text Text
	if err := text.UnmarshalYAML(node); err != nil {
		return err
	}
	value, err := time.ParseDuration(string(text))
	for suffix, hours := range map[string]int{"d": 24, "w": 7 * 24} {
		if count, ok := strings.CutSuffix(string(text), suffix); ok {
			if n, countErr := strconv.ParseInt(count, 10, 32); countErr == nil {
				value, err = time.ParseDuration(fmt.Sprint(n*int64(hours), "h"))
			}
		}
	}
	if err != nil || value < 0 {
		return fmt.Errorf("line %d: %.40q is not a length of time, such as 90s, 15m, 6h or 30d", line(node), text)
	}
	*d = Duration(value)
	return nil
}
