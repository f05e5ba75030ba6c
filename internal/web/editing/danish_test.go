package editing_test

import (
	"net/http"
	"testing"

	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

func TestTheEditorRefusesInDanish(t *testing.T) {
	hub := hubtest.NewHub(t)
	id := hub.Publish(t, "Havet")
	e := signIn(t, hub)
	e.ExpectStatus(http.StatusBadRequest)
	e.Open(hub.URL + editPath(id))
	e.Follow("footer [value=da]")

	e.addParagraph("Files")
	e.push(lastParagraph + "[data-do=add]")
	e.upload(lastParagraph+"[type=file]", "tom.txt", nil)
	e.WantText(lastParagraph+"output", "Filen er tom.")
	e.Check("danish-upload")

	e.upload("#picture-picker [type=file]", "<b>havet.png", []byte("not a picture"))
	e.waitFor(`document.querySelector("#picture-picker output").value.startsWith("“<b>havet.png” er ikke et JPEG-")`)

	e.run(`document.querySelector("[name=title]").value = "Hav\u0007et"`)
	e.push("[name=action][value=publish]")
	e.WantText("[role=alert]", "Siden blev ikke gemt: titlen indeholder et kontroltegn eller er ikke UTF-8.")
	e.Check("danish-refusal")
}
