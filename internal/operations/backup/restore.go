package backup

import (
	"archive/tar"
	"bufio"
	"cmp"
	"compress/flate"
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
// last and all at once, so a restore that fails can simply be run again. adjust may
// change the settings that name places on the machine that the backup is from.
func Restore(ctx context.Context, in *os.File, to store.Location, at Places, adjust func(*store.Tx) error) (Summary, error) {
	if err := cmp.Or(store.CheckEmpty(ctx, to), os.MkdirAll(to.Dir, 0o700)); err != nil {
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

	summary, err := unpack(ctx, in, work, at)
	if err != nil {
		return summary, fmt.Errorf("%s: %w", in.Name(), err)
	}
	snapshot := store.Location{Dir: work, Migrations: to.Migrations}
	if err := store.Migrate(ctx, snapshot); err != nil {
		return summary, err
	}
	st, err := store.Open(ctx, snapshot)
	if err != nil {
		return summary, err
	}
	if err := errors.Join(st.InTx(ctx, adjust), st.Close()); err != nil {
		return summary, err
	}
	if err := store.Load(ctx, work, to); err != nil {
		return summary, err
	}
	return summary, blob.SyncDir(to.Dir)
}

var errNotABackup = errors.New("it is not a file that shelfwire backup wrote")

func unpack(ctx context.Context, in io.Reader, work string, at Places) (s Summary, err error) {
	unpacked, err := gzip.NewReader(bufio.NewReaderSize(in, 1<<20))
	if err != nil {
		return s, errNotABackup
	}
	archive := tar.NewReader(unpacked)
	if header, err := archive.Next(); err != nil || header.Name != store.FileName {
		return s, errNotABackup
	}
	err = writeFile(filepath.Join(work, store.FileName), 0o600, archive)
	for err == nil {
		var header *tar.Header
		if header, err = archive.Next(); err == nil {
			err = cmp.Or(ctx.Err(), s.restore(header, archive, at))
		}
	}
	if errors.Is(err, io.EOF) {
		_, err = io.Copy(io.Discard, unpacked) // the checksum is at the very end
	}
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, gzip.ErrChecksum) || errors.Is(err, tar.ErrHeader) || errors.As(err, new(flate.CorruptInputError)) {
		err = fmt.Errorf("the backup is cut short or damaged, so nothing was restored: %w", err)
	}
	return s, err
}

func (s *Summary) restore(header *tar.Header, body io.Reader, at Places) error {
	folder, name, _ := strings.Cut(header.Name, "/")
	files := at.Files
	switch {
	case folder == pluginsFolder && filepath.IsLocal(name):
		s.Plugins++
		return writeFile(filepath.Join(at.Plugins, name), fs.FileMode(header.Mode)&0o700, body)
	case folder == cacheFolder:
		s.Cached, files = s.Cached+1, at.Cache
	case folder == filesFolder:
		s.Files++
	default:
		return errNotABackup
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
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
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
	return file.Sync()
}
