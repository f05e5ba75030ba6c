package argot

import (
	"slices"
	"strings"

	"github.com/shelfwire/shelfwire/internal/format/bibjson"
	"github.com/shelfwire/shelfwire/internal/format/marc"
)

// Withheld is the private part of one field.
type Withheld struct {
	// Field has the private subfields alone.
	marc.Field
	// Rest is the part that stays public, or nil if the whole field is private.
	Rest *marc.Field
}

// Withhold gives a record as the public may see it, and what it lacks. A record with
// nothing private is returned as it is. The converter itself withholds nothing.
func (p *Profile) Withhold(record *marc.Record) (*marc.Record, []Withheld) {
	return (&screen{p.forPrivacyOf(record), record.Dialect, tagsOf(record.Dialect)}).withhold(record)
}

// A screen is a profile's view of what is private in one dialect. MARC 21's rules hold in
// the others too, since library systems add the same fields to all.
type screen struct {
	*Profile
	dialect marc.Dialect
	tags    dialectTags
}

func (s *screen) withhold(record *marc.Record) (*marc.Record, []Withheld) {
	first := slices.IndexFunc(record.Fields, s.hasPrivate)
	if first < 0 {
		return record, nil
	}
	// An 880 repeats a field in another script, and does not always repeat its indicators.
	privateLinks := map[string]bool{}
	for _, f := range record.Fields {
		if link := f.Link(); link != "" && s.isPrivateField(f) {
			privateLinks[link] = true
		}
	}
	public := &marc.Record{Leader: record.Leader, Dialect: record.Dialect, Fields: make([]marc.Field, 0, len(record.Fields))}
	var withheld []Withheld
	for i, f := range record.Fields {
		switch {
		case i >= first && s.isPrivateField(f) || f.Tag == "880" && privateLinks[f.Link()]:
			withheld = append(withheld, Withheld{Field: f})
		case i >= first && s.hasPrivate(f):
			w := s.split(f)
			withheld = append(withheld, w)
			if w.Rest != nil {
				public.Fields = append(public.Fields, *w.Rest)
			}
		default:
			public.Fields = append(public.Fields, f)
		}
	}
	return public, withheld
}

func (s *screen) split(f marc.Field) Withheld {
	private, rest := f, f
	private.Subfields, rest.Subfields = nil, nil
	for _, sub := range f.Subfields {
		if s.isPrivateSubfield(f.Tag, f.LinkedTag(), sub) {
			private.Subfields = append(private.Subfields, sub)
		} else {
			rest.Subfields = append(rest.Subfields, sub)
		}
	}
	if rest.Subfields == nil {
		return Withheld{Field: private}
	}
	return Withheld{Field: private, Rest: &rest}
}

func (s *screen) hasPrivate(f marc.Field) bool {
	tag := f.LinkedTag()
	for _, sub := range f.Subfields {
		if s.isPrivateSubfield(f.Tag, tag, sub) {
			return true
		}
	}
	return s.isPrivateField(f)
}

func (s *screen) isPrivateField(f marc.Field) bool {
	tag := f.LinkedTag()
	if s.isStaffField(tag) {
		return true
	}
	for i := range s.PrivateIf {
		if s.PrivateIf[i].HoldsFor(&f) {
			return true
		}
	}
	switch tag {
	case "361", "541", "542", "561", "583", "590": // the first indicator is for privacy
		if isTitle := s.dialect == marc.UNIMARC && tag == "541"; f.Ind1 == '0' && !isTitle {
			return true
		}
	case "856":
		if addresses := f.Values("u"); addresses != nil && !slices.ContainsFunc(addresses, isPublicAddress) {
			return true
		}
	}
	return slices.ContainsFunc(s.Private, func(spec PrivateSpec) bool { return spec.isWhole() && (spec.namesTag(tag) || spec.namesTag(f.Tag)) })
}

// isStaffField holds for UNIMARC's cataloguer's note. danMARC2 has no mark for privacy, and
// its libraries keep notes on purchases and borrowers in local notes and in tags with a letter.
func (s *screen) isStaffField(tag string) bool {
	switch s.dialect {
	case marc.UNIMARC:
		return tag == "830"
	case marc.DanMARC2:
		isInventory := s.DescribesCopy(tag) || Tag(tag) == s.Fields.Portfolios.Tag
		return ("570" <= tag && tag <= "599" || tag >= "A") && !isInventory
	}
	return false
}

func isPublicAddress(address string) bool { return !bibjson.MentionsLocalPath(address) }

// isPrivateSubfield takes a field's own tag, and the one that it is read as, which differ for an 880.
func (s *screen) isPrivateSubfield(ownTag, tag string, sub marc.Subfield) bool {
	for _, spec := range s.Private {
		if (spec.namesTag(tag) || spec.namesTag(ownTag)) && sub.In(spec.codes()) {
			return true
		}
	}
	switch {
	case sub.Code == 'x' && (s.DescribesCopy(tag) || tag == s.tags.copy):
		return !s.isStatus(sub.Value)
	case sub.Code == 'x' && slices.Contains(nonpublicNoteTags, tag):
		return true
	case sub.Code == 'p' && tag == "318" && s.dialect == marc.UNIMARC: // the nonpublic note on an action
		return true
	case tag == s.tags.title || tag == s.tags.summary: // a work may be about paths
		return bibjson.IsLocalPath(sub.Value)
	}
	return bibjson.MentionsLocalPath(sub.Value)
}

// dialectTags are the fields that have a rule of their own.
type dialectTags struct{ title, summary, copy string }

func tagsOf(dialect marc.Dialect) dialectTags {
	switch dialect {
	case marc.UNIMARC:
		return dialectTags{"200", "330", "995"}
	case marc.DanMARC2:
		return dialectTags{"245", "504", "096"}
	}
	return dialectTags{"245", "520", "852"}
}

// nonpublicNoteTags are the fields, beside those of copies, whose $x MARC 21 defines as a nonpublic note.
var nonpublicNoteTags = []string{"361", "526", "583", "856", "857", "863", "864", "865", "866", "867", "868", "876", "877", "878", "885"}

// DescribesCopy holds for holdings and items: MARC's, Alma's, Koha's and the profile's.
// Some systems put a status in their $x, and others a note for the staff.
func (p *Profile) DescribesCopy(tag string) bool {
	return isUsualCopyTag(tag) || Tag(tag) == p.Fields.Items.Tag || Tag(tag) == p.Fields.Holdings.Tag
}

func isUsualCopyTag(tag string) bool { return tag == "852" || tag == "940" || tag == "952" }

func (p *Profile) isStatus(text string) bool {
	text = strings.TrimSpace(text)
	return containsFold(onShelfStatuses, text) || IsOut(text) || strings.EqualFold(text, checkHoldings) ||
		containsFold(p.Statuses, text) || strings.EqualFold(text, p.SpecialCollectionsStatus)
}

// Suppression names the fields by which the profile takes a whole record for suppressed, or is empty.
func (p *Profile) Suppression(record *marc.Record) string {
	conditions := p.forPrivacyOf(record).Suppressed
	for i := range conditions {
		if condition := &conditions[i]; condition.HoldsIn(record) {
			return strings.Join(condition.Fields(), " or ")
		}
	}
	return ""
}
