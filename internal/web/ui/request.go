package ui

import (
	"cmp"
	"context"
	"net/http"
	"net/url"
	"strings"

	"github.com/google/uuid"
)

// IsFragment reports whether htmx sent the request.
func IsFragment(r *http.Request) bool { return r.Header.Get("HX-Request") != "" }

// Here is the address of the page that the visitor is looking at. For a post or a
// fragment, that is the page which sent it.
func Here(ctx context.Context) string {
	r := visitIn(ctx).request
	if r.Method == http.MethodGet && !IsFragment(r) {
		return r.URL.RequestURI()
	}
	if from, err := url.Parse(r.Referer()); err == nil && from.Host != "" {
		return from.RequestURI()
	}
	return "/"
}

// SignInPath leads to the sign-in page, and from there back Here.
func SignInPath(ctx context.Context) string {
	return "/sign-in?" + url.Values{"next": {Here(ctx)}}.Encode()
}

// PurgesPath lists the copies whose originals the hub has purged.
const PurgesPath = "/admin/purge"

// PurgePath is the page that purges a node or a record.
func PurgePath(id uuid.UUID) string { return PurgesPath + "/" + id.String() }

// PathID reads the {id} of the route, without any .json. Anything but a UUID is a page that does not exist.
func PathID(r *http.Request) (uuid.UUID, error) {
	id, err := uuid.Parse(strings.TrimSuffix(r.PathValue("id"), ".json"))
	if err != nil {
		return id, NotFound(r.Context())
	}
	return id, nil
}

// WithID gives a handler the route's {id}.
func WithID(h func(http.ResponseWriter, *http.Request, uuid.UUID) error) Handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		id, err := PathID(r)
		if err != nil {
			return err
		}
		return h(w, r, id)
	}
}

// WithItem gives a handler what find has for the route's {id}. Nil is a page that does not exist.
func WithItem[T any](find func(context.Context, uuid.UUID) (*T, error), h func(http.ResponseWriter, *http.Request, *T) error) Handler {
	return WithID(func(w http.ResponseWriter, r *http.Request, id uuid.UUID) error {
		item, err := find(r.Context(), id)
		if item == nil {
			return cmp.Or(err, NotFound(r.Context()))
		}
		return h(w, r, item)
	})
}

// WithNamed is WithItem for a wildcard of the route that holds a name, a slug or a hash.
func WithNamed[T any](wildcard string, find func(context.Context, string) (*T, error), h func(http.ResponseWriter, *http.Request, *T) error) Handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		item, err := find(r.Context(), r.PathValue(wildcard))
		if item == nil || err != nil {
			return cmp.Or(err, NotFound(r.Context()))
		}
		return h(w, r, item)
	}
}

// ParseIDs reads the IDs that a form's choices sent. The result is never nil.
func ParseIDs(ctx context.Context, values []string) ([]uuid.UUID, error) {
	ids := make([]uuid.UUID, len(values))
	for i, value := range values {
		var err error
		if ids[i], err = uuid.Parse(value); err != nil {
			return nil, Unreadable(ctx)
		}
	}
	return ids, nil
}
