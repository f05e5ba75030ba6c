package publish

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/tidwall/gjson"

	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/platform/fetch"
	"github.com/shelfwire/shelfwire/internal/queue"
)

const (
	// transactionPatience is how long a transaction may take. The API has no state for one that has failed.
	transactionPatience = 15 * time.Minute
	// MaxTRLNID is the width of TRLN's columns for a record's id, its local id and its owner.
	MaxTRLNID = 32
)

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
	// Files are paths on TRLN's own disk.
	Files []string `json:"files"`
}

func (t *transaction) read(body []byte) error {
	if json.Unmarshal(body, t) != nil || t.ID == "" {
		return errors.New("it is not a transaction")
	}
	return nil
}

func (t *transaction) isOver() bool {
	return strings.EqualFold(t.Status, "Complete") || strings.EqualFold(t.Status, "Archived")
}

func (t *transaction) hasErrors() bool {
	return slices.ContainsFunc(t.Files, func(file string) bool { return path.Base(file) == "errors.json" })
}

// Send implements Target.
func (t *TRLN) Send(ctx context.Context, batch Batch) ([]Rejection, error) {
	var rejections []Rejection
	fit := Batch{Deletions: batch.Deletions}
	for _, a := range batch.Additions {
		if obstacle := trlnObstacle(a); obstacle != "" {
			rejections = append(rejections, Rejection{ID: a.ID, Message: obstacle})
		} else {
			fit.Additions = append(fit.Additions, a)
		}
	}
	refused, err := (&trlnDelivery{TRLN: t}).send(ctx, fit)
	return append(rejections, refused...), err
}

// trlnObstacle says why a record is not worth sending; empty if it is. TRLN drops one
// with too long an id, and tells only its own log.
func trlnObstacle(a Addition) string {
	switch {
	case utf8.RuneCountInString(a.ID) > MaxTRLNID:
		return "TRLN takes no id of more than 32 characters. Shorten the 001, or the profile's id_prefix."
	case utf8.RuneCountInString(gjson.Get(a.Argot, "local_id.value").Str) > MaxTRLNID:
		return "TRLN takes no local_id of more than 32 characters. Shorten the 001."
	case !gjson.Get(a.Argot, "title_main").Exists():
		return "TRLN takes no record without title_main, which comes from 245."
	}
	return ""
}

// transact waits for the transaction, since the API works several at once and an earlier one could undo a later.
func (t *TRLN) transact(ctx context.Context, batch Batch) (*transaction, error) {
	body, err := zipOf(batch)
	if err != nil {
		return nil, err
	}
	current := &transaction{}
	err = t.caller.Do(ctx, fetch.Call{URL: t.address + "/ingest/" + url.PathEscape(t.owner), ContentType: "application/zip", Body: body, Read: current.read})
	began := time.Now()
	for polls := 1; err == nil && !current.isOver(); polls++ {
		if time.Since(began) > transactionPatience {
			return nil, fault.New(fault.PeerFailed, "TRLN's transaction %s is still %.40s after %.0f minutes. Its records will be sent again.",
				current.ID, current.Status, transactionPatience.Minutes())
		}
		if !queue.Sleep(ctx, queue.Backoff(20*time.Millisecond, polls, 5*time.Second)) {
			return nil, ctx.Err()
		}
		err = t.caller.Do(ctx, fetch.Call{URL: t.addressOf(current) + ".json", Read: current.read})
	}
	return current, err
}

func (t *TRLN) addressOf(x *transaction) string { return t.address + "/transactions/" + x.ID.String() }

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
	if err := add("add.json", len(batch.Additions), batch.writeArgot); err != nil {
		return nil, err
	}
	if err := add("delete.json", len(batch.Deletions), batch.writeDeletions); err != nil {
		return nil, err
	}
	err := archive.Close()
	return body.Bytes(), err
}
