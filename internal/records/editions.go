package records

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/internal/format/bibjson"
	"github.com/shelfwire/shelfwire/internal/store"
)

// An edition is what tells apart the publications of one work. Any part may be missing.
type edition struct {
	// numbers are its DOI and OCLC numbers.
	numbers, isbns, publisher []string
	statement                 string
	isRecording               bool
}

// editionOf copies what it keeps, since any part of a document would keep the whole in memory.
func editionOf(r *bibjson.Record) edition {
	e := edition{statement: strings.Clone(number.FindString(r.Edition)), isRecording: r.Type == "audio" || r.Type == "video"}
	for _, id := range r.Identifier {
		switch id.Type {
		case "doi", "oclc":
			e.numbers = append(e.numbers, strings.Clone(strings.ToLower(id.ID)))
		case "isbn":
			e.isbns = append(e.isbns, isbnCore(id.ID))
		}
	}
	// A journal has one edition, however its publisher is named.
	if r.Journal.Name == "" {
		e.publisher = slices.DeleteFunc(wordsOf(strings.Clone(r.Publisher)), func(word string) bool { return slices.Contains(publisherWords, word) })
	}
	return e
}

// publisherWords are too common to tell that two names are of one publisher.
var publisherWords = strings.Fields("the and of press books book publishing publishers publications university verlag forlag editions inc ltd co")

// isbnCore is the same for an ISBN of 10 and of 13 digits.
func isbnCore(isbn string) string {
	digits := bibjson.Fold(isbn)
	if len(digits) == 13 {
		digits = strings.TrimPrefix(digits, "978")
	}
	return strings.Clone(digits[:max(0, len(digits)-1)])
}

func (e edition) differsFrom(other edition) bool {
	switch {
	case overlap(e.numbers, other.numbers) || overlap(e.isbns, other.isbns):
		return false
	case e.isbns != nil && other.isbns != nil, e.isRecording != other.isRecording, contradict(e.statement, other.statement):
		return true
	}
	return len(e.publisher) > 0 && len(other.publisher) > 0 && !overlap(e.publisher, other.publisher)
}

func overlap(a, b []string) bool {
	return slices.ContainsFunc(a, func(item string) bool { return slices.Contains(b, item) })
}

// SplitDuplicates parts groups of row IDs, each in order, so that none holds two editions or two records
// that a person has told apart. It gives those that still have several, in order of their first records.
func SplitDuplicates(ctx context.Context, r *store.Reader, groups [][]int64) (split [][]int64, _ error) {
	all := slices.Concat(groups...)
	editions := make(map[int64]edition, len(all))
	for ids := all; len(ids) > 0; {
		rows, used, err := r.RecordsInOrder(ctx, ids)
		if err != nil {
			return nil, err
		}
		for _, row := range rows {
			editions[row.ID] = editionOf(Describe(publicDocument(row)))
		}
		ids = ids[used:]
	}
	pairs, err := r.DistinctFrom(ctx, all)
	if err != nil {
		return nil, err
	}
	distinct := make(map[store.RecordPair]bool, len(pairs))
	for _, pair := range pairs {
		distinct[pair] = true
	}
	for _, group := range groups {
		split = append(split, partition(group, func(earlier, id int64) bool {
			return distinct[store.RecordPair{RecordID: earlier, OtherID: id}] || editions[id].differsFrom(editions[earlier])
		})...)
	}
	slices.SortFunc(split, func(a, b []int64) int { return cmp.Compare(a[0], b[0]) })
	return split, nil
}

// partition puts each record in the first part that has none which is apart from it, and drops those that stay alone.
func partition(ids []int64, areApart func(earlier, id int64) bool) (parts [][]int64) {
	for _, id := range ids {
		at := slices.IndexFunc(parts, func(part []int64) bool {
			offered := part[:min(len(part), MaxMerged)]
			return !slices.ContainsFunc(offered, func(earlier int64) bool { return areApart(earlier, id) })
		})
		if at < 0 {
			parts = append(parts, []int64{id})
		} else {
			parts[at] = append(parts[at], id)
		}
	}
	return slices.DeleteFunc(parts, func(part []int64) bool { return len(part) < 2 })
}

// MarkDistinct remembers that no two of some records are duplicates.
func (s *Service) MarkDistinct(ctx context.Context, ids []uuid.UUID) error {
	ids, err := severalRecords(ids)
	if err != nil {
		return err
	}
	return s.store.InTx(ctx, func(tx *store.Tx) error {
		var rowIDs []int64
		var pairs []store.RecordPair
		for _, id := range ids {
			row, err := editableRecord(ctx, &tx.Reader, id)
			if err != nil {
				return err
			}
			for _, other := range rowIDs {
				pairs = append(pairs, store.RecordPair{RecordID: min(row.ID, other), OtherID: max(row.ID, other)})
			}
			rowIDs = append(rowIDs, row.ID)
		}
		return tx.SaveRecordPairs(ctx, pairs)
	})
}
