package graph

import (
	"context"
	"time"

	"github.com/99designs/gqlgen/graphql"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/feed"
	"github.com/shelfwire/shelfwire/internal/queue"
	"github.com/shelfwire/shelfwire/internal/web/gate"
)

const (
	// rightsInterval is how soon a quiet subscription ends once its credential is gone.
	rightsInterval = 30 * time.Second
	retryPause     = time.Second
)

// A subscription is run anew for each event, like a query, and only once the last has been sent. So
// each event is made with the rights of that moment, and nothing piles up behind a slow reader.
type subscription struct {
	*stream
	operation *graphql.OperationContext
	// sent is where the last event left off, and nil before the first run.
	sent *progress
	// reached is set by the resolver, and becomes sent if the run's event is.
	reached  progress
	failed   bool
	giveBack func()
}

// A progress is how far a subscription has come.
type progress struct {
	// cursor is the feed's, or stands for the state that was last sent.
	cursor string
	// await returns when there may be more. It is nil if there will be none.
	await func(context.Context)
}

// next waits for an event, and gives nil at the end.
func (s *subscription) next(ctx context.Context) *graphql.Response {
	if s.giveBack != nil {
		s.giveBack()
	}
	for s.awaitMore(ctx) {
		response := s.tryEvent(ctx)
		if response != nil && isPassing(response) {
			queue.Sleep(ctx, retryPause)
			continue
		}
		s.sent = new(s.reached)
		if response != nil {
			s.failed = response.Data == nil
			return response
		}
	}
	return nil
}

func (s *subscription) awaitMore(ctx context.Context) bool {
	switch {
	case s.sent == nil:
	case s.failed || s.sent.await == nil:
		return false
	case auth.From(ctx).Role == auth.Anonymous:
		s.sent.await(ctx)
	default:
		waiting, stop := context.WithTimeout(ctx, rightsInterval)
		defer stop()
		s.sent.await(waiting)
	}
	return ctx.Err() == nil
}

// tryEvent gives nil if there is nothing new.
func (s *subscription) tryEvent(ctx context.Context) *graphql.Response {
	ctx, err := s.identify(ctx)
	if err != nil {
		return s.refusal(ctx, err)
	}
	defer gate.Leave(ctx)
	response := s.run(ctx, s.operation, &request{subscription: s})
	if response == nil || len(response.Data) <= operationBytes/answerCopies || isPassing(response) {
		return response
	}
	if s.giveBack, err = s.takeRoom(ctx, answerCopies*len(response.Data)); err != nil {
		return s.refusal(ctx, err)
	}
	return response
}

// cursor gives where to read the feed: past the last event, else at the argument after, else from now on.
func (s *subscription) cursor(after *string) string {
	switch {
	case s.sent != nil:
		return s.sent.cursor
	case after != nil:
		return *after
	}
	return admissionOf(s.operation).head
}

// reach notes how far the feed has been read.
func (s *subscription) reach(end feed.Mark) {
	s.reached = progress{cursor: end.Cursor, await: func(ctx context.Context) { s.resolver.Feed.AwaitBeyond(ctx, end.Position) }}
}

// events gives gqlgen a run's one event, or none.
func events[T any](found ...T) <-chan T {
	channel := make(chan T, len(found))
	for _, event := range found {
		channel <- event
	}
	close(channel)
	return channel
}
