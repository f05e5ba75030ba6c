package site

import (
	"context"
	"time"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/client"
	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/internal/store"
)

const (
	// maxNews is the most changes that are taken without a job.
	maxNews = 20
	// newsTime bounds their fetching, since the site hears of no withdrawal meanwhile.
	newsTime = 2 * time.Second
)

// A newsPage is all that one consumer lacks after a position, when that is little.
//
// News is saved in the transaction of the long poll that told of it, so an edit costs one commit.
// Whatever is large, slow, failing or being worked stays behind, and so goes to the queues.
type newsPage struct {
	*batch
	consumerID uuid.UUID
	after      int64
	end        client.Mark
}

// fetchNews lists the subscriptions' pages first, so that node_resync finds nothing to fetch that they bring.
func (s *Service) fetchNews(ctx context.Context, h hub, subscriptions []*ent.Subscription, poll backlogQuery, answer surveyAnswer) (news []newsPage) {
	feed := answer.Changes
	if poll.wait == 0 || feed.HasMore || len(feed.Changes) == 0 {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, newsTime)
	defer cancel()
	for _, sub := range subscriptions {
		c := sub.Edges.Consumer
		if sub.CollectionID != nil || c.Failures > 0 || answer.waiting[c.ID] == 0 || answer.waiting[c.ID] > maxNews {
			continue
		}
		reply, err := s.versions(ctx, h, &sub.TermID, nil, c.Cursor)
		if err != nil {
			break // the queue tries again, and reports what it meets
		}
		b := s.mapPage(h, reply)
		b.via = sub
		if !reply.Changes.HasMore && s.hasFiles(b.versions) {
			s.attachFiles(ctx, h, b.versions)
			news = append(news, newsPage{b, c.ID, c.Position, reply.Changes.End})
		}
	}
	return append(news, newsPage{feedBatch(h, feed.Changes, feed.Head), h.ResyncID, poll.after.Position, feed.Head})
}

func (s *Service) saveNews(ctx context.Context, tx *store.Tx, page newsPage) error {
	lease, err := s.queues.Borrow(ctx, tx, page.consumerID)
	if lease == nil {
		return err
	}
	// The cursor may have been moved either way since it was read.
	if at := lease.Consumer.Position; at < page.after || at >= page.end.Position {
		return nil
	}
	if page.via == nil {
		err = s.applyFeed(ctx, tx, page.batch)
	} else {
		_, err = s.apply(ctx, tx, page.batch)
	}
	if err != nil {
		return err
	}
	return lease.Advance(ctx, tx, page.end.Cursor, page.end.Position)
}
