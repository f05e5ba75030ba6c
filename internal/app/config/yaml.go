package config

import (
	"fmt"
	"strings"

	"github.com/shelfwire/shelfwire/internal/format/yamlfile"
)

// A document is the file that was read, kept to find the line of a key.
type document struct{ yamlfile.Location }

func decodeFile(path string, c *Config) (document, error) {
	location, err := yamlfile.Read(path, c)
	return document{location}, err
}

// errorAt takes a key such as alerts.email or cors_origins[0].
func (d document) errorAt(key string, err error) error {
	keys := strings.FieldsFunc(key, func(c rune) bool { return strings.ContainsRune(".[]", c) })
	return fmt.Errorf("line %d: %s: %w", d.At(keys...).Line(), key, err)
}
