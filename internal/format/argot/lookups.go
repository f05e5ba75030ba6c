package argot

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/goccy/go-yaml/ast"

	"github.com/shelfwire/shelfwire/internal/format/marcrules"
	"github.com/shelfwire/shelfwire/internal/format/source"
)

// readLookups gives each rule that names a file the table in it.
func (l *loader) readLookups(rules marcrules.Rules) {
	for i := range rules {
		if rule := &rules[i]; rule.File != "" {
			if err := l.readLookup(rule); err != nil {
				l.errs = append(l.errs, fmt.Errorf("%s: %w", join(": ", labelIf(l.dir != "", filepath.Join(l.dir, settingsFile)), rule.String(), rule.File), err))
			}
		}
	}
}

func (l *loader) readLookup(rule *marcrules.Rule) error {
	switch {
	case l.dir == "":
		return errors.New("only a profile in a folder has files; write the values under table")
	case !filepath.IsLocal(rule.File):
		return errors.New("the file must be in the profile's folder")
	}
	data, err := readText(filepath.Join(l.dir, rule.File))
	if err != nil {
		return err
	}
	delete(l.unread, usualName(rule.File))
	l.note(rule.File, data)
	var pairs marcrules.Pairs
	switch filepath.Ext(usualName(rule.File)) {
	case ".yaml", ".json":
		var root ast.Node
		if root, err = parseYAML(data); err == nil {
			err = decodePairs(root, &pairs)
		}
	default:
		pairs, err = readColumns(data)
	}
	if err != nil {
		return err
	}
	if len(pairs) == 0 {
		return errors.New("the table is empty")
	}
	return rule.SetTable(pairs)
}

// readColumns takes the first separator that gives every row two cells, but for a title above them.
func readColumns(data []byte) (pairs marcrules.Pairs, _ error) {
	isWrong := func(row source.Row) bool {
		return len(row.Cells) < 2 || !isBlank(strings.Join(row.Cells[2:], ""))
	}
	furthest := 0
	for _, rows := range source.Readings(string(data)) {
		if first := slices.IndexFunc(rows, func(row source.Row) bool { return !isTitle(row) }); first > 0 {
			rows = rows[first:]
		}
		if wrong := slices.IndexFunc(rows, isWrong); wrong >= 0 {
			furthest = max(furthest, rows[wrong].Line)
			continue
		}
		for _, row := range rows {
			pairs = append(pairs, marcrules.Pair{Key: row.Cell(0), Value: row.Cell(1)})
		}
		return pairs, nil
	}
	return nil, fmt.Errorf("line %d: a row needs a key and a value, with a comma, a semicolon or a tab between them", furthest)
}

// isTitle holds for a lone cell, unless it is a row with another separator.
func isTitle(row source.Row) bool {
	return len(row.Cells) == 1 && !strings.ContainsAny(row.Cells[0], "\t;|")
}
