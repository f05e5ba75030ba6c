package collections

import (
	"bytes"
	"context"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/shelfwire/shelfwire/internal/format/bibjson"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/records"
	"github.com/shelfwire/shelfwire/internal/web/ui"
)

// A recordForm holds a record's common keys as plain text, and under "rest" all others as JSON.
type recordForm map[string]string

var (
	shortKeys  = []string{"type", "year", "volume", "number", "pages", "publisher"}
	textKeys   = append([]string{"title", "abstract"}, shortKeys...)
	peopleKeys = []string{"author", "editor"}
)

func formOf(record *records.Record) recordForm {
	form := recordForm{"position": strconv.FormatInt(record.Position, 10)}
	var rest []string
	for key, value := range gjson.ParseBytes(record.BibJSON).ForEach {
		switch {
		case slices.Contains(textKeys, key.Str):
			form[key.Str] = value.Str
		case slices.Contains(peopleKeys, key.Str):
			form[key.Str] = strings.Join(names(value), "\n")
		default:
			rest = append(rest, key.Raw+":"+value.Raw)
		}
	}
	form["rest"] = indented([]byte(object(rest)))
	return form
}

// document joins the form's parts. A person whose name is unchanged keeps what else old says of them.
func (f recordForm) document(ctx context.Context, old *records.Record) ([]byte, error) {
	if err := json.Unmarshal([]byte(f["rest"]), new(map[string]json.RawMessage)); err != nil && f["rest"] != "" {
		return nil, ui.Fault(ctx, fault.BadInput, "The other fields are not a JSON object: %s.", err)
	}
	var members []string
	for _, key := range textKeys {
		if f[key] != "" {
			members = append(members, quoted(key)+":"+quoted(f[key]))
		}
	}
	for _, key := range peopleKeys {
		if f[key] != "" {
			members = append(members, quoted(key)+":"+people(f[key], gjson.GetBytes(old.BibJSON, key)))
		}
	}
	for key, value := range gjson.Parse(f["rest"]).ForEach {
		if f[key.Str] != "" && (slices.Contains(textKeys, key.Str) || slices.Contains(peopleKeys, key.Str)) {
			return nil, ui.Fault(ctx, fault.BadInput, "%q has a field of its own, and stands among the other fields too.", key.Str)
		}
		members = append(members, key.Raw+":"+value.Raw)
	}
	return []byte(object(members)), nil
}

func people(lines string, old gjson.Result) string {
	known := map[string][]string{}
	for _, person := range old.Array() {
		name := person.Get("name").Str
		known[name] = append(known[name], person.Raw)
	}
	var list []string
	for line := range strings.Lines(lines) {
		if name := strings.TrimSpace(line); len(known[name]) > 0 {
			list = append(list, known[name][0])
			known[name] = known[name][1:]
		} else if name != "" {
			list = append(list, quoted(name))
		}
	}
	return "[" + strings.Join(list, ",") + "]"
}

func quoted(text string) string { return string(bibjson.AppendString(nil, text)) }

func object(members []string) string { return "{" + strings.Join(members, ",") + "}" }

func indented(document []byte) string {
	var out bytes.Buffer
	_ = json.Indent(&out, document, "", "  ") // what is stored is valid
	return out.String()
}
