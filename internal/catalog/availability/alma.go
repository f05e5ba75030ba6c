package availability

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/shelfwire/shelfwire/internal/fault"
	"github.com/shelfwire/shelfwire/internal/fetch"
	"github.com/shelfwire/shelfwire/internal/marc"
)

// Alma asks the bibs API, by MMS ID.
type Alma struct {
	caller  *fetch.Caller
	address string
}

// NewAlma takes the API's host, with or without the path to bibs.
func NewAlma(caller *fetch.Caller, address, key string) *Alma {
	caller.Peer, caller.Header = "Alma", http.Header{"Accept": {"application/json"}, "Authorization": {"apikey " + key}}
	host, _, _ := strings.Cut(strings.TrimSuffix(address, "/"), "/almaws")
	return &Alma{caller: caller, address: host + "/almaws/v1/bibs"}
}

// unknownIDCodes are Alma's errors for a call in which no id is valid.
var unknownIDCodes = []string{"402203", "402204"}

// LookUp implements Service.
func (a *Alma) LookUp(ctx context.Context, ids []string) (map[string][]Holding, error) {
	found, query := map[string][]Holding{}, url.Values{"mms_id": {strings.Join(ids, ",")}, "expand": {"p_avail"}}
	err := a.caller.Do(ctx, fetch.Call{URL: a.address + "?" + query.Encode(), Read: func(body []byte) error {
		var reply struct {
			Count *int `json:"total_record_count"`
			Bibs  []struct {
				ID    string   `json:"mms_id"`
				Anies []string `json:"anies"`
			} `json:"bib"`
		}
		if err := json.Unmarshal(body, &reply); err != nil || reply.Count == nil && reply.Bibs == nil {
			return errors.New("it is not a list of bibs in JSON")
		}
		for _, bib := range reply.Bibs {
			for record, err := range marc.ReadXML(ctx, strings.NewReader(strings.Join(bib.Anies, ""))) {
				if err == nil {
					found[bib.ID] = holdingsOf(record)
				}
			}
		}
		return nil
	}})
	if refusal := fetch.Refusal(err, http.StatusBadRequest); refusal != nil {
		code := gjson.GetBytes(refusal.Body, "errorList.error.0.errorCode").String()
		if slices.Contains(unknownIDCodes, code) {
			return nil, nil
		}
		return nil, fault.Wrap(err, fault.PeerFailed, "Alma refused the call with the code %.40q. Check that the API key may read bibs.", code)
	}
	return found, err
}

func holdingsOf(record *marc.Record) []Holding {
	holdings := []Holding{}
	for _, f := range tagged(record, "AVA") {
		status, out := statusOf(f.First('e')), value(f, "g")
		holdings = append(holdings, Holding{
			Status: status, ID: value(f, "8"), Library: value(f, "b"), Location: value(f, "j"), Place: f.Join("qc", ", "),
			CallNumber: value(f, "d"), SomeAreOut: status == Available && out != "" && out != "0",
		})
	}
	return holdings
}
