package config

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"github.com/shelfwire/shelfwire/internal/format/argot"
)

// Imports is the part of the configuration that all processes on one database
// must agree on. In the file, paths are relative to the file's folder.
type Imports struct {
	Uploads Uploads `yaml:"uploads"`
	Argot   Argot   `yaml:"argot"`
}

// Uploads says where tickets keep their files and find their plugins. Zero values are defaults.
type Uploads struct {
	DownloadCache string `yaml:"download_cache"`
	// KeepDays is how long a finished ticket's files stay in the cache.
	KeepDays       int           `yaml:"keep_days"`
	Plugins        string        `yaml:"plugins"`
	PluginTimeout  time.Duration `yaml:"plugin_timeout"`
	PluginOutputMB int64         `yaml:"plugin_output_mb"`
}

// Argot says how uploaded MARC becomes Argot.
type Argot struct {
	// Profile is a folder; empty gives the built-in tables and neutral values.
	Profile string `yaml:"profile"`
}

// maxPluginTimeout keeps a plugin's run within the hour that a job may take.
const maxPluginTimeout = 45 * time.Minute

// DefaultImports gives the defaults for the data in dataDir.
func DefaultImports(dataDir string) Imports {
	return Imports{Uploads: Uploads{
		DownloadCache: filepath.Join(dataDir, "download_cache"), KeepDays: 30,
		Plugins: filepath.Join(dataDir, "parserscrapers_plugins"), PluginTimeout: 10 * time.Minute, PluginOutputMB: 2048,
	}}
}

// Or fills in what is not set from other.
func (i Imports) Or(other Imports) Imports {
	return Imports{
		Uploads: Uploads{
			DownloadCache:  cmp.Or(i.Uploads.DownloadCache, other.Uploads.DownloadCache),
			KeepDays:       cmp.Or(i.Uploads.KeepDays, other.Uploads.KeepDays),
			Plugins:        cmp.Or(i.Uploads.Plugins, other.Uploads.Plugins),
			PluginTimeout:  cmp.Or(i.Uploads.PluginTimeout, other.Uploads.PluginTimeout),
			PluginOutputMB: cmp.Or(i.Uploads.PluginOutputMB, other.Uploads.PluginOutputMB),
		},
		Argot: cmp.Or(i.Argot, other.Argot),
	}
}

// Absolute returns the settings with paths that hold in any working folder.
func (i Imports) Absolute() (_ Imports, err error) {
	for _, path := range []*string{&i.Uploads.DownloadCache, &i.Uploads.Plugins, &i.Argot.Profile} {
		if *path != "" && err == nil {
			*path, err = filepath.Abs(*path)
		}
	}
	return i, err
}

func (u Uploads) check(doc document) error {
	negative := errors.New("it cannot be negative")
	switch {
	case u.KeepDays < 0:
		return doc.errorAt("uploads.keep_days", negative)
	case u.PluginOutputMB < 0:
		return doc.errorAt("uploads.plugin_output_mb", negative)
	case u.PluginTimeout < 0 || u.PluginTimeout > maxPluginTimeout:
		return doc.errorAt("uploads.plugin_timeout", fmt.Errorf("give a time of up to %.0fm, such as 30s or 10m", maxPluginTimeout.Minutes()))
	}
	return nil
}

func soundProfile(dir string) (string, error) {
	_, err := argot.LoadProfile(dir)
	return dir, err
}
