package ui

import (
	"context"
	"net/http"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/web/lang"
)

// A visit is what the layout needs to know of one request.
type visit struct {
	*Router
	request *http.Request
	// refusal is why the form on this page was not accepted.
	refusal error
	// flashShown is set by the layout, so that a fragment does not use up the message.
	flashShown bool
}

type visitKey struct{}

func (rt *Router) begin(r *http.Request, caller auth.Caller) *http.Request {
	ctx := lang.With(auth.As(r.Context(), caller), languageOf(r))
	return r.WithContext(context.WithValue(ctx, visitKey{}, &visit{Router: rt, request: r}))
}

func visitIn(ctx context.Context) *visit { return ctx.Value(visitKey{}).(*visit) }

// ServerName is what this server calls itself.
func ServerName(ctx context.Context) string { return visitIn(ctx).settings.Name }

// PublicURL is where visitors reach this server.
func PublicURL(ctx context.Context) string { return visitIn(ctx).settings.PublicURL }
