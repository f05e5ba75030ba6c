package mapped

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"

	"github.com/itchyny/gojq"

	"github.com/shelfwire/shelfwire/internal/config"
	"github.com/shelfwire/shelfwire/internal/formats/source"
	"github.com/shelfwire/shelfwire/internal/importer/format"
)

// NewJSON makes the format whose expressions are jq's.
func NewJSON(c config.Importer) (format.Format, error) { return newReader(c, jq{}) }

type jq struct{}

// A program is an expression, and the same within del(), for when it stands under drop:.
type program struct{ find, remove *gojq.Code }

func (jq) Extension() string { return "json" }

func (jq) Compile(expression string) (p program, err error) {
	compile := func(text string) (*gojq.Code, error) {
		query, err := gojq.Parse(text)
		if err != nil {
			return nil, err
		}
		return gojq.Compile(query)
	}
	if p.find, err = compile(expression); err == nil {
		p.remove, err = compile("del(" + expression + "\n)")
	}
	if err != nil {
		return p, fmt.Errorf("%q is not jq: %w", expression, err)
	}
	return p, nil
}

// decodeJSON reads one value, or several as in JSON Lines, and keeps long numbers exact.
func decodeJSON(text string) (values []any, err error) {
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	for {
		var value any
		err := decoder.Decode(&value)
		switch syntax, isSyntax := errors.AsType[*json.SyntaxError](err); {
		case errors.Is(err, io.EOF):
			return values, nil
		case errors.Is(err, io.ErrUnexpectedEOF):
			return nil, source.ErrCutOff
		case isSyntax:
			return nil, source.Stop(1+strings.Count(text[:min(int(syntax.Offset), len(text))], "\n"), 0, fmt.Errorf("the JSON is not valid: %w", err))
		case err != nil:
			return nil, err
		}
		values = append(values, value)
	}
}

func (jq) Filter(ctx context.Context, raw *format.Download, drops []program, next *program) (page format.Page, err error) {
	text, err := raw.Text()
	if err != nil {
		return page, err
	}
	if start := strings.TrimSpace(text); !strings.HasPrefix(start, "{") && !strings.HasPrefix(start, "[") {
		return page, raw.Unexpected("JSON")
	}
	values, err := decodeJSON(text)
	if err != nil {
		return page, err
	}
	// Keys come out sorted, so a server that shuffles them has changed nothing.
	var body bytes.Buffer
	encoder := json.NewEncoder(&body)
	encoder.SetEscapeHTML(false)
	for _, value := range values {
		if next != nil {
			if page.Next, err = textOf(ctx, next.find, value); err != nil {
				return page, fmt.Errorf("next: %w", err)
			}
		}
		for _, drop := range drops {
			for value, err = range run(ctx, drop.remove, value) {
				if err != nil {
					return page, fmt.Errorf("drop: %w", err)
				}
			}
		}
		if err := encoder.Encode(value); err != nil {
			return page, err
		}
	}
	page.Body = body.Bytes()
	return page, nil
}

func (jq) Rows(ctx context.Context, page format.Page, items program, fields map[field]program, add func(row) error) error {
	values, err := decodeJSON(string(page.Body))
	if err != nil {
		return err
	}
	for _, value := range values {
		for found, err := range run(ctx, items.find, value) {
			if err != nil {
				return fmt.Errorf("items: %w", err)
			}
			// ".events" means the same as ".events[]", unless the fields go by position.
			list, _ := found.([]any)
			if _, ofObjects := firstOr(list, map[string]any{}).(map[string]any); list == nil || !ofObjects {
				list = []any{found}
			}
			for _, item := range list {
				if err := add(jsonRow(ctx, item, fields)); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func firstOr(list []any, fallback any) any {
	if len(list) == 0 {
		return fallback
	}
	return list[0]
}

func jsonRow(ctx context.Context, item any, fields map[field]program) (r row) {
	for f := range fieldCount {
		if p, mapped := fields[f]; mapped {
			var err error
			if r.values[f], err = textOf(ctx, p.find, item); err != nil && r.err == nil {
				r.err = fmt.Errorf("%s: %w", f, err)
			}
		}
	}
	return r
}

// run ends after the first error.
func run(ctx context.Context, code *gojq.Code, input any) iter.Seq2[any, error] {
	return func(yield func(any, error) bool) {
		for results := code.RunWithContext(ctx, input); ; {
			value, ok := results.Next()
			if err, failed := value.(error); failed {
				yield(nil, err)
				return
			}
			if !ok || !yield(value, nil) {
				return
			}
		}
	}
}

// textOf gives an expression's first result as text.
func textOf(ctx context.Context, code *gojq.Code, input any) (string, error) {
	for value, err := range run(ctx, code, input) {
		if err != nil {
			return "", err
		}
		return scalarText(value)
	}
	return "", nil
}

func scalarText(value any) (string, error) {
	switch value := value.(type) {
	case nil:
		return "", nil
	case string:
		return value, nil
	case json.Number:
		// A key is the same whether it is written 12 or 12.0.
		if whole, fraction, _ := strings.Cut(value.String(), "."); strings.Trim(fraction, "0") == "" {
			return whole, nil
		}
	case bool:
		if !value {
			return "", nil
		}
	case map[string]any:
		return "", errors.New("the expression gives an object; pick one of its keys")
	case []any:
		parts := make([]string, len(value))
		for i, part := range value {
			var err error
			if parts[i], err = scalarText(part); err != nil {
				return "", err
			}
		}
		return strings.Join(parts, ", "), nil
	}
	text, err := gojq.Marshal(value)
	return string(text), err
}
