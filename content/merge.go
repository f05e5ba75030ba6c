package content

import (
	"bytes"
	"cmp"
	"maps"
	"slices"

	"github.com/goccy/go-json"
	"github.com/google/uuid"
)

// A Version is all of a node that an editor writes.
type Version struct {
	Document
	TermIDs  []uuid.UUID `json:"termIds,omitempty"`
	Schedule Schedule    `json:"schedule"`
}

// Version gives what the node now says. The two share their parts.
func (n *Node) Version() Version { return Version{n.Document, SortedIDs(n.TermIDs()), n.Schedule} }

// A Side is one of two versions that are merged.
type Side int

// The sides.
const (
	Mine Side = iota
	Theirs
)

// Merge joins two versions that were made from base, field by field and paragraph by
// paragraph. Where both changed one thing, each in its own way, they clash and winner's stands.
func Merge(base, mine, theirs Version, winner Side) (merged Version, clashed bool) {
	m := &merger{winner: winner}
	merged.Title = pick(m, base.Title, mine.Title, theirs.Title)
	merged.PublicationDate = pick(m, base.PublicationDate, mine.PublicationDate, theirs.PublicationDate)
	merged.Language = pick(m, base.Language, mine.Language, theirs.Language)
	merged.Fields = m.fields(base.Fields, mine.Fields, theirs.Fields)
	merged.Paragraphs = m.paragraphs(base.Paragraphs, mine.Paragraphs, theirs.Paragraphs)
	merged.TermIDs = SortedIDs(Minus(slices.Concat(theirs.TermIDs, Minus(mine.TermIDs, base.TermIDs)), Minus(base.TermIDs, mine.TermIDs)))
	merged.Schedule.PublishAt = pick(m, base.Schedule.PublishAt, mine.Schedule.PublishAt, theirs.Schedule.PublishAt)
	merged.Schedule.UnpublishAt = pick(m, base.Schedule.UnpublishAt, mine.Schedule.UnpublishAt, theirs.Schedule.UnpublishAt)
	return merged, m.clashed
}

type merger struct {
	winner  Side
	clashed bool
}

func pick[T any](m *merger, base, mine, theirs T) T {
	switch {
	case same(mine, base):
		return theirs
	case same(theirs, base), same(theirs, mine):
		return mine
	}
	m.clashed = true
	if m.winner == Theirs {
		return theirs
	}
	return mine
}

func same[T any](a, b T) bool { return bytes.Equal(stored(a), stored(b)) }

func stored[T any](value T) []byte {
	data, _ := json.Marshal(value) // a checked document always has its JSON
	return data
}

// joined names the fields that make sense only together, and so count as one.
var joined = map[string]string{"end": "start", "allDay": "start", "location": "place"}

// partsOf gives a node type's fields as JSON, under the name of what they count as.
func partsOf(fields AnyFields) map[string]map[string]json.RawMessage {
	var values map[string]json.RawMessage
	_ = json.Unmarshal(stored(fields.Get()), &values) // it is an object
	parts := map[string]map[string]json.RawMessage{}
	for name, value := range values {
		part := cmp.Or(joined[name], name)
		if parts[part] == nil {
			parts[part] = map[string]json.RawMessage{}
		}
		parts[part][name] = value
	}
	return parts
}

func (m *merger) fields(base, mine, theirs AnyFields) AnyFields {
	typeName := base.Get().TypeName()
	if mine.Get().TypeName() != typeName || theirs.Get().TypeName() != typeName {
		return pick(m, base, mine, theirs)
	}
	baseParts, myParts, theirParts := partsOf(base), partsOf(mine), partsOf(theirs)
	values := map[string]json.RawMessage{}
	for _, part := range slices.Concat(slices.Collect(maps.Keys(myParts)), slices.Collect(maps.Keys(theirParts))) {
		maps.Copy(values, pick(m, baseParts[part], myParts[part], theirParts[part]))
	}
	merged := EmptyFields(typeName)
	_ = json.Unmarshal(stored(values), merged.Get()) // each value came from this type
	return merged
}

func (m *merger) paragraphs(base, mine, theirs []AnyParagraph) (merged []AnyParagraph) {
	baseIDs, baseByID := index(base)
	myIDs, mineByID := index(mine)
	theirIDs, theirsByID := index(theirs)
	for _, id := range m.order(baseIDs, myIDs, theirIDs) {
		if paragraph := pick(m, baseByID[id], mineByID[id], theirsByID[id]); paragraph != nil {
			merged = append(merged, *paragraph)
		}
	}
	return merged
}

// index gives the paragraphs' IDs in order. A repeated ID is made unique, in the same way in each version.
func index(paragraphs []AnyParagraph) (ids []uuid.UUID, byID map[uuid.UUID]*AnyParagraph) {
	byID = map[uuid.UUID]*AnyParagraph{}
	for i := range paragraphs {
		id := paragraphs[i].Get().identity().ID
		for byID[id] != nil {
			id = uuid.NewSHA1(id, nil)
		}
		ids, byID[id] = append(ids, id), &paragraphs[i]
	}
	return ids, byID
}

// order follows whoever moved paragraphs, and puts each that only the other has after its neighbour there.
func (m *merger) order(base, mine, theirs []uuid.UUID) []uuid.UUID {
	shared := func(ids []uuid.UUID) []uuid.UUID {
		return Minus(ids, slices.Concat(Minus(ids, base), Minus(ids, mine), Minus(ids, theirs)))
	}
	ordered, other := theirs, mine
	if !slices.Equal(pick(m, shared(base), shared(mine), shared(theirs)), shared(theirs)) {
		ordered, other = mine, theirs
	}
	ordered = slices.Clone(ordered)
	for i, id := range other {
		if slices.Contains(ordered, id) {
			continue
		}
		at := 0
		if i > 0 {
			at = slices.Index(ordered, other[i-1]) + 1
		}
		ordered = slices.Insert(ordered, at, id)
	}
	return ordered
}

// NameParts gives new paragraphs and media IDs that follow from all that the document says. Two
// people's new paragraphs then differ, and a form that is sent twice adds its paragraph once.
func (d *Document) NameParts(node uuid.UUID) { d.assignIDs(uuid.NewSHA1(node, stored(d))) }
