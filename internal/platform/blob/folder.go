package blob

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
)

// A folder keeps files on a local or a shared disk.
type folder string

func (f folder) path(hash string) string { return filepath.Join(string(f), hash[:2], hash) }

func (f folder) put(partial *os.File, file Entry) error {
	path := f.path(file.Hash)
	if err := partial.Sync(); err != nil {
		return err
	}
	if err := partial.Close(); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	if err := os.Rename(partial.Name(), path); err != nil {
		return err
	}
	if err := Sync(filepath.Dir(path)); err != nil {
		return err
	}
	return Sync(string(f))
}

func (f folder) open(hash string) (io.ReadSeekCloser, int64, error) {
	opened, err := os.Open(f.path(hash))
	if err != nil {
		return nil, 0, err
	}
	info, err := opened.Stat()
	if err != nil {
		return nil, 0, errors.Join(err, opened.Close())
	}
	return opened, info.Size(), nil
}

func (f folder) list() iter.Seq2[Entry, error] {
	return func(yield func(Entry, error) bool) {
		names, _ := fs.Glob(os.DirFS(string(f)), "??/*") // the pattern is valid
		for _, name := range names {
			info, err := os.Stat(filepath.Join(string(f), name))
			if err == nil && !yield(Entry{Hash: info.Name(), Size: info.Size(), Stored: info.ModTime()}, nil) {
				return
			}
		}
	}
}

func (f folder) remove(hash string) error { return os.Remove(f.path(hash)) }

// Sync makes a file's bytes, or the names in a folder, outlast a power cut.
func Sync(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	return cmp.Or(file.Sync(), file.Close())
}

// MakeDir is os.MkdirAll for a folder that must outlast a power cut.
func MakeDir(path string, mode fs.FileMode) error {
	parent := filepath.Dir(filepath.Clean(path))
	if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) || parent == path {
		return os.MkdirAll(path, mode)
	}
	if err := MakeDir(parent, mode); err != nil {
		return err
	}
	if err := os.MkdirAll(path, mode); err != nil {
		return err
	}
	return Sync(parent)
}
