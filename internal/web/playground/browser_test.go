package playground_test

import (
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/shelfwire/shelfwire/internal/testkit/browsertest"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

func TestQueriesAndSubscriptionsRunOnAPhoneWithTypedHeaders(t *testing.T) {
	hub, b := hubtest.NewHub(t), browsertest.New(t)
	b.Open(hub.URL + "/playground")
	b.Click(".graphiql-editor-tools [data-name=headers]")
	browsertest.Eval[chromedp.Void](b, `[...document.querySelectorAll(".graphiql-editor-tool .CodeMirror")].at(-1).CodeMirror
		.setValue('{"Content-Type": "application/json", "Authorization": "Bearer `+hub.Token+`"}')`)
	hub.Save(t, hubtest.Article("Only for editors", hubtest.M{"status": false}))
	b.Click(".graphiql-execute-button")
	b.WantText(".result-window", "Only for editors")

	b.Click(".graphiql-tab:last-child .graphiql-tab-button")
	b.WantText(".graphiql-query-editor", "subscription Listen")
	b.Check("playground-listening")
	browsertest.Run(b, "resize", chromedp.EmulateViewport(390, 800))
	b.Click(".graphiql-execute-button")
	b.WantText(".result-window", "Each event shows here")
	for _, title := range []string{"One event", "Another event"} {
		hub.Publish(t, title)
		b.WantText(".result-window", title)
	}
	for _, part := range []string{".result-window", ".graphiql-query-editor"} {
		if !browsertest.Eval[bool](b, `(box => box.right <= innerWidth && box.bottom <= innerHeight && box.width > 300 && box.height > 150)(
			document.querySelector("`+part+`").getBoundingClientRect())`) {
			t.Errorf("a phone does not show %s", part)
		}
	}
	b.Click(`.graphiql-execute-button[aria-label^=Stop]`)
	b.Click(`.graphiql-execute-button[aria-label^=Execute]`)
}
