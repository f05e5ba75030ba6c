package bnftest

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/vektah/gqlparser/v2"
	"github.com/vektah/gqlparser/v2/ast"
)

// Password is the one that the stand-ins share.
const Password = "the shared password"

// An Object is a node or a part of one, by field name and with its __typename.
type Object = map[string]any

// A Drupal is a hub or a site. It serves what it holds, and imports as BNF's sites do.
type Drupal struct {
	URL string

	mu    sync.Mutex
	nodes map[string]Object
	terms map[string][]string
	// files are kept by the last segment of their address, and overwrite each other.
	files map[string][]byte
	// sourceChanged holds the hub's time for each imported node, and last each subscription's cursor.
	sourceChanged map[string]float64
	last          map[string]time.Time
	authorized    int
}

// FilesPath is where a Drupal serves its files.
const FilesPath = "/sites/default/files/"

// New starts a server with no content.
func New(t testing.TB) *Drupal {
	d := &Drupal{
		nodes: map[string]Object{}, terms: map[string][]string{}, files: map[string][]byte{},
		sourceChanged: map[string]float64{}, last: map[string]time.Time{},
	}
	server := httptest.NewServer(d)
	t.Cleanup(server.Close)
	d.URL = server.URL
	return d
}

// Save stores a node under its id, with terms.
func (d *Drupal) Save(node Object, terms ...string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	id := node["id"].(string)
	d.nodes[id], d.terms[id] = node, terms
}

// Delete removes a node without trace.
func (d *Drupal) Delete(id string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	delete(d.nodes, id)
}

// Node gives a stored node, or nil.
func (d *Drupal) Node(id string) Object {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.nodes[id]
}

// SaveFile stores a file and gives its address.
func (d *Drupal) SaveFile(name string, data []byte) string {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.files[name] = data
	return d.URL + FilesPath + url.PathEscape(name)
}

// Authorized counts the requests that came with any credential.
func (d *Drupal) Authorized() int {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.authorized
}

// Article makes a published article that last changed at a time.
func (d *Drupal) Article(id, title string, changed time.Time, paragraphs ...any) Object {
	date := Object{"timestamp": float64(changed.Unix()), "timezone": "Europe/Copenhagen"}
	return Object{
		"__typename": "NodeArticle", "id": id, "title": title, "url": d.URL + "/artikler/" + id[:8], "status": true,
		"changed": date, "created": date, "publicationDate": date, "paragraphs": paragraphs,
	}
}

func (d *Drupal) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if r.Header.Get("Authorization") != "" {
		d.authorized++
	}
	if name, ok := strings.CutPrefix(r.URL.Path, FilesPath); ok && d.files[name] != nil {
		_, _ = w.Write(d.files[name])
		return
	}
	if r.URL.Path != "/graphql" || r.Method != http.MethodPost {
		http.NotFound(w, r)
		return
	}
	if name, password, _ := r.BasicAuth(); name != "bnf_graphql" || password != Password {
		http.Error(w, "Access denied", http.StatusForbidden)
		return
	}
	var request struct {
		Query     string
		Variables map[string]string
	}
	if err := json.NewDecoder(r.Body).Decode(&request); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	doc, errs := gqlparser.LoadQueryWithRules(schema(), request.Query, nil)
	if errs != nil {
		_ = json.NewEncoder(w).Encode(Object{"errors": errs})
		return
	}
	root := Object{"info": Object{"name": "Drupal"}, "newContent": d.newContent(request.Variables["uuid"], request.Variables["since"])}
	if node := d.nodes[request.Variables["id"]]; node != nil {
		root["node"] = node
	}
	_ = json.NewEncoder(w).Encode(Object{"data": answer(root, "Query", doc.Operations[0].SelectionSet)})
}

func (d *Drupal) newContent(term, since string) Object {
	after, _ := time.Parse(time.RFC3339, since)
	ids, youngest := []any{}, after.Unix()
	for _, id := range slices.Sorted(maps.Keys(d.nodes)) {
		if changed := int64(changedOf(d.nodes[id])); slices.Contains(d.terms[id], term) && changed > after.Unix() {
			ids, youngest = append(ids, id), max(youngest, changed)
		}
	}
	return Object{"uuids": ids, "youngest": time.Unix(youngest, 0).Format(time.RFC3339), "errors": []any{}}
}

func changedOf(node Object) float64 { return node["changed"].(Object)["timestamp"].(float64) }

// answer picks from a value what a query selects.
func answer(value any, typeName string, selections ast.SelectionSet) any {
	switch value := value.(type) {
	case []any:
		list := make([]any, len(value))
		for i, item := range value {
			list[i] = answer(item, typeName, selections)
		}
		return list
	case Object:
		if name, ok := value["__typename"].(string); ok {
			typeName = name
		}
		selected := Object{}
		fill(selected, value, typeName, selections)
		return selected
	}
	return value
}

func fill(selected, value Object, typeName string, selections ast.SelectionSet) {
	applies := func(condition string) bool {
		return slices.ContainsFunc(schema().GetPossibleTypes(schema().Types[condition]), func(t *ast.Definition) bool { return t.Name == typeName })
	}
	for _, selection := range selections {
		switch s := selection.(type) {
		case *ast.Field:
			if selected[s.Alias] = typeName; s.Name != "__typename" {
				selected[s.Alias] = answer(value[s.Name], s.Definition.Type.Name(), s.SelectionSet)
			}
		case *ast.InlineFragment:
			if applies(s.TypeCondition) {
				fill(selected, value, typeName, s.SelectionSet)
			}
		case *ast.FragmentSpread:
			if applies(s.Definition.TypeCondition) {
				fill(selected, value, typeName, s.Definition.SelectionSet)
			}
		}
	}
}

// schema is BNF's and no more, so a query that names anything of ours is refused.
var schema = sync.OnceValue(func() *ast.Schema {
	var sdl strings.Builder
	sdl.WriteString(`scalar Time scalar Timestamp scalar TimeZone
		type Query { info: SchemaInformation! node(id: ID!): NodeUnion newContent(uuid: String!, since: Time!): NewContentResponse! }
		type SchemaInformation { name: String }
		type NewContentResponse { uuids: [String!]! youngest: Time! errors: [Error!]! }
		type Error { message: String! }
		interface NodeInterface { id: ID! title: String! url: String! status: Boolean! changed: DateTime! created: DateTime! }
		interface MediaInterface { id: ID! name: String! }
		interface ParagraphInterface { id: ID! }
		type ParagraphWebform implements ParagraphInterface { id: ID! }
	`)
	members := map[string][]string{"Paragraph": {"ParagraphWebform"}}
	for _, name := range Types() {
		sdl.WriteString("type " + name)
		if kind := family(name); kind != "" {
			members[kind] = append(members[kind], name)
			fmt.Fprintf(&sdl, " implements %sInterface", kind)
		}
		sdl.WriteString(" {")
		for _, f := range Fields(name) {
			fmt.Fprintf(&sdl, " %s: %s", f.Name, f.Type)
		}
		sdl.WriteString(" }\n")
	}
	for kind, names := range members {
		fmt.Fprintf(&sdl, "union %sUnion = %s\n", kind, strings.Join(names, " | "))
	}
	return gqlparser.MustLoadSchema(&ast.Source{Input: sdl.String()})
})
