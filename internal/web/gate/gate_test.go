package gate_test

import (
	"fmt"
	"net/http"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/shelfwire/shelfwire/internal/app"
	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
	"github.com/shelfwire/shelfwire/internal/web/gate"
)

func limited(c gate.RateLimits, proxies ...string) hubtest.Option {
	return func(o *app.Options) { o.Config.RateLimits, o.Config.TrustedProxies = c, proxies }
}

// refusals sends many requests at once, so that however slow the machine, they outrun a rate of one a second.
func refusals(t *testing.T, hub *hubtest.Server, token string, forwarded func(i int) string) int {
	var refused atomic.Int32
	var requests sync.WaitGroup
	for i := range 30 {
		requests.Go(func() {
			r := hub.Send(t, token, http.MethodGet, "/graphql?query={__typename}", nil, "X-Forwarded-For", forwarded(i))
			if r.Status == http.StatusTooManyRequests && r.Code() == "LIMIT_EXCEEDED" && r.Header.Get("Retry-After") == "1" {
				refused.Add(1)
			}
		})
	}
	requests.Wait()
	return int(refused.Load())
}

func TestWhoSharesARate(t *testing.T) {
	slow := gate.RateLimits{Anonymous: new(1)}
	each := func(format string) func(int) string { return func(i int) string { return fmt.Sprintf(format, i+1) } }
	for name, c := range map[string]struct {
		proxies   []string
		forwarded func(int) string
		shared    bool
	}{
		"a header from no proxy":        {nil, each("203.0.113.%d"), true},
		"visitors behind a proxy":       {[]string{"127.0.0.1"}, each("203.0.113.%d"), false},
		"visitors behind two":           {[]string{"127.0.0.0/8", "10.0.0.0/8"}, each("203.0.113.%d:4711, 10.1.2.3"), false},
		"one who writes its own header": {[]string{"127.0.0.1"}, each("198.51.100.%d, 203.0.113.7"), true},
		"one IPv6 network":              {[]string{"127.0.0.1"}, each("2001:db8::%d"), true},
		"rubbish":                       {[]string{"127.0.0.1"}, each("unknown-%d"), true},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if got := refusals(t, hubtest.NewHub(t, limited(slow, c.proxies...)), "", c.forwarded); (got > 0) != c.shared {
				t.Errorf("%d were refused", got)
			}
		})
	}
}

func TestATokenHasNoLimitUntilOneIsSet(t *testing.T) {
	direct := func(int) string { return "" }
	hub := hubtest.NewHub(t, limited(gate.RateLimits{Anonymous: new(1)}))
	if got := refusals(t, hub, hub.Token, direct); got > 0 {
		t.Errorf("%d with a token were refused", got)
	}
	if refusals(t, hub, "a wrong token", direct) == 0 {
		t.Error("a wrong token has no limit")
	}
	hub.Get(t, "/ticket/?api_key="+hub.Token).Want(t, http.StatusOK)
	hub.Get(t, "/healthz").Want(t, http.StatusOK)

	hub = hubtest.NewHub(t, limited(gate.RateLimits{Token: 1}))
	if refusals(t, hub, hub.Token, direct) == 0 {
		t.Error("the limit for tokens does nothing")
	}
	hub.Ask(t, hub.NewToken(t, auth.Reader), `{ me { name } }`, nil).Want(t, http.StatusOK)
}
