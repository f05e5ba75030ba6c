package upload

import (
	"context"
	"errors"

	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/problem"
	"github.com/shelfwire/shelfwire/internal/format/source"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/store"
)

const (
	// MaxProblems is how many problems of each severity a ticket lists. It counts them all.
	MaxProblems      = 100_000
	maxMessageLength = 1_000
)

// A problemLog gathers problems until a transaction writes them.
type problemLog struct {
	rejected, warnings int
	unwritten          []ent.Problem
}

func (l *problemLog) warn(record int, message string) {
	l.warnings++
	if l.warnings <= MaxProblems {
		l.unwritten = append(l.unwritten, ent.Problem{Severity: problem.SeverityWarning, Record: record, Message: storable(message, maxMessageLength)})
	}
}

func (l *problemLog) reject(err error) {
	l.rejected++
	if l.rejected <= MaxProblems {
		l.add(problem.SeverityRejected, err)
	}
}

func (l *problemLog) add(severity problem.Severity, err error) {
	p := ent.Problem{Severity: severity}
	if placed, ok := errors.AsType[*source.Error](err); ok {
		p.File, p.Line, p.Record, err = storable(placed.File, maxMessageLength), placed.Line, placed.Record, placed.Err
	}
	p.Message = storable(fault.Input(err).Error(), maxMessageLength)
	l.unwritten = append(l.unwritten, p)
}

// writeProblems adds what the log has gathered to the ticket.
func (j *job) writeProblems(ctx context.Context, tx *store.Tx, l *problemLog) error {
	err := store.InBatches(l.unwritten, func(batch []ent.Problem) error {
		return tx.Problem.MapCreateBulk(batch, func(create *ent.ProblemCreate, i int) {
			p := &batch[i]
			create.SetTicketID(j.ticket.ID).SetSeverity(p.Severity).SetFile(p.File).SetLine(p.Line).SetRecord(p.Record).SetMessage(p.Message)
		}).Exec(ctx)
	})
	l.unwritten = nil
	if err != nil {
		return err
	}
	return j.update(tx).SetRejected(l.rejected).SetWarnings(l.warnings).Exec(ctx)
}
