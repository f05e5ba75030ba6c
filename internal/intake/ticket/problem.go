package ticket

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/problem"
	"github.com/shelfwire/shelfwire/internal/format/source"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/store"
)

const (
	// MaxProblems is how many problems of each severity a ticket lists. It counts them all.
	MaxProblems = 100_000
	// MaxSourceLength bounds a ticket's Source, in characters.
	MaxSourceLength = 8 << 10

	maxMessageLength = 1_000
	// maxFailureLength has room for a message from each of a catalogue's targets.
	maxFailureLength = 4 * maxMessageLength
)

// A Severity is what a problem cost.
type Severity string

// The severities: nothing, a record, and the whole ticket.
const (
	Warning  Severity = "warning"
	Rejected Severity = "rejected"
	Fatal    Severity = "fatal"
)

// A Problem is something that a ticket has to say about one place in its data.
type Problem struct {
	Severity Severity
	// File is the member of an archive. Line and Record count from 1, and zero is unknown.
	File         string
	Line, Record int
	Message      string
}

// ProblemOf words an error for the ticket's owner, with its place in the data if it has one.
func ProblemOf(severity Severity, err error) Problem {
	p := Problem{Severity: severity}
	if located, ok := errors.AsType[*source.Error](err); ok {
		p.File, p.Line, p.Record = located.File, located.Line, located.Record
		err = located.Err
	}
	p.Message = fault.Input(err).Error()
	return p
}

// Report counts problems, and has them listed when the ticket is written.
func (t *Ticket) Report(problems ...Problem) {
	for _, p := range problems {
		count := 0
		switch p.Severity {
		case Warning:
			t.Warnings++
			count = t.Warnings
		case Rejected:
			t.Rejected++
			count = t.Rejected
		}
		if count <= MaxProblems {
			t.unsaved = append(t.unsaved, p)
		}
	}
}

// Warn reports a problem that cost nothing. record is zero if it concerns no single one.
func (t *Ticket) Warn(record int, message string) {
	t.Report(Problem{Severity: Warning, Record: record, Message: message})
}

func (t *Ticket) saveProblems(ctx context.Context, tx *store.Tx) error {
	unsaved := t.unsaved
	t.unsaved = nil
	return store.UpsertEach(ctx, &tx.Reader, problem.Table, unsaved, func(p Problem) store.Row {
		return store.Row{
			store.Set(problem.FieldTicketID, t.ID), store.Set(problem.FieldSeverity, string(p.Severity)),
			store.Set(problem.FieldFile, Storable(p.File, maxMessageLength)), store.Set(problem.FieldLine, p.Line), store.Set(problem.FieldRecord, p.Record),
			store.Set(problem.FieldMessage, Storable(p.Message, maxMessageLength)),
		}
	})
}

// ForgetProblems takes back all that has been reported, for work that begins again.
func (t *Ticket) ForgetProblems(ctx context.Context, tx *store.Tx) error {
	t.Rejected, t.Warnings = 0, 0
	t.unsaved = nil
	_, err := tx.Problem.Delete().Where(problem.TicketID(t.ID)).Exec(ctx)
	return err
}

// Problems lists a ticket's problems in the order in which they were found.
func (s *Service) Problems(ctx context.Context, id uuid.UUID, first int, after string) (store.Page[Problem], error) {
	return store.View(ctx, s.store, func(r *store.Reader) (page store.Page[Problem], _ error) {
		if _, err := require(ctx, r, id); err != nil {
			return page, err
		}
		query := r.Problem.Query().Where(problem.TicketID(id))
		rows, err := store.ReadCountedPage(ctx, query, store.ByID(func(p *ent.Problem) int { return p.ID }), first, after)
		return store.MapPage(rows, func(p *ent.Problem) Problem {
			return Problem{Severity: Severity(p.Severity), File: p.File, Line: p.Line, Record: p.Record, Message: p.Message}
		}), err
	})
}

// Storable makes foreign text fit any database: UTF-8 without NUL, of up to limit characters.
func Storable(text string, limit int) string {
	return fmt.Sprintf("%.*s", limit, strings.ReplaceAll(strings.ToValidUTF8(text, "\uFFFD"), "\x00", ""))
}
