package argot

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/shelfwire/shelfwire/internal/format/marc"

	"github.com/goccy/go-yaml/ast"
)

// ReadyProfiles are those of library systems, which a library can use as they are or extend.
var ReadyProfiles = []string{"folio", "koha"}

// ReadyText gives the profile.yaml of one of ReadyProfiles.
func ReadyText(name string) string {
	text, _ := builtIn.ReadFile("tables/ready/" + name + ".yaml") // empty for any other name
	return string(text)
}

// IsReady reports whether a name means a ready profile. A folder of that name in dir comes first.
func IsReady(name, dir string) bool {
	if !slices.Contains(ReadyProfiles, name) {
		return false
	}
	_, err := os.Stat(filepath.Join(dir, name))
	return err != nil
}

var (
	folioProfile = sync.OnceValue(func() *Profile { return mustBeReady("folio") })
	kohaProfile  = sync.OnceValue(func() *Profile { return mustBeReady("koha") })
)

func mustBeReady(name string) *Profile {
	p, err := ParseProfile("extends: " + name)
	if err != nil {
		panic(err) // the files are embedded, and a test loads them
	}
	return p
}

// forPrivacyOf gives the profile that says what is private or suppressed in a record. Where no library has
// said so, that is the ready one of the system whose number the record has in a 999.
func (p *Profile) forPrivacyOf(record *marc.Record) *Profile {
	if !p.IsDefault() {
		return p
	}
	for i := range record.Fields {
		switch f := &record.Fields[i]; {
		case f.Tag != "999":
		case f.Ind1 == 'f' && f.Ind2 == 'f' && f.Has("i"):
			return folioProfile() // which may have taken the record over from Koha
		case f.Has("c") && !f.Has("abi"): // other systems have items there
			p = kohaProfile()
		}
	}
	return p
}

// readSettings lays a profile.yaml over what the profile has, and over the ready one that it extends.
func (p *Profile) readSettings(data []byte) error {
	root, err := parseYAML(data)
	if err != nil {
		return err
	}
	err = eachEntry(root, func(key string, node ast.Node) error {
		if key == "extends" {
			return p.extend(node)
		}
		return nil
	})
	if err != nil {
		return err
	}
	base := *p
	p.Rules, p.Private, p.PrivateIf, p.Suppressed, p.Statuses = nil, nil, nil, nil, nil
	if err := decode(root, reflect.ValueOf(p).Elem()); err != nil {
		return err
	}
	// Only now is it known which tags the file changes. A second reading gives those its own codes alone.
	p.Fields.forgetCodesOfMoved(base.Fields)
	if err := decode(root, reflect.ValueOf(p).Elem()); err != nil {
		return err
	}
	// These lists add to the ready profile's, so that naming one more private field publishes none.
	p.Rules = slices.Concat(base.Rules, p.Rules)
	p.Private = slices.Concat(base.Private, p.Private)
	p.PrivateIf = slices.Concat(base.PrivateIf, p.PrivateIf)
	p.Suppressed = slices.Concat(base.Suppressed, p.Suppressed)
	p.Statuses = slices.Concat(base.Statuses, p.Statuses)
	p.Text = string(data)
	return p.check()
}

func (p *Profile) extend(node ast.Node) error {
	name, err := scalar(node)
	if err != nil {
		return err
	}
	name = strings.ToLower(name)
	if !slices.Contains(ReadyProfiles, name) {
		return fault(node, fmt.Errorf("%q is not one of %s", name, strings.Join(ReadyProfiles, ", ")))
	}
	err = p.readSettings([]byte(ReadyText(name)))
	for i := range p.Rules {
		p.Rules[i].Origin = name
	}
	return err
}
