package standin

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
)

// Key is the only key or token that the stand-ins take.
const Key = "stand-in-key"

// Shelves answers for availability, as Alma's bibs API and as Summon. All is on the shelf until it is lent.
type Shelves struct {
	lent sync.Map
	// used counts Alma's calls against dailyThreshold.
	used atomic.Int64
}

// dailyThreshold is that of an institution with 1,000 named users.
const dailyThreshold = 1_000_000

// Leave has the institution's other programs use all of today's calls to Alma but some.
func (s *Shelves) Leave(calls int64) { s.used.Store(dailyThreshold - calls) }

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
	switch {
	case strings.HasSuffix(r.URL.Path, "/availability/"+Key) && accept == "application/xml" && len(query) == 1 && query.Has("s.id"):
		_, _ = fmt.Fprint(w, "<response><availabilityItems>")
		for _, id := range query["s.id"] {
			_, _ = fmt.Fprintf(w, `<availabilities id=%q><availability><status>%s</status><location>Main library</location></availability></availabilities>`,
				id, s.status(id, "not available"))
		}
		_, _ = fmt.Fprint(w, "</availabilityItems></response>")
	case strings.HasSuffix(r.URL.Path, "/almaws/v1/bibs") && accept == "application/json" && r.Header.Get("Authorization") == "apikey "+Key &&
		query.Get("expand") == "p_avail":
		s.serveBibs(w, strings.Split(query.Get("mms_id"), ","))
	default:
		http.Error(w, "not understood", http.StatusBadRequest)
	}
}

func (s *Shelves) serveBibs(w http.ResponseWriter, ids []string) {
	remaining := dailyThreshold - s.used.Add(1)
	if remaining < 0 {
		AlmaError(w, http.StatusTooManyRequests, "DAILY_THRESHOLD", "The daily threshold has been reached")
		return
	}
	w.Header().Set("X-Exl-Api-Remaining", strconv.FormatInt(remaining, 10))
	if len(ids) > 100 {
		AlmaError(w, http.StatusBadRequest, "401652", "There are too many ids")
		return
	}
	type bib struct {
		ID    string   `json:"mms_id"`
		Anies []string `json:"anies"`
	}
	var bibs []bib
	for _, id := range ids {
		if _, err := strconv.ParseInt(id, 10, 64); err != nil {
			AlmaError(w, http.StatusBadRequest, "402204", "Input parameters mmsId "+id+" is not numeric.")
			return
		}
		record := MARC(id, "", "AVA $822"+id+"$bMAIN$jSTACKS$qMain library$e"+s.status(id, "unavailable"))
		bibs = append(bibs, bib{id, []string{`<?xml version="1.0" encoding="UTF-16"?>` + record}})
	}
	_ = json.NewEncoder(w).Encode(map[string][]bib{"bib": bibs})
}

// AlmaError refuses a call as Alma does.
func AlmaError(w http.ResponseWriter, status int, code, message string) {
	w.WriteHeader(status)
	_, _ = fmt.Fprintf(w, `{"errorsExist": true, "errorList": {"error": [{"errorCode": %q, "errorMessage": %q}]}}`, code, message)
}
