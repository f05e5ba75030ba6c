package argot

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/shelfwire/shelfwire/internal/format/marcrules"
)

// A PrivateSpec is a data field's tag, alone for the whole field or with subfield codes.
// In a tag of digits, an x stands for any digit.
type PrivateSpec string

var (
	privateSyntax = regexp.MustCompile(`(?i)^([0-9x]{3}|[a-z][0-9a-z]{2})[0-9a-z]*$`)
	// The leader and the control fields tell what a record is.
	controlSyntax = regexp.MustCompile(`(?i)^(00|ldr)`)
)

// UnmarshalText implements encoding.TextUnmarshaler.
func (s *PrivateSpec) UnmarshalText(text []byte) error {
	if !privateSyntax.Match(text) || controlSyntax.Match(text) {
		return fmt.Errorf("%q is not a data field's tag, alone or with subfield codes, such as 590, 59x or 952eg", text)
	}
	*s = PrivateSpec(text)
	return nil
}

func (s PrivateSpec) tag() string   { return string(s[:3]) }
func (s PrivateSpec) isWhole() bool { return len(s) == 3 }

// codes has a capital in both cases, since some systems have such codes and most people mean the small one.
func (s PrivateSpec) codes() string { return string(s[3:]) + strings.ToLower(string(s[3:])) }

func (s PrivateSpec) namesTag(tag string) bool {
	if len(tag) != 3 || strings.HasPrefix(tag, "00") {
		return false
	}
	for i := range 3 {
		if s[i] != tag[i] && s[i] != 'x' && s[i] != 'X' {
			return strings.EqualFold(s.tag(), tag)
		}
	}
	return true
}

// PrivateSpecs lists what the profile withholds beyond the default.
func (p *Profile) PrivateSpecs() []PrivateSpec {
	specs := slices.Clone(p.Private)
	for _, tag := range []Tag{p.Fields.Items.Tag, p.Fields.Holdings.Tag} {
		if tag != "" && !isUsualCopyTag(string(tag)) {
			specs = append(specs, PrivateSpec(tag+"x"))
		}
	}
	for _, condition := range p.PrivateIf {
		specs = append(specs, PrivateSpec(condition.Field.Spec()))
	}
	return specs
}

// Uncovered lists the specs that name something which none of the others does.
func Uncovered(specs, others []PrivateSpec) (names []string) {
	for _, spec := range specs {
		if slices.ContainsFunc(spec.tags(), func(tag string) bool { return !spec.isCoveredAt(tag, others) }) {
			names = append(names, string(spec))
		}
	}
	return names
}

// tags spells out a range.
func (s PrivateSpec) tags() (tags []string) {
	for n := range 1000 {
		if tag := fmt.Sprintf("%03d", n); s.namesTag(tag) {
			tags = append(tags, tag)
		}
	}
	if tags == nil {
		return []string{s.tag()}
	}
	return tags
}

func (s PrivateSpec) isCoveredAt(tag string, others []PrivateSpec) bool {
	var codes strings.Builder
	for _, other := range others {
		if !other.namesTag(tag) {
			continue
		}
		if other.isWhole() {
			return true
		}
		codes.WriteString(other.codes())
	}
	return !s.isWhole() && strings.Trim(s.codes(), codes.String()) == ""
}

// Publishes names what a former profile kept from the public and this one may not.
func (p *Profile) Publishes(former *Profile) []string {
	names := Uncovered(former.PrivateSpecs(), p.PrivateSpecs())
	for _, lists := range [][2][]marcrules.Condition{{former.PrivateIf, p.PrivateIf}, {former.Suppressed, p.Suppressed}} {
		for _, condition := range lists[0] {
			if !slices.ContainsFunc(lists[1], condition.Equal) {
				names = append(names, condition.Fields()...)
			}
		}
	}
	return distinct(names)
}
