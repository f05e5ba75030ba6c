package upload

import (
	"context"
	"fmt"
	"strings"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/format"
	"github.com/shelfwire/shelfwire/internal/format/bibjson"
	"github.com/shelfwire/shelfwire/internal/format/marc"
	"github.com/shelfwire/shelfwire/internal/format/marcbib"
	"github.com/shelfwire/shelfwire/internal/intake/ticket"
	"github.com/shelfwire/shelfwire/internal/records"
	"github.com/shelfwire/shelfwire/internal/store"
)

// volumes are the danMARC2 records that the parser could not join with their heads, which
// stand later in the file or in an earlier upload.
type volumes struct {
	heads marc.Heads
	// waiting has their numbers in the file.
	waiting records.Set
}

func (v *volumes) note(r *bibjson.Record, number int) {
	const dialectWithin = 100 // it follows the leader
	if text := marcbib.Text(r); !strings.Contains(text[:min(len(text), dialectWithin)], string(marc.DanMARC2)) {
		return
	}
	origin, err := marcbib.Source(r)
	if err != nil {
		return
	}
	defer origin.Release()
	v.heads.Note(origin)
	if origin.MissingHead() != "" && format.ExportOf(r) == nil {
		if v.waiting == nil {
			v.waiting = records.Set{}
		}
		v.waiting.Add(int64(number))
	}
}

// joinVolumes copies the BibJSON that has been staged, with its volumes made whole.
func (p *parseStep) joinVolumes(ctx context.Context, hash string, out *stagedWriter) error {
	file, err := p.open(hash)
	if err != nil {
		return err
	}
	defer file.Close()
	staged, err := newStagedReader(file, 0, 0)
	if err != nil {
		return err
	}
	for !staged.ended {
		documents, numbers, err := staged.next(store.BatchSize)
		for i := 0; i < len(documents) && err == nil; i++ {
			out.number = numbers[i]
			if p.volumes.waiting.Has(int64(out.number)) {
				documents[i], err = p.joinVolume(ctx, documents[i], out.number)
			}
			if err == nil {
				err = out.write(documents[i])
			}
		}
		if err != nil {
			return err
		}
	}
	return out.close(p.metadata)
}

func (p *parseStep) joinVolume(ctx context.Context, document []byte, number int) ([]byte, error) {
	volume, err := marcbib.In(string(document))
	if err != nil {
		return nil, err
	}
	sought := map[string]bool{}
	for missing := p.volumes.heads.Join(volume); missing != ""; missing = p.volumes.heads.Join(volume) {
		if sought[missing] {
			p.problems = append(p.problems, ticket.Problem{Severity: ticket.Warning, Record: number, Message: fmt.Sprintf(
				"The record is a volume of %.40s, which neither the file nor the collection has, and so lacks the title of the work. Upload the two together.", missing)})
			return document, nil
		}
		sought[missing] = true
		if err := p.noteStoredHead(ctx, missing); err != nil {
			return nil, err
		}
	}
	return records.Encode(nil, new(marcbib.Map(volume)))
}

// noteStoredHead takes only what is public, since the uploader may be an editor.
func (p *parseStep) noteStoredHead(ctx context.Context, id string) error {
	found, err := p.records.RecordsCalled(auth.As(ctx, auth.Operator), p.ticket.CollectionID.String(), id)
	for _, r := range found {
		if head, err := marcbib.In(r.PublicBibJSON()); err == nil {
			p.volumes.heads.Note(head)
		}
	}
	return err
}
