package oai

import (
	"cmp"
	"context"
	"net/url"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/collection"
	"github.com/shelfwire/shelfwire/ent/record"
	"github.com/shelfwire/shelfwire/internal/records"
	"github.com/shelfwire/shelfwire/internal/store"
)

// identifierPrefix names no host, so that identifiers outlast a move and are the same on hub and sites.
const identifierPrefix = "urn:uuid:"

// everPublic lists, by ID, the collections that harvesters can have seen. The records of
// one that is no longer public count as deleted.
func everPublic(ctx context.Context, r *store.Reader) ([]*ent.Collection, error) {
	all, err := r.Collection.Query().Where(collection.Or(collection.And(collection.Public(true), collection.SlugNotNil()), collection.PublicUntilGT(0))).All(ctx)
	slices.SortFunc(all, func(a, b *ent.Collection) int { return slices.Compare(a.ID[:], b.ID[:]) })
	return all, err
}

// setSpec is a collection's slug, with "~" and two hexadecimal digits for each byte beyond ASCII.
func setSpec(c *ent.Collection) string {
	return strings.ReplaceAll(url.PathEscape(cmp.Or(c.Slug, c.LastSlug)), "%", "~")
}

func listSets(ctx context.Context, r *store.Reader) (*setList, error) {
	collections, err := r.Collections(ctx, collection.Public(true))
	if len(collections) == 0 {
		return nil, cmp.Or(err, refuse(noSetHierarchy, "No collection is public."))
	}
	list := &setList{}
	for _, c := range collections {
		list.Sets = append(list.Sets, set{Spec: setSpec(c), Name: c.Name, Description: describeSet(c)})
	}
	return list, nil
}

func headerOf(row *ent.Record, c *ent.Collection) header {
	h := header{Identifier: identifierPrefix + row.UUID.String(), Datestamp: stamp(c.PublicChanged), Set: setSpec(c)}
	if c.Public {
		h.Datestamp = stamp(max(row.Changed, c.PublicChanged))
	}
	if isDeleted(row, c) {
		h.Status = "deleted"
	}
	return h
}

func isDeleted(row *ent.Record, c *ent.Collection) bool { return row.Deleted || !c.Public }

func (p *Provider) itemOf(ctx context.Context, row *ent.Record, c *ent.Collection, f *format) item {
	it := item{Header: headerOf(row, c)}
	if !isDeleted(row, c) {
		it.Metadata = &foreignXML{f.write(records.Present(ctx, row, c), p.Config.PublicURL)}
	}
	return it
}

// isVoid holds for a record that does not exist in the format.
func (it item) isVoid() bool { return it.Metadata != nil && it.Metadata.Element == nil }

// find gives a record with its collection as an edge.
func find(ctx context.Context, r *store.Reader, identifier string) (*ent.Record, error) {
	text, isOurs := strings.CutPrefix(identifier, identifierPrefix)
	id, _ := uuid.Parse(text) // no record has the nil UUID
	row, err := r.Record.Query().Where(record.UUID(id)).WithCollection().Only(ctx)
	if err != nil || !isOurs || !row.Edges.Collection.Public && row.ID >= row.Edges.Collection.PublicUntil {
		return nil, cmp.Or(ent.MaskNotFound(err), refuse(idDoesNotExist, "This repository has no item %.100q.", identifier))
	}
	return row, nil
}

func (p *Provider) getRecord(ctx context.Context, r *store.Reader, q *request) (*itemList, error) {
	row, err := find(ctx, r, q.identifier)
	if err != nil {
		return nil, err
	}
	it := p.itemOf(ctx, row, row.Edges.Collection, q.format)
	if it.isVoid() {
		return nil, refuse(cannotDisseminateFormat, "The record did not come from MARC. Ask for oai_dc.")
	}
	return &itemList{Records: []item{it}}, nil
}

func listFormats(ctx context.Context, r *store.Reader, identifier string) (*formatList, error) {
	if identifier == "" {
		return &formatList{formats}, nil
	}
	row, err := find(ctx, r, identifier)
	if err != nil {
		return nil, err
	}
	c := row.Edges.Collection
	lacksMARC := !isDeleted(row, c) && records.Present(ctx, row, c).ConformingMARC() == nil
	return &formatList{slices.DeleteFunc(slices.Clone(formats), func(f *format) bool { return f.needsMARC && lacksMARC })}, nil
}
