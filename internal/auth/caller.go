// Package auth knows who is calling and what they may do: users, tokens and paired sites.
package auth

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/store"
)

// A Role is a set of rights.
type Role string

// The roles. From Reader on, each has the rights of the one before, except that
// a contributor reads no private collection but its own.
const (
	Anonymous   Role = ""
	Site        Role = "site"
	Reader      Role = "reader"
	Contributor Role = "contributor"
	Editor      Role = "editor"
	Admin       Role = "admin"
)

var roles = []Role{Site, Reader, Contributor, Editor, Admin}

// ParseRole reads a role's name in any letter case.
func ParseRole(name string) (Role, error) {
	if role := Role(strings.ToLower(strings.TrimSpace(name))); slices.Contains(roles, role) {
		return role, nil
	}
	return "", fault.New(fault.BadInput, "%.40q is not a role. Choose site, reader, contributor, editor or admin.", name)
}

// A Caller is whoever a request is from. The zero value is anonymous.
type Caller struct {
	Name string
	Role Role
	// UserID is set for a person, TokenID for a program, and both for a person's own token. SiteID is set for a paired site.
	UserID, TokenID, SiteID *uuid.UUID
	// SessionID is set for a person who has signed in.
	SessionID *uuid.UUID
	// CollectionID, if set, is the only collection in which a token has its role.
	CollectionID *uuid.UUID
	// Language is the one that a person has chosen, or empty.
	Language string
	// BNF marks one of the Drupal sites that share a password. It can decode only BNF's types.
	BNF bool
	// DrupalSiteID is the one that such a site says it is, by the address that it calls. It gives no rights.
	DrupalSiteID *uuid.UUID

	// ownOnly marks a contributor's own token, which reaches no further than the contributor.
	ownOnly bool
}

// ID marks what the caller owns. It is uuid.Nil for the operator and for those who can own nothing.
func (c Caller) ID() uuid.UUID { return *cmp.Or(c.UserID, c.TokenID, &uuid.Nil) }

// Manages reports whether the caller may change what belongs to an owner.
func (c Caller) Manages(owner uuid.UUID) bool {
	return c.Is(Editor) || c.Is(Contributor) && c.ID() == owner
}

// Reaches reports whether a collection is within the caller's limit, if it has one.
func (c Caller) Reaches(collectionID *uuid.UUID) bool {
	return c.CollectionID == nil || collectionID != nil && *collectionID == *c.CollectionID
}

// Changes reports whether the caller may change a collection.
func (c Caller) Changes(collection *store.Collection) bool {
	isGranted := c.CollectionID != nil && c.Role == Contributor && !c.ownOnly
	return c.Reaches(&collection.ID) && (isGranted || c.Manages(collection.OwnerID))
}

// Reads reports whether the caller may read a collection.
func (c Caller) Reads(collection *store.Collection) bool {
	shared := c.SiteID != nil && slices.Contains(collection.SharedWith, *c.SiteID)
	return collection.Slug != "" && (collection.Public || shared || c.Role == Reader && c.Reaches(&collection.ID) || c.Changes(collection))
}

// Within lists the roles that can do nothing which this one cannot.
func (r Role) Within() []Role {
	switch r {
	case Admin, Editor:
		return slices.Clone(roles[slices.Index(roles, Reader) : slices.Index(roles, r)+1])
	default:
		return []Role{r}
	}
}

// Operator is whoever runs a command: they hold the database, and so every right.
var Operator = Caller{Name: "command line", Role: Admin}

// Is reports whether the caller has the rights of role.
func (c Caller) Is(role Role) bool {
	if role == Site {
		return c.Role == Site
	}
	return slices.Index(roles, c.Role) >= slices.Index(roles, role)
}

type callerKey struct{}

// As makes services treat ctx as coming from caller.
func As(ctx context.Context, caller Caller) context.Context {
	return context.WithValue(ctx, callerKey{}, caller)
}

// From gives the caller of ctx.
func From(ctx context.Context) Caller {
	caller, _ := ctx.Value(callerKey{}).(Caller)
	return caller
}

// Require refuses a caller without the rights of role.
func Require(ctx context.Context, role Role) error {
	switch caller := From(ctx); {
	case caller.Is(role):
		return nil
	case caller.Role == Anonymous:
		return fault.New(fault.Unauthenticated, "Sign in or send a token: this needs the %s role.", fault.Text(role))
	default:
		return fault.New(fault.Forbidden, "This needs the %s role, and yours is %s.", fault.Text(role), fault.Text(caller.Role))
	}
}
