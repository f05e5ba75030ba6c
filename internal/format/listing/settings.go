package listing

import (
	"github.com/goccy/go-yaml/ast"

	"github.com/shelfwire/shelfwire/internal/format/yamlfile"
)

// Settings are those of one importer, as written. Package importer checks them
// and supplies the defaults.
type Settings struct {
	Format   string                            `yaml:"format"`
	Period   string                            `yaml:"period"`
	Timezone string                            `yaml:"timezone"`
	Channels map[yamlfile.Text]ChannelSettings `yaml:"channels"`

	// Ahead and Behind count the periods after and before the present one.
	Ahead  *int              `yaml:"ahead"`
	Behind *int              `yaml:"behind"`
	Every  yamlfile.Duration `yaml:"every"`
	Short  ShortGrab         `yaml:"short"`
	// Horizon is how far recurrences are expanded, and Keep how long past events stay.
	Horizon yamlfile.Duration  `yaml:"horizon"`
	Keep    *yamlfile.Duration `yaml:"keep"`

	URLs     yamlfile.List            `yaml:"urls"`
	Headers  map[string]yamlfile.Text `yaml:"headers"`
	Username yamlfile.Text            `yaml:"username"`
	Password yamlfile.Text            `yaml:"password"`
	// Pace is the time between two requests to one host.
	Pace    *yamlfile.Duration `yaml:"pace"`
	Timeout yamlfile.Duration  `yaml:"timeout"`

	Drop       yamlfile.List     `yaml:"drop"`
	Items      string            `yaml:"items"`
	Fields     map[string]string `yaml:"fields"`
	Next       string            `yaml:"next"`
	Layouts    yamlfile.List     `yaml:"layouts"`
	DayStarts  yamlfile.Text     `yaml:"day_starts"`
	Collection string            `yaml:"collection"`
	// MaxDeletedPercent of the collection may go in one import without confirmation. It is no part of what is imported.
	MaxDeletedPercent *float64 `yaml:"max_deleted_percent" json:"-"`
	// Options belong to the format. See DecodeOptions.
	Options ast.Node `yaml:"options"`

	yamlfile.Location `yaml:"-"`
}

// A ShortGrab is a more frequent look at the nearest periods.
type ShortGrab struct {
	Ahead *int              `yaml:"ahead"`
	Every yamlfile.Duration `yaml:"every"`
}

// ChannelSettings are those of one Channel, as written.
type ChannelSettings struct {
	Name    yamlfile.Text `yaml:"name"`
	Info    yamlfile.Text `yaml:"info"`
	Lang    string        `yaml:"lang"`
	EmptyOK bool          `yaml:"empty_ok"`
}

// DecodeOptions reads options: into a struct with yaml tags, and refuses other keys.
func DecodeOptions[T any](s Settings, options *T) error {
	return yamlfile.Decode(s.Location, s.Options, options)
}
