package catalog

import "slices"

// A StepName is one of the six steps.
type StepName string

// The steps, in order.
const (
	StepPrimo        StepName = "PRIMO"
	StepHarvest      StepName = "HARVEST"
	StepSort         StepName = "SORT"
	StepAvailability StepName = "AVAILABILITY"
	StepStore        StepName = "STORE"
	StepPublish      StepName = "PUBLISH"
)

// A Step is what one step of a run has done.
type Step struct {
	Name    StepName `json:"name"`
	Seconds float64  `json:"seconds"`
	// Counts leaves out those that are zero.
	Counts []Count `json:"counts"`
	// Problem is why it did not get to its end.
	Problem string `json:"problem,omitempty"`
}

// A Count is a number of things. The sorting step names its counts by Class.
type Count struct {
	Name  string `json:"name"`
	Value int    `json:"value"`
}

// What the steps count.
const (
	CountFiles     = "FILES"
	CountIDs       = "IDS"
	CountPages     = "PAGES"
	CountReceived  = "RECEIVED"
	CountNew       = "NEW_OR_CHANGED"
	CountListed    = "LISTED"
	CountFlagged   = "FLAGGED"
	CountCalls     = "CALLS"
	CountLookedUp  = "LOOKED_UP"
	CountFailed    = "FAILED"
	CountAdded     = "ADDED"
	CountChanged   = "CHANGED"
	CountUnchanged = "UNCHANGED"
	CountRemoved   = "REMOVED"
	CountSent      = "SENT"
	CountRejected  = "REJECTED"
)

func (s *Step) add(name string, n int) {
	switch i := s.index(name); {
	case i >= 0:
		s.Counts[i].Value += n
	case n != 0:
		s.Counts = append(s.Counts, Count{name, n})
	}
}

func (s *Step) index(name string) int {
	return slices.IndexFunc(s.Counts, func(c Count) bool { return c.Name == name })
}

// Count gives one of the counts.
func (s *Step) Count(name string) int {
	if i := s.index(name); i >= 0 {
		return s.Counts[i].Value
	}
	return 0
}

// stepNamed gives an empty step if there is none with the name.
func stepNamed(steps []*Step, name StepName) *Step {
	if i := slices.IndexFunc(steps, func(s *Step) bool { return s.Name == name }); i >= 0 {
		return steps[i]
	}
	return &Step{Name: name}
}
