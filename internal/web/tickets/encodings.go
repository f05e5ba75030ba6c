package tickets

import (
	"context"
	"slices"

	"github.com/shelfwire/shelfwire/internal/web/lang"
	"github.com/shelfwire/shelfwire/internal/web/ui"
)

// encodings are those that the forms offer, by what they are used for.
var encodings = []struct {
	use   lang.Text
	names []string
}{
	{"Unicode", []string{"utf-8", "utf-16le"}},
	{"Western European", []string{"windows-1252", "iso-8859-15", "macintosh", "cp850", "cp865"}},
	{"Central European", []string{"windows-1250", "iso-8859-2"}},
	{"Baltic", []string{"windows-1257"}},
	{"Cyrillic", []string{"windows-1251", "koi8-r", "ibm866"}},
	{"Greek", []string{"windows-1253"}},
	{"Turkish", []string{"windows-1254"}},
	{"Hebrew", []string{"windows-1255"}},
	{"Arabic", []string{"windows-1256"}},
	{"Chinese", []string{"gb18030", "big5"}},
	{"Japanese", []string{"shift_jis"}},
	{"Korean", []string{"euc-kr"}},
	{"MARC files", []string{"marc-8", "iso-5426"}},
}

// encodingOptions also has the chosen one, which a program may have named.
func encodingOptions(ctx context.Context, chosen string) []ui.Option {
	options := []ui.Option{{Label: lang.T(ctx, "Recognise it from the content")}}
	for _, group := range encodings {
		for _, name := range group.names {
			options = append(options, ui.Option{Value: name, Label: lang.T(ctx, group.use) + ": " + name})
		}
	}
	if !slices.ContainsFunc(options, func(o ui.Option) bool { return o.Value == chosen }) {
		options = append(options, ui.Option{Value: chosen, Label: chosen})
	}
	return options
}
