package collections

import (
	"cmp"
	"context"
	"strings"

	"github.com/shelfwire/shelfwire/internal/format/bibjson"
	"github.com/shelfwire/shelfwire/internal/platform/optional"
	"github.com/shelfwire/shelfwire/internal/web/lang"
)

// publication says on one line what a work is, and all but its journal of where it appeared.
func publication(ctx context.Context, r *bibjson.Record) string {
	labelled := func(key, value string) string {
		if value == "" {
			return ""
		}
		return LabelOf(ctx, key) + " " + value
	}
	within := r.FullBooktitle()
	if within != "" {
		within = lang.T(ctx, "In") + " " + within
	}
	return optional.Join(" · ", within, labelled("volume", r.Volume), labelled("number", r.Number), labelled("pages", r.Pages),
		labelled("edition", r.Edition), optional.Join(": ", r.Address, strings.Join(r.Issuers(), "; ")), r.Year, TypeName(ctx, r.Type))
}

// scholarValues are the names and values of the Highwire tags, which Google Scholar and Zotero read.
func scholarValues(r *bibjson.Record) (tags [][2]string) {
	add := func(name string, values ...string) {
		for _, value := range values {
			if value != "" {
				tags = append(tags, [2]string{name, value})
			}
		}
	}
	add("title", r.FullTitle())
	for _, person := range r.Author {
		add("author", person.Name)
	}
	for _, person := range r.Editor {
		add("editor", person.Name)
	}
	add("publication_date", strings.ReplaceAll(r.ISODate(), "-", "/"))
	add("journal_title", r.Journal.Name)
	issuer, host, number := "publisher", "inbook_title", "issue"
	switch {
	case r.IsThesis():
		issuer = "dissertation_institution"
	case r.IsReport():
		issuer, number = "technical_report_institution", "technical_report_number"
	case r.Kind().CSL == "paper-conference":
		host = "conference_title"
	}
	add(issuer, cmp.Or(r.Issuers()...))
	add(host, r.FullBooktitle())
	add(number, r.Number)
	add("volume", r.Volume)
	first, last := r.PageSpan()
	add("firstpage", first)
	add("lastpage", last)
	for _, scheme := range []string{"doi", "isbn", "issn", "pmid"} {
		add(scheme, r.IdentifiersOf(scheme)...)
	}
	add("language", r.Language)
	add("keywords", strings.Join(r.Keyword, "; "))
	add("abstract", r.Abstract)
	return tags
}
