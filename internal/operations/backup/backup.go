// Package backup writes a server's data into one file, and reads it back.
//
// The file is a gzipped tar: the database as SQLite, whichever it was taken from, then
// the folders files, download_cache and parserscrapers_plugins.
package backup

import (
	"archive/tar"
	"bufio"
	"cmp"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/shelfwire/shelfwire/internal/platform/blob"
	"github.com/shelfwire/shelfwire/internal/store"
)

const (
	filesFolder   = "files"
	cacheFolder   = "download_cache"
	pluginsFolder = "parserscrapers_plugins"
)

// Places are where a server keeps what is not in its database.
type Places struct {
	Files, Cache *blob.Store
	Plugins      string
}

// A Summary counts what a backup holds beside the database.
type Summary struct{ Files, Cached, Plugins int }

// Write makes a backup at path, which must not exist. A server may be running meanwhile.
// places is given the settings as they were at the moment of the copy.
func Write(ctx context.Context, path string, from store.Location, places func(map[store.SettingName]string) (Places, error)) (Summary, error) {
	if _, err := os.Lstat(path); err == nil {
		return Summary{}, fmt.Errorf("%s exists, and a backup never replaces a file", path)
	}
	// Beside the result, since that is where the operator has made room.
	work, removeWork, err := newWorkDir(filepath.Dir(path), ".shelfwire-backup-")
	if err != nil {
		return Summary{}, err
	}
	defer removeWork()

	// The database goes first: a file is stored before any row names it.
	settings, err := store.Snapshot(ctx, from, work)
	if err != nil {
		return Summary{}, err
	}
	at, err := places(settings)
	if err != nil {
		return Summary{}, err
	}
	out, err := os.OpenFile(filepath.Join(work, "archive"), os.O_CREATE|os.O_WRONLY, 0o600)
	if err != nil {
		return Summary{}, err
	}
	defer out.Close()
	buffered := bufio.NewWriterSize(out, 1<<20)
	packed, _ := gzip.NewWriterLevel(buffered, gzip.BestSpeed) // the level is valid
	archive := writer{tar.NewWriter(packed), ctx}
	summary, err := archive.addAll(filepath.Join(work, store.FileName), at)
	if err != nil {
		return summary, err
	}
	for _, finish := range []func() error{archive.Close, packed.Close, buffered.Flush, out.Sync, out.Close} {
		if err := finish(); err != nil {
			return summary, err
		}
	}
	if err := os.Rename(out.Name(), path); err != nil {
		return summary, err
	}
	return summary, blob.SyncDir(filepath.Dir(path))
}

type writer struct {
	*tar.Writer
	ctx context.Context
}

func (w writer) addAll(database string, at Places) (s Summary, err error) {
	if err := w.addFile(store.FileName, database); err != nil {
		return s, err
	}
	if s.Files, err = w.addStore(filesFolder, at.Files); err != nil {
		return s, err
	}
	if s.Cached, err = w.addStore(cacheFolder, at.Cache); err != nil {
		return s, err
	}
	err = fs.WalkDir(os.DirFS(at.Plugins), ".", func(name string, _ fs.DirEntry, err error) error {
		source := filepath.Join(at.Plugins, name)
		if info, statErr := os.Stat(source); err != nil || statErr != nil || !info.Mode().IsRegular() {
			return err
		}
		s.Plugins++
		return w.addFile(pluginsFolder+"/"+name, source)
	})
	if errors.Is(err, fs.ErrNotExist) && s.Plugins == 0 {
		return s, nil
	}
	return s, err
}

func (w writer) addFile(name, path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	return w.add(&tar.Header{Name: name, Size: info.Size(), Mode: int64(info.Mode() & 0o700), ModTime: info.ModTime()}, file)
}

func (w writer) addStore(folder string, files *blob.Store) (count int, err error) {
	for entry, err := range files.All() {
		if err != nil {
			return count, err
		}
		file, _, err := files.Get(entry.Hash)
		if errors.Is(err, fs.ErrNotExist) {
			continue // nothing used it, and it has just been cleared away
		} else if err != nil {
			return count, err
		}
		err = w.add(&tar.Header{Name: folder + "/" + entry.Hash, Size: entry.Size, Mode: 0o600, ModTime: entry.Stored}, file)
		if err := cmp.Or(err, file.Close()); err != nil {
			return count, err
		}
		count++
	}
	return count, nil
}

func (w writer) add(header *tar.Header, body io.Reader) error {
	if err := w.ctx.Err(); err != nil {
		return err
	}
	if err := w.WriteHeader(header); err != nil {
		return err
	}
	_, err := io.Copy(w, body)
	return err
}
