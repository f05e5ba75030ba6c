package publish

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/shelfwire/shelfwire/internal/fault"
	"github.com/shelfwire/shelfwire/internal/fetch"
	"github.com/shelfwire/shelfwire/internal/queue"
)

// transactionPatience is how long a transaction may take. The API has no state for one that has failed.
const transactionPatience = 15 * time.Minute

// TRLN is the ingest API of the shared index.
type TRLN struct {
	caller         *fetch.Caller
	address, owner string
}

// NewTRLN takes the application's address, with or without the path to ingest.
func NewTRLN(caller *fetch.Caller, address, owner, email, token string) *TRLN {
	caller.Peer, caller.Header = "TRLN", http.Header{"Accept": {"application/json"}, "X-User-Email": {email}, "X-User-Token": {token}}
	address = strings.TrimSuffix(strings.TrimSuffix(strings.TrimSuffix(address, "/"), "/ingest/"+owner), "/ingest")
	return &TRLN{caller: caller, address: address, owner: owner}
}

type transaction struct {
	ID     json.Number `json:"id"`
	Status string      `json:"status"`
}

// Send implements Target. It waits for the transaction, since the API works several
// at once and an earlier one could undo a later.
func (t *TRLN) Send(ctx context.Context, batch Batch) (rejections []Rejection, err error) {
	batch.Additions = slices.DeleteFunc(slices.Clone(batch.Additions), func(a Addition) bool {
		// The API would say so too, but only in a file that may be out of reach.
		lacksTitle := !gjson.Get(a.Argot, "title_main").Exists()
		if lacksTitle {
			rejections = append(rejections, Rejection{ID: a.ID, Message: "TRLN takes no record without title_main, which comes from 245."})
		}
		return lacksTitle
	})
	if batch.isEmpty() {
		return rejections, nil
	}
	body, err := zipOf(batch)
	if err != nil {
		return nil, err
	}
	var begun transaction
	err = t.caller.Do(ctx, fetch.Call{URL: t.address + "/ingest/" + url.PathEscape(t.owner), ContentType: "application/zip", Body: body, Read: begun.read})
	if err == nil {
		err = t.await(ctx, begun)
	}
	if err != nil {
		return nil, err
	}
	refused, err := t.refusedIn(ctx, begun)
	return append(rejections, refused...), err
}

func (t *transaction) read(body []byte) error {
	if json.Unmarshal(body, t) != nil || t.ID == "" {
		return errors.New("it is not a transaction")
	}
	return nil
}

func zipOf(batch Batch) ([]byte, error) {
	var body bytes.Buffer
	archive := zip.NewWriter(&body)
	add := func(name string, count int, write func(io.Writer) error) error {
		if count == 0 {
			return nil
		}
		w, err := archive.Create(name)
		if err != nil {
			return err
		}
		return write(w)
	}
	err := cmp.Or(add("add.json", len(batch.Additions), batch.writeArgot), add("delete.json", len(batch.Deletions), batch.writeDeletions), archive.Close())
	return body.Bytes(), err
}

func (t *TRLN) await(ctx context.Context, current transaction) error {
	for began, polls := time.Now(), 1; !strings.EqualFold(current.Status, "Complete"); polls++ {
		if time.Since(began) > transactionPatience {
			return fault.New(fault.PeerFailed, "TRLN's transaction %s is still %.40s after %.0f minutes. Its records will be sent again.",
				current.ID, current.Status, transactionPatience.Minutes())
		}
		if !queue.Sleep(ctx, queue.Backoff(20*time.Millisecond, polls, 5*time.Second)) {
			return ctx.Err()
		}
		if err := t.caller.Do(ctx, fetch.Call{URL: t.address + "/transactions/" + current.ID.String() + ".json", Read: current.read}); err != nil {
			return err
		}
	}
	return nil
}

// refusedIn reads errors.json, which a transaction without errors lacks.
func (t *TRLN) refusedIn(ctx context.Context, done transaction) (rejections []Rejection, err error) {
	err = t.caller.Do(ctx, fetch.Call{URL: t.address + "/transaction/" + done.ID.String() + "/file/errors.json", Read: func(body []byte) error {
		// It may be a list, or one object after another.
		gjson.ForEachLine(string(body), func(values gjson.Result) bool {
			for _, value := range values.Array() {
				if id := value.Get("id").String(); id != "" {
					rejections = append(rejections, Rejection{ID: id, Message: strings.TrimSpace(value.Get("msg").String() + " " + reasons(value.Get("errors")))})
				}
			}
			return true
		})
		return nil
	}})
	if fetch.Refusal(err, http.StatusNotFound) != nil {
		err = nil
	}
	return rejections, err
}

func reasons(list gjson.Result) string {
	var texts []string
	for _, reason := range list.Array() {
		texts = append(texts, "("+reason.String()+")")
	}
	return strings.Join(texts, " ")
}
