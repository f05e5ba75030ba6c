package standin

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"net/http"
	"path"
	"strings"
	"sync"

	"github.com/tidwall/gjson"
)

// TRLN is the ingest API, for the owner "town". A transaction is worked only once it is asked after.
type TRLN struct {
	// Refuses is text for which a record is rejected; empty for none.
	Refuses string

	mu           sync.Mutex
	index        map[string]string
	transactions []*transaction
}

type transaction struct {
	additions []json.RawMessage
	deletions []string
	errors    []byte
}

// Index gives the Argot that it holds, by id.
func (t *TRLN) Index() map[string]string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return maps.Clone(t.index)
}

func (t *TRLN) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	if err != nil || r.Header.Get("X-User-Token") != Key || r.Header.Get("X-User-Email") == "" || r.Header.Get("Accept") != "application/json" {
		http.Error(w, "sign in", http.StatusUnauthorized)
		return
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	last := len(t.transactions)
	switch route := r.Method + " " + r.URL.Path; {
	case route == "POST /ingest/town" && r.Header.Get("Content-Type") == "application/zip":
		next, err := readTransaction(body)
		if err != nil {
			http.Error(w, `{"status": "error", "message": "bad JSON"}`, http.StatusBadRequest)
			return
		}
		t.transactions = append(t.transactions, next)
		w.WriteHeader(http.StatusAccepted)
		_, _ = fmt.Fprintf(w, `{"id": %d, "owner": "town", "status": "New"}`, last+1)
	case last > 0 && route == fmt.Sprintf("GET /transactions/%d.json", last):
		t.work(t.transactions[last-1])
		_, _ = fmt.Fprintf(w, `{"id": %d, "owner": "town", "status": "Complete"}`, last)
	case last > 0 && route == fmt.Sprintf("GET /transaction/%d/file/errors.json", last) && t.transactions[last-1].errors != nil:
		_, _ = w.Write(t.transactions[last-1].errors)
	default:
		http.NotFound(w, r)
	}
}

func readTransaction(body []byte) (*transaction, error) {
	archive, err := zip.NewReader(bytes.NewReader(body), int64(len(body)))
	if err != nil {
		return nil, err
	}
	next := &transaction{}
	for _, file := range archive.File {
		text, err := fs.ReadFile(archive, file.Name)
		if isAdditions, _ := path.Match("add*.json", file.Name); isAdditions {
			for values := json.NewDecoder(bytes.NewReader(text)); values.More() && err == nil; {
				next.additions = append(next.additions, nil)
				err = values.Decode(&next.additions[len(next.additions)-1])
			}
		} else if isDeletions, _ := path.Match("delete*.json", file.Name); isDeletions {
			err = cmp.Or(err, json.Unmarshal(text, &next.deletions))
		}
		if err != nil {
			return nil, err
		}
	}
	return next, nil
}

func (t *TRLN) work(x *transaction) {
	if t.index == nil {
		t.index = map[string]string{}
	}
	for _, id := range x.deletions {
		delete(t.index, id)
	}
	for _, argot := range x.additions {
		needed := gjson.GetManyBytes(argot, "id", "local_id.value", "institution.0", "title_main.0")
		isWhole := needed[0].Exists() && needed[1].Exists() && needed[2].Exists() && needed[3].Exists()
		if isWhole && (t.Refuses == "" || !strings.Contains(string(argot), t.Refuses)) {
			t.index[needed[0].Str] = string(argot)
		} else {
			x.errors = fmt.Appendf(x.errors, `{"id": %q, "msg": "Record is invalid", "errors": ["it breaks a rule"]}`+"\n", needed[0].Str)
		}
	}
	x.additions, x.deletions = nil, nil
}
