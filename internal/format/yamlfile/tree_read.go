package yamlfile

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/tidwall/gjson"
)

const (
	// maxTreeValues and maxTreeDepth bound a Tree, also one in which aliases repeat each other.
	maxTreeValues = 20_000
	maxTreeDepth  = 20
	// MaxTreeBytes bounds the text that a Tree is read from.
	MaxTreeBytes = 256 << 10

	null = "null"
)

var errLargeTree = fmt.Errorf("the settings may have up to %d kB and %d values, in %d levels", MaxTreeBytes>>10, maxTreeValues, maxTreeDepth)

// ParseTree reads YAML. It leaves ${NAME} as it is, and drops comments. An error names the line.
func ParseTree(text string) (*Tree, error) {
	if len(text) > MaxTreeBytes {
		return nil, errLargeTree
	}
	root, err := parseDocument(strings.ReplaceAll(text, "\r\n", "\n"))
	if root == nil {
		return &Tree{}, err
	}
	return newTreeReader(root).fromYAML(root, 0)
}

// TreeOfJSON reads JSON, which must be valid.
func TreeOfJSON(text []byte) (*Tree, error) {
	if len(text) > MaxTreeBytes {
		return nil, errLargeTree
	}
	return new(treeReader).fromJSON(gjson.ParseBytes(text), 0)
}

// Written gives this part of the file, with each ${NAME} as it stands there. It is nil without a file.
func (l Location) Written() (*Tree, error) {
	node := l.root
	for _, key := range l.keys {
		node = child(node, key)
	}
	pair, ok := node.(*ast.MappingValueNode)
	if !ok {
		return nil, nil
	}
	return newTreeReader(l.root).fromYAML(pair.Value, 0)
}

type treeReader struct {
	anchors       map[string]ast.Node
	values, bytes int
}

func newTreeReader(root ast.Node) *treeReader {
	r := &treeReader{anchors: map[string]ast.Node{}}
	for _, node := range ast.Filter(ast.AnchorType, root) {
		anchor := node.(*ast.AnchorNode)
		r.anchors[anchor.Name.GetToken().Value] = anchor.Value
	}
	return r
}

func (r *treeReader) count(depth int, text string) error {
	r.values++
	r.bytes += len(text)
	if r.values > maxTreeValues || r.bytes > MaxTreeBytes || depth > maxTreeDepth {
		return errLargeTree
	}
	return nil
}

func (r *treeReader) fromYAML(node ast.Node, depth int) (*Tree, error) {
	// A token has the text from before any variable was put in.
	text := node.GetToken().Value
	if err := r.count(depth, text); err != nil {
		return nil, err
	}
	switch node := node.(type) {
	case *ast.MappingNode:
		return r.fromMapping(node, depth)
	case *ast.SequenceNode:
		t := ListOf()
		for _, value := range node.Values {
			member, err := r.fromYAML(value, depth+1)
			if err != nil {
				return nil, err
			}
			t.members = append(t.members, member)
		}
		return t, nil
	case *ast.AnchorNode:
		return r.fromYAML(node.Value, depth+1)
	case *ast.AliasNode:
		if anchored := r.anchors[node.Value.GetToken().Value]; anchored != nil {
			return r.fromYAML(anchored, depth+1)
		}
		return nil, fmt.Errorf("line %d: nothing has that anchor; put a text that begins with * in quotes", line(node))
	case *ast.TagNode:
		if text == "!!str" && node.Value != nil {
			return String(node.Value.GetToken().Value), nil
		}
		return nil, fmt.Errorf("line %d: put a text that begins with ! in quotes", line(node))
	case *ast.LiteralNode:
		return r.fromYAML(node.Value, depth)
	case *ast.NullNode:
		return &Tree{shape: bare, text: null}, nil
	case *ast.IntegerNode, *ast.FloatNode, *ast.BoolNode:
		return &Tree{shape: bare, text: text}, nil
	}
	return String(text), nil
}

func (r *treeReader) fromMapping(node *ast.MappingNode, depth int) (*Tree, error) {
	t := &Tree{}
	for _, pair := range node.Values {
		key := pair.Key.GetToken().Value
		member, err := r.fromYAML(pair.Value, depth+1)
		if err != nil {
			return nil, err
		}
		if !pair.Key.IsMergeKey() {
			t.Set(member, key)
			continue
		}
		for _, merged := range append(member.Values(), member) {
			for key, value := range merged.All() {
				if merged.IsMapping() && t.At(key) == nil {
					t.Set(value, key)
				}
			}
		}
	}
	return t, nil
}

func (r *treeReader) fromJSON(value gjson.Result, depth int) (t *Tree, err error) {
	switch err := r.count(depth, ""); {
	case err != nil:
		return nil, err
	case value.Type == gjson.String:
		return String(value.Str), nil
	case value.Type != gjson.JSON:
		return &Tree{shape: bare, text: value.Raw}, nil
	case value.IsArray():
		t = ListOf()
	default:
		t = &Tree{}
	}
	value.ForEach(func(key, value gjson.Result) bool {
		var member *Tree
		if member, err = r.fromJSON(value, depth+1); t.shape == list {
			t.members = append(t.members, member)
		} else {
			t.Set(member, key.Str)
		}
		return err == nil
	})
	return t, err
}

// DecodeTree fills settings, and refuses keys that they have no field for. No ${NAME} is expanded.
func DecodeTree[T any](t *Tree, settings *T) error {
	if !t.IsMapping() {
		return errors.New("the settings must be keys with values")
	}
	root, err := parseDocument(t.YAML())
	if err == nil {
		err = withLine(yaml.NodeToValue(root, settings, yaml.DisallowUnknownField()))
	}
	return t.WithKeys(err)
}

var (
	lineNumber = regexp.MustCompile(`^(?:: )?line (\d+): `)
	goTypes    = regexp.MustCompile(`cannot unmarshal .*`)
)

// WithKeys has an error from decoding t name the keys in place of a line, since nobody has seen those lines.
func (t *Tree) WithKeys(err error) error {
	if err == nil {
		return nil
	}
	match := lineNumber.FindStringSubmatch(err.Error())
	if match == nil {
		return err
	}
	lines := t.lines(nil)
	number, _ := strconv.Atoi(match[1])
	if number < 1 || number > len(lines) {
		return err
	}
	finding := goTypes.ReplaceAllString(strings.TrimPrefix(err.Error(), match[0]), "it takes another kind of value")
	return fmt.Errorf("%s: %s", strings.Join(lines[number-1].keys, "."), finding)
}
