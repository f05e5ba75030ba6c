package records

import (
	"context"
	"fmt"

	"github.com/shelfwire/shelfwire/internal/format/argot"
	"github.com/shelfwire/shelfwire/internal/format/marc"
)

// suppressionOf looks for the profile's marks as a catalogue does: before its rules, and after.
func suppressionOf(origin *marc.Record, profile *argot.Profile) string {
	marks := profile.Suppression(origin)
	if marks != "" || len(profile.Suppressed) == 0 || len(profile.Rules) == 0 {
		return marks
	}
	public, _ := profile.Withhold(origin)
	ruled, err := profile.Rules.Apply(public)
	if err != nil {
		return "" // the conversion reports it
	}
	return profile.Suppression(ruled)
}

// suppress leaves a draft out, and removes the stored record that it stands for, if there is one.
func (m *merger) suppress(ctx context.Context, d *Draft, match *candidate) error {
	warning := fmt.Sprintf("The record is left out, since its %s marks it as suppressed.", d.suppression)
	if match == nil || match.row.Deleted || match.taken {
		m.warn(warning)
		return nil
	}
	removal, err := retire(ctx, m.reader, match.row)
	if err != nil {
		return err
	}
	match.taken = true
	m.Removed++
	m.replacements = append(m.replacements, removal)
	m.warn(warning + " Its earlier version is removed.")
	return nil
}
