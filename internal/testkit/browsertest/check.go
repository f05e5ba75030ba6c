package browsertest

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

type screen struct {
	name          string
	width, height int
}

var (
	desktop = screen{"desktop", 1280, 800}
	phone   = screen{"phone", 390, 800}
)

// Check fails if the page is wider than a phone or has a serious accessibility fault.
// name is that of its screenshots. Without axe-core, that part is a skipped subtest.
func (b *Browser) Check(name string) {
	b.t.Helper()
	for _, s := range []screen{phone, desktop} {
		Run(b, "resize", chromedp.EmulateViewport(int64(s.width), int64(s.height)))
		if width := Eval[int](b, "document.documentElement.scrollWidth"); width > s.width {
			b.t.Errorf("%s is %d pixels wide on a %s", name, width, s.name)
		}
		if dir := os.Getenv("SCREENSHOTS"); dir != "" {
			b.screenshot(filepath.Join(dir, name+"-"+s.name+".png"))
		}
	}
	script := os.Getenv("AXE_CORE")
	if script == "" {
		b.t.Run("accessibility of "+name, func(t *testing.T) { t.Skip("AXE_CORE does not name axe-core's axe.min.js") })
		return
	}
	for _, finding := range b.audit(script) {
		b.t.Errorf("%s: %s", name, finding)
	}
}

func (b *Browser) screenshot(file string) {
	b.t.Helper()
	Eval[chromedp.Void](b, `Promise.allSettled([...document.images].map(image => (image.loading = "eager", image.decode())))`)
	hubtest.Must(b.t, os.MkdirAll(filepath.Dir(file), 0o755))
	hubtest.Must(b.t, os.WriteFile(file, Run(b, "take a screenshot", chromedp.FullScreenshot(100)), 0o644))
}

func (b *Browser) audit(script string) (findings []string) {
	b.t.Helper()
	source, err := os.ReadFile(script)
	hubtest.Must(b.t, err)
	Eval[chromedp.Void](b, string(source))
	return Eval[[]string](b, `axe.run({resultTypes: ["violations"], preload: false}).then(result => result.violations
		.filter(v => ["serious", "critical"].includes(v.impact))
		.flatMap(v => v.nodes.slice(0, 3).map(n => v.id + " at " + n.target + ": " + n.failureSummary)))`)
}
