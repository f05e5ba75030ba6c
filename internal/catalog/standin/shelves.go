package standin

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"sync"
)

// Key is the only key or token that the stand-ins take.
const Key = "stand-in-key"

// Shelves answers for availability, as Alma's bibs API and as Summon. All is on the shelf until it is lent.
type Shelves struct{ lent sync.Map }

// Lend takes an MMS ID or a Primo id.
func (s *Shelves) Lend(id string) { s.lent.Store(id, true) }

func (s *Shelves) status(id, ifLent string) string {
	if _, isLent := s.lent.Load(id); isLent {
		return ifLent
	}
	return "available"
}

func (s *Shelves) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	query, accept := r.URL.Query(), r.Header.Get("Accept")
	mmsIDs := strings.Split(query.Get("mms_id"), ",")
	switch {
	case strings.HasSuffix(r.URL.Path, "/availability/"+Key) && accept == "application/xml" && len(query) == 1 && query.Has("s.id"):
		_, _ = fmt.Fprint(w, "<response><availabilityItems>")
		for _, id := range query["s.id"] {
			_, _ = fmt.Fprintf(w, `<availabilities id=%q><availability><status>%s</status><location>Main library</location></availability></availabilities>`,
				id, s.status(id, "not available"))
		}
		_, _ = fmt.Fprint(w, "</availabilityItems></response>")
	case strings.HasSuffix(r.URL.Path, "/almaws/v1/bibs") && accept == "application/json" && r.Header.Get("Authorization") == "apikey "+Key &&
		query.Get("expand") == "p_avail" && len(mmsIDs) <= 100:
		type bib struct {
			ID    string   `json:"mms_id"`
			Anies []string `json:"anies"`
		}
		var bibs []bib
		for _, id := range mmsIDs {
			record := MARC(id, "", "AVA $822"+id+"$bMAIN$jSTACKS$qMain library$e"+s.status(id, "unavailable"))
			bibs = append(bibs, bib{id, []string{`<?xml version="1.0" encoding="UTF-16"?>` + record}})
		}
		_ = json.NewEncoder(w).Encode(map[string][]bib{"bib": bibs})
	default:
		http.Error(w, "not understood", http.StatusBadRequest)
	}
}
