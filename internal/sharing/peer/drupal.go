package peer

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/url"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/Khan/genqlient/graphql"
	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/client"
	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/editorial"
	"github.com/shelfwire/shelfwire/internal/platform/fetch"
)

// A Drupal is one of BNF's servers. It is for one goroutine.
type Drupal struct {
	connection
	password string
	// withTerms asks for each article's tags and categories.
	withTerms bool
	// laterTypes are those of BNF's later types that the server has been seen to have.
	laterTypes []string
	// Unlink, if set, picks the links to nodes that are to become plain addresses.
	Unlink func(ctx context.Context, targets []uuid.UUID) ([]uuid.UUID, error)
}

// DrupalSite reaches a site that pushes. Files come from its own server only.
func (f *Fetcher) DrupalSite(url, password string) *Drupal {
	return &Drupal{connection: connection{Fetcher: f, url: url}, password: password}
}

// DrupalHub reaches a hub that is being taken over. Files may be on any public server.
func (f *Fetcher) DrupalHub(url, password string) *Drupal {
	return &Drupal{connection: connection{Fetcher: f, url: url, anyPublicHost: true}, password: password, withTerms: true}
}

// MakeRequest implements graphql.Client with BNF's sign-in.
func (d *Drupal) MakeRequest(ctx context.Context, request *graphql.Request, response *graphql.Response) error {
	api := d.api()
	if d.password != "" {
		api = api.WithPassword(auth.BNFUser, d.password)
	}
	return d.explain(api.MakeRequest(ctx, request, response))
}

// NodesWithTerm lists the nodes that have a tag or a category, unpublished ones too.
func (d *Drupal) NodesWithTerm(ctx context.Context, term uuid.UUID) ([]uuid.UUID, error) {
	reply, err := client.NewContent(ctx, d, term.String(), time.Unix(0, 0).UTC())
	if err != nil {
		return nil, err
	}
	if problems := reply.NewContent.Errors; len(problems) > 0 {
		return nil, d.explain(&client.Error{Message: cmp.Or(problems[0].Message, "an error without a message")})
	}
	return reply.NewContent.Uuids, nil
}

// Node implements Source.
func (d *Drupal) Node(ctx context.Context, id uuid.UUID) (*Found, error) {
	node, err := d.fetchNode(ctx, id)
	if node == nil {
		return nil, err
	}
	published, hasStatus := node["status"].(bool)
	changed, _ := node["changed"].(object)
	seconds, hasTime := changed["timestamp"].(float64)
	if idOf(node["id"]) != id || !hasStatus || !hasTime {
		return nil, unusable(fmt.Errorf("what came, a %.80q, is not a node that BNF shares", textOf(node, "__typename")))
	}
	return &Found{
		Published: published, Changed: time.Unix(int64(seconds), 0).UTC(), Terms: termsOf(node),
		Load: func(ctx context.Context) (*content.Node, error) { return d.load(ctx, node) },
	}, nil
}

// fetchNode asks only for what the server is known to have, since an older one refuses a
// query that names a later type. A value of such a type comes as a bare type name, which
// shows that the server has it, and the node is then asked for again.
func (d *Drupal) fetchNode(ctx context.Context, id uuid.UUID) (object, error) {
	for {
		var reply struct {
			Node object `json:"node"`
		}
		request := &graphql.Request{Query: drupalQuery(d.laterTypes, d.withTerms), OpName: "GetNode", Variables: map[string]uuid.UUID{"id": id}}
		if err := d.MakeRequest(ctx, request, &graphql.Response{Data: &reply}); err != nil {
			return nil, err
		}
		known := len(d.laterTypes)
		for _, o := range objectsIn(reply.Node) {
			if name := textOf(o, "__typename"); content.LateInBNF(name) && !slices.Contains(d.laterTypes, name) {
				d.laterTypes = append(d.laterTypes, name)
			}
		}
		if len(d.laterTypes) == known {
			return reply.Node, nil
		}
	}
}

func (d *Drupal) load(ctx context.Context, node object) (*content.Node, error) {
	files := d.downloads()
	if err := d.translate(ctx, node, files); err != nil {
		return nil, err
	}
	var entry client.Entry
	raw, err := json.Marshal(node)
	if err := cmp.Or(err, json.Unmarshal(raw, &entry), entry.Err); err != nil {
		return nil, unusable(err)
	}
	n, err := d.mappers.Node(entry.Node)
	if err != nil {
		return nil, unusable(err)
	}
	n.FillDefaults(n.ID)
	// Files that the text shows or links to would be lost with the Drupal server.
	n.RewriteAddresses(func(address string) string {
		u, err := url.Parse(address)
		if err != nil || !fetch.SameOrigin(address, d.url) || !strings.Contains(u.Path, "/files/") {
			return address
		}
		hash, err := files.get(ctx, address, "")
		if err != nil {
			return address // a dead link on the source stays one
		}
		file, _ := editorial.StatFile(d.files, hash) // AttachFiles reports a file that has gone
		return file.Path(path.Base(u.Path))
	})
	return n, cmp.Or(ctx.Err(), unusable(editorial.AttachFiles(d.files, &n.Document)))
}
