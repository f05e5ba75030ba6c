package catalog

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/entry"
	"github.com/shelfwire/shelfwire/ent/predicate"
	"github.com/shelfwire/shelfwire/ent/rejection"
	"github.com/shelfwire/shelfwire/internal/intake/catalog/availability"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/records"
	"github.com/shelfwire/shelfwire/internal/store"
)

// A Trace is what happened to one record at each step of the pipeline.
type Trace struct {
	Key string
	// Verdict answers, in a sentence or two, whether it is in the catalogue and why.
	Verdict      string
	InCollection bool
	// Harvested is nil if the source has never sent it. All below but PrimoIDs is then empty.
	Harvested, Datestamp *time.Time
	Class                *Class
	Note                 string
	PrimoIDs             []string

	Availability  []availability.Holding
	LookedUp      *time.Time
	LookupProblem string

	RecordID *uuid.UUID
	ArgotID  *string
	Argot    json.RawMessage
	// XML is the last version that the source sent, without what is private from the caller.
	XML      string
	Receipts []Receipt
}

// A Delivery is where a record stands with a target.
type Delivery string

// The deliveries.
const (
	NeverSent    Delivery = "NEVER_SENT"
	Pending      Delivery = "PENDING"
	Accepted     Delivery = "ACCEPTED"
	Rejected     Delivery = "REJECTED"
	DeletionSent Delivery = "DELETION_SENT"
)

// A Receipt is what a target said of a record's latest version.
type Receipt struct {
	Target   string
	Delivery Delivery
	Message  string
}

// Explain traces a record by its MMS ID, its OAI identifier or its Argot id.
func (s *Service) Explain(ctx context.Context, name, id string) (*Trace, error) {
	return view(ctx, s, name, func(c *Catalog, db *store.Reader) (*Trace, error) {
		id = strings.TrimSpace(id)
		if id == "" || len(id) > 2*maxKeyLength {
			return nil, fault.New(fault.BadInput, "Give the record's MMS ID, its OAI identifier or its Argot id.")
		}
		e, findErr := c.entryCalled(ctx, db, id)
		saved, stateErr := c.savedState(ctx, db)
		t := &Trace{Key: keyOf(cmp.Or(e, &ent.Entry{Key: id}).Key)}
		primoIDs, err := c.primoIDs(ctx, db, localID(t.Key))
		if err := cmp.Or(findErr, stateErr, err); err != nil {
			return nil, err
		}
		t.PrimoIDs = primoIDs[localID(t.Key)]
		if e != nil {
			err = c.trace(ctx, db, t, e, saved)
		}
		t.Verdict = t.verdict(e, saved)
		return t, err
	})
}

func (c *Catalog) entryCalled(ctx context.Context, db *store.Reader, id string) (*ent.Entry, error) {
	for _, where := range []predicate.Entry{entry.Key(keyOf(id)), entry.And(entry.ArgotID(id), entry.Live(true)), entry.ArgotID(id), entry.KeyHasSuffix(":" + id)} {
		if e, err := c.entries(db).Where(where).First(ctx); !ent.IsNotFound(err) {
			return e, err
		}
	}
	return nil, nil
}

func unixTime(seconds int64) *time.Time {
	if seconds <= 0 {
		return nil
	}
	return new(time.Unix(seconds, 0).UTC())
}

func (c *Catalog) trace(ctx context.Context, db *store.Reader, t *Trace, e *ent.Entry, saved savedState) error {
	t.Harvested = unixTime(e.Harvested)
	t.Datestamp = unixTime(e.Datestamp)
	t.Class = new(Class(e.Class))
	t.Note = e.Note
	t.ArgotID = e.ArgotID
	t.Availability = answersOf(e)
	t.LookedUp = unixTime(e.LookedUp)
	t.LookupProblem = e.LookupProblem
	withXML, err := loadXML(ctx, db, []*ent.Entry{e})
	xml, xmlErr := withXML[0].xml()
	t.XML = string(xml)
	err = cmp.Or(err, xmlErr)
	if !records.SeesPrivate(ctx, cmp.Or(saved.collection, &store.Collection{}).OwnerID) {
		t.XML = c.publicXML(withXML[0], t.XML)
	}

	var stored *store.Record
	if err == nil && e.RecordID != nil && saved.collection != nil {
		stored, err = db.RecordByID(ctx, *e.RecordID)
	}
	t.InCollection = stored != nil && !stored.Deleted
	if t.InCollection {
		_, argot := records.Public(stored)
		t.RecordID, t.Argot = &stored.UUID, json.RawMessage(argot)
	}
	for _, target := range c.targets {
		receipt := Receipt{Target: target.String(), Delivery: NeverSent}
		if stored != nil && err == nil {
			receipt.Delivery, receipt.Message, err = target.delivery(ctx, db, stored)
		}
		t.Receipts = append(t.Receipts, receipt)
	}
	return err
}

// publicXML is empty for a record that cannot be read, since what is private in it cannot be told.
func (c *Catalog) publicXML(e entryXML, whole string) string {
	record, _, err := e.record()
	if err != nil {
		return ""
	}
	if public, withheld := c.profile.Withhold(record); withheld != nil {
		return string(public.AppendXML(nil))
	}
	return whole
}

func (t *target) delivery(ctx context.Context, db *store.Reader, stored *store.Record) (_ Delivery, message string, _ error) {
	work, err := consumerOf(ctx, db, t.id)
	if err != nil || work.Position < stored.Position {
		return Pending, work.LastError, err
	}
	switch refused, err := db.Rejection.Query().Where(rejection.TargetID(t.id), rejection.RecordID(stored.ID)).Only(ctx); {
	case err == nil:
		return Rejected, refused.Message, nil
	case stored.Deleted:
		return DeletionSent, "", ent.MaskNotFound(err)
	default:
		return Accepted, "", ent.MaskNotFound(err)
	}
}

func (t *Trace) verdict(e *ent.Entry, saved savedState) string {
	hold := strings.TrimRight(" "+saved.Hold, " ")
	switch {
	case e == nil:
		return "The source has never sent it. Check that it is in the publishing profile's set, and that Alma's publishing job has run since it was added." + hold
	case e.Stage != nil && *e.Stage == toRemove:
		return fmt.Sprintf("It is still in the collection, and is to be deleted: %s.%s", e.Note, hold)
	case e.Stage != nil:
		return "Its latest version is harvested, and waits for a run to store it." + hold
	case *t.Class == Unreadable && t.InCollection:
		return fmt.Sprintf("An earlier version is in the collection. The latest cannot be read: %s.", e.Note)
	case !t.Class.IsKept():
		return fmt.Sprintf("It is not in the catalogue: %s.", e.Note)
	case !t.InCollection:
		return "The collection was deleted. The next run stores it again."
	}
	sentences := []string{"It is in the collection."}
	for _, r := range t.Receipts {
		switch r.Delivery {
		case Rejected:
			sentences = append(sentences, fmt.Sprintf("The target %s rejected it.", r.Target))
		case Pending:
			sentences = append(sentences, fmt.Sprintf("The target %s has yet to get its latest version.", r.Target))
		}
	}
	return strings.Join(sentences, " ")
}
