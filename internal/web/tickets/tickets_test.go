package tickets_test

import (
	"net/http"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/intake/ticket"
	"github.com/shelfwire/shelfwire/internal/intake/upload"
	"github.com/shelfwire/shelfwire/internal/testkit/browsertest"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

func TestPreviewMapImportAndUndo(t *testing.T) {
	b, hub := browsertest.New(t), hubtest.NewHub(t)
	b.ExpectStatus(http.StatusBadRequest)
	file := filepath.Join(t.TempDir(), "Staff papers.csv")
	hubtest.Must(t, os.WriteFile(file, []byte("Title;Skribent;Year\nTides <b>& waves;Holm, Anna;2001\nFjords;Berg, Bo;2003\nFjords;Berg, Bo;2003\n"), 0o600))
	b.SignIn(hub, auth.Contributor)

	b.Open(hub.URL + "/upload")
	b.Fill("#collection", "Kept")
	b.Press("Import the records")
	b.WantText("[role=alert]", "either a file or a URL")
	b.Check("upload")
	b.Fill("#collection", "")
	browsertest.Run(b, "choose a file", chromedp.SetUploadFiles("#upfile", []string{file}))
	b.Press("Preview")
	b.WantText("h1", "Staff papers")
	b.WantText("#status", "Waiting to be read")
	b.Check("ticket-waiting")
	b.Press("Stop the import")
	b.WantText("#status", "Stopped")

	b.Press("Map the columns")
	b.Fill("#key_1", "authors")
	b.Press("Preview again")
	b.WantText("#status", "Waiting to be read")
	hub.StartWorker(t)
	b.WantText("#preview .muted", "Holm, Anna") // the page follows by itself
	b.WantText("#preview", "Tides <b>& waves")
	b.Check("ticket-preview")

	b.Press("Import these records")
	b.WantText("#problems", "twice in the file")
	b.WantText(".heading", "Undo")
	b.Check("ticket-done")
	b.Press("Undo")
	b.WantText("#status", "Undone")
	b.Press("Open the collection")
	b.WantText("main", "No records")

	b.Press("Tickets")
	b.Follow("footer [value=da]")
	b.WantText("table", "Fortrudt")
	b.Check("tickets")
}

func TestTheFormsTakeAnEncoding(t *testing.T) {
	hub := hubtest.NewHub(t)
	body := strings.NewReader("Title\n\xcc\xee\xf0\xe5\n")
	id := uuid.MustParse(hub.Send(t, hub.Token, http.MethodPost, "/upload?collection=Papers&only_parse=1&encoding=cp437", body, "Content-Type", "text/csv").Get("_id").Str)
	path := hub.Attend(t, id).Path()
	hub.Page(t, path).Want(t, http.StatusOK, `<option value="cp437" selected>`, "╠ε≡σ")
	hub.Post(t, hub.Token, path+"/reset", url.Values{"encoding": {"windows-1251"}})
	hub.Attend(t, id)
	hub.Page(t, path).Want(t, http.StatusOK, `<option value="windows-1251" selected>`, "Море")
}

func TestABrowserIsAskedBeforeAReplacementRemovesMany(t *testing.T) {
	hub := hubtest.NewHub(t)
	replaceBy := func(works string) *ticket.Ticket {
		sent := hub.Send(t, hub.Token, http.MethodPost, "/upload?collection=Papers&replace=1", strings.NewReader(works), "Content-Type", "text/plain", "Accept", "text/html")
		return hub.Attend(t, uuid.MustParse(path.Base(sent.Header.Get("Location"))))
	}
	replaceBy(hubtest.Works(1, 20))
	held := replaceBy(hubtest.Works(1, 10))
	hub.Page(t, held.Path()).Want(t, http.StatusOK, "Confirm the deletions", "Work 20")
}

func TestATicketIsForItsOwnerAndEditors(t *testing.T) {
	hub := hubtest.NewHub(t)
	path := hub.Load(t, upload.Upload{Collection: "Papers", Public: true}, hubtest.Works(1, 1)).Path()
	stranger, editor := hub.NewToken(t, auth.Contributor), hub.NewToken(t, auth.Editor)
	for _, path := range []string{path, path + ".json", path + "/data", path + "/bibjson"} {
		hub.Get(t, path).Want(t, http.StatusUnauthorized)
		hub.Send(t, stranger, http.MethodGet, path, nil).Want(t, http.StatusNotFound)
		hub.Send(t, editor, http.MethodGet, path, nil).Want(t, http.StatusOK)
	}
	for _, action := range []string{"/cancel", "/undo", "/reset", "/delete"} {
		hub.Post(t, stranger, path+action, nil).Want(t, http.StatusNotFound)
	}
	hub.Send(t, stranger, http.MethodGet, "/ticket/", nil).Want(t, http.StatusOK, "No tickets")
	hub.Page(t, "/ticket/?state=done").Want(t, http.StatusOK, path)
	hub.Page(t, "/ticket/?state=failed").WantNone(t, path)
	hub.Page(t, "/ticket/"+uuid.NewString()).Want(t, http.StatusNotFound)
	hub.Send(t, "", http.MethodGet, "/upload", nil, "Accept", "text/html").WantRedirect(t, "/sign-in?next=%2Fupload")
}

func TestRawDataIsNeverActiveContent(t *testing.T) {
	hub := hubtest.NewHub(t)
	const page = "<html><script>alert(1)</script></html>"
	path := hub.Load(t, upload.Upload{Collection: "Papers"}, page).Path()
	hub.Page(t, path).Want(t, http.StatusOK, "Failed", "HTML")
	header := hub.Page(t, path+"/data").Want(t, http.StatusOK, page).Header
	if header.Get("Content-Type") != "text/plain" || !strings.HasPrefix(header.Get("Content-Disposition"), "attachment") ||
		!strings.HasSuffix(header.Get("Content-Security-Policy"), "sandbox") {
		t.Errorf("the headers are %v", header)
	}
}
