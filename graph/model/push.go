package model

import (
	"errors"

	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/sharing/review"
)

// ImportResponse is how a push ended.
type ImportResponse struct {
	Status, Message string
}

var pushMessages = map[review.State]string{
	review.Waiting:   "The node waits for review.",
	review.Approved:  "This version is already published on the hub.",
	review.Declined:  "The hub's editors have declined this node.",
	review.Withdrawn: "The node has been withdrawn.",
}

// ImportResponseOf gives a refusal as a status, which is all that BNF's sites can read.
// A missing right and a failure of our own remain errors.
func ImportResponseOf(state review.State, err error) (*ImportResponse, error) {
	switch {
	case err == nil:
		return &ImportResponse{Status: "success", Message: pushMessages[state]}, nil
	case fault.CodeOf(err) == fault.Internal || errors.Is(err, review.ErrNoRight):
		return nil, err
	}
	return &ImportResponse{Status: "failure", Message: fault.Message(err)}, nil
}
