package argot

import "strings"

const (
	available     = "Available"
	unavailable   = "Unavailable"
	checkHoldings = "Check holdings"
)

// The statuses that are known to say whether a copy can be had.
var (
	onShelfStatuses = []string{available, "Available - Library Use Only", "On shelf", "In place", "Item in place"}
	outStatuses     = []string{
		unavailable, "Not available", "Checked out", "On loan", "On hold", "In transit", "In process", "On order",
		"In repair", "At bindery", "Missing", "Lost", "Withdrawn",
	}
)

// IsOnShelf reports whether a copy's status says that it can be had.
func IsOnShelf(status string) bool {
	return strings.HasPrefix(status, available) || containsFold(onShelfStatuses, strings.TrimSpace(status))
}

// IsOut reports whether a copy's status says that it cannot be had. An unknown one says neither.
func IsOut(status string) bool { return containsFold(outStatuses, strings.TrimSpace(status)) }
