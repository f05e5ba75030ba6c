package importer

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"time"

	"github.com/goccy/go-json"
	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/format/listing"
	"github.com/shelfwire/shelfwire/internal/format/markup"
)

// A preparedItem is an item with the document that is to be stored for it.
type preparedItem struct {
	listedNode
	item     *listing.Item
	document content.Document
}

// prepareItems makes the documents of the items that belong in a batch, and rejects those that cannot be stored.
func (imp *Importer) prepareItems(b *listing.Batch, items *listing.Items, term uuid.UUID, now time.Time) []preparedItem {
	from, until := b.Period.Span(imp.Zone())

	var prepared []preparedItem
	for i := range items.List {
		it := &items.List[i]
		e := preparedItem{item: it, listedNode: listedNode{ID: nodeID(term, it.Key), Series: shortHash([]byte(it.Series))}}
		if it.IsEvent() {
			ends := cmp.Or(it.End, it.Start)
			if ends.Before(b.Since) || imp.sliced() && (!it.Start.Before(until) || it.Start.Before(from) && !ends.After(from)) {
				continue
			}
			e.Start = it.Start.Unix()
			e.End = ends.Unix()
			e.Event = true
			e.AllDay = it.AllDay
			e.UntilNext, e.WasUpcoming = it.UntilNext && it.End.IsZero(), ends.After(now)
		}
		it.Language = cmp.Or(b.Channel.Language, it.Language)
		if err := e.describe(it); err != nil {
			items.Reject(it.Line, it.Series, fmt.Errorf("%.60q: %w", it.Title, err))
			continue
		}
		prepared = append(prepared, e)
	}
	return prepared
}

func (e *preparedItem) describe(it *listing.Item) error {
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
