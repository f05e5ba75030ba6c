package marcbib

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/shelfwire/shelfwire/internal/format/bibjson"
	"github.com/shelfwire/shelfwire/internal/format/marc"
	"github.com/shelfwire/shelfwire/internal/platform/optional"
)

// isPart holds for the types whose host is read from MARC.
func isPart(entryType string) bool {
	return entryType == "article" || entryType == "incollection" || entryType == "inproceedings"
}

// host gives the field that names the journal or the book, and the code of its title there. It is new and empty if there is none.
func (w writer) host() (f *marc.Field, titleCode rune) {
	switch w.Dialect {
	case marc.DanMARC2:
		if w.First("557") == nil && w.First("558") != nil {
			return w.First("558"), 'a'
		}
		return w.field("557"), 'a'
	case marc.UNIMARC:
		if piece := w.First("463"); piece != nil && (w.First("461") == nil || w.had.Booktitle != "") {
			f = piece
		} else {
			f = w.field("461")
		}
		if f.Has("1") { // whole fields are embedded in it
			return f, 'a'
		}
		return f, 't'
	}
	if f = w.First("773"); f == nil {
		f = w.insert(marc.Field{Tag: "773", Ind1: '0', Ind2: ' '})
	}
	return f, 't'
}

func hostOf(r *bibjson.Record) string { return cmp.Or(r.Journal.Name, r.Booktitle) }

func (w writer) hostTitle() {
	old, title := hostOf(&w.had), hostOf(w.wanted)
	if !isPart(w.had.Type) || old == title {
		return
	}
	f, code := w.host()
	f.Subfields = slices.Clone(f.Subfields)
	// Among embedded fields, another may have the code first.
	if at := titleIn(f, code, old); at >= 0 && title != "" {
		f.Subfields[at].Value = strings.Replace(f.Subfields[at].Value, old, title, 1)
	} else {
		w.replace(f, code, old, title)
	}
}

func titleIn(host *marc.Field, code rune, title string) int {
	return slices.IndexFunc(host.Subfields, func(sub marc.Subfield) bool {
		return sub.Code == code && title != "" && strings.Contains(sub.Value, title)
	})
}

var dateOfIssue = regexp.MustCompile(`\([^)]*\)`)

// placeInHost writes the volume, the number and the pages, as in "Vol. 12, no. 3 (1874), p. 157-174".
func (w writer) placeInHost() {
	had, wanted := &w.had, w.wanted
	if !isPart(had.Type) || had.Volume == wanted.Volume && had.Number == wanted.Number && had.Pages == wanted.Pages {
		return
	}
	f, titleCode := w.host()
	tag := f.Tag
	issue := optional.Join(", ", labelled("Vol. ", wanted.Volume), labelled("no. ", wanted.Number))
	issue = optional.Join(" ", issue, dateOfIssue.FindString(f.Join("gv", " ")))
	place := optional.Join(", ", issue, labelled("p. ", wanted.Pages))
	switch tag {
	case "773":
		setAll(f, 'g', place)
	case "557":
		setAll(f, 'v', issue)
		setAll(f, 'k', wanted.Pages)
	case "558":
		setAll(f, 'g', wanted.Pages)
	default:
		for _, link := range []*marc.Field{w.First("461"), w.First("463")} {
			if link != nil {
				link.Subfields = slices.DeleteFunc(slices.Clone(link.Subfields), isUNIMARCPlace)
			}
		}
		if place != "" {
			// The title may have been written already.
			at := 1 + max(titleIn(f, titleCode, hostOf(had)), titleIn(f, titleCode, hostOf(wanted)))
			f.Subfields = slices.Insert(f.Subfields, at, marc.Subfield{Code: 'v', Value: place})
		}
		w.dropEmpty("463")
	}
	w.dropEmpty(tag)
}

// isUNIMARCPlace also holds for an issue's title that is its number, and for the pages in an embedded 215.
func isUNIMARCPlace(sub marc.Subfield) bool {
	var b bibjson.Builder
	b.AddPlace(sub.Value)
	return sub.In("hpv") || sub.In("at") && b.Volume+b.Number+b.Pages != ""
}

// setAll puts one subfield in the place of all those with its code, or for an empty text none.
func setAll(f *marc.Field, code rune, text string) {
	hasCode := func(sub marc.Subfield) bool { return sub.Code == code }
	at := slices.IndexFunc(f.Subfields, hasCode)
	if at < 0 {
		at = len(f.Subfields)
	}
	f.Subfields = slices.DeleteFunc(slices.Clone(f.Subfields), hasCode)
	if text != "" {
		f.Subfields = slices.Insert(f.Subfields, at, marc.Subfield{Code: code, Value: text})
	}
}

func labelled(label, text string) string {
	if text == "" {
		return ""
	}
	return label + text
}
