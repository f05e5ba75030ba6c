package index

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
	"os"
	"path/filepath"
	"runtime"
	"sort"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/edsrzf/mmap-go"

	"github.com/shelfwire/shelfwire/internal/search/query"
	"github.com/shelfwire/shelfwire/internal/search/words"
)

const (
	// maxDocs is the most documents in a segment, so that one's number fits in 16 bits.
	maxDocs = 1 << 16
	// blockSize is how many bytes of a segment share a checksum.
	blockSize = 32 << 10
)

// ErrDamaged says that a search met a damaged file. The next one builds the index again.
var ErrDamaged = errors.New("the search index is damaged")

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// A span is a part of a segment's file.
type span struct{ Start, End uint64 }

// A listSpan is where a list of texts lies: a column of their ends, and their bytes.
type listSpan struct{ Ends, Bytes span }

// contents is the table at the end of a segment's body.
type contents struct {
	Docs uint32
	// AnyLanguages are those that some document has, and AllLanguages those that each has.
	AnyLanguages, AllLanguages words.Languages

	Dictionary span
	// These have a number for each document. ByKey has the documents in order of their keys.
	Keys, ByKey, Years, TitleLengths, Languages, Works span
	SortTitles, SortAuthors, Payloads                  listSpan
	Facets                                             [FacetCount]facetSpan
}

// A segment is a file that never changes, mapped into memory. Its body has the postings of each
// word, a dictionary of them, the columns and the contents. A checksum for each block follows.
//
// A block is checked when it is first read, so that nothing is read at the start. Reading a
// damaged one panics with ErrDamaged, and so segments are read only inside guard.
type segment struct {
	contents
	name       string
	body, sums []byte
	checked    []atomic.Bool

	dictionary func() dictionary
	// sources remembers where the words of recent patterns are.
	remembering sync.Mutex
	sources     map[query.Pattern][]source
}

func blocksIn(size int) int { return (size + blockSize - 1) / blockSize }

// openSegment maps a file whose body has a size. It stays mapped for as long as anything can read it.
func openSegment(dir, name string, size int) (*segment, error) {
	file, err := os.Open(filepath.Join(dir, name))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if info.Size() != int64(size+crc32.Size*blocksIn(size)) {
		return nil, ErrDamaged
	}
	mapped, err := mmap.Map(file, mmap.RDONLY, 0)
	if err != nil {
		return nil, err
	}
	s := &segment{name: name, body: mapped[:size], sums: mapped[size:], checked: make([]atomic.Bool, blocksIn(size))}
	runtime.AddCleanup(s, func(mapped mmap.MMap) { _ = mapped.Unmap() }, mapped)
	s.dictionary = sync.OnceValue(s.loadDictionary)
	return s, guard(s, func() error {
		table := s.bytes(span{uint64(size - binary.Size(s.contents)), uint64(size)})
		_, err := binary.Decode(table, binary.NativeEndian, &s.contents)
		return err
	})
}

func (s *segment) size() int { return int(s.Docs) }

func (s *segment) bytes(at span) []byte {
	for block := at.Start / blockSize; block*blockSize < at.End; block++ {
		if !s.checked[block].Load() {
			s.check(int(block))
		}
	}
	return s.body[at.Start:at.End:at.End]
}

func (s *segment) check(block int) {
	data := s.body[block*blockSize : min((block+1)*blockSize, len(s.body))]
	if crc32.Checksum(data, castagnoli) != binary.NativeEndian.Uint32(s.sums[crc32.Size*block:]) {
		panic(ErrDamaged)
	}
	s.checked[block].Store(true)
}

// A number is what a column can hold. Columns are in the machine's own byte order, since an index never leaves it.
type number interface {
	~uint8 | ~uint16 | ~uint32 | ~uint64 | ~int64
}

func column[T number](s *segment, at span) []T {
	raw := s.bytes(at)
	if len(raw) == 0 {
		return nil
	}
	return unsafe.Slice((*T)(unsafe.Pointer(&raw[0])), len(raw)/int(unsafe.Sizeof(T(0))))
}

// A list reads texts by their number.
type list struct {
	segment *segment
	start   uint64
	ends    []uint32
}

func (s *segment) list(at listSpan) list { return list{s, at.Bytes.Start, column[uint32](s, at.Ends)} }

func (l list) at(i int) []byte {
	return l.segment.bytes(span{l.start + uint64(l.ends[i]), l.start + uint64(l.ends[i+1])})
}

// find gives the documents with a key, deleted ones too.
func (s *segment) find(key int64) []uint16 {
	keys, byKey := column[int64](s, s.Keys), column[uint16](s, s.ByKey)
	if key < keys[byKey[0]] || key > keys[byKey[len(byKey)-1]] {
		return nil
	}
	from := sort.Search(len(byKey), func(i int) bool { return keys[byKey[i]] >= key })
	to := from
	for to < len(byKey) && keys[byKey[to]] == key {
		to++
	}
	return byKey[from:to]
}
