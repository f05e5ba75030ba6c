package records

import (
	"context"
	"slices"
	"strings"

	"github.com/shelfwire/shelfwire/internal/format/argot"
	"github.com/shelfwire/shelfwire/internal/format/marc"
	"github.com/shelfwire/shelfwire/internal/format/marcbib"
)

// keepPrivate gives the next version of a document what is private in the stored one.
// It is for a writer who cannot see that, and so cannot mean to change it.
func keepPrivate(ctx context.Context, convert converter, stored, next string) (_ string, err error) {
	var profile *argot.Profile
	origin := marcIn(stored)
	if origin != nil {
		if profile, err = convert(); err != nil {
			return "", err
		}
	}
	public := screen(stored, origin, profile)
	if public.document == stored {
		return next, nil
	}
	kept, err := normalise(ctx, []byte(restore(stored, public.document, next, public.withheld)))
	return string(kept), err
}

// restore gives the object next what whole has and public lacks.
func restore(whole, public, next string, withheld []argot.Withheld) string {
	shown, written := membersOf(public).byKey(), membersOf(next).byKey()
	var restored members
	for _, m := range membersOf(whole) {
		switch now := written[m.key]; {
		case m.value == shown[m.key]:
			continue
		case now == shown[m.key] || now == m.value || isPrivateKey(m.key):
			restored = append(restored, m)
		case m.key == marcbib.Key && withheld != nil:
			restored = append(restored, restoreMARC(now, withheld)...)
		case strings.HasPrefix(m.value, "{") && !strings.HasPrefix(now, "[") && !strings.HasPrefix(now, `"`):
			restored = append(restored, member{m.key, restore(m.value, shown[m.key], now, nil)})
		default:
			restored = append(restored, member{m.key, restoreItems(m.value, shown[m.key], now)})
		}
		delete(written, m.key)
	}
	others := slices.DeleteFunc(membersOf(next), func(m member) bool { return written[m.key] == "" })
	return append(others, restored...).String()
}

func restoreItems(whole, public, next string) string {
	items, known := itemsOf(next), map[string]bool{}
	for _, item := range slices.Concat(items, itemsOf(public)) {
		known[item] = true
	}
	for _, item := range itemsOf(whole) {
		if !known[item] {
			items = append(items, item)
		}
	}
	return listOf(items)
}

// restoreMARC puts each private subfield back in its field. One whose field is gone gets a
// field of its own, which is private as a whole.
func restoreMARC(next string, withheld []argot.Withheld) members {
	record, err := marc.ParseJSON(next)
	if err != nil {
		record = &marc.Record{}
	}
	bySignature := map[string][]int{}
	for i, f := range record.Fields {
		for _, signature := range signaturesOf(f) {
			bySignature[signature] = append(bySignature[signature], i)
		}
	}
	for _, w := range withheld {
		if f := findField(record, bySignature, w.Rest); f != nil {
			f.Subfields = withSubfields(f.Subfields, w.Subfields)
		} else if bySignature[signaturesOf(w.Field)[0]] == nil {
			record.Fields = append(record.Fields, w.Field)
		}
	}
	if err != nil {
		return members{{marcbib.Key, next}, {privateMARCKey, string(record.AppendJSON(nil))}}
	}
	return members{{marcbib.Key, string(record.AppendJSON(nil))}}
}

// signaturesOf lists what a field can be known by, surest first: all of it, an item's number
// or barcode, a holding's id, a link's address, and its tag.
func signaturesOf(f marc.Field) []string {
	var all strings.Builder
	for _, sub := range f.Subfields {
		all.WriteString("\x1f" + string(sub.Code) + sub.Value)
	}
	signatures := []string{f.Tag + string([]byte{f.Ind1, f.Ind2}) + all.String()}
	for _, code := range "9p8u" {
		if value := f.First(code); value != "" {
			return append(signatures, f.Tag+"$"+string(code)+value)
		}
	}
	return append(signatures, f.Tag)
}

// findField gives the one field of a record that a former one has become, or nil.
func findField(record *marc.Record, bySignature map[string][]int, former *marc.Field) *marc.Field {
	if former == nil {
		return nil
	}
	for _, signature := range signaturesOf(*former) {
		if len(bySignature[signature]) == 1 {
			return &record.Fields[bySignature[signature][0]]
		}
	}
	return nil
}

func withSubfields(held, more []marc.Subfield) []marc.Subfield {
	lacking := slices.DeleteFunc(slices.Clone(more), func(sub marc.Subfield) bool { return slices.Contains(held, sub) })
	return slices.Concat(held, lacking)
}
