package site

import (
	"cmp"
	"context"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/client"
	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/queue"
	"github.com/shelfwire/shelfwire/internal/records"
	"github.com/shelfwire/shelfwire/internal/store"
)

const (
	// maxRefused bounds the reasons that one subscription keeps.
	maxRefused = 1000
)

// A recordPage is a page of a collection's feed, ready to be saved.
type recordPage struct {
	*client.RecordPage
	collection content.CollectionCopy
	versions   []records.Version
	purged     []uuid.UUID
	bytes      int
}

// pullRecords is pull for a subscription to a collection. Nothing else writes the
// collection, so its one cursor keeps all its records up to date.
func (s *Service) pullRecords(ctx context.Context, h hub, lease *queue.Lease, sub *ent.Subscription) error {
	fetch := func(ctx context.Context, after string) (recordPage, extent, error) {
		page, err := s.fetchRecords(ctx, h, sub, after)
		if err != nil {
			return page, extent{}, err
		}
		covered := extent{end: page.End, more: page.HasMore, count: len(page.Changes), bytes: page.bytes}
		if page.Collection != nil {
			covered.commitSize = store.CommitSize(s.options.RecordPageSize, int(page.Collection.RecordCount))
		}
		return page, covered, nil
	}
	more := false
	for commit, err := range commits(ctx, lease.Consumer.Cursor, store.MaxBatchBytes, fetch) {
		if err != nil {
			return err
		}
		returned := false
		err = lease.InTx(ctx, func(tx *store.Tx) (err error) {
			for _, page := range commit {
				returned, err = s.saveRecordPage(ctx, tx, h, lease, sub.ID, page.content)
				if returned || err != nil {
					break
				}
			}
			return err
		})
		if err != nil {
			return err
		}
		last := commit[len(commit)-1].content
		more = last.HasMore || returned
		if returned {
			break
		}
		if last.Withdrawn {
			// The sync command has no worker beside it to erase the records.
			return s.queues.WorkNow(ctx, *sub.CollectionID)
		}
	}
	if more {
		lease.Again(store.Now())
	}
	return nil
}

func (s *Service) fetchRecords(ctx context.Context, h hub, sub *ent.Subscription, after string) (page recordPage, err error) {
	reply, err := client.RecordVersions(ctx, h.api, *sub.CollectionID, after, h.Seen, int32(s.options.RecordPageSize))
	if err := h.checkReply(err, reply.Info); err != nil {
		return page, err
	}
	page.RecordPage = &reply.RecordChanges
	if page.Head.Position < h.SeenPosition || page.HasMore && len(page.Changes) == 0 || len(page.Changes) > store.BatchSize {
		return page, errNonsense
	}
	if page.Collection == nil {
		return page, nil
	}
	if page.collection, err = s.mappers.Collection(page.Collection); err != nil {
		return page, fault.New(fault.HubFailed, "The hub's collection cannot be taken: %s.", err)
	} else if page.collection.ID != *sub.CollectionID {
		return page, errNonsense
	}
	for _, change := range page.Changes {
		v := records.Version{ID: change.Id, IfHeld: change.Position <= sub.StartPosition}
		var mapped *content.RecordCopy
		mapped, v.Problem = s.mappers.Record(change.Record)
		if mapped != nil && v.Problem == nil {
			v.Draft, v.Problem = s.records.PrepareCopy(mapped)
			page.bytes += len(mapped.BibJSON) + len(mapped.Argot)
		}
		page.versions = append(page.versions, v)
		if change.Purged {
			page.purged = append(page.purged, change.Id)
		}
	}
	return page, nil
}

// saveRecordPage reports whether the collection has returned after a withdrawal, and must be read from its beginning.
func (s *Service) saveRecordPage(ctx context.Context, tx *store.Tx, h hub, lease *queue.Lease, id uuid.UUID, page recordPage) (returned bool, err error) {
	sub, err := tx.Subscription.Get(ctx, id)
	_, pairingErr := h.noteSeen(ctx, tx, page.Head)
	if err := cmp.Or(err, pairingErr); err != nil {
		return false, err
	}
	update := tx.Subscription.UpdateOneID(id)
	switch {
	case page.Collection != nil:
		if _, err := records.Follow(ctx, tx, h.HubID, page.collection, sub.Publish); err != nil {
			return false, err
		}
		if sub.Withdrawn {
			if err := update.SetWithdrawn(false).Exec(ctx); err != nil {
				return false, err
			}
			if err := beginRun(ctx, tx, sub); err != nil {
				return false, err
			}
			if err := lease.Advance(ctx, tx, "", 0); err != nil {
				return false, err
			}
			return true, queue.NoteWaiting(ctx, tx, sub.ConsumerID, int(page.Collection.RecordCount))
		}
		met, err := records.SaveCopies(ctx, tx, *sub.CollectionID, sub.Run, page.versions)
		if err != nil {
			return false, err
		}
		if err := s.purgeRecords(ctx, tx, h, []uuid.UUID{*sub.CollectionID}, page.purged); err != nil {
			return false, err
		}
		update.SetUnknownCount(max(0, sub.UnknownCount-met)).SetRefused(refusals(sub.Refused, page.versions))
	case page.Withdrawn:
		update.SetWithdrawn(true).ClearRefused()
		err = s.records.Withdraw(ctx, tx, *sub.CollectionID)
	default: // the hub was restored to before it had the collection, which stays
	}
	if err != nil {
		return false, err
	}
	if err := update.Exec(ctx); err != nil {
		return false, err
	}
	return false, advance(ctx, tx, lease, page.End, len(page.Changes), page.HasMore)
}

// refusals brings up to date the reasons why records are set aside.
func refusals(reasons map[uuid.UUID]string, versions []records.Version) map[uuid.UUID]string {
	if reasons == nil {
		reasons = map[uuid.UUID]string{}
	}
	for _, v := range versions {
		delete(reasons, v.ID)
		if v.Problem != nil && len(reasons) < maxRefused {
			reasons[v.ID] = "The record cannot be taken: " + v.Problem.Error() + "."
		}
	}
	return reasons
}

func followedIDs(subscriptions []*ent.Subscription) (ids []uuid.UUID) {
	for _, sub := range subscriptions {
		if sub.CollectionID != nil {
			ids = append(ids, *sub.CollectionID)
		}
	}
	return ids
}

// awaitNewCollection returns true once the site, by any process, follows a collection that
// is not among known. A long poll that did not name it would sleep through its changes.
func (s *Service) awaitNewCollection(ctx context.Context, known []uuid.UUID, announced <-chan struct{}) bool {
	for awaitAnnouncement(ctx, announced) {
		announced = s.store.NextAnnouncement()
		// A failed read is made up for by the next.
		now, _ := store.View(ctx, s.store, func(r *store.Reader) ([]*ent.Subscription, error) { return collectionSubscriptions(r).All(ctx) })
		if len(content.Minus(followedIDs(now), known)) > 0 {
			return true
		}
	}
	return false
}
