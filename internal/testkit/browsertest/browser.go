// Package browsertest drives pages in Chromium. A test fails if a page writes an
// error to the console or asks for anything off loopback.
//
// Two variables add to Check: AXE_CORE names axe-core's axe.min.js, and SCREENSHOTS a
// folder for pictures of each checked page at desktop and phone width.
package browsertest

import (
	"context"
	"fmt"
	"net/netip"
	"net/url"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
)

// patience bounds one step. It is long, since only a failing test waits for it.
const patience = 45 * time.Second

// A Browser is one tab in a Chromium of its own.
type Browser struct {
	t   *testing.T
	tab context.Context

	mu       sync.Mutex
	problems []string
	expected []string
}

// New starts Chromium, or skips the test if there is none on PATH.
func New(t *testing.T) *Browser {
	t.Helper()
	// The headless shell is the same engine without windows, and takes half the work.
	path, err := exec.LookPath("chromium-headless-shell")
	if err != nil {
		path, err = exec.LookPath("chromium")
	}
	if err != nil {
		t.Skip("neither chromium-headless-shell nor chromium is on PATH")
	}
	options := append(slices.Clone(chromedp.DefaultExecAllocatorOptions[:]),
		chromedp.ExecPath(path), chromedp.DisableGPU, chromedp.WindowSize(desktop.width, desktop.height),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), // as root it will not start otherwise
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("accept-lang", "en"),
		// Chromium would start more processes than the pages need, and render its address bar's hidden popups.
		chromedp.Flag("process-per-site", true), chromedp.Flag("in-process-gpu", true),
		chromedp.Flag("disable-features", "Translate,SpareRendererForSitePerProcess,PreloadTopChromeWebUI,WebUIOmniboxPopup,WebUIOmniboxAimPopup"),
		// A stray request fails the test, and never leaves the machine.
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"))
	process, stop := chromedp.NewExecAllocator(context.Background(), options...)
	tab, closeTab := chromedp.NewContext(process)
	b := &Browser{t: t, tab: tab}

	var watching sync.WaitGroup
	t.Cleanup(func() {
		closeTab()
		stop()
		watching.Wait()
		for _, problem := range b.problems {
			if !slices.ContainsFunc(b.expected, func(part string) bool { return strings.Contains(problem, part) }) {
				t.Error(problem)
			}
		}
	})
	if err := chromedp.Listen(tab, b.watchRequests); err != nil {
		t.Fatalf("Chromium did not start: %v", err)
	}
	console := chromedp.Console(tab)
	watching.Go(func() {
		for message, err := range console {
			if err != nil {
				return
			}
			if message.IsException() || message.Type == chromedp.ConsoleError {
				b.report("console error at %s: %s", message.URL, message.Text)
			}
		}
	})
	return b
}

func (b *Browser) watchRequests(event any) {
	sent, ok := event.(*network.EventRequestWillBeSent)
	if !ok {
		return
	}
	u, err := url.Parse(sent.Request.URL)
	if err != nil || u.Host == "" || u.Hostname() == "localhost" {
		return // data: and the like
	}
	if ip, _ := netip.ParseAddr(u.Hostname()); !ip.IsLoopback() {
		b.report("request off loopback: %s", u)
	}
}

func (b *Browser) report(format string, args ...any) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.problems = append(b.problems, fmt.Sprintf(format, args...))
}

// ExpectStatus lets pages answer with an error status, which Chromium logs as an error.
func (b *Browser) ExpectStatus(status int) {
	b.expected = append(b.expected, fmt.Sprintf("responded with a status of %d", status))
}

// Run performs any of chromedp's actions, which must succeed. what names it in a failure.
func Run[T any](b *Browser, what string, action chromedp.Action[T]) T {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.tab, patience)
	defer cancel()
	result, err := chromedp.Run(ctx, action)
	if err != nil {
		b.t.Fatalf("%s: %v", what, err)
	}
	return result
}

// Eval gives the value of a JavaScript expression, or of the promise that it makes.
func Eval[T any](b *Browser, expression string) T {
	b.t.Helper()
	return Run(b, fmt.Sprintf("evaluate %.200s", expression), chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
}
