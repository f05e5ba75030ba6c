package standin

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"fmt"
	"html"
	"io"
	"io/fs"
	"maps"
	"net/http"
	"path"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/tidwall/gjson"
)

// TRLN is the ingest API, for the owner "town", as trln-ingest's routes, controller and views
// have it. A transaction is worked only once it is asked after.
type TRLN struct {
	// Refuses is text for which a record is rejected; empty for none.
	Refuses string

	mu           sync.Mutex
	index        map[string]string
	transactions []*transaction
}

type transaction struct {
	id        int
	status    string
	additions []json.RawMessage
	deletions []string
	// errors are lines of its page.
	errors []string
}

// Index gives the Argot that it holds, by id.
func (t *TRLN) Index() map[string]string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return maps.Clone(t.index)
}

var transactionPath = regexp.MustCompile(`^/transactions?/(\d+)(\.json|\.html)?$`)

// ServeHTTP lets a token ingest and see a transaction. All else, its files included, takes a browser's session.
func (t *TRLN) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	hasToken := err == nil && r.Header.Get("X-User-Token") == Key && r.Header.Get("X-User-Email") != ""
	wantsJSON := r.Header.Get("Accept") == "application/json"
	t.mu.Lock()
	defer t.mu.Unlock()
	switch shown := transactionPath.FindStringSubmatch(r.URL.Path); {
	case hasToken && r.Method == http.MethodPost && r.URL.Path == "/ingest/town" && r.Header.Get("Content-Type") == "application/zip" && wantsJSON:
		t.ingest(w, body)
	case hasToken && r.Method == http.MethodGet && shown != nil:
		id, _ := strconv.Atoi(shown[1])
		if id < 1 || id > len(t.transactions) {
			http.NotFound(w, r)
			return
		}
		x := t.transactions[id-1]
		t.work(x)
		if shown[2] == ".json" || shown[2] == "" && wantsJSON {
			x.writeJSON(w)
		} else {
			x.writePage(w)
		}
	default:
		http.Error(w, `{"error": "You need to sign in."}`, http.StatusUnauthorized)
	}
}

func (t *TRLN) ingest(w http.ResponseWriter, body []byte) {
	x, err := readTransaction(body)
	if err != nil {
		http.Error(w, `{"status": "JSON error", "message": "bad JSON"}`, http.StatusBadRequest)
		return
	}
	t.transactions = append(t.transactions, x)
	x.id, x.status = len(t.transactions), "New"
	w.WriteHeader(http.StatusAccepted)
	x.writeJSON(w)
}

func (x *transaction) writeJSON(w io.Writer) {
	files := `"/stash/town/add.json"`
	if x.errors != nil {
		files += `, "/stash/town/errors.json"`
	}
	_, _ = fmt.Fprintf(w, `{"id": %d, "owner": "town", "status": %q, "files": [%s]}`, x.id, x.status, files)
}

func (x *transaction) writePage(w io.Writer) {
	const mostListed = 500
	_, _ = fmt.Fprint(w, `<h3>Files</h3><ul><li class="list-group-item"><a href="add.json">add.json</a> 2 KB</li></ul><ul>`)
	for _, line := range x.errors[:min(len(x.errors), mostListed)] {
		_, _ = fmt.Fprintf(w, "<li class=\"list-group-item\">%s</li>\n", html.EscapeString(line))
	}
	_, _ = fmt.Fprint(w, "</ul>")
}

func readTransaction(body []byte) (*transaction, error) {
	archive, err := zip.NewReader(bytes.NewReader(body), int64(len(body)))
	if err != nil {
		return nil, err
	}
	next := &transaction{}
	for _, file := range archive.File {
		text, err := fs.ReadFile(archive, file.Name)
		if err != nil {
			return nil, err
		}
		if isAdditions, _ := path.Match("add*.json", file.Name); isAdditions {
			for values := json.NewDecoder(bytes.NewReader(text)); values.More() && err == nil; {
				next.additions = append(next.additions, nil)
				err = values.Decode(&next.additions[len(next.additions)-1])
			}
		} else if isDeletions, _ := path.Match("delete*.json", file.Name); isDeletions {
			err = json.Unmarshal(text, &next.deletions)
		}
		if err != nil {
			return nil, err
		}
	}
	return next, nil
}

func (t *TRLN) work(x *transaction) {
	const columnWidth = 32
	if t.index == nil {
		t.index = map[string]string{}
	}
	for _, id := range x.deletions {
		delete(t.index, id)
	}
	for _, argot := range x.additions {
		needed := gjson.GetManyBytes(argot, "id", "local_id.value", "institution.0", "title_main.0")
		id, localID := needed[0].Str, needed[1].Str
		isWhole := id != "" && localID != "" && needed[2].Exists() && needed[3].Exists()
		switch {
		case !isWhole || t.Refuses != "" && strings.Contains(string(argot), t.Refuses):
			x.errors = append(x.errors, "[ "+id+" ] : Record is invalid: it breaks a rule")
		case max(utf8.RuneCountInString(id), utf8.RuneCountInString(localID)) > columnWidth:
			// Its database refuses the row, and nobody is told.
		default:
			t.index[id] = string(argot)
		}
	}
	x.additions, x.deletions, x.status = nil, nil, "Complete"
}
