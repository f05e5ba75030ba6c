// Package mods reads and writes MODS, the Library of Congress's Metadata Object Description Schema.
package mods

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shelfwire/shelfwire/internal/format/bibjson"
	"github.com/shelfwire/shelfwire/internal/format/source"
	"github.com/shelfwire/shelfwire/internal/format/xmlstream"
)

// Parser reads MODS, at any depth, so also within METS or an OAI-PMH or SRU response.
var Parser = xmlstream.Schema{Records: []string{"mods"}, Inline: []string{"i", "b", "em", "sub", "sup"}, Build: build}

// Recognize reports whether a file holds MODS.
func Recognize(head source.Head) bool {
	return strings.Contains(head.Text, "mods") && xmlstream.Contains(head, "mods", "modsCollection")
}

type element = xmlstream.Element

func build(record *element, b *bibjson.Builder) {
	b.Add("id", cmp.Or(record.First("recordInfo/recordIdentifier").Take(), record.Attr("ID")))
	record.TakeAttr("ID")
	record.TakeAttr("version")
	record.TakeAttr("schemaLocation")
	takeStaffNotes(record, b)
	host := relatedItem(record, "host")
	addType(record, host, b)
	addTitles(record, b)
	addNames(record, b, false)
	addOrigin(record, b)
	addParts(record, b)
	addIdentifiers(record, b)
	addSubjects(record, b)
	addLinks(record, b)
	addNotes(record, b)
	for _, language := range record.All("language") {
		b.Add("language", cmp.Or(language.First("languageTerm"), language).Take())
		language.Drop()
	}
	record.Apply(rules, b)
	if host != nil {
		addHost(host, b)
	}
	addSeries(record, b)
	record.KeepRest(b)
}

var rules = xmlstream.Rules{
	{"abstract", "abstract"},
	{"tableOfContents", "contents"},
	{"physicalDescription/extent", "extent"},
	{"location/shelfLocator", "call_number"},
}

// relatedItem gives the first of a type, or nil.
func relatedItem(e *element, typ string) *element {
	for _, related := range e.All("relatedItem") {
		if related.Attr("type") == typ {
			related.TakeAttr("type")
			return related
		}
	}
	return nil
}

// takeStaffNotes moves the notes that are not for the public, wherever they stand, to a key that is private.
func takeStaffNotes(e *element, b *bibjson.Builder) {
	for _, child := range e.Children {
		if child.Name != "note" {
			takeStaffNotes(child, b)
		} else if slices.Contains([]string{"nonpublic", "private", "internal", "admin", "staff", "annotation"}, bibjson.Fold(child.Attr("type"))) {
			b.Add("annote", child.Take())
		}
	}
}

// titleOf gives the title and the subtitle.
func titleOf(info *element) (title, subtitle string) {
	title = info.First("title").Take()
	if article := info.First("nonSort").Take(); strings.HasSuffix(article, "'") || strings.HasSuffix(article, "’") || strings.HasSuffix(article, "-") {
		title = article + title
	} else if article != "" {
		title = article + " " + title
	}
	subtitle = info.First("subTitle").Take()
	for _, part := range slices.Concat(info.All("partNumber"), info.All("partName")) {
		last := &title
		if subtitle != "" {
			last = &subtitle
		}
		*last = strings.TrimSuffix(*last, ".") + ". " + part.Take()
	}
	info.Drop()
	return title, subtitle
}

func fullTitleOf(info *element) string {
	return bibjson.WithSubtitle(titleOf(info))
}

var titleKeys = map[string]string{"abbreviated": "shorttitle", "translated": "translated_title", "uniform": "uniform_title"}

func addTitles(record *element, b *bibjson.Builder) {
	all := record.All("titleInfo")
	main := max(0, slices.IndexFunc(all, func(info *element) bool { return info.Attr("type") == "" }))
	for i, info := range all {
		if i == main && info.Attr("type") != "abbreviated" {
			b.Add("title", fullTitleOf(info))
		} else {
			b.Add(cmp.Or(titleKeys[info.Attr("type")], "other_title"), fullTitleOf(info))
		}
	}
}

func addHost(host *element, b *bibjson.Builder) {
	if !isPublishedInHost(host, b.Type) {
		b.Add("archive_collection", fullTitleOf(host.First("titleInfo")))
		return
	}
	for _, info := range host.All("titleInfo") {
		switch info.Attr("type") {
		case "":
			b.Add("container", fullTitleOf(info))
		case "abbreviated":
			b.Add("journal_abbreviation", fullTitleOf(info))
		}
	}
	addNames(host, b, true)
	addOrigin(host, b)
	addParts(host, b)
	for _, id := range host.All("identifier") {
		// A book's DOI is not its chapter's.
		if typ := strings.ToLower(id.Attr("type")); typ == "isbn" || strings.HasSuffix(typ, "issn") {
			b.Add("standard_number", id.Take())
		}
	}
	addSeries(host, b)
}

// isPublishedInHost is false for the collection in which an archive or a repository keeps a work.
func isPublishedInHost(host *element, typ string) bool {
	return kindOf(typ).hostGenre != "" || host.First("part") != nil || host.First("originInfo") != nil || host.Attr("displayLabel") == publishedIn
}

// publishedIn is the label with which we write a host.
const publishedIn = "Published in"

func addSeries(e *element, b *bibjson.Builder) {
	series := relatedItem(e, "series")
	if info := series.First("titleInfo"); info != nil {
		b.Add("series_number", info.First("partNumber").Take())
		b.Add("series", fullTitleOf(info))
	} else if nested := e.First("relatedItem"); nested.Attr("type") == "host" { // as bibutils gives a book's series
		b.Add("series", fullTitleOf(nested.First("titleInfo")))
	}
}

// addOrigin takes from a host only what the work lacks.
func addOrigin(e *element, b *bibjson.Builder) {
	origins := e.All("originInfo")
	// A printer or a distributor comes after the publisher.
	slices.SortStableFunc(origins, func(x, y *element) int { return isOtherEvent(x) - isOtherEvent(y) })
	for _, origin := range origins {
		for _, name := range []string{"dateIssued", "copyrightDate", "dateCreated", "dateOther"} {
			if dates := origin.All(name); dates != nil && !b.HasDate() {
				key := max(0, slices.IndexFunc(dates, func(date *element) bool { return date.Attr("keyDate") == "yes" }))
				addDate(dates[key].Take(), b)
			}
		}
		if b.Publisher == "" {
			b.Add("publisher", cmp.Or(origin.First("publisher").Take(), origin.First("agent/namePart").Take()))
		}
		for _, place := range origin.All("place/placeTerm") {
			if place.Attr("type") != "code" && b.Address == "" {
				b.Add("address", place.Take())
			}
		}
		b.Add("edition", origin.First("edition").Take())
		b.Add("urldate", origin.First("dateCaptured").Take())
		origin.First("issuance").Drop()
	}
}

func isOtherEvent(origin *element) int {
	if event := origin.Attr("eventType"); event == "" || event == "publication" {
		return 0
	}
	return 1
}

func addDate(date string, b *bibjson.Builder) {
	if bibjson.FindYear(date) == "" {
		b.Add("year", date) // "in press"
	} else {
		b.Add("date", date)
	}
}

var detailKeys = map[string]string{"volume": "volume", "issue": "number", "number": "number", "report number": "number", "page": "pages", "pages": "pages", "chapter": "chapter"}

func addParts(e *element, b *bibjson.Builder) {
	for _, part := range e.All("part") {
		for _, detail := range part.All("detail") {
			if key := detailKeys[strings.ToLower(detail.Attr("type"))]; key != "" {
				b.Add(key, cmp.Or(detail.First("number"), detail).Take())
				detail.Drop()
			}
		}
		for _, extent := range part.All("extent") {
			if unit := extent.Attr("unit"); unit == "" || strings.HasPrefix(unit, "page") {
				extent.Apply(xmlstream.Rules{{"start", "first_page"}, {"end", "last_page"}, {"list", "pages"}, {"total", "pagetotal"}}, b)
				extent.Drop()
			}
		}
		if date := part.First("date").Take(); !b.HasDate() {
			addDate(date, b)
		}
		b.AddPlace(part.First("text").Text())
	}
}

func addIdentifiers(record *element, b *bibjson.Builder) {
	for _, id := range record.All("identifier") {
		switch typ := strings.ToLower(id.Attr("type")); {
		case id.Attr("invalid") == "yes":
		case typ == "citekey":
			b.Add("id", id.Take())
		case typ == "uri" && bibjson.IsWebAddress(id.Text()), typ == "url":
			b.Add("url", id.Take())
		case typ == "serial number", typ == "eissn":
			b.Add("standard_number", id.Take())
		default:
			b.AddIdentifier(typ, id.Take())
		}
	}
}

// addSubjects takes a lone topic from no vocabulary for a keyword.
func addSubjects(record *element, b *bibjson.Builder) {
	for _, subject := range record.All("subject") {
		scheme := cmp.Or(subject.TakeAttr("authority"), subject.First("topic").Attr("authority"))
		var parts []string
		for _, part := range subject.Children {
			switch part.Name {
			case "name":
				parts = append(parts, personOf(part).Name)
			case "geographicCode", "cartographics":
			default:
				parts = append(parts, part.Take())
			}
		}
		parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" })
		switch heading := strings.Join(parts, " -- "); {
		case heading == "" || !b.Admit(heading):
		case scheme == "" && len(parts) == 1:
			b.Add("keyword", heading)
		default:
			named := bibjson.Subject{Name: heading}
			if scheme != localScheme {
				named.Fields.Add("scheme", scheme)
			}
			b.Subject = append(b.Subject, named)
		}
	}
}

// localScheme is the authority of a heading whose vocabulary is not known.
const localScheme = "local"

func addLinks(record *element, b *bibjson.Builder) {
	b.Add("urldate", record.First("location/url").Attr("dateLastAccessed"))
	for _, address := range record.All("location/url") {
		before := len(b.Link)
		b.Add("url", address.Take())
		if len(b.Link) > before {
			b.Link[before].Anchor = address.Attr("displayLabel")
		}
	}
	for _, terms := range record.All("accessCondition") {
		b.Add("license", cmp.Or(terms.Take(), terms.Attr("href")))
		if last := len(b.License) - 1; last >= 0 && b.License[last].URL == "" {
			b.License[last].URL = terms.Attr("href")
		}
	}
}

func addNotes(record *element, b *bibjson.Builder) {
	for _, note := range record.All("note") {
		switch typ := note.Attr("type"); typ {
		case "statement of responsibility":
			b.Add(bibjson.Key(typ), note.Take())
		case workTypeNote:
			b.Add("work_type", note.Take())
		default:
			b.Add("note", note.Take())
		}
	}
}

// workTypeNote is the type of the note that says in words what kind of work it is.
const workTypeNote = "type of work"
