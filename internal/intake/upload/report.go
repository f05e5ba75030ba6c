package upload

import (
	"context"
	"errors"
	"io"
	"strings"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/problem"
	"github.com/shelfwire/shelfwire/ent/ticket"
	"github.com/shelfwire/shelfwire/internal/platform/blob"
	"github.com/shelfwire/shelfwire/internal/store"
)

// A Report is work that was done elsewhere, such as an importer's batch. It becomes a
// ticket that is finished from the start.
type Report struct {
	ID                           uuid.UUID
	Owner, Label, Source, Format string
	Counts
	// Failure is empty if the work succeeded.
	Failure        string
	Problems       []Remark
	Data, Filtered Kept
}

// Counts say what became of the items of a Report.
type Counts struct{ Added, Changed, Unchanged, Removed, Rejected int }

// A Remark is a problem in a Report.
type Remark struct {
	Line     int
	Message  string
	Rejected bool
}

// Kept is a file in the download cache. The zero value is none.
type Kept struct {
	Hash      string
	Size      int64
	Extension string
}

// Keep puts a file in the download cache for people to inspect. Nothing is read back
// from it, so it does not wait for the disk.
func (s *Service) Keep(write func(io.Writer) error) (Kept, error) {
	stored, err := s.cache.WriteUnsynced(MaxUploadSize, write)
	if errors.Is(err, blob.ErrEmpty) {
		err = nil
	}
	return Kept{Hash: stored.Hash, Size: stored.Size}, err
}

// Record makes the tickets of reports, in the transaction of the work that they tell of.
func (s *Service) Record(ctx context.Context, tx *store.Tx, reports []Report) error {
	now := store.Now()
	var problems []*ent.ProblemCreate
	err := store.InBatches(reports, func(reports []Report) error {
		return tx.Ticket.MapCreateBulk(reports, func(create *ent.TicketCreate, i int) {
			r, state, warnings := &reports[i], ticket.StateDone, 0
			if r.Failure != "" {
				state = ticket.StateFailed
			}
			for _, remark := range r.Problems[:min(len(r.Problems), MaxProblems)] {
				severity := problem.SeverityRejected
				if !remark.Rejected {
					severity, warnings = problem.SeverityWarning, warnings+1
				}
				problems = append(problems, tx.Problem.Create().SetTicketID(r.ID).SetSeverity(severity).
					SetFile("").SetLine(remark.Line).SetRecord(0).SetMessage(storable(remark.Message, maxMessageLength)))
			}
			create.SetID(r.ID).SetOwnerID(uuid.Nil).SetOwner(r.Owner).SetLabel(r.Label).SetOrigin(ticket.OriginImporter).
				SetSource(storable(r.Source, maxSourceLength)).SetFormat(r.Format).SetReadAs(r.Format).
				SetState(state).SetFailure(storable(r.Failure, maxMessageLength)).SetQueuedAt(now).SetStartedAt(now).SetFinishedAt(now).
				SetDataHash(r.Data.Hash).SetDataSize(r.Data.Size).SetDataExtension(r.Data.Extension).
				SetFilteredHash(r.Filtered.Hash).SetFilteredExtension(r.Filtered.Extension).
				SetParsed(r.Added + r.Changed + r.Unchanged).SetAdded(r.Added).SetChanged(r.Changed).SetUnchanged(r.Unchanged).
				SetRemoved(r.Removed).SetRejected(r.Rejected).SetWarnings(warnings)
		}).Exec(ctx)
	})
	if err != nil {
		return err
	}
	return store.InBatches(problems, func(batch []*ent.ProblemCreate) error { return tx.Problem.CreateBulk(batch...).Exec(ctx) })
}

// AddRemarks adds problems to a ticket that is worked elsewhere, and counts them on it.
func AddRemarks(ctx context.Context, tx *store.Tx, t *ent.Ticket, remarks []Remark) error {
	log := problemLog{rejected: t.Rejected, warnings: t.Warnings}
	for _, remark := range remarks {
		if remark.Rejected {
			log.reject(errors.New(strings.TrimSuffix(remark.Message, ".")))
		} else {
			log.warn(0, remark.Message)
		}
	}
	return (&job{ticket: t}).writeProblems(ctx, tx, &log)
}
