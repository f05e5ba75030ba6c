package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"reflect"
	"runtime"
	"strings"
	"time"
	"unicode/utf8"

	"entgo.io/ent/dialect"
	entsql "entgo.io/ent/dialect/sql"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgtype"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"

	"github.com/shelfwire/shelfwire/migrations"
)

const (
	headChannel = "shelfwire_feed"
	// formatLock is the key of an advisory lock: "shelf" in ASCII.
	formatLock = 0x7368656c66
	// headSafetyNet is how soon the head is read if a notification is lost.
	headSafetyNet = 2 * time.Second
)

var payloads = map[hearing]string{heardCommit: "", heardAnnouncement: "announcement"}

func postgresConfig(address string) (*pgx.ConnConfig, error) {
	// A pool's parser takes out the pool_ settings, which the server would refuse.
	pooled, err := pgxpool.ParseConfig(address)
	if err != nil || !strings.HasPrefix(address, "postgres") {
		// pgx's own message may quote the password.
		return nil, errors.New("its address is not of the form postgres://USER:PASSWORD@HOST/NAME")
	}
	config := pooled.ConnConfig
	config.ConnectTimeout = cmp.Or(config.ConnectTimeout, 10*time.Second)
	// A pooler passes on no other parameter at the start, so the rest are set once connected.
	config.RuntimeParams["application_name"] = cmp.Or(config.RuntimeParams["application_name"], "shelfwire")
	return config, nil
}

// writerSession has PostgreSQL itself end a writer that is frozen or cut off, for those whom lockFeed cannot reach.
const writerSession = "SET idle_in_transaction_session_timeout = '9s'; SET tcp_user_timeout = '9s';"

// postgresPool runs the statements in session on each new connection.
func postgresPool(config *pgx.ConnConfig, size int, session string) *sql.DB {
	db := stdlib.OpenDB(*config, stdlib.OptionAfterConnect(func(ctx context.Context, conn *pgx.Conn) error {
		// As from SQLite.
		conn.TypeMap().RegisterType(&pgtype.Type{Name: "timestamptz", OID: pgtype.TimestamptzOID, Codec: &pgtype.TimestamptzCodec{ScanLocation: time.UTC}})
		_, err := conn.Exec(ctx, "SET jit = off;"+session)
		return err
	}))
	db.SetMaxOpenConns(size)
	db.SetMaxIdleConns(size)
	return db
}

func withPostgresFormat(ctx context.Context, l Location, work func(formatting) error) error {
	config, err := postgresConfig(l.URL)
	if err != nil {
		return err
	}
	db := postgresPool(config, 3, "")
	defer db.Close()
	lock, err := db.Conn(ctx)
	if err != nil {
		return err
	}
	defer lock.Close() // the lock ends with the connection
	if _, err := lock.ExecContext(ctx, "SELECT pg_advisory_lock($1)", formatLock); err != nil {
		return err
	}
	migrator, err := migrations.Postgres(ctx, db, l.migrations())
	if err != nil {
		return err
	}
	return work(formatting{Migrator: migrator, db: db})
}

func openPostgres(address string) (database, error) {
	config, err := postgresConfig(address)
	if err != nil {
		return database{}, err
	}
	writer := postgresPool(config, 3, writerSession)
	readers := postgresPool(config, max(4, 2*runtime.GOMAXPROCS(0)), "")
	return database{
		dialect: dialect.Postgres, writer: writer, readers: readers,
		adapt: func(conn entsql.ExecQuerier) entsql.ExecQuerier { return storable{conn} },
		notify: func(ctx context.Context, tx Statements, heard hearing) error {
			_, err := tx.ExecContext(ctx, "NOTIFY "+headChannel+", '"+payloads[heard]+"'")
			return err
		},
		watch: func(ctx context.Context, look func(hearing)) {
			for ctx.Err() == nil {
				listen(ctx, config, look)
				select {
				case <-time.After(headSafetyNet / 8):
				case <-ctx.Done():
				}
			}
		},
		close: func() error { return errors.Join(readers.Close(), writer.Close()) },
	}, nil
}

// listen calls look at each notification, until the connection fails.
func listen(ctx context.Context, config *pgx.ConnConfig, look func(hearing)) {
	conn, err := pgx.ConnectConfig(ctx, config)
	if err != nil {
		return
	}
	defer conn.Close(context.WithoutCancel(ctx))
	_, err = conn.Exec(ctx, "LISTEN "+headChannel)
	heard := heardAnnouncement // one may have been made while nobody listened
	for (err == nil || errors.Is(err, context.DeadlineExceeded)) && !conn.IsClosed() && ctx.Err() == nil {
		look(heard)
		waiting, cancel := context.WithTimeout(ctx, headSafetyNet)
		var notification *pgconn.Notification
		notification, err = conn.WaitForNotification(waiting)
		cancel()
		switch {
		case notification == nil:
			heard = heardNothing
		case notification.Payload == payloads[heardAnnouncement]:
			heard = heardAnnouncement
		default:
			heard = heardCommit
		}
	}
}

// storable gives PostgreSQL text that it accepts. What users send is checked before it
// is stored, but a name that is looked up, or a plugin's message, may hold any bytes.
type storable struct{ entsql.ExecQuerier }

func (s storable) ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error) {
	return s.ExecQuerier.ExecContext(ctx, query, validText(args)...)
}

func (s storable) QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error) {
	return s.ExecQuerier.QueryContext(ctx, query, validText(args)...)
}

func validText(args []any) []any {
	for i, arg := range args {
		// ent passes an enum as a type of its own.
		value := reflect.Indirect(reflect.ValueOf(arg))
		if value.Kind() != reflect.String {
			continue
		}
		if text := value.String(); !utf8.ValidString(text) || strings.IndexByte(text, 0) >= 0 {
			args[i] = strings.ReplaceAll(strings.ToValidUTF8(text, "\uFFFD"), "\x00", "\uFFFD")
		}
	}
	return args
}

// PlanAfresh has PostgreSQL plan each statement of the transaction for its own values. A plan that is
// kept from when a table was small compares each of its rows with each of a batch's keys.
func (tx *Tx) PlanAfresh(ctx context.Context) (err error) {
	if tx.dialect == dialect.Postgres {
		_, err = tx.SQL.ExecContext(ctx, "SET LOCAL plan_cache_mode = force_custom_plan")
	}
	return err
}
