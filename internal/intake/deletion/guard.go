// Package deletion decides how many records a source may delete without a person's confirmation.
package deletion

import (
	"errors"
	"fmt"
)

const (
	defaultPercent = 10
	// floor is how many records may always go, since in a small collection even one is a large share.
	floor = 5
)

// A Guard keeps a source that has shrunk by mistake from emptying its collection.
type Guard struct {
	// Percent of Size may be deleted without confirmation. Zero lets nothing go, and 100 everything.
	Percent float64 `json:"percent"`
	// Size is the collection's before the deletions first waited, so that its growth does not let them through.
	Size int `json:"size"`
	// Confirmed is how many a person has allowed this run.
	Confirmed int `json:"confirmed"`
	// OfUpload says that a person gave the file, and confirms on its ticket.
	OfUpload bool `json:"of_upload,omitempty"`
}

// ForUpload gives the guard of a file that may have been cut without a trace.
func ForUpload(confirmed int) *Guard {
	return &Guard{Percent: defaultPercent, Confirmed: confirmed, OfUpload: true}
}

// Percent checks the setting max_deleted_percent, which is nil if it is left out.
func Percent(setting *float64) (float64, error) {
	switch {
	case setting == nil:
		return defaultPercent, nil
	case *setting >= 0 && *setting <= 100:
		return *setting, nil
	}
	return 0, errors.New("give a number from 0 to 100")
}

// Allows reports whether so many records may go.
func (g Guard) Allows(deletions int) bool {
	// Whoever uploads a file sees the result, and can undo it.
	isFew := g.Percent > 0 && deletions <= floor && (g.OfUpload || deletions <= g.Size/2)
	isWithinShare := g.Percent == 100 || float64(deletions) <= float64(g.Size)*g.Percent/100
	return isFew || isWithinShare || deletions <= g.Confirmed
}

// Objection tells a person why deletions wait, and what to do. meanwhile is a sentence on where the records are.
func (g Guard) Objection(deletions int, meanwhile string) string {
	if g.OfUpload {
		return fmt.Sprintf("The file lacks %d of the collection's %d records, which is more than %g%%, so it may be cut off. %s "+
			"If they are to go, confirm it on the ticket's page, or retry it with --confirm-deletions %[1]d. If not, upload the whole file.",
			deletions, g.Size, g.Percent, meanwhile)
	}
	return fmt.Sprintf("The run would delete %d of the collection's %d records, which is more than %g%%. %s "+
		"If they are to go, confirm it on its page, or run it with --confirm-deletions %[1]d. If not, mend the source and run it with --force.",
		deletions, g.Size, g.Percent, meanwhile)
}
