package nodeform

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/web/lang"
	"github.com/shelfwire/shelfwire/internal/web/ui"
)

// Widgets for single values.

// A text is a string. Its control is a line, unless it has rows.
type text struct {
	value *string
	rows  int
}

func oneLine(value *string) widget { return text{value: value} }
func lines(value *string) widget   { return text{value, 2} }

func (t text) read(at slot, in *input) {
	if typed := in.text(at); typed != *t.value {
		*t.value = strings.TrimSpace(typed)
	}
}

func (t text) say(ctx context.Context, at slot) []line { return saying(ctx, at, *t.value) }

// A webAddress supplies the scheme that people leave out.
type webAddress struct{ text }

func address(value *string) widget { return webAddress{text{value: value}} }

var (
	bareHost     = regexp.MustCompile(`^[\pL\d-]+(\.[\pL\d-]+)+(:\d+)?([/?#]|$)`)
	wholeAddress = regexp.MustCompile(`(?i)^(?:https?://[^\s/]|mailto:|tel:|[/#?])`)
	localPicture = regexp.MustCompile(`^(?:data|blob|file|cid):`)
	bareMail     = regexp.MustCompile(`^[^\s/:@]+@[^\s/:@]+$`)
)

func (a webAddress) read(at slot, in *input) {
	before := *a.value
	a.text.read(at, in)
	if *a.value != before {
		*a.value = in.completeAddress(*a.value)
	}
}

func (in *input) completeAddress(typed string) string {
	typed = strings.TrimSpace(typed)
	switch {
	case typed == "", wholeAddress.MatchString(typed):
	case bareHost.MatchString(typed):
		return "https://" + typed
	case bareMail.MatchString(typed):
		return "mailto:" + typed
	case localPicture.MatchString(typed):
		in.complain("A pasted picture could not be stored. Remove it, and add it with the picture button.")
	default:
		in.complain("“%.80s” is not a web address. Write it as www.example.org, or link to a page.", typed)
	}
	return typed
}

// A richText is markup, edited with a toolbar of that name.
type richText struct {
	text
	toolbar string
}

func prose(t *content.Text) widget  { return formatted(t, "prose", lines) }
func phrase(t *content.Text) widget { return formatted(t, "phrase", oneLine) }

// label is for a text that is plain unless it says otherwise.
func label(t *content.Text) widget {
	if t.Format == "" {
		return oneLine(&t.Value)
	}
	return phrase(t)
}

func formatted(t *content.Text, toolbar string, plain func(*string) widget) widget {
	if !t.IsHTML() {
		return plain(&t.Value)
	}
	return richText{text{&t.Value, 6}, toolbar}
}

func (t richText) say(ctx context.Context, at slot) []line { return outline(ctx, at, *t.value) }

// read completes the addresses that are new in the text.
func (t richText) read(at slot, in *input) {
	known := map[string]bool{}
	rewriteAddresses(t.value, func(address string) string { known[address] = true; return address })
	t.text.read(at, in)
	rewriteAddresses(t.value, func(address string) string {
		if known[address] {
			return address
		}
		return in.completeAddress(address)
	})
}

func rewriteAddresses(markup *string, rewrite func(string) string) {
	body := &content.TextBody{Body: content.Text{Value: *markup}}
	(&content.Document{Paragraphs: []content.AnyParagraph{{TextBody: body}}}).RewriteAddresses(rewrite)
	*markup = body.Body.Value
}

// A choice is one of some strings, or whatever other one it was before.
type choice struct {
	text
	values []string
	names  []lang.Text
}

func colour(value *string) widget {
	return choice{text{value: value},
		[]string{"", "content_color_1", "content_color_2", "content_color_3", "content_color_4"},
		[]lang.Text{"Not set", "Yellow", "Red", "Blue", "Green"}}
}

func language(value *string) widget {
	return choice{text{value: value}, []string{"", "da", "en"}, []lang.Text{"Not set", "Danish", "English"}}
}

func role(value *string) widget {
	c := choice{text{value: value}, append([]string{""}, content.CreditRoles...), []lang.Text{"Not set"}}
	for _, role := range content.CreditRoles {
		c.names = append(c.names, ui.CreditRoles[role])
	}
	return c
}

func (c choice) options(ctx context.Context) (options []ui.Option) {
	for i, value := range c.values {
		options = append(options, ui.Option{Value: value, Label: lang.T(ctx, c.names[i])})
	}
	if !slices.Contains(c.values, *c.value) {
		options = append(options, ui.Option{Value: *c.value, Label: *c.value})
	}
	return options
}

func (c choice) say(ctx context.Context, at slot) []line {
	if i := slices.Index(c.values, *c.value); i > 0 {
		return saying(ctx, at, lang.T(ctx, c.names[i]))
	}
	return c.text.say(ctx, at)
}

// A flag is yes or no.
type flag struct{ value *bool }

func (f flag) read(at slot, in *input) { *f.value = in.values.Has(at.name) }

func (f flag) say(ctx context.Context, at slot) []line {
	if *f.value {
		return saying(ctx, at, lang.T(ctx, "Yes"))
	}
	return saying(ctx, at, lang.T(ctx, "No"))
}

// A toggle is a flag that may be unset, and then counts as usual.
type toggle struct {
	value **bool
	usual bool
}

func (t toggle) flag() flag { return flag{cmp.Or(*t.value, &t.usual)} }

func (t toggle) read(at slot, in *input) {
	if on := in.values.Has(at.name); on != *t.flag().value {
		*t.value = &on
	}
}

func (t toggle) say(ctx context.Context, at slot) []line { return t.flag().say(ctx, at) }

// An amount is a number of works.
type amount struct{ value *int32 }

// shown suggests a number for a paragraph that is yet to be added.
func (a amount) shown(at slot) int32 {
	if strings.Contains(at.name, newKey) {
		return 8
	}
	return *a.value
}

func (a amount) read(at slot, in *input) {
	n, err := strconv.ParseUint(strings.TrimSpace(in.text(at)), 10, 31)
	*a.value = int32(n)
	if err != nil {
		in.complain("“%s” must be a whole number.", lang.T(in.ctx, at.label))
	}
}

func (a amount) say(ctx context.Context, at slot) []line {
	return saying(ctx, at, strconv.Itoa(int(*a.value)))
}
