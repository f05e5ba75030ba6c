// Package blob stores files under the SHA-256 of their bytes, so that equal
// files are kept once and different ones never collide.
package blob

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"io/fs"
	"iter"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/shelfwire/shelfwire/internal/platform/fault"
)

// MaxSize is the size of the largest file that Put takes, in bytes.
const MaxSize = 100 << 20

// Errors of Put.
var (
	ErrTooLarge = errors.New("the file is too large")
	ErrEmpty    = fault.Reason("the file is empty")
	ErrMismatch = errors.New("the file's bytes do not match its hash")
)

// A Store holds files in a folder or a bucket. Several processes may share one.
type Store struct {
	backend
	// dir holds the files that are being written.
	dir string
	// storage is nil for a folder.
	storage *Storage
}

// A backend is where finished files are kept.
type backend interface {
	put(partial *os.File, file Entry) error
	// open fails with fs.ErrNotExist for an unknown hash.
	open(hash string) (_ io.ReadSeekCloser, size int64, _ error)
	list() iter.Seq2[Entry, error]
	remove(hash string) error
}

// An Entry is a stored file, and when it was last stored.
type Entry struct {
	Hash   string
	Size   int64
	Stored time.Time
}

// Info describes a file by its bytes.
type Info struct {
	Hash        string
	Size        int64
	ContentType string
}

const partialPattern = "partial-*"

// Open opens or creates the store in dir.
func Open(dir string) (*Store, error) { return open(folder(dir), dir) }

func open(kept backend, dir string) (*Store, error) {
	if err := MakeDir(dir, 0o700); err != nil {
		return nil, err
	}
	s := &Store{backend: kept, dir: dir}
	s.RemovePartial(abandonedAfter)
	return s, nil
}

// abandonedAfter is longer than any process pauses while it writes a file.
const abandonedAfter = time.Hour

// RemovePartial clears away what killed processes were writing, if it has lain for a time.
func (s *Store) RemovePartial(age time.Duration) {
	names, _ := fs.Glob(os.DirFS(s.dir), partialPattern)
	for _, name := range names {
		path := filepath.Join(s.dir, name)
		if info, err := os.Stat(path); err == nil && time.Since(info.ModTime()) >= age {
			_ = os.Remove(path)
		}
	}
}

// Put stores what r holds, durably. Unless wantHash is empty, other bytes are refused.
func (s *Store) Put(r io.Reader, wantHash string) (Info, error) {
	return s.Write(wantHash, MaxSize, func(w io.Writer) error {
		_, err := io.Copy(w, r)
		return err
	})
}

// Write is Put for a file of up to limit bytes that write produces.
func (s *Store) Write(wantHash string, limit int64, write func(io.Writer) error) (Info, error) {
	partial, err := os.CreateTemp(s.dir, partialPattern)
	if err != nil {
		return Info{}, err
	}
	defer os.Remove(partial.Name())
	defer partial.Close()

	digest := sha256.New()
	out := &LimitedWriter{W: io.MultiWriter(partial, digest), Limit: limit}
	err = write(out)
	hash := hex.EncodeToString(digest.Sum(nil))
	switch {
	case err != nil:
		return Info{}, err
	case out.Written == 0:
		return Info{}, ErrEmpty
	case wantHash != "" && hash != wantHash:
		return Info{}, ErrMismatch
	}

	stored := Entry{Hash: hash, Size: out.Written}
	described, err := describe(partial, stored)
	if err != nil {
		return Info{}, err
	}
	if err := s.checkOwner(); err != nil {
		return Info{}, err
	}
	return described, s.put(partial, stored)
}

// describe leaves r at its start.
func describe(r io.ReadSeeker, file Entry) (Info, error) {
	head := make([]byte, min(512, file.Size))
	_, rewindErr := r.Seek(0, io.SeekStart)
	_, readErr := io.ReadFull(r, head)
	_, err := r.Seek(0, io.SeekStart)
	return Info{Hash: file.Hash, Size: file.Size, ContentType: http.DetectContentType(head)}, cmp.Or(rewindErr, readErr, err)
}

// Get opens a file and tells its type from its bytes. The error is fs.ErrNotExist
// if there is none with that hash.
func (s *Store) Get(hash string) (io.ReadSeekCloser, Info, error) {
	if !isHash(hash) {
		return nil, Info{}, fs.ErrNotExist
	}
	file, size, err := s.open(hash)
	if err != nil {
		return nil, Info{}, err
	}
	described, err := describe(file, Entry{Hash: hash, Size: size})
	if err != nil {
		return nil, Info{}, errors.Join(err, file.Close())
	}
	return file, described, nil
}

// Stat is Get without the bytes.
func (s *Store) Stat(hash string) (Info, error) {
	file, info, err := s.Get(hash)
	if err != nil {
		return Info{}, err
	}
	return info, file.Close()
}

// Verify reads a file, and fails unless it matches its hash.
func (s *Store) Verify(hash string) error {
	file, _, err := s.Get(hash)
	if err != nil {
		return err
	}
	defer file.Close()
	digest := sha256.New()
	if _, err := io.Copy(digest, file); err != nil || hex.EncodeToString(digest.Sum(nil)) == hash {
		return err
	}
	return ErrMismatch
}

// CheckWritable stores a file of random text and removes it.
func (s *Store) CheckWritable() error {
	file, err := s.Put(strings.NewReader(rand.Text()), "")
	if err != nil {
		return err
	}
	return s.remove(file.Hash)
}

// All lists the files. The folder or bucket is the operator's choice, and other things in it are passed over.
func (s *Store) All() iter.Seq2[Entry, error] {
	return func(yield func(Entry, error) bool) {
		for entry, err := range s.list() {
			if (err != nil || isHash(entry.Hash)) && !yield(entry, err) {
				return
			}
		}
	}
}

// Sweep removes the files that were last stored before a time and that keep does not want.
func (s *Store) Sweep(before time.Time, keep func(hash string) bool) error {
	s.RemovePartial(abandonedAfter)
	if err := s.CheckRemovable(context.Background()); err != nil {
		return err
	}
	for entry, err := range s.All() {
		if err == nil && entry.Stored.Before(before) && !keep(entry.Hash) {
			s.removeScaled(entry.Hash)
			err = s.remove(entry.Hash)
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

// Remove removes files, if they are there.
func (s *Store) Remove(hashes ...string) error {
	if len(hashes) == 0 {
		return nil
	}
	if err := s.CheckRemovable(context.Background()); err != nil {
		return err
	}
	for _, hash := range hashes {
		if !isHash(hash) {
			continue
		}
		s.removeScaled(hash)
		if err := s.remove(hash); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

func isHash(name string) bool {
	raw, err := hex.DecodeString(name)
	return err == nil && len(raw) == sha256.Size
}
