package records

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/shelfwire/shelfwire/internal/format"
	"github.com/shelfwire/shelfwire/internal/format/bibjson"
	"github.com/shelfwire/shelfwire/internal/format/dialect"
	"github.com/shelfwire/shelfwire/internal/format/marc"
	"github.com/shelfwire/shelfwire/internal/format/marcbib"
	"github.com/shelfwire/shelfwire/internal/format/table"
	"github.com/shelfwire/shelfwire/internal/store"
)

// Stage is Encode for a record that is on its way to a Load. It keeps what ties it to an export.
func Stage(dst []byte, r *bibjson.Record) ([]byte, error) {
	if format.ExportOf(r) == nil {
		return Encode(dst, r)
	}
	whole := *r
	whole.Fields, whole.Identifier = slices.Clone(r.Fields), slices.Clone(r.Identifier)
	if _, err := Encode(dst, r); err != nil {
		return dst, err
	}
	return whole.AppendJSON(dst), nil
}

// applyExport makes the changes by which a draft differs from what an export of the record would have brought
// back before some later changes. Those stay, but for the keys that it names, which the draft changes too.
func (e *edit) applyExport(ctx context.Context, d *Draft, since []store.RecordRevision) (clashes []string, err error) {
	// A file with nothing private may have been exported by one who does not see that.
	e.seesPrivate = e.seesPrivate && d.public != d.document
	shown, exported := e.document, e.document
	for _, revision := range since {
		exported = fieldsOf(exported).before(revision).object()
	}
	if !e.seesPrivate {
		if shown, err = e.public(shown); err != nil {
			return nil, err
		}
		if len(since) == 0 {
			exported = shown
		} else if exported, err = e.public(exported); err != nil {
			return nil, err
		}
	}

	edited, row := fieldsOf(exported), fieldsOf(d.document)
	switch {
	case d.exported.IsWhole():
		edited = row
	case d.exported.Format == format.InMARC:
		edited.takeExportedMARC(row)
	default:
		read, err := d.exported.ReadBack(ctx, Describe(exported))
		if err != nil {
			return nil, err
		}
		edited.takeExported(fieldsOf(string(read.AppendJSON(nil))), row, d.exported)
	}
	if len(since) > 0 {
		current := fieldsOf(shown)
		clashes = current.take(fieldsOf(exported), edited)
		edited = current
	}
	if len(differing(edited, fieldsOf(shown))) == 0 {
		return nil, nil
	}
	document, err := edited.document()
	if err != nil {
		return nil, err
	}
	return clashes, e.set(ctx, document)
}

// takeExported makes the changes that lead from an unedited export to an edited one.
func (f fieldSet) takeExported(baseline, row fieldSet, from *format.Export) {
	id, exportedID := gjson.Parse(row["id"]).Str, gjson.Parse(baseline["id"]).Str
	// A table may have no other column of ids. Other formats make up a key, or number one that repeats.
	if id == from.ID.String() || from.Format != "" && (f["id"] == "" || repeatNumber.ReplaceAllString(id, "") == exportedID) {
		row["id"] = baseline["id"]
	}
	if bibjson.IsExponential(gjson.Parse(row["other_isbn"]).Str) {
		delete(row, "other_isbn")
	}
	if table.IsDate(gjson.Parse(row[table.OtherPagesKey]).Str) {
		delete(row, table.OtherPagesKey)
	}
	if baseline["subject"] == "" && f["subject"] != "" && from.Format != "" {
		f.partTerms(baseline, row)
	}
	f.takeIssuer(baseline, row)
	for _, key := range differing(baseline, row) {
		if onOneLine(baseline[key]) != onOneLine(row[key]) && f[key] != row[key] {
			f[key] = patch(key, f[key], baseline[key], row[key])
			if subtitle := subtitleKeys[key]; baseline[subtitle] == "" && row[subtitle] == "" {
				delete(f, subtitle)
			}
		}
	}
}

// takeIssuer gives a school or an institution its edit where a format has written it under another name.
func (f fieldSet) takeIssuer(baseline, row fieldSet) {
	for _, own := range []string{"school", "institution"} {
		stored := f[own]
		for _, key := range []string{"publisher", "institution", "school"} {
			if stored != "" && f[key] == "" && baseline[key] == stored && row[key] != stored {
				f[own], row[key] = row[key], stored
			}
		}
	}
}

var repeatNumber = regexp.MustCompile(`-\d+$`)

// partTerms takes the stored subjects out of the keywords of a format that has one list for both.
func (f fieldSet) partTerms(baseline, row fieldSet) {
	subjects, own := itemsOf(f["subject"]), itemsOf(f["keyword"])
	termOf := func(subject string) string { return gjson.Get(subject, "name").Raw }
	isSubject := func(term string) bool {
		return !slices.Contains(own, term) && slices.ContainsFunc(subjects, func(subject string) bool { return termOf(subject) == term })
	}
	had, has := itemsOf(baseline["keyword"]), itemsOf(row["keyword"])
	f["subject"] = listOf(slices.DeleteFunc(slices.Clone(subjects), func(subject string) bool {
		return slices.Contains(had, termOf(subject)) && !slices.Contains(has, termOf(subject))
	}))
	baseline["keyword"], row["keyword"] = listOf(slices.DeleteFunc(had, isSubject)), listOf(slices.DeleteFunc(has, isSubject))
}

// takeExportedMARC takes the tags that differ from the export's. Of a translation into MARC 21 it takes what that says.
func (f fieldSet) takeExportedMARC(row fieldSet) {
	own, edited := f.marc(), row.marc()
	if own == nil || edited == nil {
		return
	}
	baseline := f.marc()
	if edited.Dialect == marc.MARC21 {
		baseline = dialect.MARC21(baseline)
		baseline.Conform()
	}
	if own.Dialect == edited.Dialect {
		// A leader's lengths belong to the file.
		const lengthEnd, baseStart, baseEnd = 5, 12, 17
		if was, now := baseline.Leader, edited.Leader; len(was) != len(now) {
			edited.Leader = was // MarcXchange makes one up for a record that has none
		} else if len(now) > baseEnd {
			edited.Leader = was[:lengthEnd] + now[lengthEnd:baseStart] + was[baseStart:baseEnd] + now[baseEnd:]
		}
		takeMARC(own, baseline, edited)
		f.setMARC(own)
		return
	}
	was := mapped(baseline)
	for _, key := range differing(was, row) {
		if key != marcbib.Key {
			f[key] = row[key]
		}
	}
}

// subtitleKeys has what a flat format writes as one with each title.
var subtitleKeys = map[string]string{"title": "subtitle", "booktitle": "booksubtitle"}

// onOneLine evens out the line breaks of a JSON value, which a workbook keeps and CSV does not.
func onOneLine(value string) string {
	return strings.Join(strings.Fields(strings.ReplaceAll(value, `\n`, " ")), " ")
}

// patch gives a stored value the change from baseline to edited, and keeps the details that a table lacks.
func patch(key, stored, baseline, edited string) string {
	switch {
	case strings.HasPrefix(stored, "["):
		return patchList(key, itemsOf(stored), itemsOf(baseline), itemsOf(edited))
	case strings.HasPrefix(stored, "{") && !strings.HasPrefix(edited, `"`):
		object, was, now := fieldsOf(stored), fieldsOf(baseline), fieldsOf(edited)
		for _, key := range differing(was, now) {
			object[key] = patch(key, object[key], was[key], now[key])
		}
		return object.object()
	}
	return edited
}

func patchList(key string, stored, baseline, edited []string) string {
	indexIn := func(list []string, item string) int {
		return slices.IndexFunc(list, func(other string) bool { return itemName(other) == itemName(item) })
	}
	items := slices.Clone(edited)
	for i, item := range edited {
		if at := indexIn(stored, item); at >= 0 {
			items[i] = stored[at]
		} else if at := slices.Index(baseline, item); at >= 0 && len(baseline) == len(stored) {
			items[i] = stored[at] // a name that the table spells otherwise
		}
	}
	for _, item := range stored {
		// These share a list, though the table may have lost the column of some.
		if (key == "identifier" || key == "link") && indexIn(baseline, item) < 0 && indexIn(edited, item) < 0 {
			items = append(items, item)
		}
	}
	return listOf(items)
}

// itemName is what a table shows of a person, a subject, a link or an identifier.
func itemName(item string) string {
	value := gjson.Parse(item)
	return cmp.Or(value.Get("name").Str, value.Get("id").Str, value.Get("url").Str, item)
}

// isOwnMARC reports whether a draft is MARC that this server has written of a stored record: the
// same but for what an export mends, or its translation, which must not replace the original.
func isOwnMARC(d *Draft, stored *store.Record, said string) bool {
	if d.profile == nil || stored.Profile == nil {
		return false
	}
	row, f := fieldsOf(d.document), fieldsOf(stored.BibJSON)
	if row[marcbib.Key] == gjson.Get(said, marcbib.Key).Raw || row[marcbib.Key] == f[marcbib.Key] {
		return false // new rules may make more of it than the old did
	}
	own, edited := f.marc(), row.marc()
	if own == nil || edited == nil {
		return false
	}
	if own.Dialect != edited.Dialect {
		return dialect.IsTranslation(edited)
	}
	before := f[marcbib.Key]
	f.takeExportedMARC(row)
	return f[marcbib.Key] == before && len(differing(row, mapped(edited))) == 0
}
