package ui

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"

	"github.com/a-h/templ"
)

const (
	onceField  = "once"
	shownField = "shown"
)

// Once makes the form that holds it act once, however often it is sent: a second
// click is led where the first was. A form that is refused can be sent again.
func Once() templ.Component { return Hidden(onceField, rand.Text()) }

// OncePath is Once for the address of a multipart form, whose fields the router does not read.
func OncePath(path string) string { return path + "?" + onceField + "=" + rand.Text() }

// A redirection is how a post that has worked was answered.
type redirection struct {
	Location string
	Cookies  []string
}

var errNoRedirection = errors.New("the form was refused")

func (rt *Router) handleOnce(w http.ResponseWriter, r *http.Request, h Handler) error {
	if r.Method != http.MethodPost || r.Form.Get(onceField) == "" {
		return h(w, r)
	}
	// A form that was gone back to and filled in anew is another form.
	key := fmt.Sprint(r.URL, r.ContentLength, r.PostForm.Encode())
	isAnswered := false
	outcome, err := rt.accounts.Once(r.Context(), key, func(ctx context.Context) ([]byte, error) {
		if err := h(w, r.WithContext(ctx)); err != nil {
			return nil, err
		}
		isAnswered = true
		if w.Header().Get("Location") == "" {
			return nil, errNoRedirection
		}
		return json.Marshal(redirection{w.Header().Get("Location"), w.Header()["Set-Cookie"]})
	})
	if isAnswered {
		return nil
	}
	if err != nil {
		return err
	}
	var first redirection
	if err := json.Unmarshal(outcome, &first); err != nil {
		return err
	}
	w.Header()["Set-Cookie"] = first.Cookies
	return Redirect(w, r, first.Location)
}

// Reveal ends a post that has made a secret. It leads to the page at path, where Revealed
// gives the secret for a while, and to this session alone, so that a reload does not lose it.
func Reveal[T any](w http.ResponseWriter, r *http.Request, path string, secret T) error {
	id := rand.Text()
	_, err := visitIn(r.Context()).accounts.Once(r.Context(), revealKey(r, path+id), func(context.Context) ([]byte, error) { return json.Marshal(secret) })
	if err != nil {
		return err
	}
	return Redirect(w, r, path+"?"+shownField+"="+id)
}

// Revealed gives what Reveal has left for this page, or the zero value.
func Revealed[T any](r *http.Request) (secret T, _ error) {
	id := r.URL.Query().Get(shownField)
	if id == "" {
		return secret, nil
	}
	kept, err := visitIn(r.Context()).accounts.Receipt(r.Context(), revealKey(r, r.URL.Path+id))
	if kept == nil {
		return secret, err
	}
	return secret, json.Unmarshal(kept, &secret)
}

func revealKey(r *http.Request, place string) string {
	return r.Header.Get("Authorization") + " " + visitIn(r.Context()).accounts.Session(r) + " " + place
}
