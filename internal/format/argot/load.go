package argot

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/parser"
	"golang.org/x/text/unicode/norm"

	"github.com/shelfwire/shelfwire/internal/format/source"
)

//go:embed tables
var builtIn embed.FS

const (
	settingsFile = "profile.yaml"
	outlineFile  = "lcc_callnums.json"
)

// A table turns codes into words. Its keys have passed through tableKey.
type table map[string]string

func tableKey(s string) string { return norm.NFC.String(strings.ToLower(s)) }

// find gives the words for a key in any letter case, or "". It spares ASCII the making of a key.
func (t table) find(key string) string {
	lower := make([]byte, 0, 128)
	for _, c := range []byte(key) {
		if c >= utf8.RuneSelf {
			return t[tableKey(key)]
		}
		if 'A' <= c && c <= 'Z' {
			c += 'a' - 'A'
		}
		lower = append(lower, c)
	}
	return t[string(lower)]
}

type tables struct {
	languages, countries            table
	relatorTerms, relatorCategories table
	identifierTypes, bibliographies table
	remappings                      table
	// locations holds the facet values of each library and location code.
	locations     map[string][]string
	locationNames table
	outline       *outline
}

// What is built in is parsed once, and shared by the profiles whose folders do not replace it.
var (
	builtInTables  sync.Map // by file name
	builtInOutline = sync.OnceValue(func() *outline { return newOutline(builtInClasses()) })
)

// DefaultProfile returns the built-in tables with neutral values.
var DefaultProfile = sync.OnceValue(func() *Profile {
	p, err := (&loader{digest: sha256.New()}).load()
	if err != nil {
		panic(err) // the files are embedded, and a test loads them
	}
	p.identity = defaultIdentity
	return p
})

// LoadProfile reads a profile folder. It gives the ready profile of that name if there is no
// such folder, and DefaultProfile if dir is "". An error names the file and the key.
func LoadProfile(dir string) (*Profile, error) {
	if dir == "" {
		return DefaultProfile(), nil
	}
	if IsReady(dir, ".") {
		return ParseProfile("extends: " + dir)
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, fmt.Errorf("profile: %w", err)
	}
	l := &loader{dir: dir, unread: make(map[string]string), digest: sha256.New()}
	for _, entry := range entries {
		// A table under a misspelt name must not be passed over in silence.
		name := usualName(entry.Name())
		if ext := filepath.Ext(name); (ext == ".yaml" || ext == ".json") && name[0] != '.' {
			if twin, ok := l.unread[name]; ok {
				return nil, fmt.Errorf("profile: %s and %s are the same table; keep one", twin, entry.Name())
			}
			l.unread[name] = filepath.Join(dir, entry.Name())
		}
	}
	if _, ok := l.unread[settingsFile]; !ok {
		return nil, fmt.Errorf("profile: %s has no %s", dir, settingsFile)
	}
	return l.load()
}

func usualName(file string) string { return strings.Replace(strings.ToLower(file), ".yml", ".yaml", 1) }

// ParseProfile reads the text of a profile.yaml that has no folder, and so can name no file.
func ParseProfile(text string) (*Profile, error) {
	text = strings.NewReplacer(source.ByteOrderMark, "", "\r\n", "\n").Replace(text)
	return (&loader{settings: []byte(text), digest: sha256.New()}).load()
}

type loader struct {
	// dir is the folder. A profile without one has its profile.yaml in settings.
	dir      string
	settings []byte
	// unread holds the paths of the folder's files by their usual names.
	unread map[string]string
	known  []string
	digest hash.Hash
	errs   []error
}

func (l *loader) load() (*Profile, error) {
	p := &Profile{}
	defaults, _ := builtIn.ReadFile("tables/" + settingsFile)
	l.errs = append(l.errs, p.readSettings(defaults))
	if l.settings != nil {
		l.note(settingsFile, l.settings)
		l.errs = append(l.errs, p.readSettings(l.settings))
	} else {
		l.read(settingsFile, p.readSettings)
	}
	if errors.Join(l.errs...) == nil {
		l.readLookups(p.Rules)
	}

	p.languages = l.table("marc_languages.yaml", nil)
	p.countries = l.table("countries_marc.yaml", nil)
	p.relatorTerms = l.table("relator_code_to_term.yaml", nil)
	p.relatorCategories = maps.Clone(l.table("relator_categories_local.yaml", relatorRanks))
	maps.Copy(p.relatorCategories, l.table("relator_categories.yaml", relatorRanks))
	p.identifierTypes = l.table("identifier_codes.yaml", nil)
	p.bibliographies = l.table("national_bibliography_codes.yaml", nil)
	p.remappings = l.table("subject_heading_remappings.yaml", nil)
	p.locations = make(map[string][]string)
	l.entries("location_hierarchy.yaml", func(code, paths string) error {
		p.locations[code] = locationFacets(paths)
		return nil
	})
	// The names are not in Argot, so a change to them converts nothing again.
	digest := l.digest
	l.digest = sha256.New()
	p.locationNames = l.table("location_names.yaml", nil)
	l.digest = digest
	l.read(outlineFile, func(data []byte) (err error) {
		p.outline, err = parseOutlineJSON(data)
		return err
	})
	if p.outline == nil {
		p.outline = builtInOutline()
	}

	for _, path := range l.unread {
		l.errs = append(l.errs, fmt.Errorf("%s: not a file of a profile; those are %s", path, strings.Join(l.known, ", ")))
	}
	if err := errors.Join(l.errs...); err != nil {
		return nil, err
	}
	p.identity = hex.EncodeToString(l.digest.Sum(nil)[:16])
	return p, nil
}

// read parses the folder's file of a name, or else the built-in one, if there is either.
func (l *loader) read(name string, parse func([]byte) error) {
	l.known = append(l.known, name)
	path, inFolder := l.unread[name]
	delete(l.unread, name)
	data, err := builtIn.ReadFile("tables/" + name)
	if inFolder {
		data, err = readText(path)
		l.note(name, data)
	} else if errors.Is(err, fs.ErrNotExist) {
		return
	}
	if err == nil {
		err = parse(data)
	}
	if err != nil {
		l.errs = append(l.errs, fmt.Errorf("%s: %w", path, err))
	}
}

// note makes a file part of the profile's identity.
func (l *loader) note(name string, data []byte) {
	fmt.Fprintf(l.digest, "%s %d\n%s", name, len(data), data)
}

func readText(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(source.Text(file))
	data = bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
	return bytes.TrimPrefix(data, []byte(source.ByteOrderMark)), err
}

// entries visits a table. A key may repeat, as in TRLN's list of countries; the last wins.
func (l *loader) entries(name string, visit func(key, value string) error) {
	l.read(name, func(data []byte) error {
		root, err := parseYAML(data, parser.AllowDuplicateMapKey())
		if err != nil {
			return err
		}
		return eachEntry(root, func(key string, node ast.Node) error {
			value, err := scalar(node)
			if err != nil {
				return err
			}
			if err := visit(key, value); err != nil {
				return fault(node, err)
			}
			return nil
		})
	})
}

// table reads a table whose values are any, or one of those allowed. The caller must not change it.
func (l *loader) table(name string, allowed []string) table {
	_, inFolder := l.unread[name]
	if shared, ok := builtInTables.Load(name); ok && !inFolder {
		l.known = append(l.known, name)
		return shared.(table)
	}
	t := make(table)
	l.entries(name, func(key, value string) error {
		switch {
		case value == "":
		case allowed != nil && !slices.Contains(allowed, value):
			return fmt.Errorf("%q is not one of %s", value, strings.Join(allowed, ", "))
		default:
			t[tableKey(key)] = value
		}
		return nil
	})
	if !inFolder {
		builtInTables.Store(name, t)
	}
	return t
}

// locationFacets turns "a;b|c" into a, a:b and c.
func locationFacets(paths string) []string {
	var facets []string
	for path := range strings.SplitSeq(paths, "|") {
		facet := ""
		for _, level := range collect(strings.Split(path, ";"), strings.TrimSpace) {
			facet = join(":", facet, level)
			facets = append(facets, facet)
		}
	}
	return facets
}
