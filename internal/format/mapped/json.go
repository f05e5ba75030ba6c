package mapped

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"strings"

	"github.com/itchyny/gojq"
	"github.com/tidwall/gjson"

	"github.com/shelfwire/shelfwire/internal/format/listing"
)

// NewJSON makes the format whose expressions are jq's.
func NewJSON(c listing.Settings) (listing.Format, error) { return newReader(c, jq{itemListOf(c)}) }

type jq struct {
	// list is nil if a document must be decoded whole.
	list *itemList
}

// A program is an expression, and the same within del(), for when it stands under drop:.
type program struct {
	find, remove *gojq.Code
	reach        reach
}

func (jq) Extension() string { return "json" }

func (jq) Compile(expression string) (p program, err error) {
	compile := func(text string) (*gojq.Code, error) {
		query, err := gojq.Parse(text)
		if err != nil {
			return nil, err
		}
		return gojq.Compile(query)
	}
	p.reach = reachOf(expression)
	if p.find, err = compile(expression); err == nil {
		p.remove, err = compile("del(" + expression + "\n)")
	}
	if err != nil {
		return p, fmt.Errorf("%q is not jq: %w", expression, err)
	}
	return p, nil
}

func (j jq) Filter(ctx context.Context, raw *listing.Download, drops []program, next *program) (listing.Page, error) {
	ctx, stop := watchHeap(ctx)
	defer stop()
	text, err := raw.Text()
	if err != nil {
		return listing.Page{}, err
	}
	if start := strings.TrimSpace(text); !strings.HasPrefix(start, "{") && !strings.HasPrefix(start, "[") {
		return listing.Page{}, raw.Unexpected("JSON")
	}
	before, list, after, isCut := j.list.cut(text)
	if !isCut {
		return filterDocuments(ctx, text, drops, next)
	}
	var outer, inner []program
	for _, drop := range drops {
		if drop.reach.isApartFrom(j.list.reach) {
			outer = append(outer, drop)
		} else {
			inner = append(inner, drop)
		}
	}
	page, err := filterDocuments(ctx, before+"[]"+after, outer, next)
	if err != nil {
		return page, err
	}
	before, _, after = j.list.find(string(page.Body))
	body := bytes.NewBuffer(make([]byte, 0, len(text)+1))
	body.WriteString(before + "[")
	err = j.filterList(ctx, body, list, inner)
	body.WriteString("]" + after)
	page.Body = body.Bytes()
	return page, err
}

func filterDocuments(ctx context.Context, text string, drops []program, next *program) (page listing.Page, err error) {
	body := bytes.NewBuffer(make([]byte, 0, len(text)+1))
	err = eachDocument(text, func(document any) (err error) {
		if next != nil {
			if page.Next, err = textOf(ctx, next.find, document); err != nil {
				return fmt.Errorf("next: %w", err)
			}
		}
		if document, err = without(ctx, document, drops); err != nil {
			return err
		}
		return writeLine(body, document)
	})
	page.Body = body.Bytes()
	return page, err
}

// filterList writes a list's elements, with commas between them.
func (j jq) filterList(ctx context.Context, body *bytes.Buffer, list gjson.Result, drops []program) error {
	separator := ""
	return j.list.eachAlone(list, func(document any) error {
		document, err := without(ctx, document, drops)
		if err != nil {
			return err
		}
		for _, element := range j.list.elements(document) {
			body.WriteString(separator)
			if err := writeLine(body, element); err != nil {
				return err
			}
			body.Truncate(body.Len() - len("\n"))
			separator = ","
		}
		return ctx.Err()
	})
}

func without(ctx context.Context, document any, drops []program) (_ any, err error) {
	for _, drop := range drops {
		for document, err = range run(ctx, drop.remove, document) {
			if err != nil {
				return nil, fmt.Errorf("drop: %w", err)
			}
		}
	}
	return document, nil
}

// writeLine sorts keys, so a server that shuffles them has changed nothing.
func writeLine(body *bytes.Buffer, value any) error {
	encoder := json.NewEncoder(body)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

func (j jq) Rows(ctx context.Context, page listing.Page, items program, fields map[field]program, add func(row) error) error {
	ctx, stop := watchHeap(ctx)
	defer stop()
	addRows := func(document any) error {
		for found, err := range run(ctx, items.find, document) {
			if err != nil {
				return fmt.Errorf("items: %w", err)
			}
			// ".events" means the same as ".events[]", unless the fields go by position.
			list, _ := found.([]any)
			if _, ofObjects := firstOr(list, map[string]any{}).(map[string]any); list == nil || !ofObjects {
				list = []any{found}
			}
			for _, item := range list {
				r := jsonRow(ctx, item, fields)
				if errors.Is(r.err, errGrowth) {
					return r.err
				}
				if err := add(r); err != nil {
					return err
				}
			}
		}
		return nil
	}
	text := string(page.Body)
	if _, list, _, isCut := j.list.cut(text); isCut {
		return j.list.eachAlone(list, addRows)
	}
	return eachDocument(text, addRows)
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
			r.values[f], err = textOf(ctx, p.find, item)
			if err != nil && r.err == nil {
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
				yield(nil, cmp.Or(context.Cause(ctx), err))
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
