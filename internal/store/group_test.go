package store_test

import (
	"context"
	"errors"
	"slices"
	"testing"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/store"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

// A termWrite saves a term, and then does something more in the same transaction.
type termWrite struct {
	id   uuid.UUID
	then func(context.Context, *store.Tx) error
}

// termGroup notes the size of each transaction that commits.
func termGroup(st *store.Store, sizes *[]int) *store.Group[termWrite] {
	return store.NewGroup(st, func(ctx context.Context, tx *store.Tx, writes []termWrite) error {
		tx.AfterCommit(func() { *sizes = append(*sizes, len(writes)) })
		for _, w := range writes {
			err := tx.SaveTerm(ctx, &content.Term{ID: w.id, Name: "Term", Kind: content.Tag})
			if err == nil && w.then != nil {
				err = w.then(ctx, tx)
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
}

func TestWaitingWritesShareATransactionUnlessTheyShareAnID(t *testing.T) {
	st, one, other := hubtest.NewHub(t).Store, uuid.New(), uuid.New()
	var sizes []int
	group := termGroup(st, &sizes)
	var writes []func(context.Context) error
	for _, id := range []uuid.UUID{one, other, one, uuid.New()} {
		writes = append(writes, func(ctx context.Context) error { return group.Write(ctx, termWrite{id: id}, []uuid.UUID{id}) })
	}
	hubtest.Must(t, errors.Join(hubtest.Together(t, st, writes...)...))
	if !slices.Equal(sizes, []int{3, 1}) {
		t.Errorf("the transactions held %v writes", sizes)
	}
}

func TestAWriteThatFailsInAGroupFailsNoOther(t *testing.T) {
	st := hubtest.NewHub(t).Store
	group := termGroup(st, new([]int))
	for name, fail := range map[string]func(ctx context.Context, tx *store.Tx, leave func()) error{
		"an error": func(context.Context, *store.Tx, func()) error { return errors.New("refused") },
		"a panic":  func(context.Context, *store.Tx, func()) error { panic("a bug") },
		"a failed statement": func(ctx context.Context, tx *store.Tx, _ func()) error {
			_, err := tx.SQL.ExecContext(ctx, "UPDATE feeds SET head = NULL")
			return err
		},
		"a caller who leaves": func(_ context.Context, _ *store.Tx, leave func()) error { leave(); return nil }, //nolint:unparam // the table gives its type
	} {
		const count = 5
		for faulty := range count {
			ids, writes := make([]uuid.UUID, count), make([]func(context.Context) error, count)
			for i := range count {
				ids[i] = uuid.New()
				writes[i] = func(ctx context.Context) error {
					ctx, leave := context.WithCancel(ctx)
					defer leave()
					w := termWrite{id: ids[i]}
					if i == faulty {
						w.then = func(ctx context.Context, tx *store.Tx) error { return fail(ctx, tx, leave) }
					}
					return group.Write(ctx, w, ids[i:i+1])
				}
			}
			head := st.LastPosition()
			errs := hubtest.Together(t, st, writes...)
			stored, err := store.View(t.Context(), st, func(r *store.Reader) (map[uuid.UUID]content.Term, error) { return r.TermsByID(t.Context(), ids) })
			hubtest.Must(t, err)
			for i, id := range ids {
				if _, isStored := stored[id]; isStored == (i == faulty) || isStored != (errs[i] == nil) {
					t.Errorf("with %s in write %d, write %d gave %v, and is stored: %t", name, faulty, i, errs[i], isStored)
				}
			}
			if taken := st.LastPosition() - head; taken != count-1 {
				t.Errorf("with %s in write %d, the others took %d positions", name, faulty, taken)
			}
		}
	}
}

func TestAWriteWhoseCallerLeavesTheLineIsNotMade(t *testing.T) {
	st := hubtest.NewHub(t).Store
	var sizes []int
	group := termGroup(st, &sizes)
	gone, leave := context.WithCancel(t.Context())
	leave()
	hubtest.Must(t, st.InTx(t.Context(), func(*store.Tx) error {
		if err := group.Write(gone, termWrite{id: uuid.New()}, nil); !errors.Is(err, context.Canceled) {
			t.Errorf("the write gave %v", err)
		}
		return nil
	}))
	hubtest.Must(t, group.Write(t.Context(), termWrite{id: uuid.New()}, nil))
	if !slices.Equal(sizes, []int{1}) {
		t.Errorf("the transactions held %v writes", sizes)
	}
}
