package importer

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"time"

	"github.com/goccy/go-json"
	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/internal/content"
	"github.com/shelfwire/shelfwire/internal/format/listing"
	"github.com/shelfwire/shelfwire/internal/format/markup"
)

// An entry is an item that is ready to be stored.
type entry struct {
	holding
	item     *listing.Item
	document content.Document
}

// entries makes the documents of the items that belong in a batch, and rejects those that cannot be stored.
func (imp *Importer) entries(b *listing.Batch, items *listing.Items, term uuid.UUID, now time.Time) []entry {
	from, until := b.Period.Span(imp.Zone())

	var entries []entry
	for i := range items.List {
		it := &items.List[i]
		e := entry{item: it, holding: holding{ID: nodeID(term, it.Key), Series: shortHash([]byte(it.Series))}}
		if it.IsEvent() {
			ends := cmp.Or(it.End, it.Start)
			if ends.Before(b.Since) || imp.sliced() && (!it.Start.Before(until) || it.Start.Before(from) && !ends.After(from)) {
				continue
			}
			e.Start, e.End, e.Event, e.AllDay = it.Start.Unix(), ends.Unix(), true, it.AllDay
			e.UntilNext, e.Foreseen = it.UntilNext && it.End.IsZero(), ends.After(now)
		}
		it.Language = cmp.Or(b.Channel.Language, it.Language)
		if err := e.describe(it); err != nil {
			items.Reject(it.Line, it.Series, fmt.Errorf("%.60q: %w", it.Title, err))
			continue
		}
		entries = append(entries, e)
	}
	return entries
}

func (e *entry) describe(it *listing.Item) error {
	e.document = it.Document()
	e.document.FillDefaults(e.ID)
	if err := markup.Clean(&e.document, ""); err != nil {
		return err
	}
	encoded, err := json.Marshal(&e.document)
	e.Hash = shortHash(encoded)
	return err
}

func shortHash(data []byte) uint64 {
	sum := sha256.Sum256(data)
	return binary.LittleEndian.Uint64(sum[:])
}
