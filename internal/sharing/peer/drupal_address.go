package peer

import (
	"context"
	"io"
	"net/http"
	"net/url"
	"strings"

	"github.com/Khan/genqlient/graphql"
	"github.com/google/uuid"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/shelfwire/shelfwire/internal/format/markup"
	"github.com/shelfwire/shelfwire/internal/platform/fetch"
)

// routeQuery finds a page or a Go node by its path. Drupal does not find articles that way.
const routeQuery = `query Route($path: String!) { route(path: $path) { ... on RouteInternal { entity { ... on NodeInterface { id url } } } } }`

// NodeAt gives the ID of the node whose page has an address or a path, or uuid.Nil if
// the server tells of none. Only the server itself is asked, whatever host the address names.
func (d *Drupal) NodeAt(ctx context.Context, address string) (uuid.UUID, error) {
	if strings.HasPrefix(address, "/") {
		address = d.url + address
	}
	page, err := url.Parse(address)
	if err != nil || page.Host == "" {
		return uuid.Nil, nil //nolint:nilerr // no node has such an address
	}
	onServer := fetch.SameOrigin(address, d.url)
	if onServer {
		if id := d.idOnPage(ctx, address); id != uuid.Nil {
			return id, nil
		}
	}
	var reply struct {
		Route struct {
			Entity object `json:"entity"`
		} `json:"route"`
	}
	request := &graphql.Request{Query: routeQuery, OpName: "Route", Variables: map[string]string{"path": page.EscapedPath()}}
	if err := d.MakeRequest(ctx, request, &graphql.Response{Data: &reply}); err != nil {
		return uuid.Nil, err
	}
	// The children's site has a host of its own.
	if node := reply.Route.Entity; onServer || fetch.SameOrigin(address, textOf(node, "url")) {
		return idOf(node["id"]), nil
	}
	return uuid.Nil, nil
}

// idOnPage reads the UUID that BNF puts in the head of a node's page, or gives uuid.Nil.
func (d *Drupal) idOnPage(ctx context.Context, address string) uuid.UUID {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return uuid.Nil
	}
	resp, err := d.client(maxReplyBytes, false).Do(req)
	if err != nil {
		return uuid.Nil
	}
	defer resp.Body.Close()
	// An error page may be a node too, with a UUID of its own.
	if resp.StatusCode != http.StatusOK {
		return uuid.Nil
	}
	return metaUUID(resp.Body)
}

func metaUUID(page io.Reader) uuid.UUID {
	for tokens := html.NewTokenizer(page); tokens.Next() != html.ErrorToken; {
		token := tokens.Token()
		if token.DataAtom == atom.Meta && markup.Attribute(token.Attr, "name") == "uuid" {
			return idOf(markup.Attribute(token.Attr, "content"))
		}
	}
	return uuid.Nil
}
