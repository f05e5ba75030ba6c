package store

import (
	"cmp"
	"context"
	dbsql "database/sql"
	"fmt"
	"strconv"
	"strings"
	"time"
	"unsafe"

	"entgo.io/ent/dialect"
	"entgo.io/ent/dialect/sql"
	"github.com/goccy/go-json"
	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/node"
	"github.com/shelfwire/shelfwire/ent/nodefile"
	"github.com/shelfwire/shelfwire/ent/predicate"
)

// Reading nodes is most of a hub's work, and one statement scanned by hand takes a
// third of the time of ent's three. A name holds no control character, so those can
// part the terms. A merged term gives the one that it stands for.
const (
	nodeColumns        = "n.uuid, n.status, n.deleted, n.was_published, n.created, n.changed, n.revision, n.slug, n.copy, n.received"
	bookkeepingColumns = "n.origin, n.author, n.position, n.hub_position, n.sync_state, n.publish_at, n.unpublish_at"
	fieldEnd, termEnd  = "\x1f", "\x1e"
	termsColumn        = `(SELECT string_agg(t.id || '` + fieldEnd + `' || t.position || '` + fieldEnd + `' || t.hub_position || '` + fieldEnd +
		`' || t.kind || '` + fieldEnd + `' || t.slug || '` + fieldEnd + `' || t.name, '` + termEnd + `')
		FROM memberships m JOIN terms named ON named.id = m.term_id JOIN terms t ON t.id = coalesce(named.merged_into, named.id)
		WHERE m.node_id = n.id AND NOT m.departed)`
)

// NodeParts is a set of the parts of a node that a reader can do without.
type NodeParts uint8

// The parts.
const (
	NodeParagraphs NodeParts = 1 << iota
	NodeTerms
	// NodeBookkeeping is a node's origin, author, positions, schedule and whether it is submitted.
	NodeBookkeeping
	// nodeDocument is all of the document but the node's type.
	nodeDocument
)

// Without gives a reader whose nodes lack some parts. They must not be saved.
func (r *Reader) Without(parts NodeParts) *Reader {
	lean := *r
	lean.omitted |= parts
	return &lean
}

// NodesByID loads those of the nodes that exist, tombstones too.
func (r *Reader) NodesByID(ctx context.Context, ids []uuid.UUID) (map[uuid.UUID]*content.Node, error) {
	return scanNodes(ctx, r, node.FieldUUID, ids)
}

// Outlines loads nodes without their terms, and with nothing of their documents but the type.
func (r *Reader) Outlines(ctx context.Context, ids []uuid.UUID) (map[uuid.UUID]*content.Node, error) {
	return r.Without(nodeDocument|NodeTerms).NodesByID(ctx, ids)
}

func scanNodes[ID uuid.UUID | int64](ctx context.Context, r *Reader, idColumn string, ids []ID) (map[uuid.UUID]*content.Node, error) {
	var row nodeRow
	columns, targets := row.columns(r.omitted)
	nodes := make(map[uuid.UUID]*content.Node, len(ids))
	return nodes, InBatches(ids, func(batch []ID) error {
		marks, args := make([]string, len(batch)), make([]any, len(batch))
		for i, id := range batch {
			// SQLite would look each numbered parameter up by name.
			marks[i], args[i] = "?", id
			if r.dialect == dialect.Postgres {
				marks[i] = "$" + strconv.Itoa(i+1)
			}
		}
		query := "SELECT " + columns + " FROM nodes n WHERE n." + idColumn + " IN (" + strings.Join(marks, ",") + ")"
		return eachRow(ctx, r.conn, query, func(rows *dbsql.Rows) error {
			err := rows.Scan(targets...)
			if err == nil {
				nodes[row.id], err = row.node(r.omitted)
			}
			if err != nil {
				return fmt.Errorf("node %s: %w", row.id, err)
			}
			return nil
		}, args...)
	})
}

// A nodeRow is what is scanned for one node after another.
type nodeRow struct {
	id, origin                                        uuid.UUID
	status, deleted, wasPublished                     bool
	created, changed, revision, position, hubPosition int64
	publishAt, unpublishAt                            *int64
	author, slug, syncState, copy, received, document string
	terms                                             dbsql.NullString
}

// columns gives what to select, and where to scan it to.
func (row *nodeRow) columns(omitted NodeParts) (columns string, targets []any) {
	columns = nodeColumns + ", n.document"
	if omitted&nodeDocument != 0 {
		columns = nodeColumns + ", n.type"
	}
	targets = []any{&row.id, &row.status, &row.deleted, &row.wasPublished, &row.created, &row.changed, &row.revision, &row.slug, &row.copy, &row.received, &row.document}
	if omitted&NodeBookkeeping == 0 {
		columns += ", " + bookkeepingColumns
		targets = append(targets, &row.origin, &row.author, &row.position, &row.hubPosition, &row.syncState, &row.publishAt, &row.unpublishAt)
	}
	if omitted&NodeTerms == 0 {
		columns += ", " + termsColumn
		targets = append(targets, &row.terms)
	}
	return columns, targets
}

func (row *nodeRow) node(omitted NodeParts) (_ *content.Node, err error) {
	n := &content.Node{
		ID: row.id, Origin: row.origin, Author: row.author, Slug: row.slug, Revision: int(row.revision), Position: row.position,
		Status: row.status, Deleted: row.deleted, WasPublished: row.wasPublished, Submitted: row.syncState == string(content.Exported),
		Created: time.Unix(row.created, 0).UTC(), Changed: time.Unix(row.changed, 0).UTC(),
		Schedule: content.Schedule{PublishAt: timeOf(row.publishAt), UnpublishAt: timeOf(row.unpublishAt)},
	}
	switch {
	case row.copy != "":
		n.Copy = &content.Copy{Position: row.hubPosition}
		err = decodeInPlace(row.copy, n.Copy)
	case row.received != "":
		err = decodeInPlace(row.received, &n.Received)
	}
	if err != nil {
		return nil, err
	}
	if n.Terms, err = parseTerms(row.terms.String); err != nil {
		return nil, err
	}
	switch {
	case omitted&nodeDocument != 0:
		n.Fields = content.EmptyFields(row.document)
		return n, nil
	case omitted&NodeParagraphs != 0:
		// They come last. A quote within a text is escaped, and no type of node has a field of this name.
		if head, _, found := strings.Cut(row.document, `,"paragraphs":[`); found {
			return n, decodeInPlace(head+"}", &n.Document)
		}
	}
	return n, decodeInPlace(row.document, &n.Document)
}

// decodeInPlace lets the value's strings share the memory of the stored text, which the decoder only reads.
func decodeInPlace[T any](stored string, value *T) error {
	return json.UnmarshalWithOption(unsafe.Slice(unsafe.StringData(stored), len(stored)), value, json.DecodeNoCopyString())
}

func parseTerms(text string) (terms []content.Term, err error) {
	if text == "" {
		return nil, nil
	}
	for one := range strings.SplitSeq(text, termEnd) {
		fields := strings.Split(one, fieldEnd)
		if len(fields) != 6 {
			return nil, fmt.Errorf("a term is stored as %q", one)
		}
		t := content.Term{Kind: content.TermKind(fields[3]), Slug: fields[4], Name: fields[5]}
		var errs [3]error
		t.ID, errs[0] = uuid.Parse(fields[0])
		t.Position, errs[1] = strconv.ParseInt(fields[1], 10, 64)
		t.HubPosition, errs[2] = strconv.ParseInt(fields[2], 10, 64)
		terms = append(terms, t)
		err = cmp.Or(err, cmp.Or(errs[:]...))
	}
	return content.SortTerms(terms), err
}

// NodesInOrder is NodesByID as a list in the order of ids.
func (r *Reader) NodesInOrder(ctx context.Context, ids []uuid.UUID) (nodes []*content.Node, err error) {
	byID, err := r.NodesByID(ctx, ids)
	for _, id := range ids {
		if n := byID[id]; n != nil {
			nodes = append(nodes, n)
		}
	}
	return nodes, err
}

// NodeByID is NodesByID for one node. It gives nil if there is none.
func (r *Reader) NodeByID(ctx context.Context, id uuid.UUID) (*content.Node, error) {
	nodes, err := r.NodesByID(ctx, []uuid.UUID{id})
	return nodes[id], err
}

// NodeIDBySlug gives uuid.Nil if no node has the slug.
func (r *Reader) NodeIDBySlug(ctx context.Context, slug string) (uuid.UUID, error) {
	ids, err := uuidsOf(ctx, r.Node.Query().Where(node.Slug(slug)))
	return cmp.Or(ids...), err
}

func uuidsOf(ctx context.Context, query *ent.NodeQuery) (ids []uuid.UUID, err error) {
	err = query.Select(node.FieldUUID).Scan(ctx, &ids)
	return ids, err
}

// rowKeys gives the keys of the rows of those of the nodes that exist.
func (r *Reader) rowKeys(ctx context.Context, ids []uuid.UUID) (map[uuid.UUID]int64, error) {
	keys := make(map[uuid.UUID]int64, len(ids))
	return keys, InBatches(ids, func(batch []uuid.UUID) error {
		rows, err := r.Node.Query().Where(node.UUIDIn(batch...)).Select(node.FieldUUID).All(ctx)
		for _, row := range rows {
			keys[row.UUID] = row.ID
		}
		return err
	})
}

// ofNodes picks the rows of another table whose node_id names one of some nodes.
func ofNodes(ids ...uuid.UUID) func(*sql.Selector) {
	return func(s *sql.Selector) {
		nodes := sql.Dialect(s.Dialect()).Select(node.FieldID).From(sql.Table(node.Table))
		node.UUIDIn(ids...)(nodes)
		s.Where(sql.In(s.C("node_id"), nodes))
	}
}

func timeOf(seconds *int64) *time.Time {
	if seconds == nil {
		return nil
	}
	return new(time.Unix(*seconds, 0).UTC())
}

// FileIsPublic reports whether a published node uses the file.
func (r *Reader) FileIsPublic(ctx context.Context, hash string) (bool, error) {
	return r.Node.Query().Where(usesFile(hash), node.Status(true), node.Deleted(false)).Exist(ctx)
}

// NodesUsingFile lists the nodes that use a file, tombstones aside.
func (r *Reader) NodesUsingFile(ctx context.Context, hash string) ([]uuid.UUID, error) {
	return uuidsOf(ctx, r.Node.Query().Where(usesFile(hash), node.Deleted(false)))
}

func usesFile(hash string) predicate.Node {
	return idInTable(nodefile.Table, sql.EQ(nodefile.FieldHash, hash))
}

// idInTable takes a table that refers to nodes by the same column as their files do.
func idInTable(table string, where *sql.Predicate) predicate.Node {
	return func(s *sql.Selector) {
		s.Where(sql.In(s.C(node.FieldID), sql.Select(nodefile.FieldNodeID).From(sql.Table(table)).Where(where)))
	}
}
