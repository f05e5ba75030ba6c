package bibtex

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/shelfwire/shelfwire/internal/format/source"
)

const (
	maxParentsSize = 64 << 20
	// maxAncestors bounds a chain of references, and so ends a circle of them.
	maxAncestors = 16
)

var errParentsSize = fmt.Errorf("%w of %d MB for all cross-referenced entries", source.ErrLimit, maxParentsSize>>20)

// parents holds the entries that others inherit from, by key in lower case.
type parents map[string]*entry

// parentKeys returns the keys that an entry inherits from, nearest first.
func (e *entry) parentKeys() []string {
	var keys []string
	for key := range strings.SplitSeq(e.get("xdata"), ",") {
		key = strings.TrimSpace(key)
		if key != "" {
			keys = append(keys, strings.ToLower(key))
		}
	}
	if key := strings.TrimSpace(e.get("crossref")); key != "" {
		keys = append(keys, strings.ToLower(key))
	}
	return keys
}

// findParents reads the file twice, for the keys and then for their entries: a
// parent may stand anywhere, and only parents are worth holding in memory.
func findParents(ctx context.Context, file *source.Spool) (parents, error) {
	found, size := make(parents), 0
	notes := []func(*entry){
		func(e *entry) {
			for _, key := range e.parentKeys() {
				if _, known := found[key]; !known {
					found[strings.Clone(key)] = nil
					size += len(key)
				}
			}
		},
		func(e *entry) {
			if parent, wanted := found[strings.ToLower(e.key)]; wanted && parent == nil {
				parent = e.clone()
				found[strings.ToLower(parent.key)] = parent
				size += e.size()
			}
		},
	}
	for _, note := range notes {
		for s := newScanner(ctx, file.Open()); ; {
			// Errors are left to the main reading, which meets them in their place.
			if err := s.scan(); err == nil {
				note(&s.entry)
			} else if errors.Is(err, io.EOF) || !source.IsSkipped(err) {
				break
			}
			if size > maxParentsSize {
				return nil, errParentsSize
			}
		}
	}
	return found, ctx.Err()
}

// ownFields belong to one entry alone. BibTeX would pass them on, but a chapter
// with its book's DOI would be taken for the book.
var ownFields = []string{
	"crossref", "xdata", "xref", "ids", "key", "label", "doi", "eprint", "url", "file", "abstract",
	"shorttitle", "shorthand", "sorttitle", "sortkey", "indextitle", "entryset", "related", "relatedtype",
}

// inherit gives e the fields that it lacks and its ancestors have.
func (p parents) inherit(e *entry) {
	has := make(map[string]bool)
	note := func(fields []field) {
		for _, f := range fields {
			has[f.name] = true
		}
		if has["year"] || has["date"] {
			has["year"], has["date"] = true, true
		}
	}
	note(e.fields)
	keys := e.parentKeys()
	for i := 0; i < len(keys) && i < maxAncestors; i++ {
		parent := p[keys[i]]
		if parent == nil {
			continue
		}
		own := len(e.fields)
		for _, f := range parent.fields {
			name := f.name
			if has["title"] && (name == "title" || name == "subtitle") {
				name = titlePrefix(parent.typ, e.typ) + name
			}
			isStated := name != f.name && parent.get(name) != ""
			if !has[name] && !isStated && (parent.typ == "xdata" || !slices.Contains(ownFields, name)) {
				e.fields = append(e.fields, field{name, f.value})
			}
		}
		note(e.fields[own:])
		keys = append(keys, parent.parentKeys()...)
	}
}

// titlePrefix says what a parent's title is to its child, as BibLaTeX has it.
func titlePrefix(parent, child string) string {
	switch {
	case parent == "periodical":
		return "journal"
	case strings.HasPrefix(parent, "mv"):
		return "main"
	case strings.HasPrefix(child, "in") || strings.HasPrefix(child, "supp") || child == "bookinbook" || child == "conference":
		return "book"
	}
	return ""
}
