// Package peer fetches single nodes from a server that is not our hub: a site that
// pushes, or a Drupal hub that is being taken over. What it gives has been through
// the same mappers as a pull, and its files are stored here.
package peer

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/client"
	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/platform/blob"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/platform/fetch"
	"github.com/shelfwire/shelfwire/mappers"
)

// A Fetcher makes the connections to peers.
type Fetcher struct {
	http    *fetch.Fetcher
	files   *blob.Store
	mappers *mappers.Registry
}

// New makes a fetcher that stores files in files.
func New(fetcher *fetch.Fetcher, files *blob.Store) *Fetcher {
	return &Fetcher{http: fetcher, files: files, mappers: mappers.Default()}
}

// A Source is one peer.
type Source interface {
	// Node gives a node as the peer has it, or nil if the peer shows no such node.
	Node(ctx context.Context, id uuid.UUID) (*Found, error)
}

// Found is a node on a peer. Its files have not been downloaded yet.
type Found struct {
	Published bool
	Changed   time.Time
	// Terms are those that a Drupal hub tells with an article.
	Terms []content.Term
	// Load maps the node and downloads its files. Copy says where it is from.
	Load func(context.Context) (*content.Node, error)
}

const (
	silence       = 10 * time.Second
	maxReplyBytes = 8 * content.MaxDocumentBytes
	// maxNodeFileBytes bounds all the files of one node together.
	maxNodeFileBytes = 5 * blob.MaxSize
)

var errRedirect = errors.New("it redirects to another server")

// A connection reaches one peer, whose address an operator has named.
type connection struct {
	*Fetcher
	url string
	// anyPublicHost lets files come from elsewhere than the peer.
	anyPublicHost bool
}

func (c connection) client(bytes int64, anyPublicHost bool) *http.Client {
	httpClient := c.http.Client(fetch.Limits{Silence: silence, Total: 5 * time.Minute, Bytes: bytes, Trusted: c.url})
	if !anyPublicHost {
		httpClient.CheckRedirect = func(next *http.Request, earlier []*http.Request) error {
			if len(earlier) > 5 || !fetch.SameOrigin(next.URL.String(), c.url) {
				return errRedirect
			}
			return nil
		}
	}
	return httpClient
}

func (c connection) api() *client.Client {
	return client.New(c.url, "", c.client(maxReplyBytes, false))
}

// explain says in plain words why a request to the peer failed.
func (c connection) explain(err error) error {
	refusal, ok := errors.AsType[*client.Error](err)
	switch {
	case err == nil || errors.Is(err, context.Canceled):
		return err
	case !ok:
		return fault.Wrap(err, fault.PeerFailed, "The server at %s cannot be reached: %s.", c.url, fetch.Problem(err))
	case refusal.Status == http.StatusUnauthorized || refusal.Status == http.StatusForbidden:
		return fault.Wrap(err, fault.PeerFailed, "The server at %s does not accept the password (HTTP status %d).", c.url, refusal.Status)
	}
	return fault.Wrap(err, fault.PeerFailed, "The server at %s answered: %.300s.", c.url, strings.TrimSuffix(refusal.Error(), "."))
}

// downloads are the files of one node.
type downloads struct {
	connection
	hashes map[string]string
	bytes  int64
}

func (c connection) downloads() *downloads {
	return &downloads{connection: c, hashes: map[string]string{}}
}

// get stores the file at an address and gives its hash. It downloads even a file that
// is here already: naming a hash must not be enough to have a private file published.
func (d *downloads) get(ctx context.Context, address, wantHash string) (string, error) {
	if hash, ok := d.hashes[address]; ok {
		return hash, nil
	}
	file, err := d.store(ctx, address, wantHash)
	if err != nil {
		return "", fault.Wrap(err, fault.PeerFailed, "The file at %.200s could not be fetched: %s.", address, fetch.Problem(err))
	}
	d.hashes[address] = file.Hash
	d.bytes += file.Size
	return file.Hash, nil
}

func (d *downloads) store(ctx context.Context, address, wantHash string) (blob.Info, error) {
	switch {
	case !d.anyPublicHost && !fetch.SameOrigin(address, d.url):
		return blob.Info{}, errors.New("it is not on the site's own server")
	case len(d.hashes) >= content.MaxReferences || d.bytes >= maxNodeFileBytes:
		return blob.Info{}, fmt.Errorf("a node may have %d files and %d MB in all", content.MaxReferences, maxNodeFileBytes>>20)
	}
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return blob.Info{}, err
	}
	resp, err := d.client(blob.MaxSize, d.anyPublicHost).Do(req)
	if err != nil {
		return blob.Info{}, err
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusOK {
		return blob.Info{}, fmt.Errorf("the answer had HTTP status %d", resp.StatusCode)
	}
	return d.files.Put(resp.Body, wantHash)
}

// ErrUnusable marks an error that is about one node, and not about the peer.
var ErrUnusable = errors.New("the node cannot be stored")

func unusable(err error) error {
	if err == nil {
		return nil
	}
	return fault.Wrap(errors.Join(ErrUnusable, err), fault.PeerFailed, "The node cannot be stored here: %.300s.", err)
}
