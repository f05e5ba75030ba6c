package blob

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"io/fs"
	"path/filepath"
	"strings"
	"sync/atomic"

	"github.com/minio/minio-go/v7"
	"github.com/rogpeppe/go-internal/lockedfile"

	"github.com/shelfwire/shelfwire/internal/platform/fault"
)

// A Storage is a place in a bucket, with one database as its owner. A sweep removes what
// its own database does not use, so a second database there would lose the first one's files.
type Storage struct {
	address string
	bucket  *bucket
	// key is random, and kept in the database. Each restore makes a new one.
	key string
	// home tells the database from a copy of it, which has the same key.
	home func(context.Context) (string, error)
	// claiming is set from Claim until Confirm.
	claiming atomic.Bool
}

const (
	// ownerNote holds the owner's key.
	ownerNote = "owner"
	// homeNote holds the owner's home.
	homeNote = "home"
	// unfinished follows the key until its database is in place, so that a restore which fails can be run again.
	unfinished = " unfinished"
)

// ErrInUse is the error for a claim on a place that holds another database's files.
var ErrInUse = errors.New("it holds the files of another database")

var errNotOwner = fault.New(fault.Internal, "The storage for files now belongs to another database, so nothing is stored or removed there.")

var errCopy = fault.New(fault.Conflict, "This database has been copied or moved, so it removes no files from the storage. If the original is gone, run shelfwire storage take-over.")

// OpenStorage reads an address of the form https://HOST/BUCKET/PREFIX, for the database with a key.
func OpenStorage(address, key string, home func(context.Context) (string, error)) (*Storage, error) {
	b, err := openBucket(address)
	return &Storage{address: address, bucket: b, key: key, home: home}, err
}

// Open opens one of its stores. Files are written in dir first.
func (s *Storage) Open(name, dir string) (*Store, error) {
	within := *s.bucket
	within.prefix += name + "/"
	files, err := open(&within, dir)
	if err != nil {
		return nil, err
	}
	files.storage = s
	return files, nil
}

// note gives the text of a note, or "" if there is none.
func (s *Storage) note(ctx context.Context, name string) (string, error) {
	note, err := s.bucket.readNote(ctx, name)
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	return note, err
}

// Claim makes the place a new database's, until Confirm only loosely. Without force it
// fails with ErrInUse if the place has an owner, or files of the given stores.
func (s *Storage) Claim(ctx context.Context, force bool, stores ...string) error {
	if err := s.bucket.check(ctx); err != nil {
		return err
	}
	owner, err := s.note(ctx, ownerNote)
	if err != nil || owner == s.key {
		return err
	}
	if !force && !strings.HasSuffix(owner, unfinished) {
		if owner != "" {
			return ErrInUse
		}
		for _, name := range stores {
			for object := range s.bucket.client.ListObjectsIter(ctx, s.bucket.name, minio.ListObjectsOptions{Prefix: s.bucket.prefix + name + "/", MaxKeys: 1}) {
				return cmp.Or(s.bucket.explain(object.Err), ErrInUse)
			}
		}
	}
	s.claiming.Store(true)
	return s.bucket.writeNote(ctx, ownerNote, s.key+unfinished)
}

// Confirm completes this database's claim, or makes one on a place that has no owner.
// It leaves another's place alone.
func (s *Storage) Confirm(ctx context.Context) error {
	owner, err := s.note(ctx, ownerNote)
	if err != nil || owner != "" && owner != s.key+unfinished {
		return err
	}
	s.claiming.Store(false)
	return s.TakeOver(ctx)
}

// TakeOver makes this database the owner, and the only one of its copies that removes files.
func (s *Storage) TakeOver(ctx context.Context) error {
	home, err := s.home(ctx)
	if err != nil {
		return err
	}
	if err := s.bucket.writeNote(ctx, homeNote, home); err != nil {
		return err
	}
	return s.bucket.writeNote(ctx, ownerNote, s.key)
}

// checkOwner comes before each write. A copy passes, so that a database which has moved goes on working.
func (s *Storage) checkOwner(ctx context.Context) error {
	owner, err := s.note(ctx, ownerNote)
	switch {
	case err != nil:
		return err
	case owner == "", owner == s.key+unfinished && !s.claiming.Load():
		return s.Confirm(ctx)
	case strings.TrimSuffix(owner, unfinished) != s.key:
		return errNotOwner
	}
	return nil
}

// Ping fails if the files are in a bucket that does not answer.
func (s *Store) Ping(ctx context.Context) error {
	if s.storage == nil {
		return nil
	}
	_, err := s.storage.note(ctx, ownerNote)
	return err
}

// Identity is the same for processes that share their files, on whatever path each of them finds the folder.
func (s *Store) Identity() (string, error) {
	if s.storage != nil {
		return s.storage.address, nil
	}
	path := filepath.Join(s.dir, "identity")
	identity, _ := lockedfile.Read(path) // one that cannot be read cannot be written either
	if len(identity) > 0 {
		return string(identity), nil
	}
	err := lockedfile.Transform(path, func(old []byte) ([]byte, error) {
		identity = old
		if len(old) == 0 {
			identity = []byte(rand.Text())
		}
		return identity, nil
	})
	if err != nil {
		return "", err
	}
	// With another one after a power cut, a process would seem not to share the files of the one before it.
	return string(identity), errors.Join(Sync(path), Sync(s.dir))
}

func (s *Store) checkOwner() error {
	if s.storage == nil {
		return nil
	}
	return s.storage.checkOwner(context.Background())
}

// CheckRemovable fails if the files are in a bucket, where another database may use those that this one does not.
func (s *Store) CheckRemovable(ctx context.Context) error {
	if s.storage == nil {
		return nil
	}
	if err := s.storage.checkOwner(ctx); err != nil {
		return err
	}
	owners, err := s.storage.note(ctx, homeNote)
	if err != nil {
		return err
	}
	home, err := s.storage.home(ctx)
	if err == nil && home != owners {
		return errCopy
	}
	return err
}
