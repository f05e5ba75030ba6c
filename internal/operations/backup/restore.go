package backup

import (
	"archive/tar"
	"cmp"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/shelfwire/shelfwire/internal/platform/blob"
	"github.com/shelfwire/shelfwire/internal/store"
)

// Restore fills an empty database and its places from a backup. The database comes
// last and all at once, so a restore that fails can simply be run again. adjust
// may change the database before anything else can open it.
func Restore(ctx context.Context, in io.Reader, key Key, to store.Location, at Places, adjust func(*store.Store, Summary) error) (Summary, error) {
	if err := store.CheckEmpty(ctx, to); err != nil {
		return Summary{}, err
	}
	if err := blob.MakeDir(to.Dir, 0o700); err != nil {
		return Summary{}, err
	}
	work, removeWork, err := newWorkDir(to.Dir, ".shelfwire-restore-")
	if err != nil {
		return Summary{}, err
	}
	defer removeWork()
	// The database is empty, so no server is writing these.
	at.Files.RemovePartial(0)
	at.Cache.RemovePartial(0)

	summary, err := unpack(ctx, in, key, work, at.restore)
	if err != nil {
		return summary, err
	}
	snapshot := store.Location{Dir: work, Migrations: to.Migrations}
	st, err := openSnapshot(ctx, snapshot)
	if err != nil {
		return summary, err
	}
	if err := errors.Join(adjust(st, summary), st.Close()); err != nil {
		return summary, err
	}
	if to.URL == "" {
		if err := store.Scrub(ctx, snapshot); err != nil {
			return summary, err
		}
	}
	if err := store.Load(ctx, work, to); err != nil {
		return summary, err
	}
	return summary, blob.Sync(to.Dir)
}

func openSnapshot(ctx context.Context, snapshot store.Location) (*store.Store, error) {
	if err := store.Migrate(ctx, snapshot); err != nil {
		return nil, err
	}
	return store.Open(ctx, snapshot)
}

var errNotABackup = errors.New("it is not a file that shelfwire backup wrote")

func damaged(cause error) error { return fmt.Errorf("the backup is cut short or damaged: %w", cause) }

// A watchedReader tells a fault of the backup from one of the disk that it is unpacked to.
type watchedReader struct {
	io.Reader
	fault error
}

func (r *watchedReader) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		r.fault = err
	}
	return n, err
}

// A member takes one file of a backup, but for the database.
type member func(folder, name string, header *tar.Header, body io.Reader) error

// unpack writes the database into the folder work, and hands on the rest.
func unpack(ctx context.Context, in io.Reader, key Key, work string, take member) (s Summary, err error) {
	plain, err := key.open(in)
	if err != nil {
		return s, err
	}
	inflated, err := gzip.NewReader(plain)
	if errors.Is(err, gzip.ErrHeader) || errors.Is(err, io.EOF) {
		return s, errNotABackup
	} else if err != nil {
		return s, damaged(err)
	}
	unpacked := &watchedReader{Reader: inflated}
	archive := tar.NewReader(unpacked)
	first, err := archive.Next()
	switch {
	case unpacked.fault != nil:
		return s, damaged(unpacked.fault)
	case err != nil || first.Name != store.FileName:
		return s, errNotABackup
	}
	s.Taken, s.DataDir = first.ModTime, first.PAXRecords[dataDirRecord]
	err = writeFile(filepath.Join(work, store.FileName), 0o600, archive)
	for err == nil {
		var header *tar.Header
		if header, err = archive.Next(); err == nil {
			err = cmp.Or(ctx.Err(), s.count(header, archive, take))
		}
	}
	if errors.Is(err, io.EOF) {
		_, err = io.Copy(io.Discard, unpacked) // the checksum is at the very end
	}
	if unpacked.fault != nil || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, tar.ErrHeader) {
		err = damaged(cmp.Or(unpacked.fault, err))
	}
	return s, err
}

func (s *Summary) count(header *tar.Header, body io.Reader, take member) error {
	folder, name, _ := strings.Cut(header.Name, "/")
	switch {
	case folder == pluginsFolder && filepath.IsLocal(name):
		s.Plugins++
	case folder == cacheFolder:
		s.Cached++
	case folder == filesFolder:
		s.Files++
	default:
		return errNotABackup
	}
	return take(folder, name, header, body)
}

func (at Places) restore(folder, name string, header *tar.Header, body io.Reader) error {
	files := at.Files
	switch folder {
	case pluginsFolder:
		return writeFile(filepath.Join(at.Plugins, name), fs.FileMode(header.Mode)&0o700, body)
	case cacheFolder:
		files = at.Cache
	}
	// The hash is not checked: one file that was damaged before the backup must not bar all the rest.
	_, err := files.Write("", header.Size, func(w io.Writer) error {
		_, err := io.Copy(w, body)
		return err
	})
	if errors.Is(err, blob.ErrEmpty) {
		return nil
	}
	return err
}

func writeFile(path string, mode fs.FileMode, body io.Reader) error {
	if err := blob.MakeDir(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_CREATE|os.O_WRONLY|os.O_TRUNC, mode)
	if err != nil {
		return err
	}
	defer file.Close()
	if _, err := io.Copy(file, body); err != nil {
		return err
	}
	if err := file.Sync(); err != nil {
		return err
	}
	return blob.Sync(filepath.Dir(path))
}
