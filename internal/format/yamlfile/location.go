package yamlfile

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
)

// A Location is a part of a file, kept for checks that are made after reading it.
// With the zero value, errors name the keys alone.
type Location struct {
	// Variables holds the value of each variable that the file reads, by name.
	Variables map[string]string

	file string
	root ast.Node
	keys []string
}

// At gives the location of a key below this one.
func (l Location) At(keys ...string) Location {
	l.keys = slices.Concat(l.keys, keys)
	return l
}

// Line is that of the key, or of the nearest one above it that is in the file.
// A number among the keys is an index in a list.
func (l Location) Line() int {
	node, at := l.root, 1
	for _, key := range l.keys {
		node = child(node, key)
		if node == nil {
			break
		}
		at = line(node)
	}
	return at
}

// ErrorAt gives err the file and the line of a key below this one.
func (l Location) ErrorAt(err error, keys ...string) error {
	at := l.At(keys...)
	err = fmt.Errorf("%s: %w", strings.Join(at.keys, "."), err)
	if l.root == nil {
		return err
	}
	return fmt.Errorf("%s: line %d: %w", l.file, at.Line(), err)
}

// Decode reads a part of the file that was left as a node. It refuses keys that value has no field for.
func Decode[T any](at Location, node ast.Node, value *T) error {
	if node == nil || node.Type() == ast.NullType {
		return nil
	}
	if err := yaml.NodeToValue(node, value, yaml.DisallowUnknownField()); err != nil {
		return fmt.Errorf("%s: %w", at.file, withLine(err))
	}
	return nil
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
