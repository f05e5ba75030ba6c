package calendar

import (
	"bufio"
	"net/http"
	"strings"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/outlet/syndication"
)

var exports = []struct {
	format syndication.Format
	name   string
}{{syndication.ICal, "iCalendar"}, {syndication.Atom, "Atom"}, {syndication.XMLTV, "XMLTV"}}

func (p Pages) export(format syndication.Format) termHandler {
	return func(w http.ResponseWriter, r *http.Request, term content.Term) error {
		export, err := p.Syndication.Export(r.Context(), term, format, r.FormValue("after"))
		if err != nil {
			return err
		}
		out := &exportWriter{ResponseWriter: w, export: export}
		if held := r.Header.Get("If-None-Match"); held == "*" || strings.Contains(held, export.ETag) {
			out.begin(http.StatusNotModified)
			return nil
		}
		buffered := bufio.NewWriterSize(out, 32<<10)
		if err = export.Write(r.Context(), buffered); err == nil {
			err = buffered.Flush()
		}
		if err != nil && out.begun {
			// Half a calendar must not pass for a whole one, or its reader drops the other events.
			panic(http.ErrAbortHandler)
		}
		return err
	}
}

// An exportWriter sets the headers with the first bytes, so that an error before them can still be a page.
type exportWriter struct {
	http.ResponseWriter
	export *syndication.Export
	begun  bool
}

func (w *exportWriter) begin(status int) {
	w.begun = true
	header := w.Header()
	header.Set("Content-Type", w.export.ContentType)
	header.Set("ETag", w.export.ETag)
	header.Set("Cache-Control", "public, no-cache")
	header.Set("Access-Control-Allow-Origin", "*")
	header.Del("Vary")
	w.WriteHeader(status)
}

func (w *exportWriter) Write(p []byte) (int, error) {
	if !w.begun {
		w.begin(http.StatusOK)
	}
	return w.ResponseWriter.Write(p)
}
