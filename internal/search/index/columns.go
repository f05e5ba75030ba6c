package index

import (
	"cmp"
	"math"
	"slices"

	"github.com/shelfwire/shelfwire/internal/search/query"
	"github.com/shelfwire/shelfwire/internal/search/words"
)

// columns gather all that is not words of a new segment's documents.
type columns struct {
	keys                              []int64
	years                             []uint16
	titleLengths                      []uint8
	languages                         []words.Languages
	works                             []uint64
	sortTitles, sortAuthors, payloads listWriter
	facets                            [FacetCount]facetWriter
}

type listWriter struct {
	ends  []uint32
	bytes []byte
}

func (l *listWriter) add(text []byte) {
	l.bytes = append(l.bytes, text...)
	l.ends = append(l.ends, uint32(len(l.bytes)))
}

func (l *listWriter) write(w *fileWriter) listSpan {
	return listSpan{Ends: putEnds(w, l.ends), Bytes: w.put(l.bytes)}
}

func putEnds(w *fileWriter, ends []uint32) span { return putColumn(w, slices.Insert(ends, 0, 0)) }

func (c *columns) size() int { return len(c.keys) }

func (c *columns) add(d *Document) {
	c.keys = append(c.keys, d.Key)
	c.years = append(c.years, d.Year)
	c.titleLengths = append(c.titleLengths, uint8(min(d.lengths[query.Title], math.MaxUint8)))
	c.languages = append(c.languages, d.Languages)
	c.works = append(c.works, d.Work)
	c.sortTitles.add(d.SortTitle)
	c.sortAuthors.add(d.SortAuthor)
	c.payloads.add(d.Payload)
	for _, value := range d.Values {
		c.facets[value.Facet].add(value.Text)
	}
	for i := range c.facets {
		c.facets[i].endDocument()
	}
}

// copyFrom adds the live documents of a part.
func (c *columns) copyFrom(p part) {
	keys, years, titleLengths := column[int64](p.segment, p.Keys), column[uint16](p.segment, p.Years), column[uint8](p.segment, p.TitleLengths)
	languages, works := column[words.Languages](p.segment, p.Languages), column[uint64](p.segment, p.Works)
	sortTitles, sortAuthors, payloads := p.list(p.SortTitles), p.list(p.SortAuthors), p.list(p.Payloads)
	var facets [FacetCount]facetColumn
	var labels [FacetCount]list
	for f := range Facet(FacetCount) {
		facets[f] = p.facet(f)
		labels[f] = p.list(p.Facets[f].Labels)
	}
	var d Document
	for doc := range p.live.all() {
		d = Document{
			Key: keys[doc], Year: years[doc], Languages: languages[doc], Work: works[doc], Values: d.Values[:0],
			SortTitle: sortTitles.at(doc), SortAuthor: sortAuthors.at(doc), Payload: payloads.at(doc),
		}
		d.lengths[query.Title] = int(titleLengths[doc])
		for f := range facets {
			for _, ordinal := range facets[f].of(doc) {
				d.Values = append(d.Values, Value{Facet(f), string(labels[f].at(int(ordinal)))})
			}
		}
		c.add(&d)
	}
}

func (c *columns) write(w *fileWriter) contents {
	byKey := make([]uint16, c.size())
	for doc := range byKey {
		byKey[doc] = uint16(doc)
	}
	slices.SortStableFunc(byKey, func(a, b uint16) int { return cmp.Compare(c.keys[a], c.keys[b]) })
	table := contents{
		Docs: uint32(c.size()), AllLanguages: words.AnyLanguage,
		Keys: putColumn(w, c.keys), ByKey: putColumn(w, byKey), Years: putColumn(w, c.years),
		TitleLengths: putColumn(w, c.titleLengths), Languages: putColumn(w, c.languages), Works: putColumn(w, c.works),
	}
	for _, languages := range c.languages {
		table.AnyLanguages |= languages
		table.AllLanguages &= languages
	}
	for i := range c.facets {
		table.Facets[i] = c.facets[i].write(w)
	}
	table.SortTitles, table.SortAuthors, table.Payloads = c.sortTitles.write(w), c.sortAuthors.write(w), c.payloads.write(w)
	return table
}
