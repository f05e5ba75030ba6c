package saved_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/shelfwire/shelfwire/internal/format/yamlfile"
	"github.com/shelfwire/shelfwire/internal/intake/saved"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

func TestASecretStaysWithItsServer(t *testing.T) {
	const (
		importer = `{urls: ["https://me:SECRET1@a.example/{year}?keyword=jazz&api_key=SECRET2"], password: SECRET3, headers: {X-Auth: SECRET4, Accept: text/html}, fields: {key: .id}}`
		channels = `{urls: "https://{info}.example/", password: SECRET1, channels: {main: {info: a}}}`
		paths    = `{urls: ["https://a.example/SECRET1f3c9a71be5d4c28/a.ics", "https://a.example/SECRET2f3c9a71be5d4c28/a.ics"]}`
		catalog  = `{oai: {url: "https://a.example/oai?key=SECRET1"}, publish: [{trln: {url: "https://b.example", token: SECRET2}}, {trln: {url: "https://c.example", token: SECRET3}}]}`
	)
	for _, c := range []struct{ name, settings, old, edited, kept, cleared string }{
		{"unchanged", importer, "", "", "1234", ""},
		{"another path", importer, "{year}?keyword=jazz&", "new?", "1234", ""},
		{"the same origin, spelt otherwise", importer, "a.example", "A.example:443", "1234", ""},
		{"another host", importer, "a.example", "b.example", "", "password headers.X-Auth password api_key"},
		{"another port", importer, "a.example", "a.example:8443", "", "password headers.X-Auth password api_key"},
		{"without TLS", importer, "https:", "http:", "", "password headers.X-Auth password api_key"},
		{"a host behind a backslash", importer, "a.example", `a.example\\.b.example`, "", "password headers.X-Auth password api_key"},
		{"a second server", importer, `"],`, `","https://b.example/"],`, "12", "password headers.X-Auth"},
		{"a renamed header", importer, "X-Auth", "Accept-Auth", "123", ""},
		{"the same channels", channels, "", "", "1", ""},
		{"a channel that moves the host", channels, `"info":"a"`, `"info":"b"`, "", "password"},
		{"keys in paths", paths, "a.ics", "b.ics", "12", ""},
		{"a key in a path on another host", paths, "a.example", "b.example", "2", "path"},
		{"one target moved", catalog, "b.example", "d.example", "13", "publish.0.trln.token"},
		{"a target put first", catalog, `"publish":[`, `"publish":[{"solr":{"url":"https://e.example"}},`, "123", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			former, err := yamlfile.ParseTree(c.settings)
			hubtest.Must(t, err)
			shown, _ := saved.Masked(former).MarshalJSON()
			if strings.Contains(string(shown), "SECRET") || c.settings == importer && !strings.Contains(string(shown), `"Accept":"text/html"},"fields":{"key":".id"}`) {
				t.Fatalf("it is shown as %s", shown)
			}
			edited, err := yamlfile.TreeOfJSON(json.RawMessage(strings.Replace(strings.ReplaceAll(string(shown), `\u0026`, "&"), c.old, c.edited, 1)))
			hubtest.Must(t, err)
			cleared, kept := strings.Join(saved.Unmask(edited, former), " "), ""
			for _, after := range strings.Split(edited.YAML(), "SECRET")[1:] {
				kept += after[:1]
			}
			if kept != c.kept || cleared != c.cleared {
				t.Errorf("it kept %q and cleared %q:\n%s", kept, cleared, edited.YAML())
			}
		})
	}
}
