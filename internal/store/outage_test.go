package store_test

import (
	"errors"
	"io"
	"testing"

	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/store"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

func TestACallersBrokenStreamIsNoOutage(t *testing.T) {
	st := hubtest.NewHub(t).Store
	cutShort := func(*store.Reader) error { return io.ErrUnexpectedEOF }
	for name, err := range map[string]error{
		"read":  st.Read(t.Context(), cutShort),
		"aside": st.WriteAside(t.Context(), cutShort),
		"write": st.InTx(t.Context(), func(tx *store.Tx) error { return cutShort(&tx.Reader) }),
	} {
		if !errors.Is(err, io.ErrUnexpectedEOF) || errors.As(err, new(*fault.Error)) {
			t.Errorf("%s gave %v", name, err)
		}
	}
}

func TestABrokenStreamOnALostConnectionIsAnOutage(t *testing.T) {
	err := hubOn(t, newPostgres(t)).Store.InTx(t.Context(), func(tx *store.Tx) error {
		_, _ = tx.SQL.ExecContext(t.Context(), "SELECT pg_terminate_backend(pg_backend_pid())")
		return io.ErrUnexpectedEOF
	})
	if !errors.As(err, new(*fault.Error)) {
		t.Errorf("it gave %v", err)
	}
}
