// Package blob stores files under the SHA-256 of their bytes, so that equal
// files are kept once and different ones never collide.
package blob

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"time"

	"github.com/shelfwire/shelfwire/internal/content"
)

// MaxSize is the size of the largest file that Put takes, in bytes.
const MaxSize = 100 << 20

// Errors of Put.
var (
	ErrTooLarge = errors.New("the file is too large")
	ErrEmpty    = errors.New("the file is empty")
	ErrMismatch = errors.New("the file's bytes do not match its hash")
)

// A Store is a folder of files. Several processes may share one.
type Store struct{ dir string }

const partialPattern = "partial-*"

// Open opens or creates the store in dir.
func Open(dir string) (*Store, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	s := &Store{dir: dir}
	s.removeAbandoned()
	return s, nil
}

// removeAbandoned clears away what killed processes were writing.
func (s *Store) removeAbandoned() {
	names, _ := fs.Glob(os.DirFS(s.dir), partialPattern)
	for _, name := range names {
		path := filepath.Join(s.dir, name)
		if info, err := os.Stat(path); err == nil && time.Since(info.ModTime()) > time.Hour {
			_ = os.Remove(path)
		}
	}
}

// Put stores what r holds, durably. Unless wantHash is empty, other bytes are refused.
func (s *Store) Put(r io.Reader, wantHash string) (content.Blob, error) {
	return s.Write(wantHash, MaxSize, func(w io.Writer) error {
		_, err := io.Copy(w, r)
		return err
	})
}

// Write is Put for a file of up to limit bytes that write produces.
func (s *Store) Write(wantHash string, limit int64, write func(io.Writer) error) (content.Blob, error) {
	return s.write(wantHash, limit, true, write)
}

// WriteUnsynced is Write for a file that a power cut may cost. It does not tell the file's type.
func (s *Store) WriteUnsynced(limit int64, write func(io.Writer) error) (content.Blob, error) {
	return s.write("", limit, false, write)
}

func (s *Store) write(wantHash string, limit int64, durable bool, write func(io.Writer) error) (content.Blob, error) {
	partial, err := os.CreateTemp(s.dir, partialPattern)
	if err != nil {
		return content.Blob{}, err
	}
	defer os.Remove(partial.Name())
	defer partial.Close()

	digest := sha256.New()
	out := &LimitedWriter{W: io.MultiWriter(partial, digest), Limit: limit}
	err = write(out)
	hash := hex.EncodeToString(digest.Sum(nil))
	switch {
	case err != nil:
		return content.Blob{}, err
	case out.Written == 0:
		return content.Blob{}, ErrEmpty
	case wantHash != "" && hash != wantHash:
		return content.Blob{}, ErrMismatch
	}

	path := s.path(hash)
	if !durable {
		stored := content.Blob{Hash: hash, Size: out.Written}
		// A copy that is there may be one that has to last.
		if info, err := os.Stat(path); err == nil && info.Size() == stored.Size {
			return stored, os.Chtimes(path, time.Time{}, time.Now())
		}
		return stored, cmp.Or(partial.Close(), os.MkdirAll(filepath.Dir(path), 0o700), os.Rename(partial.Name(), path))
	}
	if err := cmp.Or(partial.Sync(), partial.Close(), os.MkdirAll(filepath.Dir(path), 0o700)); err != nil {
		return content.Blob{}, err
	}
	if err := os.Rename(partial.Name(), path); err != nil {
		return content.Blob{}, err
	}
	if err := cmp.Or(syncDir(filepath.Dir(path)), syncDir(s.dir)); err != nil {
		return content.Blob{}, err
	}
	return s.Stat(hash)
}

// Get opens a file and tells its type from its bytes. The error is fs.ErrNotExist
// if there is none with that hash.
func (s *Store) Get(hash string) (io.ReadSeekCloser, content.Blob, error) {
	if !isHash(hash) {
		return nil, content.Blob{}, fs.ErrNotExist
	}
	file, err := os.Open(s.path(hash))
	if err != nil {
		return nil, content.Blob{}, err
	}
	stat, err := file.Stat()
	if err != nil {
		return nil, content.Blob{}, errors.Join(err, file.Close())
	}
	head := make([]byte, min(512, stat.Size()))
	if _, err := file.ReadAt(head, 0); err != nil {
		return nil, content.Blob{}, errors.Join(err, file.Close())
	}
	return file, content.Blob{Hash: hash, Size: stat.Size(), ContentType: http.DetectContentType(head)}, nil
}

// Stat is Get without the bytes.
func (s *Store) Stat(hash string) (content.Blob, error) {
	file, info, err := s.Get(hash)
	if err != nil {
		return content.Blob{}, err
	}
	return info, file.Close()
}

// Sweep removes the files that were last stored before a time and that keep does not want.
func (s *Store) Sweep(before time.Time, keep func(hash string) bool) error {
	s.removeAbandoned()
	names, err := fs.Glob(os.DirFS(s.dir), "??/*")
	for _, name := range names {
		// The folder is the operator's choice, and may hold other things.
		if hash := filepath.Base(name); isHash(hash) && !keep(hash) {
			if info, statErr := os.Stat(s.path(hash)); statErr == nil && info.ModTime().Before(before) {
				err = errors.Join(err, os.Remove(s.path(hash)))
			}
		}
	}
	return err
}

func isHash(name string) bool {
	raw, err := hex.DecodeString(name)
	return err == nil && len(raw) == sha256.Size
}

func (s *Store) path(hash string) string { return filepath.Join(s.dir, hash[:2], hash) }

func syncDir(path string) error {
	dir, err := os.Open(path)
	if err != nil {
		return err
	}
	return cmp.Or(dir.Sync(), dir.Close())
}
