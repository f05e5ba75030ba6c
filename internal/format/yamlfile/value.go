package yamlfile

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
)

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
	if err := d.Set(string(text)); err != nil {
		return fmt.Errorf("line %d: %w", line(node), err)
	}
	return nil
}

// Set reads one, as from a flag.
func (d *Duration) Set(text string) error {
	value, err := time.ParseDuration(text)
	for suffix, hours := range map[string]int{"d": 24, "w": 7 * 24} {
		if count, ok := strings.CutSuffix(text, suffix); ok {
			if n, countErr := strconv.ParseInt(count, 10, 32); countErr == nil {
				value, err = time.ParseDuration(fmt.Sprint(n*int64(hours), "h"))
			}
		}
	}
	if err != nil || value < 0 {
		return fmt.Errorf("%.40q is not a length of time, such as 90s, 15m, 6h or 30d", text)
	}
	*d = Duration(value)
	return nil
}
