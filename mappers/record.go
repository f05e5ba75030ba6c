package mappers

import (
	"bytes"
	"cmp"
	"encoding/json"
	"unicode/utf8"

	"github.com/shelfwire/shelfwire/client"
	"github.com/shelfwire/shelfwire/content"
)

func registerRecords(r *Registry) {
	Register(r, func(m *Mapping, c *client.Collection) *content.CollectionCopy {
		if err := cmp.Or(content.CheckName("its name", c.Name), content.CheckName("its owner", c.Owner)); err != nil {
			m.Fail("%w", err)
		}
		return &content.CollectionCopy{
			ID: c.Id, Name: c.Name, Slug: slugOf(c), Owner: c.Owner, Description: c.Description, License: c.License, Public: c.Public,
		}
	})
	Register(r, func(m *Mapping, record *client.Record) *content.RecordCopy {
		mapped := &content.RecordCopy{BibJSON: object(m, "BibJSON", record.Bibjson)}
		if record.Argot != nil && string(*record.Argot) != "null" {
			mapped.Argot = object(m, "Argot", *record.Argot)
		}
		return mapped
	})
}

// slugOf keeps the hub's slug from being anything but a segment of an address.
func slugOf(c *client.Collection) string { return content.Slug(c.Slug, c.Id.String()) }

// object gives a JSON object on one line.
func object(m *Mapping, name string, document []byte) []byte {
	var compact bytes.Buffer
	if json.Compact(&compact, document) != nil || !bytes.HasPrefix(compact.Bytes(), []byte("{")) || !utf8.Valid(document) {
		m.Fail("its %s is not a JSON object", name)
	}
	return compact.Bytes()
}

// Collection maps one of the hub's collections.
func (r *Registry) Collection(remote *client.Collection) (content.CollectionCopy, error) {
	m := &Mapping{registry: r}
	mapped := Need[content.CollectionCopy](m, remote)
	return mapped, m.err
}

// Record maps one of the hub's records.
func (r *Registry) Record(remote *client.Record) (*content.RecordCopy, error) {
	m := &Mapping{registry: r}
	mapped := Map[*content.RecordCopy](m, remote)
	return mapped, m.err
}
