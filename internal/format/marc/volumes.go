package marc

import (
	"slices"
	"strings"
)

// danMARC2 describes a work in several volumes by a head record, which has its title and authors, and
// a record for each volume, which has only what is its own. Sections may stand between them.

// maxHeadBytes bounds what Heads keeps, which is room for some 100,000.
const maxHeadBytes = 64 << 20

// maxLevels bounds a chain of sections, which may be a circle.
const maxLevels = 4

var (
	// inheritedTags are the fields that a volume takes from its head if it has none.
	inheritedTags = []string{"009", "041", "100", "110", "241", "504", "600", "610", "630", "652", "666", "700", "710"}
	// inheritedCodes are the subfields that it takes into a field of its own.
	inheritedCodes = map[string]string{"008": "abdlt", "260": "ab"}
)

// Heads keeps the head and section records that have been read. The zero value is ready.
type Heads struct {
	// byID has them as MARC-in-JSON, which shares no memory with their file.
	byID map[string]string
	size int
}

// Note keeps a record if it is a head or a section.
func (h *Heads) Note(r *Record) {
	if level := r.Subfield("004", 'a'); r.Dialect != DanMARC2 || level != "h" && level != "s" || h.size > maxHeadBytes {
		return
	}
	if h.byID == nil {
		h.byID = map[string]string{}
	}
	text := string(r.AppendJSON(nil))
	h.byID[strings.Clone(r.ID())] = text
	h.size += len(text)
}

// MissingHead gives the id of the record above a volume or a section that lacks its title, or "".
func (r *Record) MissingHead() string {
	if level := r.Subfield("004", 'a'); r.Dialect != DanMARC2 || level != "b" && level != "s" {
		return ""
	}
	// A volume's own title begins with its number. One that has the work's title before that is whole.
	if title := r.First("245"); title != nil && len(title.Subfields) > 0 && title.Subfields[0].In("aA") && title.Has("gno") {
		return ""
	}
	return strings.ReplaceAll(r.Subfield("014", 'a'), " ", "")
}

// Join gives a volume or a section what it inherits. If a record above it has not
// been noted, it changes nothing, and gives that record's id.
func (h *Heads) Join(r *Record) (missing string) { return h.join(r, maxLevels) }

func (h *Heads) join(r *Record, levels int) (missing string) {
	id := r.MissingHead()
	if id == "" {
		return ""
	}
	head, err := ParseJSON(h.byID[id])
	if h.byID[id] == "" || err != nil || levels == 0 {
		return id
	}
	if missing = h.join(head, levels-1); missing == "" {
		r.inherit(head)
	}
	return missing
}

func (r *Record) inherit(head *Record) {
	own := &Record{Fields: r.Fields}
	r.Fields = slices.Clone(r.Fields)
	for _, f := range head.Fields {
		codes, isShared := inheritedCodes[f.Tag]
		switch lacks := own.First(f.Tag) == nil; {
		case f.Tag == "100" || f.Tag == "110":
			if own.First("100") == nil && own.First("110") == nil {
				r.insert(f)
			}
		case lacks && (isShared || f.Tag == "245" || slices.Contains(inheritedTags, f.Tag)):
			r.insert(f)
		case f.Tag == "245":
			if title := r.First(f.Tag); title.First('a') != f.First('a') || !f.Has("a") {
				title.Subfields = joinTitles(f.Subfields, title.Subfields)
			}
		case isShared:
			into := r.First(f.Tag)
			lacking := slices.DeleteFunc(slices.Clone(f.Subfields), func(sub Subfield) bool { return !sub.In(codes) || into.Has(string(sub.Code)) })
			into.Subfields = slices.Concat(lacking, into.Subfields)
		}
	}
}

func (r *Record) insert(f Field) {
	at := len(r.Fields)
	for at > 0 && r.Fields[at-1].Tag > f.Tag {
		at--
	}
	r.Fields = slices.Insert(r.Fields, at, f)
}

// joinTitles makes the volume's title a part of the work's, and puts the statements of responsibility last.
func joinTitles(head, volume []Subfield) []Subfield {
	var titles, statements []Subfield
	for i, sub := range slices.Concat(head, volume) {
		if i >= len(head) && sub.Code == 'a' {
			sub.Code = 'o'
		}
		if sub.In("efijk") {
			statements = append(statements, sub)
		} else {
			titles = append(titles, sub)
		}
	}
	return append(titles, statements...)
}
