package fetch

import (
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"
)

func serve(t *testing.T, handler http.HandlerFunc) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

func get(t *testing.T, limits Limits, url string) error {
	fetcher := New()
	defer fetcher.Close()
	resp, err := fetcher.Client(limits).Get(url)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	body, err := io.ReadAll(resp.Body)
	t.Logf("%s: %d bytes, %v", url, len(body), err)
	return err
}

func TestOnlyTheNamedOriginMayBePrivate(t *testing.T) {
	other := serve(t, func(http.ResponseWriter, *http.Request) { t.Error("a server that nobody named was reached") })
	named := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/away" {
			http.Redirect(w, r, other, http.StatusFound)
		}
	})
	limits := Limits{Silence: time.Minute, Bytes: 1000, Trusted: named + "/graphql"}
	if err := get(t, limits, named); err != nil {
		t.Error(err)
	}
	for _, url := range []string{other, named + "/away", strings.Replace(other, "127.0.0.1", "localhost", 1)} {
		if err := get(t, limits, url); !errors.Is(err, ErrPrivateAddress) {
			t.Errorf("%s gave %v", url, err)
		}
	}
}

// This calls the check alone, and connects to nothing.
func TestWhichAddressesArePublic(t *testing.T) {
	for address, public := range map[string]bool{
		"203.0.113.7:443": true, "[2001:db8::1]:443": true,
		"10.0.0.1:80": false, "169.254.1.1:80": false, "100.64.0.1:80": false, "0.0.0.0:80": false,
		"[::1]:80": false, "[::ffff:192.168.0.1]:80": false, "[fd00::1]:80": false, "[fe80::1%eth0]:80": false, "[64:ff9b::a00:1]:80": false,
	} {
		if err := refusePrivate("tcp", address, nil); (err == nil) != public {
			t.Errorf("%s gave %v", address, err)
		}
	}
}

func TestRepliesAreBoundedInSizeAndSilence(t *testing.T) {
	url := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/silent" {
			_, _ = io.WriteString(w, "12345")
		}
		if r.URL.Path != "/whole" && r.URL.Path != "/silent" {
			_ = http.NewResponseController(w).Flush()
		}
		if strings.HasPrefix(r.URL.Path, "/s") {
			<-r.Context().Done()
		}
	})
	for _, c := range []struct {
		path    string
		bytes   int64
		silence time.Duration
		want    error
	}{
		{"/whole", 5, time.Minute, nil},
		{"/whole", 4, time.Minute, ErrTooLarge},
		{"/chunked", 4, time.Minute, ErrTooLarge},
		{"/silent", 5, 50 * time.Millisecond, ErrStalled},
		{"/stops-halfway", 50, 200 * time.Millisecond, ErrStalled},
	} {
		if err := get(t, Limits{Silence: c.silence, Bytes: c.bytes, Trusted: url}, url+c.path); !errors.Is(err, c.want) {
			t.Errorf("%s within %d bytes gave %v, want %v", c.path, c.bytes, err, c.want)
		}
	}
}

func TestAServerIsKnownByItsGraphQLAddressAndItsPagesToo(t *testing.T) {
	for address, want := range map[string]string{
		"https://hub.example/graphql":              "https://hub.example",
		"https://hub.example/graphql/":             "https://hub.example",
		"https://hub.example/bnf/graphql":          "https://hub.example/bnf",
		"https://hub.example/admin":                "https://hub.example",
		"https://hub.example/admin/settings/sites": "https://hub.example",
		"https://hub.example/playground":           "https://hub.example",
		"https://hub.example/administration":       "https://hub.example/administration",
		"http://admin/bnf":                         "http://admin/bnf",
		"http://graphql":                           "http://graphql",
		"http://graphql/graphql":                   "http://graphql",
	} {
		if got, err := ServerURL(address); got != want || err != nil {
			t.Errorf("%q gives %q, %v; want %q", address, got, err, want)
		}
	}
}
