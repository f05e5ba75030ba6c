package backup

import (
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

// newWorkDir makes a folder in parent, and first removes those that killed runs have left
// there. A run holds a lock on its own folder, which the system drops when the process ends.
func newWorkDir(parent, prefix string) (dir string, remove func(), err error) {
	left, _ := fs.Glob(os.DirFS(parent), prefix+"*") // the pattern is valid
	for _, name := range left {
		path := filepath.Join(parent, name)
		lock := lockOf(path)
		if abandoned, _ := lock.TryLock(); abandoned {
			discard(path, lock)
		}
	}
	dir, err = os.MkdirTemp(parent, prefix)
	if err != nil {
		return "", nil, err
	}
	lock := lockOf(dir)
	if err := lock.Lock(); err != nil {
		discard(dir, lock)
		return "", nil, err
	}
	return dir, func() { discard(dir, lock) }, nil
}

func lockOf(dir string) *flock.Flock { return flock.New(filepath.Join(dir, "lock")) }

// discard leaves what it cannot remove to the next run.
func discard(dir string, lock *flock.Flock) {
	_ = lock.Unlock()
	_ = os.RemoveAll(dir)
}
