package publish

import (
	"bytes"
	"context"
	"fmt"
	"html"
	"regexp"
	"slices"

	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/platform/fetch"
)

const (
	// maxListedErrors is where a transaction's page stops.
	maxListedErrors = 500
	// maxTransactions bounds the search for records that TRLN refuses without naming them.
	maxTransactions = 100
)

// A trlnDelivery sends one batch, and finds out which of its records TRLN refused.
//
// A token does not open a transaction's errors.json. It opens the transaction's page, which
// lists the errors, though not all and not always with an id. A record that is sent twice
// does no harm, so those that the page leaves in doubt go again, in ever smaller parts.
type trlnDelivery struct {
	*TRLN
	transactions int
}

func (d *trlnDelivery) send(ctx context.Context, batch Batch) ([]Rejection, error) {
	if batch.isEmpty() {
		return nil, nil
	}
	d.transactions++
	done, err := d.transact(ctx, batch)
	if err != nil || !done.hasErrors() {
		return nil, err
	}
	listed, err := d.listedErrors(ctx, done)
	if err != nil {
		return nil, err
	}
	refused, others := matchErrors(batch.Additions, listed)
	isExplained := len(refused) > 0 && len(refused) == len(listed) && len(listed) < maxListedErrors
	switch {
	case isExplained || len(others) == 0:
		return refused, nil
	case len(batch.Additions) == 1:
		return setAside(others, "TRLN refused it. The reason is in the errors.json of its transaction %s.", done), nil
	case d.transactions >= maxTransactions:
		return append(refused, setAside(others, "TRLN may have refused it. The errors.json of its transaction %s says which records it did.", done)...), nil
	}
	size := len(others)
	if len(refused) == 0 {
		size = (size + 1) / 2
	}
	for part := range slices.Chunk(others, size) {
		more, err := d.send(ctx, Batch{Additions: part})
		if err != nil {
			return nil, err
		}
		refused = append(refused, more...)
	}
	return refused, nil
}

// listedError is a line of the page, such as "[ DUKE1 ] : title_main is required".
var listedError = regexp.MustCompile(`(?s)<li[^>]*>\s*\[ (.*?) \] : (.*?)</li>`)

// listedErrors gives none if the page cannot be had. The records have arrived all the same, and publishing must go on.
func (d *trlnDelivery) listedErrors(ctx context.Context, done *transaction) (listed []Rejection, err error) {
	err = d.caller.Do(ctx, fetch.Call{URL: d.addressOf(done), Accept: "text/html", Read: func(page []byte) error {
		for _, m := range listedError.FindAllSubmatch(page, -1) {
			listed = append(listed, Rejection{ID: html.UnescapeString(string(m[1])), Message: html.UnescapeString(string(bytes.TrimSpace(m[2])))})
		}
		return nil
	}})
	if fault.CodeOf(err) == fault.PeerFailed {
		return nil, nil
	}
	return listed, err
}

// matchErrors parts the additions into those that an error names, and the others.
func matchErrors(additions []Addition, listed []Rejection) (refused []Rejection, others []Addition) {
	for _, a := range additions {
		if i := slices.IndexFunc(listed, func(r Rejection) bool { return r.ID == a.ID }); i >= 0 {
			refused = append(refused, listed[i])
		} else {
			others = append(others, a)
		}
	}
	return refused, others
}

// setAside rejects additions with a message that names their transaction.
func setAside(additions []Addition, message string, in *transaction) []Rejection {
	rejections := make([]Rejection, len(additions))
	for i, a := range additions {
		rejections[i] = Rejection{ID: a.ID, Message: fmt.Sprintf(message, in.ID)}
	}
	return rejections
}
