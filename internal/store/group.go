package store

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/google/uuid"
)

// maxGroupIDs keeps a small write from waiting for a bulk one that came after it.
const maxGroupIDs = 100

// A Group lets the writes of one kind that are waiting for the feed's lock share a transaction,
// its statements and its flush. No write waits for company: one that finds the lock free runs alone.
type Group[T any] struct {
	store *Store
	write func(context.Context, *Tx, []T) error

	mu      sync.Mutex
	waiting []*member[T]
}

// A member is one caller's write.
type member[T any] struct {
	ctx     context.Context
	item    T
	ids     []uuid.UUID
	outcome chan error
}

// NewGroup takes the function that writes several items at once, under the rules of InTx. If that fails,
// it is rolled back and called for each half of the items, until the one at fault is alone.
// So it must leave an item fit to be written again. Its context names no caller.
func NewGroup[T any](s *Store, write func(context.Context, *Tx, []T) error) *Group[T] {
	return &Group[T]{store: s, write: write}
}

// Write returns once the item is on disk, or with an error that it would also have met alone.
// ids name what it changes. Items that have one in common never share a transaction.
func (g *Group[T]) Write(ctx context.Context, item T, ids []uuid.UUID) error {
	m := &member[T]{ctx: ctx, item: item, ids: ids, outcome: make(chan error, 1)}
	g.mu.Lock()
	g.waiting = append(g.waiting, m)
	g.mu.Unlock()

	select {
	case err := <-m.outcome:
		return err
	case <-ctx.Done():
		if g.withdraw(m) {
			return ctx.Err()
		}
	case g.store.writing <- struct{}{}:
		defer func() { <-g.store.writing }()
		if g.withdraw(m) {
			g.commit([]*member[T]{m}, g.gather)
		}
	}
	return <-m.outcome
}

// withdraw takes a member out of the line. It reports false if a transaction has taken it already.
func (g *Group[T]) withdraw(m *member[T]) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	i := slices.Index(g.waiting, m)
	if i >= 0 {
		g.waiting = slices.Delete(g.waiting, i, i+1)
	}
	return i >= 0
}

// gather takes out of the line those who can share a transaction with the first.
func (g *Group[T]) gather(first *member[T]) (others []*member[T]) {
	g.mu.Lock()
	defer g.mu.Unlock()
	taken := slices.Clone(first.ids)
	isTaken := func(id uuid.UUID) bool { return slices.Contains(taken, id) }
	g.waiting = slices.DeleteFunc(g.waiting, func(m *member[T]) bool {
		if len(taken)+len(m.ids) > maxGroupIDs || slices.ContainsFunc(m.ids, isTaken) {
			return false
		}
		others, taken = append(others, m), append(taken, m.ids...)
		return true
	})
	return others
}

// commit gives each member its outcome. gather, unless nil, adds members once the lock is held,
// so that those who came while another process had it need not wait for the next turn.
func (g *Group[T]) commit(members []*member[T], gather func(first *member[T]) []*member[T]) {
	// One caller who leaves must not stop the others.
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	stop := afterAllLeave(members, cancel)
	defer func() { stop() }()

	var writeErr error
	err := g.store.transact(ctx, func(tx *Tx) error {
		if gather != nil && stop() {
			members = append(members, gather(members[0])...)
			stop = afterAllLeave(members, cancel)
		}
		writeErr = g.writeAll(ctx, tx, members)
		return writeErr
	})
	// A failure to lock or to commit is nobody's fault, and after the second the items may be stored.
	if writeErr != nil && len(members) > 1 {
		half := len(members) / 2
		g.commit(members[:half], nil)
		g.commit(members[half:], nil)
		return
	}
	for _, m := range members {
		if errors.Is(err, context.Canceled) && m.ctx.Err() != nil {
			m.outcome <- m.ctx.Err() // which may be a deadline
		} else {
			m.outcome <- explain(err)
		}
	}
}

// writeAll does all that can fail because of one member.
func (g *Group[T]) writeAll(ctx context.Context, tx *Tx, members []*member[T]) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	items := make([]T, len(members))
	for i, m := range members {
		items[i] = m.item
	}
	tx.shared = len(members) > 1
	if err := g.write(ctx, tx, items); err != nil {
		return err
	}
	if err := tx.writeAudit(ctx); err != nil {
		return err
	}
	for _, m := range members {
		if err := m.ctx.Err(); err != nil {
			return err
		}
	}
	return nil
}

// RequireAlone fails in a transaction that a Group shares, so that the write is given one of its own.
// A write must call it before it touches more than the IDs that it named.
func (tx *Tx) RequireAlone() error {
	if tx.shared {
		return errors.New("the write needs a transaction of its own")
	}
	return nil
}

// afterAllLeave calls then once every member's context has ended. stop reports whether it prevented that.
func afterAllLeave[T any](members []*member[T], then func()) (stop func() bool) {
	var left atomic.Int64
	stops := make([]func() bool, len(members))
	for i, m := range members {
		stops[i] = context.AfterFunc(m.ctx, func() {
			if left.Add(1) == int64(len(stops)) {
				then()
			}
		})
	}
	return func() (prevented bool) {
		for _, stop := range stops {
			prevented = stop() || prevented
		}
		return prevented
	}
}
