// Package servicetest finds the servers that some tests need, and gives each test a
// place of its own on them. .ci/services shows how to start them.
package servicetest

import (
	"context"
	"crypto/rand"
	"database/sql"
	"net/url"
	"os"
	"strings"

	_ "github.com/jackc/pgx/v5/stdlib" // the driver
)

var (
	// Postgres is the URL of a database on a server where tests may make others, or empty.
	Postgres = os.Getenv("SHELFWIRE_TEST_POSTGRES")
	// EverythingOnPostgres has every test's servers use it instead of SQLite.
	EverythingOnPostgres = os.Getenv("SHELFWIRE_TEST_DATABASE") == "postgres"
	// Solr is the address of a SolrCloud, up to /solr, where tests may make collections, or empty.
	Solr = os.Getenv("SHELFWIRE_TEST_SOLR")
	// S3 is the URL of a bucket, or empty. The AWS_ variables hold its keys.
	S3 = os.Getenv("SHELFWIRE_TEST_S3")
)

// A Skipper is a test.
type Skipper interface {
	Helper()
	Skip(reason ...any)
}

// NeedPostgres skips a test if there is no server.
func NeedPostgres(t Skipper) {
	t.Helper()
	if Postgres == "" {
		t.Skip("SHELFWIRE_TEST_POSTGRES does not name a PostgreSQL server")
	}
}

// NewStorage gives the URL of an empty place in the bucket, or skips the test if there is none.
func NewStorage(t Skipper) string {
	t.Helper()
	if S3 == "" {
		t.Skip("SHELFWIRE_TEST_S3 does not name a bucket")
	}
	return S3 + "/" + randomName()
}

// NewSolrName gives a name that no collection or config set has, or skips the test if there is no Solr.
func NewSolrName(t Skipper) string {
	t.Helper()
	if Solr == "" {
		t.Skip("SHELFWIRE_TEST_SOLR does not name a Solr")
	}
	return randomName()
}

func randomName() string { return "test_" + strings.ToLower(rand.Text()) }

// NewDatabase makes a database: a copy of the one at the URL from, or an empty one.
func NewDatabase(ctx context.Context, from string) (address string, drop func(), err error) {
	u, err := url.Parse(Postgres)
	if err != nil {
		return "", nil, err
	}
	name, template := randomName(), "template0"
	if source, err := url.Parse(from); err == nil && from != "" {
		template = source.Path[1:]
	}
	u.Path = "/" + name
	drop = func() { _ = Administer(context.WithoutCancel(ctx), "DROP DATABASE "+name+" WITH (FORCE)") }
	return u.String(), drop, Administer(ctx, "CREATE DATABASE "+name+" TEMPLATE "+template)
}

// Administer runs a statement on the server, outside any test's database.
func Administer(ctx context.Context, statement string) error {
	db, err := sql.Open("pgx", Postgres)
	if err != nil {
		return err
	}
	defer db.Close()
	_, err = db.ExecContext(ctx, statement)
	return err
}
