package blob

import (
	"io"
	"os"
)

// A Shelf is a place in a bucket for files that go by name, such as backups.
type Shelf struct{ bucket *bucket }

// OpenShelf reads an address of the form https://HOST/BUCKET/PREFIX.
func OpenShelf(address string) (Shelf, error) {
	b, err := openBucket(address)
	return Shelf{b}, err
}

// Put stores a copy of a file under a name.
func (s Shelf) Put(name string, file *os.File) error {
	info, err := file.Stat()
	if err != nil {
		return err
	}
	return s.bucket.put(file, Entry{Hash: name, Size: info.Size()})
}

// Has reports whether a file is known to be there.
func (s Shelf) Has(name string) bool {
	file, err := s.Open(name)
	return err == nil && file.Close() == nil
}

// Open reads a file.
func (s Shelf) Open(name string) (io.ReadCloser, error) {
	file, _, err := s.bucket.open(name)
	return file, err
}

// Names lists the files.
func (s Shelf) Names() (names []string, _ error) {
	for entry, err := range s.bucket.list() {
		if err != nil {
			return nil, err
		}
		names = append(names, entry.Hash)
	}
	return names, nil
}

// Remove removes a file.
func (s Shelf) Remove(name string) error { return s.bucket.remove(name) }
