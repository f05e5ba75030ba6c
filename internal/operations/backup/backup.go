// Package backup writes a server's data into one file, and reads it back.
//
// The file is a gzipped tar: the database as SQLite, whichever it was taken from, then
// the folders files, download_cache and parserscrapers_plugins. All of that may be encrypted with age.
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
	"time"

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
type Summary struct {
	Files, Cached, Plugins int
	// Taken is when it was begun, and DataDir the folder of the server. The first release did not note that.
	Taken   time.Time
	DataDir string
}

// dataDirRecord holds DataDir in the database's header.
const dataDirRecord = "SHELFWIRE.data"

// A Source is a server's data. A server may be running on it.
type Source struct {
	Database store.Location
	// Places is given the settings as they were at the moment of the copy.
	Places func(map[store.SettingName]string) (Places, error)
	// KeepsEncryption refuses a plain backup if the scheduled ones are encrypted.
	KeepsEncryption bool
}

// Write makes a backup at a path, or at an address in a bucket, where there is none.
func (s Source) Write(ctx context.Context, address string, e Encryption) (Summary, error) {
	at, name, err := split(address)
	if err != nil {
		return Summary{}, err
	}
	if at.Has(name) {
		return Summary{}, fmt.Errorf("%s exists, and a backup never replaces a file", address)
	}
	return s.put(ctx, at, name, e)
}

func (s Source) put(ctx context.Context, at place, name string, e Encryption) (Summary, error) {
	// Beside the result, since that is where the operator has made room.
	beside, isFolder := at.(folder)
	if !isFolder {
		beside = folder(s.Database.Dir)
	}
	work, removeWork, err := s.workDirIn(string(beside))
	if err != nil {
		return Summary{}, err
	}
	defer removeWork()
	out, err := os.OpenFile(filepath.Join(work, "archive"), os.O_CREATE|os.O_RDWR, 0o600)
	if err != nil {
		return Summary{}, err
	}
	defer out.Close()
	summary, err := s.pack(ctx, work, out, e)
	if err != nil {
		return summary, err
	}
	return summary, at.Put(name, out)
}

// Stream writes a backup to w. The database is copied into the data folder first.
func (s Source) Stream(ctx context.Context, w io.Writer, e Encryption) (Summary, error) {
	work, removeWork, err := s.workDirIn(s.Database.Dir)
	if err != nil {
		return Summary{}, err
	}
	defer removeWork()
	return s.pack(ctx, work, w, e)
}

func (s Source) workDirIn(parent string) (dir string, remove func(), _ error) {
	// With PostgreSQL and a bucket, this machine may have no data folder yet.
	if parent == s.Database.Dir && s.Database.URL != "" {
		if err := os.MkdirAll(parent, 0o700); err != nil {
			return "", nil, err
		}
	}
	return newWorkDir(parent, ".shelfwire-backup-")
}

func (s Source) pack(ctx context.Context, work string, w io.Writer, e Encryption) (Summary, error) {
	began := time.Now()
	// The database goes first: a file is stored before any row names it.
	settings, err := store.Snapshot(ctx, s.Database, work)
	if err != nil {
		return Summary{}, err
	}
	if err := e.checkKept(settings); err != nil && s.KeepsEncryption {
		return Summary{}, err
	}
	at, err := s.Places(settings)
	if err != nil {
		return Summary{}, err
	}
	buffered := bufio.NewWriterSize(w, 1<<20)
	sealed, err := e.seal(buffered)
	if err != nil {
		return Summary{}, err
	}
	packed, _ := gzip.NewWriterLevel(sealed, gzip.BestSpeed) // the level is valid
	archive := writer{tar.NewWriter(packed), ctx}
	dataDir, _ := filepath.Abs(s.Database.Dir) // it is only a hint
	summary, err := archive.addAll(filepath.Join(work, store.FileName), Summary{Taken: began, DataDir: dataDir}, at)
	for _, finish := range []func() error{archive.Close, packed.Close, sealed.Close, buffered.Flush} {
		if err == nil {
			err = finish()
		}
	}
	return summary, err
}

type writer struct {
	*tar.Writer
	ctx context.Context
}

func (w writer) addAll(database string, s Summary, at Places) (_ Summary, err error) {
	header := tar.Header{Name: store.FileName, ModTime: s.Taken, PAXRecords: map[string]string{dataDirRecord: s.DataDir}}
	if err := w.addFile(header, database); err != nil {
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
		return w.addFile(tar.Header{Name: pluginsFolder + "/" + name}, source)
	})
	if errors.Is(err, fs.ErrNotExist) && s.Plugins == 0 {
		return s, nil
	}
	return s, err
}

func (w writer) addFile(header tar.Header, path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	header.Size, header.Mode, header.ModTime = info.Size(), int64(info.Mode()&0o700), cmp.Or(header.ModTime, info.ModTime())
	return w.add(&header, file)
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
