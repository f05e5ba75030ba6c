package index

import (
	"context"
	"os"
	"path/filepath"
)

const (
	// rebuildFolder is where, in an index's own, the one that is to replace it is built.
	rebuildFolder = "rebuild"
	rebuildLock   = "rebuild.lock"
)

// Rebuild builds the index again. The old one serves until the new one is whole.
func (ix *Index) Rebuild(ctx context.Context) error {
	unlock, err := ix.clearRebuild(ctx)
	if err != nil {
		return err
	}
	defer unlock()
	next := New(filepath.Join(ix.dir, rebuildFolder), ix.feed)
	defer os.RemoveAll(next.dir) // the next rebuild removes what is left
	if err := next.CatchUp(ctx); err != nil {
		return err
	}
	return ix.write(ctx, func(ctx context.Context, _ *snapshot) error {
		// What the old one has found meanwhile must still be found.
		if err := next.CatchUp(ctx); err != nil {
			return err
		}
		built, err := next.load()
		if err != nil {
			return err
		}
		for _, p := range built.parts {
			if err := os.Rename(filepath.Join(next.dir, p.name), filepath.Join(ix.dir, p.name)); err != nil {
				return err
			}
		}
		return ix.commit(built.Mark, built.parts)
	})
}

// clearRebuild waits for any rebuild, keeps others from beginning, and removes what a killed one has left.
func (ix *Index) clearRebuild(ctx context.Context) (unlock func(), _ error) {
	unlock, err := ix.lockFile(ctx, rebuildLock)
	if err != nil {
		return nil, err
	}
	if err := os.RemoveAll(filepath.Join(ix.dir, rebuildFolder)); err != nil {
		unlock()
		return nil, err
	}
	return unlock, nil
}

// Expunge returns once no file of the index has anything of a document that is outdated now.
func (ix *Index) Expunge(ctx context.Context) error {
	unlock, err := ix.clearRebuild(ctx)
	if err != nil {
		return err
	}
	defer unlock()
	if err := ix.CatchUp(ctx); err != nil {
		return err
	}
	s, err := ix.load()
	if err != nil {
		return err
	}
	// A segment that is merged meanwhile loses its outdated documents by that.
	for _, old := range s.parts {
		if old.liveCount == old.size() {
			continue
		}
		if _, err := ix.mergePicked(ctx, func(parts []part) []part { return pickNamed(parts, old.name) }); err != nil {
			return err
		}
	}
	return ix.write(ctx, func(_ context.Context, s *snapshot) error { return ix.sweep(s.parts) })
}
