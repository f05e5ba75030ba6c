package hubtest

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"maps"

	"github.com/tidwall/gjson"
)

// SaveNodes is the mutation that Save sends, with the variable input.
const SaveNodes = `mutation($input: [NodeInput!]!) { saveNodes(input: $input) { id } }`

// Term finds or makes a tag, and returns its ID.
func (s *Server) Term(t T, name string) string {
	t.Helper()
	return s.Do(t, `mutation($name: String!) { saveTerm(input: {name: $name}) { id } }`, M{"name": name}).Get("saveTerm.id").Str
}

// Save saves NodeInput values, and returns their IDs.
func (s *Server) Save(t T, inputs ...M) (ids []string) {
	t.Helper()
	return Strings(s.Do(t, SaveNodes, M{"input": inputs}).Get("saveNodes.#.id"))
}

// Article makes the input for a published article. Each of more adds or replaces fields.
func Article(title string, more ...M) M {
	fields := M{"title": title, "status": true}
	for _, m := range more {
		maps.Copy(fields, m)
	}
	return M{"article": fields}
}

// Publish saves a published article with terms, and returns its ID.
func (s *Server) Publish(t T, title string, termIDs ...string) string {
	t.Helper()
	return s.Save(t, Article(title, M{"termIds": termIDs}))[0]
}

// Update calls updateNodes for one node.
func (s *Server) Update(t T, id string, set M) {
	t.Helper()
	s.Do(t, `mutation($id: ID!, $set: NodeChanges!) { updateNodes(ids: [$id], set: $set) { id } }`, M{"id": id, "set": set})
}

// Retitle gives a node a new title.
func (s *Server) Retitle(t T, id, title string) {
	t.Helper()
	s.Update(t, id, M{"title": title})
}

// Delete deletes a node.
func (s *Server) Delete(t T, id string) {
	t.Helper()
	s.Do(t, `mutation($id: ID!) { deleteNode(id: $id) }`, M{"id": id})
}

// Node gives a node's shared fields and sync state as an editor sees them; null if there is none.
func (s *Server) Node(t T, id string) gjson.Result {
	t.Helper()
	return s.Do(t, `query($id: ID!) { node(id: $id) { ... on NodeInterface {
		id title url status revision origin changed { timestamp } terms { id name }
		paragraphs { __typename ... on ParagraphTextBody { body { value } } ... on ParagraphLinks { link { url id } } }
		sync { state hubState sourceName sourceUrl sourceChanged { timestamp } subscriptions { id } pendingReferences missingTypes problem }
	} } }`, M{"id": id}).Get("node")
}

// WantNode checks fields of Node, given as paths and values in turn.
func (s *Server) WantNode(t T, id string, pairs ...string) {
	t.Helper()
	Want(t, s.Node(t, id), pairs...)
}

// WantNoNode checks that not even an editor sees a node.
func (s *Server) WantNoNode(t T, id string) {
	t.Helper()
	if node := s.Node(t, id); node.IsObject() {
		t.Fatalf("want no node, got %s", node)
	}
}

// Want checks values in JSON, given as paths and values in turn. Null is "".
func Want(t T, result gjson.Result, pairs ...string) {
	t.Helper()
	for i := 0; i < len(pairs); i += 2 {
		if got := result.Get(pairs[i]); !got.Exists() || got.String() != pairs[i+1] {
			t.Fatalf("%s is %q, want %q\nin %.2000s", pairs[i], got, pairs[i+1], result.Raw)
		}
	}
}

// Strings gives the items of a JSON list.
func Strings(list gjson.Result) (items []string) {
	for _, item := range list.Array() {
		items = append(items, item.String())
	}
	return items
}

// Subscribe makes a subscription, and returns its ID. Each of more adds to its input.
func (s *Server) Subscribe(t T, termID string, more ...M) string {
	t.Helper()
	input := M{"termId": termID}
	for _, m := range more {
		maps.Copy(input, m)
	}
	return s.Do(t, `mutation($input: SubscriptionInput!) { createSubscription(input: $input) { id } }`,
		M{"input": input}).Get("createSubscription.id").Str
}

// Unsubscribe deletes a subscription, with a NodeFate.
func (s *Server) Unsubscribe(t T, id, fate string) {
	t.Helper()
	s.Do(t, `mutation($id: ID!, $fate: NodeFate!) { deleteSubscription(id: $id, nodes: $fate) }`, M{"id": id, "fate": fate})
}

// Subscription gives a subscription and its progress.
func (s *Server) Subscription(t T, id string) gjson.Result {
	t.Helper()
	return s.Do(t, `query($id: ID!) { subscription(id: $id) {
		label nodeCount setAsideCount newest onlyNew publish tags { name } categories { name }
		progress { lastSuccess lastError waiting lagSeconds }
	} }`, M{"id": id}).Get("subscription")
}

// Import imports one node from the hub, and returns its ID.
func (s *Server) Import(t T, id string) string {
	t.Helper()
	return s.Do(t, `mutation($id: ID!) { importNode(id: $id) { id } }`, M{"id": id}).Get("importNode.id").Str
}

// KeepUpdated turns a copy's updates on or off.
func (s *Server) KeepUpdated(t T, id string, on bool) {
	t.Helper()
	s.Do(t, `mutation($id: ID!, $on: Boolean!) { setKeepUpdated(id: $id, value: $on) { id } }`, M{"id": id, "on": on})
}

// Sync runs one round, in which nothing may be set aside.
func (s *Server) Sync(t T) {
	t.Helper()
	if s.Do(t, `mutation { sync }`, nil).Get("sync").Int() > 0 {
		t.Fatalf("nodes were set aside: %s", s.SetAside(t))
	}
}

// SetAside lists the nodes that are set aside.
func (s *Server) SetAside(t T) gjson.Result {
	t.Helper()
	return s.Do(t, `{ setAsideNodes { nodes { id title reason attempts nextAttempt } } }`, nil).Get("setAsideNodes.nodes")
}

// TextBody makes the input for a text paragraph.
func TextBody(html string) M { return M{"textBody": M{"body": M{"value": html}}} }

// LinksTo makes the input for a paragraph of links to nodes.
func LinksTo(ids ...string) M {
	links := L{}
	for _, id := range ids {
		links = append(links, M{"id": id})
	}
	return M{"links": M{"link": links}}
}

// Image makes the input for an uploaded picture.
func Image(hash string) M { return M{"name": "cover", "mediaImage": M{"hash": hash, "alt": "A cover"}} }

// PNG draws a small picture; each shade gives another file.
func PNG(shade uint8) []byte {
	picture := image.NewGray(image.Rect(0, 0, 48, 32))
	draw.Draw(picture, picture.Bounds(), image.NewUniform(color.Gray{Y: shade}), image.Point{}, draw.Src)
	var file bytes.Buffer
	_ = png.Encode(&file, picture) // a buffer takes anything
	return file.Bytes()
}
