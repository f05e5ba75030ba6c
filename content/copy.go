package content

import (
	"time"

	"github.com/google/uuid"
)

// A SyncState says who decides what a node says.
type SyncState string

// The sync states.
const (
	Local     SyncState = "LOCAL"     // written here
	Following SyncState = "FOLLOWING" // a copy that takes the hub's updates
	Claimed   SyncState = "CLAIMED"   // a copy with updates off
	Exported  SyncState = "EXPORTED"  // written here, and submitted to the hub
	Pushed    SyncState = "PUSHED"    // submitted to this hub by one of its sites
)

// A HubState is what has become of a copy's original.
type HubState string

// The states of an original.
const (
	HubPublished   HubState = "PUBLISHED"
	HubUnpublished HubState = "UNPUBLISHED"
	HubDeleted     HubState = "DELETED"
	HubPurged      HubState = "PURGED"
	// HubMissing means that the hub does not know the node, as after a restore.
	HubMissing HubState = "MISSING"
)

// Withdrawn reports whether the hub has taken the node back.
func (s HubState) Withdrawn() bool { return s == HubUnpublished || s == HubDeleted || s == HubPurged }

// Copy is what a site keeps about a node that came from its hub.
type Copy struct {
	Following bool     `json:"following,omitempty"`
	HubState  HubState `json:"hubState"`
	// Publish is what the site's editors chose. A following copy is public only if the hub agrees.
	Publish bool `json:"publish,omitempty"`

	SourceName    string    `json:"sourceName"`
	SourceURL     string    `json:"sourceUrl"`
	SourceChanged time.Time `json:"sourceChanged"`

	// Outdated means that updates are off and the hub has a newer version.
	Outdated bool `json:"outdated,omitempty"`

	// ByHand keeps the copy following when no subscription wants it.
	ByHand bool `json:"byHand,omitempty"`
	// Depth counts the links between this copy and one that the site asked for.
	Depth int `json:"depth,omitempty"`
	// Released means that updates are off only because the copy's last subscription
	// was deleted. A new one takes it up again, unless an editor has touched it.
	Released bool `json:"released,omitempty"`
	// TakenDown means that the same deletion unpublished it.
	TakenDown bool `json:"takenDown,omitempty"`

	// HubTerms are the original's. GivenTerms are those and the subscriptions' as of
	// the last update, and OwnTerms the editors'. An update takes only what it gave.
	HubTerms   []uuid.UUID `json:"hubTerms,omitempty"`
	GivenTerms []uuid.UUID `json:"givenTerms,omitempty"`
	OwnTerms   []uuid.UUID `json:"ownTerms,omitempty"`

	// Position is that of the newest version seen on the hub; an older one is ignored.
	Position int64 `json:"-"`
}

// Received is what a hub keeps about a node that one of its sites pushed.
type Received struct {
	SourceName    string    `json:"sourceName"`
	SourceURL     string    `json:"sourceUrl"`
	SourceChanged time.Time `json:"sourceChanged"`
	// SiteURL is where the nodes that it points at can be found by ID. It is empty for a Drupal site.
	SiteURL string `json:"siteUrl,omitempty"`
	// Withdrawn keeps the node unpublished until its site submits it again.
	Withdrawn bool `json:"withdrawn,omitempty"`
}

// SyncState says who decides what the node says.
func (n *Node) SyncState() SyncState {
	switch {
	case n.Received != nil:
		return Pushed
	case n.Submitted:
		return Exported
	case n.Copy == nil:
		return Local
	case n.Copy.Following:
		return Following
	default:
		return Claimed
	}
}

// SetStatus records that this server wants the node published or not. A
// node that its source has withdrawn waits for the source.
func (n *Node) SetStatus(publish bool) {
	n.Status = publish && (n.Received == nil || !n.Received.Withdrawn)
	if n.Copy != nil {
		n.Copy.Publish = publish
		n.Status = publish && (!n.Copy.Following || !n.Copy.HubState.Withdrawn())
	}
}
