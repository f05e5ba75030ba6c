package index

import (
	"bytes"
	"encoding/binary"
	"strings"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/internal/search/query"
	"github.com/shelfwire/shelfwire/internal/search/words"
)

// A Value is what a document has for a facet. The index's user numbers the facets.
type Value struct {
	Facet uint8
	Text  string
}

// A Document is one version of an item in the feed.
type Document struct {
	// Key is the same for all versions of an item.
	Key      int64
	Position int64
	// First says that the item is known to have had no earlier version.
	First   bool
	Removed bool
	// Scope is what the database is asked about to learn who may find the document.
	Scope  uuid.UUID
	Year   int
	Values []Value
	Details

	text [query.FieldCount][]byte
}

// Details are what few searches need. They stay on disk.
type Details struct {
	SortTitle, SortAuthor []byte
	// DuplicateKeys are equal for documents that may be duplicates.
	DuplicateKeys []uint64
}

// gap is a word that no query has. It keeps a phrase from running from one text into the next.
const gap = "¦ "

// Add makes a text searchable in a field.
func (d *Document) Add(field query.Field, text string) {
	if text == "" {
		return
	}
	held := d.text[field]
	all := held
	if len(held) > 0 {
		all = append(all, gap...)
	} else {
		all = make([]byte, 0, 2*len(text))
	}
	start := len(all)
	all = words.Append(all, text)
	// A MARC record says most things twice. The bound keeps the search linear.
	at := bytes.Index(held[:min(len(held), 4096)], all[start:])
	if repeated := at == 0 || at > 0 && held[at-1] == ' '; !repeated {
		d.text[field] = all
	}
}

// AddIdentifier makes searchable a word that the query package made.
func (d *Document) AddIdentifier(word string) {
	if word != "" {
		d.text[query.Identifiers] = append(append(d.text[query.Identifiers], word...), ' ')
	}
}

func (d *Document) length(field query.Field) byte {
	return byte(min(bytes.Count(d.text[field], []byte{' '}), 255))
}

// A block holds what is not words of the documents that one transaction wrote.
type block struct {
	// labels has each distinct scope and value once. Entries name them by number.
	labels, entries, details []byte
	numbers                  map[Value]uint64
	count                    int
}

// scopeFacet lets scopes be numbered as values are.
const scopeFacet = 255

// The flags of an entry.
const (
	flagRemoved = 1 << iota
	flagReplaces
)

func (b *block) add(d *Document) {
	var flags byte
	if d.Removed {
		flags |= flagRemoved
	}
	if !d.First {
		flags |= flagReplaces
	}
	b.entries = append(b.entries, flags, d.length(query.Title), d.length(query.Text))
	for _, n := range [...]uint64{uint64(d.Key), uint64(d.Year), b.number(Value{scopeFacet, string(d.Scope[:])}), uint64(len(d.Values))} {
		b.entries = binary.AppendUvarint(b.entries, n)
	}
	for _, value := range d.Values {
		b.entries = binary.AppendUvarint(b.entries, b.number(value))
	}
	b.details = binary.AppendUvarint(appendBytes(appendBytes(b.details, d.SortTitle), d.SortAuthor), uint64(8*len(d.DuplicateKeys)))
	for _, duplicateKey := range d.DuplicateKeys {
		b.details = binary.LittleEndian.AppendUint64(b.details, duplicateKey)
	}
	b.count++
}

func (b *block) number(value Value) uint64 {
	n, known := b.numbers[value]
	if !known {
		// The text is a part of its whole record, which the block must not keep in memory.
		value.Text = strings.Clone(value.Text)
		n = uint64(len(b.numbers))
		b.numbers[value] = n
		b.labels = appendBytes(append(b.labels, value.Facet), value.Text)
	}
	return n
}

func appendBytes[T string | []byte](dst []byte, text T) []byte {
	return append(binary.AppendUvarint(dst, uint64(len(text))), text...)
}

// A decoder reads what a block wrote. The block's checksum has been compared.
type decoder []byte

func (d *decoder) take(count int) (taken []byte) {
	taken, *d = (*d)[:count], (*d)[count:]
	return taken
}

func (d *decoder) number() uint64 {
	n, size := binary.Uvarint(*d)
	d.take(size)
	return n
}

func (d *decoder) bytes() []byte { return d.take(int(d.number())) }

func (d *decoder) details(into *Details) {
	into.SortTitle, into.SortAuthor, into.DuplicateKeys = d.bytes(), d.bytes(), into.DuplicateKeys[:0]
	for rest := d.bytes(); len(rest) > 0; rest = rest[8:] {
		into.DuplicateKeys = append(into.DuplicateKeys, binary.LittleEndian.Uint64(rest))
	}
}
