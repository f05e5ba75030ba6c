package store

import (
	"context"
	"time"

	"entgo.io/ent/dialect"
)

// Now is this machine's time as the databases want it: SQLite compares times as text, and PostgreSQL keeps microseconds.
func Now() time.Time { return storableTime(time.Now()) }

func storableTime(t time.Time) time.Time { return t.UTC().Truncate(time.Microsecond) }

// Now is the time by the database's clock, for what several machines must agree on.
func (s *Store) Now() time.Time { return s.OnItsClock(time.Now()) }

// OnItsClock gives what the database's clock shows at a time of this machine's.
func (s *Store) OnItsClock(t time.Time) time.Time {
	return storableTime(t.Add(time.Duration(s.skew.Load())))
}

// setClock notes a time that the database has just told. Each transaction does.
func (s *Store) setClock(now time.Time) { s.skew.Store(int64(time.Until(now))) }

func (s *Store) readClock(ctx context.Context) error {
	if s.dialect == dialect.SQLite {
		return nil
	}
	var now time.Time
	if err := s.Lookup(ctx, "SELECT clock_timestamp()", nil, &now); err != nil {
		return err
	}
	s.setClock(now)
	return nil
}
