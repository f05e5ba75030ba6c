package backup

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/shelfwire/shelfwire/internal/platform/blob"
)

// A place is a folder or a bucket that holds backups.
type place interface {
	// Put takes a finished file, which is on the folder's own file system.
	Put(name string, file *os.File) error
	Has(name string) bool
	Open(name string) (io.ReadCloser, error)
	Names() ([]string, error)
	Remove(name string) error
}

// IsBucket tells the address of a bucket from a path.
func IsBucket(address string) bool { return strings.Contains(address, "://") }

func openPlace(address string) (place, error) {
	if IsBucket(address) {
		return blob.OpenShelf(address)
	}
	return folder(address), nil
}

// split parts a backup's path or address into its place and its name.
func split(address string) (_ place, name string, _ error) {
	if !IsBucket(address) {
		return folder(PlaceOf(address)), filepath.Base(address), nil
	}
	at, err := openPlace(PlaceOf(address))
	return at, address[strings.LastIndex(address, "/")+1:], err
}

// Open reads the backup at a path, or at an address in a bucket.
func Open(address string) (io.ReadCloser, error) {
	at, name, err := split(address)
	if err != nil {
		return nil, err
	}
	file, err := at.Open(name)
	if err != nil && IsBucket(address) {
		err = fmt.Errorf("%s: %w", address, err)
	}
	return file, err
}

// PlaceOf gives the folder or the bucket that a backup is in.
func PlaceOf(address string) string {
	if IsBucket(address) {
		return address[:strings.LastIndex(address, "/")]
	}
	return filepath.Dir(address)
}

// Replace writes a small file beside the backups, all at once.
func Replace(address string, data []byte) error {
	at, name, err := split(address)
	if err != nil {
		return err
	}
	beside, isFolder := at.(folder)
	if !isFolder {
		beside = folder(os.TempDir())
	}
	if err := blob.MakeDir(string(beside), 0o700); err != nil {
		return err
	}
	work, removeWork, err := newWorkDir(string(beside), ".shelfwire-file-")
	if err != nil {
		return err
	}
	defer removeWork()
	file, err := os.OpenFile(filepath.Join(work, name), os.O_CREATE|os.O_RDWR, 0o600)
	if err != nil {
		return err
	}
	defer file.Close()
	if _, err := file.Write(data); err != nil {
		return err
	}
	return at.Put(name, file)
}

type folder string

func (f folder) path(name string) string { return filepath.Join(string(f), name) }

func (f folder) Put(name string, file *os.File) error {
	if err := file.Sync(); err != nil {
		return err
	}
	if err := os.Rename(file.Name(), f.path(name)); err != nil {
		return err
	}
	return blob.Sync(string(f))
}

func (f folder) Has(name string) bool {
	_, err := os.Lstat(f.path(name))
	return err == nil
}

func (f folder) Open(name string) (io.ReadCloser, error) { return os.Open(f.path(name)) }

func (f folder) Names() (names []string, _ error) {
	entries, err := os.ReadDir(string(f))
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names, err
}

func (f folder) Remove(name string) error { return os.Remove(f.path(name)) }
