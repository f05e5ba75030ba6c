package bnftest

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"path"
	"strings"
	"time"
)

// call sends one operation as BNF's client does, and gives its data.
func (d *Drupal) call(ctx context.Context, hub string, op operation, variables Object) (Object, error) {
	body, err := json.Marshal(Object{"query": op.text, "variables": variables})
	if err != nil {
		return nil, err
	}
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, hub+"/graphql", bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	req.Header.Set("Content-Type", "application/json")
	req.SetBasicAuth("bnf_graphql", Password)
	text, err := send(req)
	var reply Object
	if err := cmp.Or(err, json.Unmarshal(text, &reply)); err != nil {
		return nil, err
	}
	data, ok := reply["data"].(Object)
	if _, failed := reply["errors"]; failed || !ok {
		return nil, fmt.Errorf("the hub answered %.500s", text)
	}
	root, _ := data["__typename"].(string)
	return d.release.decodeObject(root, data, op.definition.SelectionSet)
}

func send(req *http.Request) ([]byte, error) {
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	body, err := io.ReadAll(resp.Body)
	if resp.StatusCode != http.StatusOK || len(body) == 0 {
		return nil, fmt.Errorf("%s answered with status %d: %.300s", req.URL, resp.StatusCode, body)
	}
	return body, err
}

// Title is GetNodeTitle.
func (d *Drupal) Title(ctx context.Context, hub, id string) (string, error) {
	data, err := d.call(ctx, hub, d.release.nodeTitle, Object{"id": id})
	node, _ := data["node"].(Object)
	title, _ := node["title"].(string)
	return title, err
}

// maxLevel is how far below the root a site follows references. One on that level fails the root.
const maxLevel = 3

// Import takes one node from the hub, with its files and what it points at.
func (d *Drupal) Import(ctx context.Context, hub, id string) error {
	return d.importAt(ctx, hub, id, 0)
}

func (d *Drupal) importAt(ctx context.Context, hub, id string, level int) error {
	data, err := d.call(ctx, hub, d.release.node, Object{"id": id})
	if err != nil {
		return err
	}
	node, ok := data["node"].(Object)
	switch {
	case !ok:
		return fmt.Errorf("the hub has no node %s", id)
	case node["status"] == false && d.Node(id) == nil && level > 0:
		return fmt.Errorf("the reference %s is not published", id)
	case node["status"] == false && d.Node(id) == nil, d.sourceChanged[id] == changedOf(node):
		return nil
	case node["title"] == "":
		return fmt.Errorf("the node %s has no title", id)
	}
	var references []any
	if err := d.take(ctx, node, &references); err != nil {
		return err
	}
	for _, reference := range references {
		if level == maxLevel {
			return errors.New("the recursion limit is reached")
		}
		if target := reference.(string); d.Node(target) == nil {
			if err := d.importAt(ctx, hub, target, level+1); err != nil {
				return err
			}
		}
	}
	if _, hasByline := node["overrideAuthor"]; hasByline {
		node["showOverrideAuthor"] = true // whatever was sent
	}
	node["url"] = d.URL + "/artikler/" + id[:8]
	d.Save(node)
	d.sourceChanged[id] = changedOf(node)
	return nil
}

// take downloads the files within a value, and collects its references.
func (d *Drupal) take(ctx context.Context, value any, references *[]any) (err error) {
	switch v := value.(type) {
	case []any:
		for _, item := range v {
			err = cmp.Or(err, d.take(ctx, item, references))
		}
	case Object:
		if err := checkStorage(v); err != nil {
			return err
		}
		switch name := v["__typename"]; {
		case name == "ParagraphContentSlider":
			cards, _ := v["contentReferences"].([]any)
			for _, card := range cards {
				*references = append(*references, card.(Object)["id"])
			}
		case name == "Image" || name == "File":
			v["url"], err = d.download(ctx, v["url"].(string))
		case name == "Link" && v["internal"] == nil: // a canonical link, of which only the address is asked
			v["internal"] = false
		case name == "Link" && v["internal"] == true && v["id"] != nil:
			*references = append(*references, v["id"])
		case name == "Link" && (v["internal"] == true || v["title"] == nil || v["title"] == ""):
			return fmt.Errorf("the link to %v would be dropped", v["url"])
		}
		for key, item := range v {
			if list, ok := item.([]any); ok && strings.HasSuffix(key, "Uuids") {
				*references = append(*references, list...)
			}
			err = cmp.Or(err, d.take(ctx, item, references))
		}
	}
	return err
}

func (d *Drupal) download(ctx context.Context, address string) (string, error) {
	if strings.ContainsFunc(address, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return "", fmt.Errorf("%q is not percent-encoded", address)
	}
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return "", err
	}
	data, err := send(req)
	return d.SaveFile(path.Base(req.URL.Path), data), err
}

// Poll is one round of a subscription: it imports what is new with a term, and says which that was.
func (d *Drupal) Poll(ctx context.Context, hub, term string) (ids []string, err error) {
	const layout = "2006-01-02T15:04:05-07:00"
	data, err := d.call(ctx, hub, d.release.newContent, Object{"uuid": term, "since": cmp.Or(d.last[term], time.Unix(0, 0).UTC()).Format(layout)})
	if err != nil {
		return nil, err
	}
	reply := data["newContent"].(Object)
	youngest, err := time.Parse(time.RFC3339, reply["youngest"].(string))
	if err != nil || strings.Contains(reply["youngest"].(string), ".") || len(reply["errors"].([]any)) > 0 {
		return nil, fmt.Errorf("the answer cannot be read: %v", reply)
	}
	for _, id := range reply["uuids"].([]any) {
		ids, d.last[term] = append(ids, id.(string)), youngest
		err = errors.Join(err, d.Import(ctx, hub, id.(string)))
	}
	return ids, err
}

// SubscribeFrom makes a subscription that wants only what is later than a time.
func (d *Drupal) SubscribeFrom(term string, since time.Time) { d.last[term] = since }

// Push asks the hub to fetch a node from callbackURL, and gives the status and the message.
func (d *Drupal) Push(ctx context.Context, hub, id, callbackURL string) (status, message string, err error) {
	data, err := d.call(ctx, hub, d.release.push, Object{"uuid": id, "callbackUrl": callbackURL})
	if err != nil {
		return "", "", err
	}
	reply := data["import"].(Object)
	return reply["status"].(string), reply["message"].(string), nil
}
