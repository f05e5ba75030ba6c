package argot

import (
	"strings"

	"github.com/shelfwire/shelfwire/internal/format/marc"
)

// linkTypes are the types of work that the linking entries, 760 to 787, lead to.
var linkTypes = map[string]string{
	"760": "series", "762": "subseries", "765": "translation_of", "767": "translated_as",
	"770": "has_supplement", "772": "supplement_to", "773": "host_item", "774": "included",
	"775": "alt_edition", "777": "issued_with", "780": "earlier", "785": "later",
	"786": "data_source", "787": "related",
}

// linkLabels are what the second indicator says where $i says nothing.
var linkLabels = map[string]map[byte]string{
	"772": {'0': "Parent item"},
	"780": {
		'0': "Continues", '1': "Continues in part", '2': "Supersedes", '3': "Supersedes in part",
		'4': "Formed by the union of", '5': "Absorbed", '6': "Absorbed in part", '7': "Separated from",
	},
	"785": {
		'0': "Continued by", '1': "Continued in part by", '2': "Superseded by", '3': "Superseded in part by",
		'4': "Absorbed by", '5': "Absorbed in part by", '6': "Split into", '7': "Merged with or into", '8': "Changed back to",
	},
}

var linkDetailPrefixes = map[rune]string{
	'r': "Report number: ", 'u': "Technical report number: ", 'v': "Contributed: ", 'y': "CODEN: ",
}

func (r *record) linkingEntry(f field) work {
	w := work{
		Type:           linkTypes[f.tag],
		Author:         trimEnd(f.only("a").trimmedText(), ","),
		TitleNonfiling: f.only("p").trimmedText(),
		ISBN:           f.only("z").values(),
		ISSN:           workISSN(f),
		OtherIDs:       collect(f.only("oruwy").values(), dropSource),
		Display:        offIf(f.Ind1 != '0'),
	}
	title := f.only("t").trimmedText()
	if uniform := f.only("s").trimmedText(); uniform != "" {
		title, w.TitleVariation = uniform, title
	}
	w.Title = listOf(title)
	if w.Display != off {
		w.Title = segments(title)
		w.Label, w.Details = r.linkLabel(f), f.only("bcdghkmnoruvy").format(" ", linkDetail)
	}
	return w
}

// segments recovers the parts of a title that is given in one subfield:
// "Variety. Cannes (Paris : 1968)" has four.
func segments(title string) []string {
	var parts []string
	start, qualified, previous := 0, false, ""
	for end := 0; end < len(title); {
		word, _, _ := strings.Cut(title[end:], " ")
		endsSentence := !qualified && marc.EndsSentence(previous)
		if strings.HasPrefix(word, "(") || endsSentence || qualified && previous == ":" {
			parts, start = append(parts, title[start:end]), end
		}
		qualified = qualified || strings.HasPrefix(word, "(")
		previous, end = word, end+len(word)+1
	}
	return collect(append(parts, title[start:]), strings.TrimSpace)
}

func (r *record) linkLabel(f field) string {
	if label := relationship(f); label != "" {
		return label
	}
	if language := r.profile.languages[strings.TrimSpace(f.First('e'))]; language != "" && f.tag == "775" {
		return language + " language edition"
	}
	return linkLabels[f.tag][f.Ind2]
}

func linkDetail(sub marc.Subfield) string {
	if isSeries := sub.Code == 'k'; isSeries {
		return "(" + trimmed(sub) + ")"
	}
	return linkDetailPrefixes[sub.Code] + trimmed(sub)
}
