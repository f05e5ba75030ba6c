package backup

import (
	"archive/tar"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"slices"

	"github.com/shelfwire/shelfwire/internal/store"
)

// Verify reads all of a backup, and fails unless its database is whole and opens in this
// release, and each file that it uses is there and matches its hash. The database is unpacked in dir.
func Verify(ctx context.Context, in io.Reader, key Key, dir string, migrations fs.FS) (Summary, error) {
	work, removeWork, err := newWorkDir(dir, ".shelfwire-verify-")
	if err != nil {
		return Summary{}, err
	}
	defer removeWork()
	sound := map[string]bool{}
	summary, err := unpack(ctx, in, key, work, func(folder, name string, _ *tar.Header, body io.Reader) error {
		hash := sha256.New()
		_, err := io.Copy(hash, body)
		if folder == filesFolder {
			sound[name] = fmt.Sprintf("%x", hash.Sum(nil)) == name
		}
		return err
	})
	if err != nil {
		return summary, err
	}
	used, err := filesInUse(ctx, store.Location{Dir: work, Migrations: migrations})
	if err != nil {
		return summary, fmt.Errorf("its database cannot be used: %w", err)
	}
	if lacking := slices.DeleteFunc(slices.Sorted(maps.Keys(used)), func(hash string) bool { return sound[hash] }); len(lacking) > 0 {
		return summary, fmt.Errorf("it can be restored, but %d of the %d files in use are missing or damaged, the first being %s", len(lacking), len(used), lacking[0])
	}
	return summary, nil
}

func filesInUse(ctx context.Context, snapshot store.Location) (_ map[string]bool, err error) {
	st, err := openSnapshot(ctx, snapshot)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, st.Close()) }()
	if err := st.CheckIntegrity(ctx); err != nil {
		return nil, err
	}
	return store.View(ctx, st, func(r *store.Reader) (map[string]bool, error) { return r.FilesInUse(ctx) })
}
