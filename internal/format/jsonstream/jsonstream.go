// Package jsonstream finds the records in a JSON file, one at a time.
package jsonstream

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/gjson"

	"github.com/shelfwire/shelfwire/internal/format/bibjson"
	"github.com/shelfwire/shelfwire/internal/format/source"
	"github.com/shelfwire/shelfwire/internal/platform/parallel"
)

// wrappers are the keys under which BibJSON, citeproc and Crossref put records.
var wrappers = []string{"records", "items", "message"}

// A Schema describes a JSON format, and is its parser. A file is a list of
// records, one record, an object that wraps either, or several of these in a row.
type Schema struct {
	// Build makes a record of a JSON object. It runs on all cores.
	Build func(object gjson.Result) (bibjson.Record, error)
	// Metadata, if set, is given the "metadata" that stands beside the records.
	Metadata func(json.RawMessage)
	// NeedsList refuses a record that stands alone.
	NeedsList bool
}

// Sample returns the first records in a file's head; the last may be partial.
func Sample(head source.Head) []gjson.Result {
	const size = 20
	if !strings.HasPrefix(head.Text, "{") && !strings.HasPrefix(head.Text, "[") {
		return nil
	}
	value := gjson.Parse(head.Text)
	for _, key := range []string{"message", "records", "items"} {
		if inner := value.Get(key); value.IsObject() && inner.Type == gjson.JSON {
			value = inner
		}
	}
	if value.IsObject() {
		return []gjson.Result{value}
	}
	var sample []gjson.Result
	for _, item := range value.ForEach {
		sample = append(sample, item)
		if len(sample) == size {
			break
		}
	}
	return sample
}

// IsWrapped reports whether a file's records stand in a list, and not one after another.
func IsWrapped(head source.Head) bool {
	value := gjson.Parse(head.Text)
	return value.IsArray() || slices.ContainsFunc(wrappers, func(key string) bool { return value.Get(key).Type == gjson.JSON })
}

// Parse implements format.Parser.
func (s Schema) Parse(ctx context.Context, in io.Reader) iter.Seq2[bibjson.Record, error] {
	return parallel.Stream(s.values(ctx, in), func(value string) int { return len(value) }, s.build)
}

func (s Schema) build(number int, value string) (bibjson.Record, error) {
	record, err := bibjson.Record{}, errNotObject
	if object := gjson.Parse(value); object.IsObject() {
		record, err = s.Build(object)
	}
	if err != nil {
		err = source.Skip(0, number, err)
	}
	return record, err
}

// values yields the JSON of each record.
func (s Schema) values(ctx context.Context, in io.Reader) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		text := bufio.NewReader(source.Text(in))
		if start, _ := text.Peek(len(source.ByteOrderMark)); string(start) == source.ByteOrderMark {
			_, _ = text.Discard(len(start)) // they were just peeked
		}
		r := &reader{Schema: s, ctx: ctx, yield: yield}
		r.input.Reader = io.TeeReader(text, &r.lineBreaks)
		r.decoder = jsontext.NewDecoder(&r.input, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
		if err := r.file(); !errors.Is(err, errStopped) && err != nil {
			yield("", source.Stop(r.line(), r.count+1, err))
		}
	}
}

var errStopped = errors.New("the caller wants no more records")

type reader struct {
	Schema
	ctx        context.Context
	yield      func(string, error) bool
	input      input
	decoder    *jsontext.Decoder
	lineBreaks lineCounter
	count      int
}

// An input keeps its error, to which the decoder would add words of its own.
type input struct {
	source.Budget
	err error
}

func (in *input) Read(p []byte) (n int, _ error) {
	n, in.err = in.Budget.Read(p)
	return n, in.err
}

type lineCounter int

func (c *lineCounter) Write(p []byte) (int, error) {
	*c += lineCounter(bytes.Count(p, []byte{'\n'}))
	return len(p), nil
}

// line returns the line of the next value.
func (r *reader) line() int {
	unread := bytes.TrimLeft(r.decoder.UnreadBuffer(), ", \t\r\n")
	return 1 + int(r.lineBreaks) - bytes.Count(unread, []byte{'\n'})
}

func (r *reader) file() error {
	for {
		token, err := r.decoder.ReadToken()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err == nil {
			err = r.container(token.Kind(), 0)
		}
		var syntax *jsontext.SyntacticError
		switch {
		case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
			return source.ErrCutOff
		case errors.As(err, &syntax) && strings.Contains(syntax.Err.Error(), "max depth"):
			return source.ErrDepth
		case syntax != nil:
			return fmt.Errorf("the JSON is not valid: %w", syntax.Err)
		case err != nil && errors.Is(err, r.input.err):
			return r.input.err
		case err != nil:
			return err
		}
	}
}

// container reads the list or the object that a token has opened.
func (r *reader) container(opening jsontext.Kind, depth int) error {
	switch {
	case depth > source.MaxDepth:
		return source.ErrDepth
	case opening == '{':
		return r.object(depth)
	case opening != '[':
		return errors.New("a JSON list or object should begin here")
	}
	for r.decoder.PeekKind() != ']' {
		item, err := r.decoder.ReadValue()
		if err != nil {
			return err
		}
		if err := r.record(item); err != nil {
			return err
		}
	}
	_, err := r.decoder.ReadToken()
	return err
}

// object reads a wrapper or a lone record; which, only its end may tell.
func (r *reader) object(depth int) error {
	var members bibjson.Fields
	isWrapper := false
	for r.decoder.PeekKind() != '}' {
		name, err := r.decoder.ReadToken()
		if err != nil {
			return err
		}
		key := name.String()
		if kind := r.decoder.PeekKind(); (kind == '[' || kind == '{') && slices.Contains(wrappers, key) {
			isWrapper = true
			_, _ = r.decoder.ReadToken() // it was just peeked
			err = r.container(kind, depth+1)
		} else {
			var value jsontext.Value
			value, err = r.decoder.ReadValue()
			members = append(members, bibjson.Field{Key: key, Value: string(value), IsJSON: true})
		}
		if err != nil {
			return err
		}
	}
	if _, err := r.decoder.ReadToken(); err != nil {
		return err
	}
	if !isWrapper && r.NeedsList {
		return errors.New(`the JSON object has no list of "records"`)
	}
	if !isWrapper {
		return r.record(members.AppendJSON(nil))
	}
	for _, member := range members {
		if member.Key == "metadata" && r.Metadata != nil {
			r.Metadata(json.RawMessage(member.Value))
		}
	}
	return nil
}

var errNotObject = errors.New("the record is not a JSON object")

func (r *reader) record(data []byte) error {
	if err := CheckShape(data); err != nil {
		return err
	}
	r.count++
	r.input.Renew()
	if !r.yield(string(data), nil) {
		return errStopped
	}
	return r.ctx.Err()
}

// CheckShape refuses a record that is nested too deeply or has too many values.
func CheckShape(data []byte) error {
	if len(data) <= source.MaxValues && bytes.Count(data, []byte{'{'})+bytes.Count(data, []byte{'['}) <= source.MaxDepth {
		return nil
	}
	depth, values, inString := 0, 1, false
	for i := 0; i < len(data); i++ {
		switch c := data[i]; {
		case c == '\\':
			i++
		case c == '"':
			inString = !inString
		case inString:
		case c == ',':
			values++
			if values > source.MaxValues {
				return source.ErrValues
			}
		case c == '{' || c == '[':
			depth++
			if depth > source.MaxDepth {
				return source.ErrDepth
			}
		case c == '}' || c == ']':
			depth--
		}
	}
	return nil
}
