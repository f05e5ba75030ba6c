package auth_test

import (
	"encoding/base64"
	"net/http"
	"net/url"
	"path"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/shelfwire/shelfwire/internal/app"
	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/operations/upkeep"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

const password = "a long password"

func asDrupal(t *testing.T, hub *hubtest.Server, password, from string) hubtest.Response {
	basic := "Basic " + base64.StdEncoding.EncodeToString([]byte(auth.BNFUser+":"+password))
	return hub.Send(t, "", http.MethodGet, "/graphql?query={me{name}}", nil, "Authorization", basic, "X-Forwarded-For", from)
}

func drupalHub(t *testing.T) *hubtest.Server {
	hub := hubtest.NewHub(t, func(o *app.Options) { o.Config.TrustedProxies = []string{"127.0.0.1"} })
	hubtest.Must(t, hub.Accounts.SetBNFPassword(hubtest.Operator(t), password))
	return hub
}

func TestWrongPasswordsSlowDownAnAddressAndLockOutNoSite(t *testing.T) {
	t.Parallel()
	const host = "203.0.113.1"
	hub := drupalHub(t)
	servers := []*hubtest.Server{hub, hub.Twin(t)}
	for i := range 10 {
		asDrupal(t, servers[i%2], "old", host).Want(t, http.StatusUnauthorized)
	}
	began := time.Now()
	wrong := asDrupal(t, servers[0], "old", host).Want(t, http.StatusTooManyRequests, "a second apart")
	asDrupal(t, servers[1], password, host).Want(t, http.StatusOK, auth.BNFUser)
	asDrupal(t, servers[0], password, host).Want(t, http.StatusOK, auth.BNFUser)
	if took := time.Since(began); took < 2*time.Second || wrong.Header.Get("Retry-After") == "" {
		t.Errorf("three checks took %s, and the refusal had %v", took, wrong.Header)
	}
	asDrupal(t, hub, "old", "203.0.113.2").Want(t, http.StatusUnauthorized)
}

func TestGuessesSentTogetherAreCountedAndFewMayWait(t *testing.T) {
	t.Parallel()
	hub := drupalHub(t)
	var answered, slowed, turnedAway atomic.Int32
	var guesses sync.WaitGroup
	for range 60 {
		guesses.Go(func() {
			switch r := asDrupal(t, hub, "guess", "203.0.113.1"); {
			case r.Status == http.StatusUnauthorized:
				answered.Add(1)
			case strings.Contains(r.Body, "a second apart"):
				slowed.Add(1)
			case r.Status == http.StatusTooManyRequests:
				turnedAway.Add(1)
			}
		})
	}
	guesses.Wait()
	if answered.Load() != 10 || slowed.Load() < 20 || turnedAway.Load() == 0 || slowed.Load()+turnedAway.Load() != 50 {
		t.Errorf("%d were answered at once, %d slowly, and %d were turned away", answered.Load(), slowed.Load(), turnedAway.Load())
	}
}

func newUser(t *testing.T, hub *hubtest.Server) url.Values {
	link, err := hub.Accounts.InviteUser(hubtest.Operator(t), "desk", auth.Editor, "")
	hubtest.Must(t, err)
	_, err = hub.Accounts.SignInByLink(t.Context(), path.Base(link.URL), password)
	hubtest.Must(t, err)
	return url.Values{"name": {"desk"}, "password": {password}}
}

func TestServersShareAPersonsLockout(t *testing.T) {
	t.Parallel()
	hub := hubtest.NewHub(t)
	servers, right := []*hubtest.Server{hub, hub.Twin(t)}, newUser(t, hub)
	for i := range 12 {
		servers[i%2].Post(t, "", "/sign-in", right).Want(t, http.StatusSeeOther)
	}
	for i := range 10 {
		servers[i%2].Post(t, "", "/sign-in", url.Values{"name": {"Desk"}, "password": {"guess"}}).Want(t, http.StatusUnauthorized)
	}
	hub.Post(t, "", "/sign-in", right).Want(t, http.StatusTooManyRequests)
}

func TestBehindAProxyWithTLSCookiesAreSecureAndTheDoctorAsksForItsAddress(t *testing.T) {
	t.Parallel()
	hub := hubtest.NewHub(t)
	form := newUser(t, hub)
	verdict := func() upkeep.Verdict {
		findings, err := hub.Upkeep.Examine(hubtest.Operator(t))
		hubtest.Must(t, err)
		return findings[0].Verdict
	}
	if cookie := hub.Post(t, "", "/sign-in", form).Header.Get("Set-Cookie"); cookie == "" || strings.Contains(cookie, "Secure") || verdict() != upkeep.Sound {
		t.Errorf("without a proxy the cookie is %q, and the verdict %s", cookie, verdict())
	}
	for _, header := range [][]string{
		{"X-Forwarded-Proto", "https"},
		{"Forwarded", "for=203.0.113.1;proto=https"},
		{"Origin", "https://library.example", "Sec-Fetch-Site", "same-origin"},
	} {
		if cookie := hub.Post(t, "", "/sign-in", form, header...).Header.Get("Set-Cookie"); !strings.Contains(cookie, "Secure") {
			t.Errorf("with %v the cookie is %q", header, cookie)
		}
	}
	if verdict() != upkeep.Warning {
		t.Errorf("the verdict on the address is %s", verdict())
	}
}
