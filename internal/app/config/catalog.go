package config

import (
	"path/filepath"

	"github.com/shelfwire/shelfwire/internal/format/argot"
)

// A Catalog is one entry under catalogs:, as written. Package catalog checks it and supplies the defaults.
type Catalog struct {
	OAI   *OAI  `yaml:"oai"`
	Files *Drop `yaml:"files"`

	Profile string   `yaml:"profile"`
	Public  bool     `yaml:"public"`
	Every   Duration `yaml:"every"`

	RequireInventory *bool        `yaml:"require_inventory"`
	Suppressed       *Suppression `yaml:"suppressed"`
	// MaxDeletedPercent of the collection may go in one run without confirmation.
	MaxDeletedPercent *float64 `yaml:"max_deleted_percent"`

	Primo        *Primo        `yaml:"primo"`
	Availability *Availability `yaml:"availability"`
	Publish      []Target      `yaml:"publish"`

	Entry `yaml:"-"`
}

// OAI is a repository to harvest.
type OAI struct {
	URL       string    `yaml:"url"`
	Set       Text      `yaml:"set"`
	Prefix    string    `yaml:"prefix"`
	Overlap   *Duration `yaml:"overlap"`
	Reconcile *Duration `yaml:"reconcile"`
}

// A Drop is a folder that Alma publishes files to.
type Drop struct {
	Dir     string `yaml:"dir"`
	Pattern string `yaml:"pattern"`
}

// Primo is the drop of Alma's Primo publishing profile.
type Primo struct {
	Drop     `yaml:",inline"`
	IDPrefix Text `yaml:"id_prefix"`
	MMSID    Text `yaml:"mms_id"`
}

// A Suppression is a local field that marks a record as not for the public.
type Suppression struct {
	Field  argot.Spec `yaml:"field"`
	Values []Text     `yaml:"values"`
}

// Availability names one service, and how hard it may be worked.
type Availability struct {
	Summon *Summon `yaml:"summon"`
	Alma   *Alma   `yaml:"alma"`

	Every      Duration  `yaml:"every"`
	DailyCalls int       `yaml:"daily_calls"`
	Batch      int       `yaml:"batch"`
	Pace       *Duration `yaml:"pace"`
}

// Summon is its availability API.
type Summon struct {
	URL       string `yaml:"url"`
	ClientKey Text   `yaml:"client_key"`
}

// Alma is its bibs API.
type Alma struct {
	URL    string `yaml:"url"`
	APIKey Text   `yaml:"api_key"`
	// Reserve is how many of the institution's daily calls are left to its other programs.
	Reserve *int `yaml:"reserve"`
}

// A Target has one member set.
type Target struct {
	Dir  *DirTarget  `yaml:"dir"`
	Solr *SolrTarget `yaml:"solr"`
	TRLN *TRLNTarget `yaml:"trln"`
}

// A DirTarget is a folder.
type DirTarget struct {
	Path string `yaml:"path"`
}

// A SolrTarget is a core or a collection.
type SolrTarget struct {
	URL string `yaml:"url"`
}

// A TRLNTarget is the ingest API of the shared index.
type TRLNTarget struct {
	URL   string `yaml:"url"`
	Owner string `yaml:"owner"`
	Email string `yaml:"email"`
	Token Text   `yaml:"token"`
}

// placeIn makes the paths that are relative to the file's folder absolute, since a target is known by its path.
func (c *Catalog) placeIn(dir string) (err error) {
	paths := []*string{&c.Profile}
	if c.Files != nil {
		paths = append(paths, &c.Files.Dir)
	}
	if c.Primo != nil {
		paths = append(paths, &c.Primo.Dir)
	}
	for _, target := range c.Publish {
		if target.Dir != nil {
			paths = append(paths, &target.Dir.Path)
		}
	}
	for _, path := range paths {
		if *path != "" && !filepath.IsAbs(*path) && err == nil {
			*path, err = filepath.Abs(filepath.Join(dir, *path))
		}
	}
	return err
}
