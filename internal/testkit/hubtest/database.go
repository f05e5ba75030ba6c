package hubtest

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"net/url"
	"path"
	"strings"
	"sync"

	"github.com/shelfwire/shelfwire/internal/store"
	"github.com/shelfwire/shelfwire/internal/testkit/servicetest"
	"github.com/shelfwire/shelfwire/migrations"
)

// NewDatabase gives the value of --database for a new server: empty, which is SQLite,
// unless the suite is being run on PostgreSQL.
func NewDatabase(t T) string {
	t.Helper()
	if !servicetest.EverythingOnPostgres {
		return ""
	}
	return NewPostgres(t)
}

// NewUnmigratedDatabase is NewDatabase for an earlier release, which must make its own tables.
func NewUnmigratedDatabase(t T) string {
	t.Helper()
	if !servicetest.EverythingOnPostgres {
		return ""
	}
	address, drop, err := servicetest.NewDatabase(t.Context(), "")
	Must(t, err)
	t.Cleanup(drop)
	return address
}

// NewPostgres makes a database that holds no data. The test must have called servicetest.NeedPostgres.
func NewPostgres(t T) string {
	t.Helper()
	from, err := template()
	Must(t, err)
	address, drop, err := servicetest.NewDatabase(t.Context(), from)
	Must(t, err)
	t.Cleanup(drop)
	return address
}

// template is a migrated database, since a copy of that is quicker to make than the tables.
// It is named after the migrations, and stays on the server for other tests.
var template = sync.OnceValues(func() (string, error) {
	ctx, digest := context.Background(), sha256.New()
	names, _ := fs.Glob(migrations.Files, "postgres/*.sql") // the pattern is valid
	for _, name := range names {
		text, _ := migrations.Files.ReadFile(name) // it has just been listed
		digest.Write(text)
	}
	u, err := url.Parse(servicetest.Postgres)
	if err != nil {
		return "", err
	}
	name := fmt.Sprintf("template_%.8x", digest.Sum(nil))
	u.Path = "/" + name
	address, drop, err := servicetest.NewDatabase(ctx, "")
	if err != nil {
		return "", err
	}
	defer drop()
	if err := store.Migrate(ctx, store.Location{URL: address}); err != nil {
		return "", err
	}
	// This fails if another test has made the template, and then that one serves.
	_ = servicetest.Administer(ctx, "ALTER DATABASE "+path.Base(strings.SplitN(address, "?", 2)[0])+" RENAME TO "+name)
	return u.String(), nil
})
