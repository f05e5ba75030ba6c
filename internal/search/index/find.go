package index

import (
	"bytes"
	"cmp"
	"context"
	"database/sql"
	"math/bits"
	"runtime"
	"slices"
	"strings"

	"github.com/shelfwire/shelfwire/internal/platform/parallel"
	"github.com/shelfwire/shelfwire/internal/search/query"
)

// manyMatches is how many one core fetches before the others are called in.
const manyMatches = 5_000

// A span is the documents from one number up to another, and what was found among them.
type span struct {
	from, to int32
	hits     []Hit
	err      error
}

// find gives the documents that have a term of each group.
func (v *View) find(ctx context.Context, groups [][]query.Term, passes func(int32) bool) ([]Hit, error) {
	// FTS4 works out a phrase or a prefix whole, whatever part of its matches is asked for.
	limit := manyMatches
	if slices.ContainsFunc(slices.Concat(groups...), func(t query.Term) bool { return t.Prefix || len(t.Words) > 1 }) {
		limit = -1
	}
	first := v.fetch(ctx, groups, span{to: int32(len(v.entries))}, limit)
	hits, err := first.hits, first.err
	for _, s := range parallel.Map(first.shares(), func(s span) span { return v.fetch(ctx, groups, s, -1) }) {
		hits = append(hits, s.hits...)
		err = cmp.Or(err, s.err)
	}
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(hits, func(h Hit) bool { return !passes(h.doc) }), nil
}

// shares divides what is left of a span among the cores. Each must pass over the matches before its own, so few will do.
func (s span) shares() (shares []span) {
	for left := int32(min(runtime.GOMAXPROCS(0), 4)); s.from < s.to && s.err == nil; left-- {
		share := span{from: s.from, to: s.to - (s.to-s.from)/left*(left-1)}
		shares = append(shares, share)
		s.from = share.to
	}
	return shares
}

// fetch takes up to limit matches, or all for -1, and leaves in the span the documents after them.
// They come as one row, which is many times faster than a row for each. For each document
// and term, matchinfo gives 32 bits: the fields that have the term.
func (v *View) fetch(ctx context.Context, groups [][]query.Term, s span, limit int) span {
	const statement = `SELECT group_concat(docid), CAST(group_concat(fields, '') AS BLOB) FROM
		(SELECT docid, matchinfo(words#, 'b') AS fields FROM words# WHERE words# MATCH ? AND docid >= ? AND docid < ? LIMIT ? OFFSET 0)`
	var docs, fields sql.RawBytes
	rest := span{from: s.to, to: s.to}
	rest.err = each(ctx, v.file.readers, v.sql(statement), []any{expression(groups), s.from, s.to, limit}, []any{&docs, &fields}, func() error {
		if len(docs) == 0 {
			return nil
		}
		terms, count := weigh(groups), bytes.Count(docs, []byte{','})+1
		if len(fields) != 4*len(terms)*count {
			return errUnusable
		}
		rest.hits = make([]Hit, 0, count)
		var doc int32
		for digits := range bytes.SplitSeq(docs, []byte{','}) {
			doc = 0
			for _, digit := range digits {
				doc = 10*doc + int32(digit-'0')
			}
			if score := score(&v.entries[doc], terms, fields); score > 0 {
				rest.hits = append(rest.hits, Hit{doc, score})
			}
			fields = fields[4*len(terms):]
		}
		if count == limit {
			rest.from = doc + 1
		}
		return nil
	})
	return rest
}

// expression is safe because words hold only letters and digits, and are never upper case.
// FTS4 can keep only a single word to a single field; score sees to the rest.
func expression(groups [][]query.Term) string {
	all := make([]string, len(groups))
	for i, group := range groups {
		either := make([]string, len(group))
		for j, term := range group {
			either[j] = strings.Join(term.Words, " ")
			if term.Prefix {
				either[j] += "*"
			}
			if len(term.Words) == 1 && bits.OnesCount8(uint8(term.In)) == 1 {
				either[j] = columnNames[bits.TrailingZeros8(uint8(term.In))] + ":" + either[j]
			} else {
				either[j] = `"` + either[j] + `"`
			}
		}
		all[i] = "(" + strings.Join(either, " OR ") + ")"
	}
	return strings.Join(all, " AND ")
}
