package availability

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/shelfwire/shelfwire/internal/format/marc"
	"github.com/shelfwire/shelfwire/internal/format/xmlstream"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/platform/fetch"
)

// Alma asks the bibs API, by MMS ID.
type Alma struct {
	caller  *fetch.Caller
	address string
}

// ErrDailyThreshold says that Alma takes no more calls today, from anyone at the institution.
var ErrDailyThreshold = fault.New(fault.PeerFailed, "The institution has reached Alma's daily threshold of API calls. Look-ups go on after midnight, UTC.")

// NewAlma takes the API's host, with or without the path to bibs. It tells remaining
// how many calls the whole institution has left today, each time that Alma says so.
func NewAlma(caller *fetch.Caller, address, key string, remaining func(calls int)) *Alma {
	caller.Peer, caller.Header = "Alma", http.Header{"Accept": {"application/json"}, "Authorization": {"apikey " + key}}
	caller.After = func(header http.Header, status int, body []byte) error {
		// The other 429, for too many calls in a second, is worth a new attempt.
		if status == http.StatusTooManyRequests && errorCode(body) == "DAILY_THRESHOLD" {
			remaining(0)
			return ErrDailyThreshold
		}
		if calls, err := strconv.Atoi(header.Get("X-Exl-Api-Remaining")); err == nil {
			remaining(calls)
		}
		return nil
	}
	host, _, _ := strings.Cut(strings.TrimSuffix(address, "/"), "/almaws")
	return &Alma{caller: caller, address: host + "/almaws/v1/bibs"}
}

// Alma's errors about an id.
const (
	codeUnknownID    = "402203"
	codeNonNumericID = "402204"
)

var (
	// errorCodeField is found in JSON and in XML, since Alma's gateway does not always heed Accept.
	errorCodeField = regexp.MustCompile(`errorCode\W+(\w+)`)
	number         = regexp.MustCompile(`\d+`)
)

func errorCode(body []byte) string {
	if m := errorCodeField.FindSubmatch(body); m != nil {
		return string(m[1])
	}
	return ""
}

// LookUp implements Service. One bad id has Alma refuse the whole call, so the others are asked for without it.
func (a *Alma) LookUp(ctx context.Context, ids []string) (map[string][]Holding, error) {
	ids = slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return id == "" || number.FindString(id) != id })
	if len(ids) == 0 {
		return nil, nil
	}
	found, err := a.ask(ctx, ids)
	refusal := fetch.Refusal(err, http.StatusBadRequest)
	if refusal == nil {
		return found, err
	}
	code := errorCode(refusal.Body)
	if code != codeUnknownID && code != codeNonNumericID {
		return nil, fault.Wrap(err, fault.PeerFailed, "Alma refused the call with the code %.40q. Check that the API key may read bibs.", code)
	}
	named := number.FindAllString(string(refusal.Body), -1)
	others := slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return slices.Contains(named, id) })
	switch {
	case len(others) < len(ids):
		return a.LookUp(ctx, others)
	case code == codeNonNumericID && len(ids) > 1:
		return a.lookUpHalves(ctx, ids)
	}
	return nil, nil
}

func (a *Alma) lookUpHalves(ctx context.Context, ids []string) (map[string][]Holding, error) {
	found := map[string][]Holding{}
	for half := range slices.Chunk(ids, (len(ids)+1)/2) {
		answers, err := a.LookUp(ctx, half)
		if err != nil {
			return nil, err
		}
		maps.Copy(found, answers)
	}
	return found, nil
}

func (a *Alma) ask(ctx context.Context, ids []string) (map[string][]Holding, error) {
	found, query := map[string][]Holding{}, url.Values{"mms_id": {strings.Join(ids, ",")}, "expand": {"p_avail"}}
	return found, a.caller.Do(ctx, fetch.Call{URL: a.address + "?" + query.Encode(), Read: func(body []byte) error {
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
			for xml := xmlstream.NewBytesReader([]byte(strings.Join(bib.Anies, ""))); xml.Find("record") == nil; {
				if record, err := marc.DecodeXML(xml); err == nil {
					found[bib.ID] = holdingsOf(record)
				}
			}
		}
		return nil
	}})
}

func holdingsOf(record *marc.Record) []Holding {
	holdings := []Holding{}
	for _, f := range tagged(record, "AVA") {
		status, out := statusOf(f.First('e')), value(f, "g")
		holdings = append(holdings, Holding{
			Status: status, ID: value(f, "8"), Library: value(f, "b"), Location: value(f, "j"), LocationName: f.Join("qc", ", "),
			CallNumber: value(f, "d"), SomeAreOut: status == Available && out != "" && out != "0",
		})
	}
	return holdings
}
