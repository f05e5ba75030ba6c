package records

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/shelfwire/shelfwire/internal/format/argot"
	"github.com/shelfwire/shelfwire/internal/format/bibjson"
	"github.com/shelfwire/shelfwire/internal/format/bibtex"
	"github.com/shelfwire/shelfwire/internal/format/dublincore"
	"github.com/shelfwire/shelfwire/internal/format/jsonwalk"
	"github.com/shelfwire/shelfwire/internal/format/marc"
	"github.com/shelfwire/shelfwire/internal/format/marcbib"
)

// privateMARCKey keeps a record's private MARC after an editor has taken away the rest.
const privateMARCKey = "private_marc"

// isPrivateKey holds for the paths and notes that reference managers add, under the
// names of BibTeX, BibLaTeX, BibDesk, EndNote, RIS, DSpace and Zotero's tables.
func isPrivateKey(key string) bool {
	key = strings.ToLower(key)
	switch key {
	case "file", "annote", "annotation", "local-url", "research_note", "research_notes", "file_attachments", "library_path", dublincore.ProvenanceKey, privateMARCKey:
		return true
	}
	return strings.HasPrefix(key, "bdsk-file-")
}

// privacyTest gives what makes a text under a key private.
func privacyTest(key string) func(text string) bool {
	switch strings.ToLower(key) {
	case "pdf", "ps", "path", "filename", "files", "attachment", "attachments", "localfile", "local-file", "local_file":
		return func(text string) bool { return !bibjson.IsWebAddress(text) || bibjson.MentionsLocalPath(text) }
	case "title", "abstract": // a work may be about paths
		return bibjson.IsLocalPath
	}
	return bibjson.MentionsLocalPath
}

// A screened record is the part of one that is public.
type screened struct {
	document string
	// marc is nil for a record that has none.
	marc     *marc.Record
	withheld []argot.Withheld
}

// screen takes out of a BibJSON document all that is private. origin is its MARC, or nil.
func screen(document string, origin *marc.Record, profile *argot.Profile) screened {
	public := screened{document: document}
	if origin != nil {
		public.marc, public.withheld = profile.Withhold(origin)
	}
	if public.withheld == nil && !needsScreening(document, origin != nil) {
		return public
	}
	whole := membersOf(document)
	kept := slices.Clone(whole)
	if public.withheld != nil {
		mapAgain(kept, origin, public.marc)
	}
	for i, m := range kept {
		if m.key != marcbib.Key || origin == nil {
			kept[i].value = publicValue(m)
		}
	}
	withholdDecodedPaths(kept, whole)
	if !slices.Equal(kept, whole) {
		screenLaTeX(kept)
		public.document = kept.String()
	}
	return public
}

// needsScreening clears most documents in one pass. MARC that has been read is for its profile to screen.
func needsScreening(document string, hasMARC bool) bool {
	in := jsonwalk.New(document)
	for key := range in.Members {
		if key == bibtex.SourceKey || (key != marcbib.Key || !hasMARC) && hasPrivate(key, in) {
			return true
		}
	}
	return false
}

// hasPrivate reads the value of a key, as far as to the first thing in it that is private.
func hasPrivate(key string, in *jsonwalk.Reader) bool {
	if isPrivateKey(key) {
		return true
	}
	switch in.Peek() {
	case '"':
		return privacyTest(key)(in.Text())
	case '[':
		for range in.List {
			if hasPrivate(key, in) {
				return true
			}
		}
	case '{':
		for key := range in.Members {
			if hasPrivate(key, in) {
				return true
			}
		}
	}
	return false
}

// mapAgain takes from the public MARC each key to which the private MARC contributes.
func mapAgain(document members, whole, public *marc.Record) {
	described := func(r *marc.Record) fieldSet { return fieldsOf(string(new(marcbib.Describe(r)).AppendJSON(nil))) }
	fromWhole, fromPublic := described(whole), described(public)
	fromPublic[marcbib.Key] = marcbib.JSON(public)
	for i, m := range document {
		if fromWhole[m.key] != fromPublic[m.key] {
			document[i].value = fromPublic[m.key]
		}
	}
}

// publicValue is empty if nothing of a member's value is public.
func publicValue(m member) string {
	switch {
	case !hasPrivate(m.key, jsonwalk.New(m.value)):
		return m.value
	case isPrivateKey(m.key):
	case m.value[0] == '[':
		items := itemsOf(m.value)
		for i, item := range items {
			items[i] = publicValue(member{m.key, item})
		}
		return listOf(slices.DeleteFunc(items, func(item string) bool { return item == "" }))
	case m.value[0] == '{':
		return publicObject(m.value)
	}
	return ""
}

func publicObject(object string) string {
	all := membersOf(object)
	for i, m := range all {
		all[i].value = publicValue(m)
	}
	if slices.Contains(all, member{"url", ""}) && slices.ContainsFunc(all, func(m member) bool { return m.key == "anchor" }) {
		return "" // a link's label is often the name of its file
	}
	return objectOrNothing(all)
}

func objectOrNothing(all members) string {
	if object := all.String(); object != "{}" {
		return object
	}
	return ""
}

// withholdDecodedPaths empties each field whose LaTeX has a path. The first release decoded
// such a field, and left the path's words without their backslashes.
func withholdDecodedPaths(kept, whole members) {
	at := slices.IndexFunc(whole, func(m member) bool { return m.key == bibtex.SourceKey })
	if at < 0 {
		return
	}
	for key, written := range gjson.Parse(whole[at].value).ForEach {
		if !bibjson.LaTeXHidesPath(key.Str, written.Str) {
			continue
		}
		if i := slices.IndexFunc(kept, func(m member) bool { return m.key == key.Str }); i >= 0 {
			kept[i].value = ""
		}
	}
}

// screenLaTeX drops the LaTeX of what is withheld, in which a path may be spelt past recognition.
func screenLaTeX(document members) {
	at := slices.IndexFunc(document, func(m member) bool { return m.key == bibtex.SourceKey && strings.HasPrefix(m.value, "{") })
	if at < 0 {
		return
	}
	values, written := document.byKey(), membersOf(document[at].value)
	document[at].value = objectOrNothing(slices.DeleteFunc(written, func(m member) bool {
		value, isKey := values[m.key]
		return isKey && value == "" || strings.Contains(m.value, "backslash")
	}))
}

// withholdFromArgot is for Argot that was made from the whole of a record. Of what is
// private by default, the rules read statuses, links and local notes.
func withholdFromArgot(argotJSON string, withheld []argot.Withheld) string {
	if argotJSON == "" || withheld == nil {
		return argotJSON
	}
	private := map[string]bool{}
	for _, w := range withheld {
		for _, sub := range w.Subfields {
			private[sub.Value] = true
		}
	}
	isPrivate := func(text gjson.Result) bool { return private[text.Str] || bibjson.MentionsLocalPath(text.Str) }
	fields := membersOf(argotJSON)
	for i, field := range fields {
		if unknown, isCopies := unknownStatuses[field.key]; isCopies {
			fields[i].value = withoutStatuses(field.value, isPrivate, unknown)
		} else if field.key == "url" || strings.HasPrefix(field.key, "note_") {
			fields[i].value = listOf(slices.DeleteFunc(itemsOf(field.value), func(item string) bool {
				text := gjson.Parse(item)
				if field.key == "url" {
					return isPrivate(gjson.Get(text.Str, "href"))
				}
				return field.key == "note_local" && isPrivate(text.Get("value")) || bibjson.MentionsLocalPath(text.String())
			}))
		}
	}
	return fields.String()
}

// unknownStatuses are what Argot gives a copy whose MARC has none.
var unknownStatuses = map[string]string{"items": `""`, "holdings": `"Check holdings"`}

// withoutStatuses takes a list of copies, each of which is JSON inside a string.
func withoutStatuses(list string, isPrivate func(gjson.Result) bool, unknown string) string {
	copies := itemsOf(list)
	for i, item := range copies {
		inner := gjson.Parse(item).Str
		if status := gjson.Get(inner, "status"); isPrivate(status) {
			copies[i] = string(bibjson.AppendString(nil, inner[:status.Index]+unknown+inner[status.Index+len(status.Raw):]))
		}
	}
	return listOf(copies)
}
