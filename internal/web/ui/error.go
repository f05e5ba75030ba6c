package ui

import (
	"context"
	"errors"
	"net/http"

	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/web/lang"
)

// Fault makes an error for the visitor, in their language.
func Fault(ctx context.Context, code fault.Code, text lang.Text, args ...any) error {
	return fault.New(code, "%s", lang.T(ctx, text, args...))
}

// NotFound is the error for an address with nothing behind it that the caller may see.
func NotFound(ctx context.Context) error {
	return Fault(ctx, fault.NotFound, "There is nothing at this address. It may have been moved or taken down.")
}

// Unreadable is the error for a request that none of our pages would have sent.
func Unreadable(ctx context.Context) error {
	return Fault(ctx, fault.BadInput, "The address or the form cannot be read.")
}

var errorHeadings = map[int]lang.Text{
	http.StatusUnauthorized:          "You do not have access",
	http.StatusForbidden:             "You do not have access",
	http.StatusNotFound:              "Page not found",
	http.StatusRequestEntityTooLarge: "That is too large",
	http.StatusInternalServerError:   "Something went wrong",
	http.StatusServiceUnavailable:    "Try again in a moment",
	http.StatusBadGateway:            "The hub could not help",
}

func (rt *Router) showError(w http.ResponseWriter, r *http.Request, err error) {
	ctx := r.Context()
	status, message := fault.HTTPStatus(err), lang.Error(ctx, err)
	if tooLarge, ok := errors.AsType[*http.MaxBytesError](err); ok {
		status, message = http.StatusRequestEntityTooLarge, lang.T(ctx, "This form takes at most %s.", lang.Size(ctx, tooLarge.Limit))
	} else if fault.CodeOf(err) == fault.Internal && ctx.Err() == nil {
		// The pattern, since some addresses hold a secret.
		rt.log.ErrorContext(ctx, "a page failed", "route", r.Pattern, "err", err)
	}
	heading, ok := errorHeadings[status]
	if !ok {
		heading = "That could not be done"
	}
	if render(w, r, status, errorPage(lang.T(ctx, heading), message)) != nil {
		http.Error(w, message, status)
	}
}
