package availability

import (
	"cmp"
	"context"
	"encoding/xml"
	"net/http"
	"net/url"
	"strings"

	"github.com/shelfwire/shelfwire/internal/platform/fetch"
)

// Summon asks its availability service, by Primo's ids.
type Summon struct {
	caller  *fetch.Caller
	address string
}

// NewSummon takes the API's host, with or without /availability.
func NewSummon(caller *fetch.Caller, address, clientKey string) *Summon {
	caller.Peer, caller.Header = "Summon", http.Header{"Accept": {"application/xml"}}
	host := strings.TrimSuffix(strings.TrimSuffix(address, "/"), "/availability")
	return &Summon{caller: caller, address: host + "/availability/" + url.PathEscape(clientKey)}
}

// summonFields may be elements or attributes.
type summonFields struct {
	Status         string `xml:"status"`
	Location       string `xml:"location"`
	CallNumber     string `xml:"callNumber"`
	StatusAttr     string `xml:"status,attr"`
	LocationAttr   string `xml:"location,attr"`
	CallNumberAttr string `xml:"callNumber,attr"`
}

// LookUp implements Service.
func (s *Summon) LookUp(ctx context.Context, ids []string) (map[string][]Holding, error) {
	found := map[string][]Holding{}
	return found, s.caller.Do(ctx, fetch.Call{URL: s.address + "?" + url.Values{"s.id": ids}.Encode(), Read: func(body []byte) error {
		var reply struct {
			XMLName xml.Name `xml:"response"`
			Items   []struct {
				ID     string         `xml:"id,attr"`
				Copies []summonFields `xml:"availability"`
			} `xml:"availabilityItems>availabilities"`
		}
		if err := xml.Unmarshal(body, &reply); err != nil {
			return err
		}
		for _, item := range reply.Items {
			for _, c := range item.Copies {
				// "unknown" is what Summon says when its own look-up fails.
				if word := strings.TrimSpace(cmp.Or(c.Status, c.StatusAttr)); word != "" && !strings.EqualFold(word, "unknown") {
					found[item.ID] = append(found[item.ID], Holding{
						Status: statusOf(word), LocationName: strings.TrimSpace(cmp.Or(c.Location, c.LocationAttr)), CallNumber: strings.TrimSpace(cmp.Or(c.CallNumber, c.CallNumberAttr)),
					})
				}
			}
		}
		return nil
	}})
}
