package oai

import (
	"cmp"
	"context"
	"net/url"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/internal/records"
	"github.com/shelfwire/shelfwire/internal/store"
)

// identifierPrefix names no host, so that identifiers outlast a move and are the same on hub and sites.
const identifierPrefix = "urn:uuid:"

// setSpec is a collection's slug, with "~" and two hexadecimal digits for each byte beyond ASCII.
func setSpec(c *store.Collection) string {
	return strings.ReplaceAll(url.PathEscape(cmp.Or(c.Slug, c.LastSlug)), "%", "~")
}

func listSets(ctx context.Context, r *store.Reader) (*setList, error) {
	collections, err := r.Collections(ctx)
	collections = slices.DeleteFunc(collections, func(c *store.Collection) bool { return !c.Public })
	if len(collections) == 0 {
		return nil, cmp.Or(err, refuse(noSetHierarchy, "No collection is public."))
	}
	list := &setList{}
	for _, c := range collections {
		list.Sets = append(list.Sets, set{Spec: setSpec(c), Name: c.Name, Description: describeSet(c)})
	}
	return list, nil
}

func headerOf(row *store.Record) header {
	c := row.Collection
	h := header{Identifier: identifierPrefix + row.UUID.String(), Datestamp: stamp(c.PublicChanged), Set: setSpec(c)}
	if c.Public {
		h.Datestamp = stamp(max(row.Changed, c.PublicChanged))
	}
	if isDeleted(row) {
		h.Status = "deleted"
	}
	return h
}

// isDeleted holds too for the records of a collection that is no longer public.
func isDeleted(row *store.Record) bool { return row.Deleted || !row.Collection.Public }

func (p *Provider) itemOf(ctx context.Context, row *store.Record, f *format) item {
	it := item{Header: headerOf(row)}
	if !isDeleted(row) {
		it.Metadata = &foreignXML{f.write(records.Present(ctx, row, row.Collection), p.PublicURL)}
	}
	return it
}

// isVoid holds for a record that does not exist in the format.
func (it item) isVoid() bool { return it.Metadata != nil && it.Metadata.Element == nil }

// find gives a record with its Collection.
func find(ctx context.Context, r *store.Reader, identifier string) (*store.Record, error) {
	text, isOurs := strings.CutPrefix(identifier, identifierPrefix)
	id, _ := uuid.Parse(text) // no record has the nil UUID
	row, err := r.RecordByUUID(ctx, id)
	if row == nil || !isOurs || !row.Collection.Public && row.ID >= row.Collection.PublicUntil {
		return nil, cmp.Or(err, refuse(idDoesNotExist, "This repository has no item %.100q.", identifier))
	}
	return row, nil
}

func (p *Provider) getRecord(ctx context.Context, r *store.Reader, q *request) (*itemList, error) {
	row, err := find(ctx, r, q.identifier)
	if err != nil {
		return nil, err
	}
	it := p.itemOf(ctx, row, q.format)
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
	lacksMARC := !isDeleted(row) && records.Present(ctx, row, row.Collection).ConformingMARC() == nil
	return &formatList{slices.DeleteFunc(slices.Clone(formats), func(f *format) bool { return f.needsMARC && lacksMARC })}, nil
}
