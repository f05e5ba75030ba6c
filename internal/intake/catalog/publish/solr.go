package publish

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/shelfwire/shelfwire/internal/intake/catalog/solr"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/platform/fetch"
)

// Solr is a core, or a collection of SolrCloud.
type Solr struct {
	caller  *fetch.Caller
	address string
}

// NewSolr takes the address of the core or the collection.
func NewSolr(caller *fetch.Caller, address string) *Solr {
	caller.Peer = "Solr"
	return &Solr{caller: caller, address: strings.TrimSuffix(strings.TrimSuffix(address, "/"), "/update") + "/update?wt=json&"}
}

// visibleSoon has a long load show as it goes, without a new searcher for each batch.
const visibleSoon = "commitWithin=60000"

// Send implements Target.
func (s *Solr) Send(ctx context.Context, batch Batch) ([]Rejection, error) {
	if len(batch.Deletions) > 0 {
		body, err := json.Marshal(map[string][]string{"delete": batch.Deletions})
		if err == nil {
			err = s.post(ctx, visibleSoon, body)
		}
		if err != nil {
			return nil, err
		}
	}
	load := solrLoad{Solr: s}
	if err := load.add(ctx, batch.Additions); err != nil || !batch.IsLast {
		return load.rejections, err
	}
	return load.rejections, s.post(ctx, "commit=true", []byte("[]"))
}

func (s *Solr) post(ctx context.Context, query string, body []byte) error {
	err := s.caller.Do(ctx, fetch.Call{URL: s.address + query, ContentType: "application/json", Body: body, Read: func(reply []byte) error {
		if !gjson.GetBytes(reply, "responseHeader").Exists() {
			return errors.New("it is not Solr's")
		}
		return nil
	}})
	if fetch.Refusal(err, http.StatusNotFound) != nil || fetch.Refusal(err, http.StatusMethodNotAllowed) != nil {
		return fault.Wrap(err, fault.PeerFailed, "Solr has no core or collection at that address.")
	}
	return err
}

type solrLoad struct {
	*Solr
	rejections []Rejection
	anyTaken   bool
}

// add halves what Solr refuses until the bad documents stand alone. Solr stops at
// the first of them, and in a cloud it does not say which of the others it took.
func (l *solrLoad) add(ctx context.Context, additions []Addition) error {
	if len(additions) == 0 {
		return nil
	}
	body := make([]byte, 0, 6<<10*len(additions))
	for _, a := range additions {
		body = solr.AppendDocument(append(body, ','), a.Argot)
	}
	body[0] = '['
	err := l.post(ctx, visibleSoon, append(body, ']'))
	refusal := fetch.Refusal(err, http.StatusBadRequest)
	if refusal == nil {
		l.anyTaken = l.anyTaken || err == nil
		return err
	}
	if half := len(additions) / 2; half > 0 {
		if err := l.add(ctx, additions[:half]); err != nil {
			return err
		}
		return l.add(ctx, additions[half:])
	}
	message := gjson.GetBytes(refusal.Body, "error.msg").Str
	if message == "" {
		return err
	}
	l.rejections = append(l.rejections, Rejection{ID: additions[0].ID, Message: message})
	if l.hasOtherSchema() {
		return fault.New(fault.PeerFailed, "Solr takes no record: %.300s. Give it the config set from 'shelfwire catalog solr-config'.", message)
	}
	return nil
}

// hasOtherSchema keeps a whole catalogue from being set aside, record by record.
func (l *solrLoad) hasOtherSchema() bool {
	const enoughToTell = 20
	return !l.anyTaken && len(l.rejections) >= enoughToTell &&
		!slices.ContainsFunc(l.rejections, func(r Rejection) bool {
			return !strings.Contains(r.Message, "field") || strings.Contains(r.Message, "immense")
		})
}
