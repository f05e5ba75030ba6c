package index

import (
	"encoding/binary"
	"iter"
	"math/bits"
	"sync"

	"github.com/RoaringBitmap/roaring/v2"

	"github.com/shelfwire/shelfwire/internal/search/query"
)

// A place is where a word stands in a document: its number there, and then its field in three bits.
type place uint32

// nextWord is what parts the places of two neighbours.
const nextWord place = place(query.FieldCount)

func (p place) field() query.Field { return query.Field(p % nextWord) }

// postings are the documents of a segment that have a word. A document's rank is its number among them.
//
// They are stored as three counts, a roaring bitmap, the impacts, the fields and the places.
type postings struct {
	// One of the two has the documents.
	sparse []uint32
	dense  docSet
	// impacts says by rank how much the word tells of the document, and fields where it stands.
	impacts, fields []byte
	// places has for each document the size of its list, and then the steps from place to place.
	places span
}

const (
	postingsHeader = 3 * 4
	// mostSparse is where a roaring bitmap, too, changes from a list to bits.
	mostSparse = 4096
)

// postings are valid until the scratch loads others.
func (s *segment) postings(at uint64, sc *scratch) postings {
	header := s.bytes(span{at, at + postingsHeader})
	count, bitmapSize := uint64(binary.NativeEndian.Uint32(header)), uint64(binary.NativeEndian.Uint32(header[4:]))
	end := at + postingsHeader + bitmapSize + 2*count
	data := s.bytes(span{at + postingsHeader, end})
	p := postings{
		impacts: data[bitmapSize:][:count], fields: data[bitmapSize+count:],
		places: span{end, end + uint64(binary.NativeEndian.Uint32(header[8:]))},
	}
	if _, err := sc.bitmap.FromBuffer(data[:bitmapSize]); err != nil {
		panic(ErrDamaged)
	}
	if count <= mostSparse {
		p.sparse = sc.sparse[:count]
		sc.bitmap.ToExistingArray(&p.sparse)
		return p
	}
	clear(sc.dense[:])
	sc.bitmap.WriteDenseTo(sc.dense[:])
	p.dense = sc.dense[:(s.size()+63)/64]
	return p
}

// among yields those of some documents that have the word, in order, each with its rank.
func (p *postings) among(docs docSet) iter.Seq2[int, int] {
	return func(yield func(doc, rank int) bool) {
		for rank, doc := range p.sparse {
			if docs.has(int(doc)) && !yield(int(doc), rank) {
				return
			}
		}
		before := 0
		for i, word := range p.dense {
			for both := word & docs[i]; both != 0; both &= both - 1 {
				if !yield(i<<6|bits.TrailingZeros64(both), before+bits.OnesCount64(word&(both&-both-1))) {
					return
				}
			}
			before += bits.OnesCount64(word)
		}
	}
}

func (p *postings) addTo(docs docSet) {
	for _, doc := range p.sparse {
		docs.add(int(doc))
	}
	if p.dense != nil {
		docs.or(p.dense)
	}
}

// A placeReader walks forward through the places of postings.
type placeReader struct {
	rest []byte
	rank int
}

// list gives that of the document with a rank, which is past any that was asked for before.
func (r *placeReader) list(rank int) []byte {
	for {
		size, length := uint64(r.rest[0]), 1
		if size >= 0x80 {
			size, length = binary.Uvarint(r.rest)
		}
		end := length + int(size)
		list := r.rest[length:end]
		r.rest = r.rest[end:]
		r.rank++
		if r.rank > rank {
			return list
		}
	}
}

// A postingsWriter gathers one word's postings, in order of the documents.
type postingsWriter struct {
	docs                    []uint32
	impacts, fields, places []byte
	bitmap                  roaring.Bitmap
}

func (p *postingsWriter) add(doc int, impact byte, fields query.Fields, places []byte) {
	p.docs = append(p.docs, uint32(doc))
	p.impacts = append(p.impacts, impact)
	p.fields = append(p.fields, byte(fields))
	p.places = append(binary.AppendUvarint(p.places, uint64(len(places))), places...)
}

// flush writes what has been gathered, and forgets it.
func (p *postingsWriter) flush(w *fileWriter) {
	p.bitmap.Clear()
	p.bitmap.AddMany(p.docs)
	for _, count := range [...]int{len(p.docs), int(p.bitmap.GetSerializedSizeInBytes()), len(p.places)} {
		w.pending = binary.NativeEndian.AppendUint32(w.pending, uint32(count))
	}
	_, _ = p.bitmap.WriteTo(w) // the writer keeps its error
	for _, data := range [...][]byte{p.impacts, p.fields, p.places} {
		w.put(data)
	}
	p.docs, p.impacts, p.fields, p.places = p.docs[:0], p.impacts[:0], p.fields[:0], p.places[:0]
}

// A scratch is the memory that one search works in.
type scratch struct {
	bitmap roaring.Bitmap
	sparse [mostSparse]uint32
	dense  [maxDocs / 64]uint64
	// spare has sets that are not in use.
	spare []docSet

	// starts and followers are the occurrences of a phrase's first words, and of its next.
	starts, followers []occurrence
	tallies           []tally
	// counts is all zero between uses.
	counts, ordinals []uint32
}

var scratches = sync.Pool{New: func() any { return new(scratch) }}

// withScratch lends one. After a panic it is in no state to be used again.
func withScratch(use func(*scratch)) {
	sc := scratches.Get().(*scratch)
	use(sc)
	scratches.Put(sc)
}

// borrow gives an empty set of the same size as another.
func (sc *scratch) borrow(like docSet) docSet {
	if len(sc.spare) == 0 {
		return make(docSet, len(like), maxDocs/64)
	}
	last := len(sc.spare) - 1
	set := sc.spare[last][:len(like)]
	sc.spare = sc.spare[:last]
	clear(set)
	return set
}

func (sc *scratch) giveBack(set docSet) { sc.spare = append(sc.spare, set) }
