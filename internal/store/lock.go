package store

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"time"

	"entgo.io/ent/dialect"
)

// A wait for the lock is given up each second and begun again. A process that freezes
// while it waits thus leaves the line, and one that is alive gets to look at the holder.
const lockPostgresFeed = `UPDATE feeds SET head = head WHERE set_config('lock_timeout', '1s', true) IS NOT NULL
	RETURNING head, clock, clock_timestamp(), set_config('lock_timeout', '0', true)`

// No write fetches or parses, so a holder that has kept PostgreSQL waiting this long is not running.
// It may have stopped in the middle of a statement, where none of PostgreSQL's own timeouts applies.
const endFrozenHolder = `SELECT coalesce(host(client_addr), 'the database''s machine'), pg_terminate_backend(pid)
	FROM pg_stat_activity
	WHERE datname = current_database() AND usename = current_user AND application_name = current_setting('application_name')
		AND backend_xid = (SELECT xmax FROM feeds) AND wait_event_type = 'Client' AND state_change < now() - interval '6 seconds'`

// lockFeed begins a transaction that holds the feed's lock, and reads the feed's head and
// clock. end must be called even after an error.
func (s *Store) lockFeed(ctx context.Context, feed *Version) (tx transaction, end func(), err error) {
	if s.dialect == dialect.SQLite {
		tx, end, err = beginSQLite(ctx, s.writer, "BEGIN IMMEDIATE")
		if err == nil {
			err = tx.QueryRowContext(context.WithoutCancel(ctx), selectVersion).Scan(&feed.head, &feed.clock)
		}
		return tx, end, err
	}
	const lockNotAvailable = "55P03"
	for {
		tx, end, err := s.begin(ctx, s.writer, nil)
		if err != nil {
			return nil, end, err
		}
		var now time.Time
		err = tx.QueryRowContext(ctx, lockPostgresFeed).Scan(&feed.head, &feed.clock, &now, new(string))
		if err == nil {
			s.setClock(now)
		}
		if sqlState(err) != lockNotAvailable {
			return tx, end, err
		}
		end()
		s.endFrozenHolder(ctx)
	}
}

// endFrozenHolder frees the lock if its holder is frozen. After a failure the next wait tries again.
func (s *Store) endFrozenHolder(ctx context.Context) {
	var address string
	var ended bool
	if s.Lookup(ctx, endFrozenHolder, nil, &address, &ended) != nil || !ended {
		return
	}
	_ = s.WriteAside(ctx, func(w *Reader) error {
		return w.SaveSetting(ctx, lastFreeze, fmt.Sprint(s.Now().Unix(), " ", address))
	})
}

// A Freeze is a process that stopped while it held the feed's lock, and had its connection ended.
type Freeze struct {
	At      time.Time
	Address string
}

// LastFreeze gives the zero Freeze if there has been none.
func (r *Reader) LastFreeze(ctx context.Context) (Freeze, error) {
	value, err := r.SettingValue(ctx, lastFreeze)
	if value == "" {
		return Freeze{}, err
	}
	at, address, _ := strings.Cut(value, " ")
	seconds, err := strconv.ParseInt(at, 10, 64)
	return Freeze{At: time.Unix(seconds, 0).UTC(), Address: address}, err
}

// SettledTime gives a time, as late as can be told, before which no change is still to be committed.
// On PostgreSQL it waits for no writer.
func (s *Store) SettledTime(ctx context.Context) (settled time.Time, err error) {
	if s.dialect == dialect.SQLite {
		return Update(ctx, s, func(*Tx) (time.Time, error) { return time.Now(), nil })
	}
	// A writer that holds the lock stamps its changes no earlier than the last commit's.
	const query = `SELECT CASE WHEN EXISTS (SELECT FROM feeds FOR SHARE SKIP LOCKED) THEN now() ELSE to_timestamp(clock) END FROM feeds`
	err = s.Lookup(ctx, query, nil, &settled)
	return settled, err
}
