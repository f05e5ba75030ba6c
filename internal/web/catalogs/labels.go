package catalogs

import (
	"github.com/shelfwire/shelfwire/internal/intake/catalog"
	"github.com/shelfwire/shelfwire/internal/web/lang"
	"github.com/shelfwire/shelfwire/internal/web/ui"
)

var stepLabels = map[catalog.StepName]lang.Text{
	catalog.StepPrimo: "Primo ids", catalog.StepHarvest: "Harvest", catalog.StepSort: "Sorting",
	catalog.StepAvailability: "Availability", catalog.StepStore: "Argot and storing", catalog.StepPublish: "Publishing",
}

// labels are for counts, of which the classes are some.
var labels = map[string]lang.Text{
	catalog.CountFiles: "Files", catalog.CountIDs: "Ids", catalog.CountPages: "Replies", catalog.CountReceived: "Records received",
	catalog.CountNew: "New or changed", catalog.CountListed: "Listed to reconcile", catalog.CountFlagged: "Flagged",
	catalog.CountCalls: "Calls", catalog.CountLookedUp: "Looked up", catalog.CountFailed: "No answer",
	catalog.CountAdded: "Added", catalog.CountChanged: "Changed", catalog.CountUnchanged: "Unchanged", catalog.CountRemoved: "Removed",
	catalog.CountSent: "Sent", catalog.CountRejected: "Rejected",

	string(catalog.Waiting): "Not sorted yet", string(catalog.Physical): "Physical", string(catalog.Electronic): "Electronic",
	string(catalog.Collection): "E-collection", string(catalog.Unsorted): "Kept unsorted", string(catalog.Deleted): "Deleted at the source",
	string(catalog.Suppressed): "Suppressed", string(catalog.NoInventory): "No inventory", string(catalog.Missing): "No longer listed",
	string(catalog.Duplicate): "Same id as another", string(catalog.Unreadable): "Unreadable",
}

type look struct {
	label lang.Text
	tone  ui.Tone
}

var outcomes = map[catalog.Outcome]look{
	catalog.Running: {label: "Running now"}, catalog.Done: {label: "Done", tone: ui.Good}, catalog.Held: {label: "Held", tone: ui.Warning},
	catalog.Failed: {label: "Failed", tone: ui.Bad}, catalog.Cancelled: {label: "Cancelled"},
}

var deliveries = map[catalog.Delivery]look{
	catalog.NeverSent: {label: "Never sent"}, catalog.Pending: {label: "Not sent yet", tone: ui.Warning}, catalog.Accepted: {label: "Accepted", tone: ui.Good},
	catalog.Rejected: {label: "Rejected", tone: ui.Bad}, catalog.DeletionSent: {label: "Deletion sent"},
}
