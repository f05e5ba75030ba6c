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

	t       testing.TB
	release *release

	mu    sync.Mutex
	nodes map[string]Object
	terms map[string][]string
	// files are kept by the last segment of their address, and overwrite each other.
	files map[string][]byte
	// sourceChanged holds the hub's time for each imported node, and last each subscription's cursor.
	sourceChanged map[string]float64
	last          map[string]time.Time
}

// FilesPath is where a Drupal serves its files.
const FilesPath = "/sites/default/files/"

// New starts a server of the described protocol, with no content.
func New(t testing.TB) *Drupal { return Age{release: described()}.New(t) }

// New starts a server of this age, with no content. A query that is not valid in its
// schema fails the test, even if the caller copes with the refusal.
func (a Age) New(t testing.TB) *Drupal {
	d := &Drupal{
		t: t, release: a.release,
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
	if name, ok := strings.CutPrefix(r.URL.Path, FilesPath); ok && d.files[name] != nil {
		_, _ = w.Write(d.files[name])
		return
	}
	if node := d.nodeAt(r.URL.Path); node != nil && node["status"] == true && !strings.HasPrefix(node["__typename"].(string), "NodeGo") {
		_, _ = fmt.Fprintf(w, `<!DOCTYPE html><html><head><meta charset="utf-8" /><meta name="uuid" content="%s" /></head></html>`, node["id"])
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
	doc, errs := gqlparser.LoadQueryWithRules(d.release.schema, request.Query, nil)
	if errs != nil {
		d.t.Errorf("Drupal was sent a query that is not valid: %v", errs)
		_ = json.NewEncoder(w).Encode(Object{"errors": errs})
		return
	}
	root := Object{"info": Object{"name": "Drupal"}, "newContent": d.newContent(request.Variables["uuid"], request.Variables["since"])}
	if node := d.nodes[request.Variables["id"]]; node != nil {
		root["node"] = node
	}
	if node := d.nodeAt(request.Variables["path"]); node != nil && node["__typename"] != "NodeArticle" {
		root["route"] = Object{"__typename": "RouteInternal", "entity": node}
	}
	_ = json.NewEncoder(w).Encode(Object{"data": d.release.answer(root, "Query", doc.Operations[0].SelectionSet)})
}

func (d *Drupal) nodeAt(path string) Object {
	for _, node := range d.nodes {
		if address, err := url.Parse(node["url"].(string)); err == nil && address.Path == path {
			return node
		}
	}
	return nil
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
func (r *release) answer(value any, typeName string, selections ast.SelectionSet) any {
	switch value := value.(type) {
	case []any:
		list := make([]any, len(value))
		for i, item := range value {
			list[i] = r.answer(item, typeName, selections)
		}
		return list
	case Object:
		if name, ok := value["__typename"].(string); ok {
			typeName = name
		}
		selected := Object{}
		for key, field := range r.fields(typeName, selections) {
			selected[key] = typeName
			if field.Name != "__typename" {
				selected[key] = r.answer(value[field.Name], field.Definition.Type.Name(), field.SelectionSet)
			}
		}
		return selected
	}
	return value
}

// fields gives what a selection asks of one type, by the keys of the answer.
func (r *release) fields(typeName string, selections ast.SelectionSet) map[string]ast.Field {
	fields := map[string]ast.Field{}
	var collect func(condition string, selections ast.SelectionSet)
	collect = func(condition string, selections ast.SelectionSet) {
		if condition != typeName && !r.isA(typeName, condition) {
			return
		}
		for _, selection := range selections {
			switch s := selection.(type) {
			case *ast.Field:
				merged := *s
				merged.SelectionSet = slices.Concat(fields[s.Alias].SelectionSet, s.SelectionSet)
				fields[s.Alias] = merged
			case *ast.InlineFragment:
				collect(s.TypeCondition, s.SelectionSet)
			case *ast.FragmentSpread:
				collect(s.Definition.TypeCondition, s.Definition.SelectionSet)
			}
		}
	}
	collect(typeName, selections)
	return fields
}

func (r *release) isA(typeName, abstract string) bool {
	return slices.ContainsFunc(r.schema.GetPossibleTypes(r.schema.Types[abstract]), func(t *ast.Definition) bool { return t.Name == typeName })
}
