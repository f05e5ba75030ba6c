package records

import (
	"fmt"
	"slices"
	"strings"

	"github.com/shelfwire/shelfwire/internal/format/argot"
	"github.com/shelfwire/shelfwire/internal/format/bibtex"
	"github.com/shelfwire/shelfwire/internal/format/marc"
)

func (r *replacement) warn(format string, args ...any) {
	r.warnings = append(r.warnings, fmt.Sprintf(format, args...))
}

// guardAgainstThin takes a version that lacks half of its source's fields for another
// source's, so that they stay. Databases give all their downloads one name.
func (r *replacement) guardAgainstThin(earlier contributions, latest contribution) {
	own := earlier.indexOf(latest.Source)
	if own < 0 {
		return
	}
	had, has := fieldNames(earlier[own].Document), fieldNames(latest.Document)
	lost := slices.DeleteFunc(slices.Clone(had), func(name string) bool {
		_, found := slices.BinarySearch(has, name)
		return found
	})
	switch {
	case len(lost) < 2:
	case 2*len(lost) >= len(had):
		earlier[own].Source = 0
		r.warn("The record lacks much that a file of this name gave it before, and keeps that: %.300s. To remove it, edit the record or upload with replace.", strings.Join(lost, ", "))
	default:
		r.warn("The record no longer has what a file of this name gave it before: %.300s. An undo brings that back.", strings.Join(lost, ", "))
	}
}

// fieldNames lists, sorted, the tags of a document's MARC, or else the keys that describe the work.
func fieldNames(document string) (names []string) {
	if origin := marcIn(document); origin != nil {
		for _, f := range origin.Fields {
			if !strings.HasPrefix(f.Tag, "00") {
				names = append(names, "MARC "+kindOf(f))
			}
		}
	} else {
		for _, m := range membersOf(document) {
			if m.key != "id" && m.key != "type" && m.key != bibtex.SourceKey {
				names = append(names, m.key)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// warnOfLostCopies counts the stored items and holdings that the next document has no version of.
func (r *replacement) warnOfLostCopies(next string, profile *argot.Profile) {
	before, after := marcIn(r.Old.BibJSON), marcIn(next)
	if before == nil || after == nil {
		return
	}
	held := map[string]bool{}
	for _, f := range after.Fields {
		held[copyKey(f)] = true
	}
	lost := 0
	for _, f := range before.Fields {
		if profile.DescribesCopy(f.Tag) && !held[copyKey(f)] {
			lost++
		}
	}
	if lost > 0 {
		r.warn("The file's items and holdings replace the stored record's, which loses %d. An undo brings them back.", lost)
	}
}

// copyKey is a copy's number or barcode, or else all that its field says.
func copyKey(f marc.Field) string {
	signatures := signaturesOf(f)
	if signatures[1] == f.Tag {
		return signatures[0]
	}
	return signatures[1]
}

// warnOfDroppedNotes names the draft's private fields that have given way to the owner's in kept.
func (r *replacement) warnOfDroppedNotes(kept string) {
	values := membersOf(kept).byKey()
	for _, m := range membersOf(r.draft.document) {
		if isPrivateKey(m.key) && values[m.key] != m.value {
			r.warn("The record is stored without your %.60s. The field is private, and the collection's owner has one.", m.key)
		}
	}
}
