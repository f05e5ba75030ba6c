package search

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/synonym"
	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/search/query"
	"github.com/shelfwire/shelfwire/internal/search/words"
	"github.com/shelfwire/shelfwire/internal/store"
)

const (
	maxSynonymLines    = 5_000
	maxSynonymsInALine = 20
	longestSynonymLine = 1_000
)

// Synonyms are a library's own. Each line has words and phrases that stand for each other, with commas between them.
type Synonyms struct{ Lines []string }

// Version is different for different lines.
func (s Synonyms) Version() string {
	return strconv.FormatUint(query.Hash(strings.Join(s.Lines, "\n")), 36)
}

// Synonyms gives an editor the synonyms.
func (s *Service) Synonyms(ctx context.Context) (Synonyms, error) {
	if err := auth.Require(ctx, auth.Editor); err != nil {
		return Synonyms{}, err
	}
	return store.View(ctx, s.store, func(r *store.Reader) (Synonyms, error) { return readSynonyms(ctx, r) })
}

func readSynonyms(ctx context.Context, r *store.Reader) (Synonyms, error) {
	lines, err := r.Synonym.Query().Order(synonym.ByID()).Select(synonym.FieldWords).Strings(ctx)
	return Synonyms{lines}, err
}

// SaveSynonyms replaces them all, and the next search heeds that. Blank lines are
// left out. Unless version is empty, the stored ones must still have it.
func (s *Service) SaveSynonyms(ctx context.Context, lines []string, version string) (Synonyms, error) {
	if err := auth.Require(ctx, auth.Editor); err != nil {
		return Synonyms{}, err
	}
	saved, err := tidySynonyms(lines)
	if err != nil {
		return Synonyms{}, err
	}
	return saved, s.store.InTx(ctx, func(tx *store.Tx) error {
		held, err := readSynonyms(ctx, &tx.Reader)
		switch {
		case err != nil || slices.Equal(held.Lines, saved.Lines):
			return err
		case version != "" && version != held.Version():
			return fault.New(fault.Conflict, "Someone else has changed the synonyms meanwhile.")
		}
		if _, err := tx.Synonym.Delete().Exec(ctx); err != nil {
			return err
		}
		tx.Touch() // searches read them again when the feed moves
		auth.Audit(ctx, tx, "synonyms.changed", uuid.Nil, "")
		return store.InBatches(saved.Lines, func(batch []string) error {
			return tx.Synonym.MapCreateBulk(batch, func(row *ent.SynonymCreate, i int) { row.SetWords(batch[i]) }).Exec(ctx)
		})
	})
}

func tidySynonyms(lines []string) (tidy Synonyms, _ error) {
	for i, line := range lines {
		members := synonymsIn(line)
		switch {
		case len(members) == 0:
			continue
		case len(line) > longestSynonymLine || len(members) > maxSynonymsInALine:
			return tidy, fault.New(fault.LimitExceeded, "Line %d is too long: it can have %d synonyms and %d characters.", i+1, maxSynonymsInALine, longestSynonymLine)
		case len(members) == 1 || strings.Contains(line, "=>"):
			return tidy, fault.New(fault.BadInput, "Line %d must have two or more synonyms, with commas between them.", i+1)
		}
		for _, member := range members {
			if count := len(words.Split(member)); count == 0 || count > query.LongestSynonym {
				return tidy, fault.New(fault.BadInput, "In line %d, %.40q must have from 1 to %d words.", i+1, member, query.LongestSynonym)
			}
		}
		tidy.Lines = append(tidy.Lines, strings.Join(members, ", "))
	}
	if len(tidy.Lines) > maxSynonymLines {
		return tidy, fault.New(fault.LimitExceeded, "There are %d lines; the limit is %d.", len(tidy.Lines), maxSynonymLines)
	}
	return tidy, nil
}

// synonymsIn also takes the semicolons and tabs of a line that was pasted from a spreadsheet.
func synonymsIn(line string) (members []string) {
	for member := range strings.FieldsFuncSeq(strings.ToValidUTF8(line, ""), func(r rune) bool { return strings.ContainsRune(",;\t\x00", r) }) {
		if !IsBlank(member) {
			members = append(members, strings.Join(strings.Fields(member), " "))
		}
	}
	return members
}

// loadSynonyms fills them in for a state. held, which may be nil, saves the stemming if they are the same.
func (s *Service) loadSynonyms(ctx context.Context, now, held *state) error {
	stored, err := store.View(ctx, s.store, func(r *store.Reader) (Synonyms, error) { return readSynonyms(ctx, r) })
	if err != nil {
		return err
	}
	now.synonymLines = stored.Lines
	if held != nil && slices.Equal(held.synonymLines, stored.Lines) {
		now.synonyms = held.synonyms
		return nil
	}
	sets := make([][]string, len(stored.Lines))
	for i, line := range stored.Lines {
		sets[i] = synonymsIn(line)
	}
	now.synonyms = query.NewSynonyms(sets)
	return nil
}
