package importer_test

import (
	"fmt"
	"log/slog"
	"strings"
	"testing"

	"github.com/shelfwire/shelfwire/internal/app"
	"github.com/shelfwire/shelfwire/internal/app/config"
)

func TestAMistakeIsRefusedAtStartWithItsLine(t *testing.T) {
	lines := []string{"format: ical", "period: weekly", "urls: [https://example.org/a]", "channels: {main: {name: Main}}"}
	dir := t.TempDir()
	for mistake, want := range map[string]string{
		"evry: 1h":                                `line 7: unknown`,
		"every: 5":                                `line 7: "5" is not a length of time`,
		"timezone: Europe/Kobenhavn":              `line 7: importers.test.timezone: the time zone`,
		"ahead: -1":                               `line 7: importers.test.ahead: give a number`,
		"layouts: [DD/MM]":                        `line 7: importers.test.layouts.0: "DD/MM" is not a layout`,
		"items: .a":                               `line 7: importers.test.items: the format ical has no use for it`,
		"options: {colour: red}":                  `line 7: unknown`,
		"headers: {a b: c}":                       `line 7: importers.test.headers.a b: HTTP does not allow`,
		"password: ${UNSET_IN_TESTS}":             `line 7: the variable`,
		"format: icall":                           `line 3: importers.test.format: "icall" is not one of`,
		"format: bibtx\ncollection: a":            `line 3: importers.test.format: "bibtx" is an unknown format`,
		"period: yearly":                          `line 4: importers.test.period: "yearly" is not`,
		"urls:\n  - http://a\n  - http://a/{wek}": `line 7: importers.test.urls.1: {wek} is not a placeholder`,
		"urls: http://a/{info}":                   `line 6: importers.test.channels.main: an address has {info}`,
		"channels: {main: {lang: dansk!}}":        `line 6: importers.test.channels.main.lang`,
	} {
		settings := strings.Join(lines, "\n") + "\n" + mistake
		for _, line := range lines {
			if key, _, _ := strings.Cut(line, " "); strings.HasPrefix(mistake, key) {
				settings = strings.Replace(strings.Join(lines, "\n"), line, mistake, 1)
			}
		}
		c, err := config.Load(configFile(t, settings))
		if err == nil {
			_, err = app.Open(t.Context(), app.Options{DataDir: dir, Config: c, Log: slog.New(slog.DiscardHandler)})
		}
		if !strings.Contains(fmt.Sprint(err), "shelfwire.yaml: "+want) {
			t.Errorf("%s\ngot  %v\nwant %s", mistake, err, want)
		}
	}
}
