package graph

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"reflect"
	"strconv"
	"time"

	"github.com/99designs/gqlgen/graphql"
	"github.com/google/uuid"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/graph/model"
	"github.com/shelfwire/shelfwire/graph/scalar"
	"github.com/shelfwire/shelfwire/internal/records"
	"github.com/shelfwire/shelfwire/internal/search"
)

// Nodes and records are most of what a hub sends, and nearly all of them is plain data. gqlgen spends
// a context on each field and a goroutine on each item of a list, which is two thirds of a sync's
// work on the hub. A directWriter writes the same JSON straight from the Go values. It declines
// whatever needs a resolver or would be an error, and gqlgen then does that part as usual.
type directWriter struct {
	*meter
	// ctx is for the few resolvers that are plain.
	ctx     reflect.Value
	out     *bytes.Buffer
	strings *scalar.StringWriter
	// weighed is how much of out the meter has counted.
	weighed int
}

func isWrittenDirectly(value any) bool {
	switch value.(type) {
	case model.AnyNode, []model.AnyNode, []model.NodeEdge, *model.Change, []model.Change, []content.Term, []content.Paragraph,
		*records.Record, []*records.Record, []model.RecordEdge, *records.Change, []records.Change, []search.Facet:
		return true
	}
	return false
}

// writeDirectly gives a field's result as JSON, and reports whether it could.
func (m *meter) writeDirectly(ctx context.Context, field graphql.CollectedField, result any) (_ graphql.Marshaler, ok bool) {
	document := admissionOf(m.operation).document
	plans, out := document.takePlans(m.operation.Variables), takeBuffer()
	defer document.plans.Put(plans)
	w := directWriter{meter: m, ctx: reflect.ValueOf(ctx), out: out, strings: scalar.NewStringWriter(out)}
	if w.value(reflect.ValueOf(result), field.Definition.Type, plans.of(field)) {
		return graphql.WriterFunc(func(answer io.Writer) {
			_, _ = answer.Write(out.Bytes()) // it is a buffer
			spareBuffer(out)
		}), true
	}
	if !m.isOver() {
		m.used.Add(int64(-w.weighed))
	}
	spareBuffer(out)
	return nil, false
}

// value writes a value of a GraphQL type, and reports whether it could.
func (w *directWriter) value(v reflect.Value, t *ast.Type, field *plannedField) bool {
	for (v.Kind() == reflect.Interface || v.Kind() == reflect.Pointer) && !v.IsNil() {
		v = v.Elem()
	}
	switch {
	case v.Kind() == reflect.Interface, v.Kind() == reflect.Pointer, v.Kind() == reflect.Slice && v.IsNil() && !t.NonNull:
		w.out.WriteString("null")
		return !t.NonNull
	case t.Elem != nil:
		return v.Kind() == reflect.Slice && w.list(v, t.Elem, field)
	case len(field.Selections) > 0:
		return v.Kind() == reflect.Struct && v.CanAddr() && w.object(v, field)
	}
	return w.leaf(v, t, field.enum)
}

func (w *directWriter) list(v reflect.Value, item *ast.Type, field *plannedField) bool {
	w.out.WriteByte('[')
	for i := range v.Len() {
		if i > 0 {
			w.out.WriteByte(',')
		}
		if !w.value(v.Index(i), item, field) {
			return false
		}
	}
	w.out.WriteByte(']')
	return true
}

func (w *directWriter) object(v reflect.Value, parent *plannedField) bool {
	plan := parent.planFor(v, w.operation)
	if plan.typeName == "" {
		return false
	}
	w.out.WriteByte('{')
	for i, field := range plan.fields {
		if i > 0 {
			w.out.WriteByte(',')
		}
		w.out.WriteString(field.key)
		if field.Name == typenameField {
			w.plainText(plan.typeName)
		} else if member, ok := w.member(v, field.binding); !ok || !w.value(member, field.Definition.Type, field) {
			return false
		}
	}
	w.out.WriteByte('}')
	w.add(int64(w.out.Len() - w.weighed))
	w.weighed = w.out.Len()
	return !w.isOver()
}

var uuidType, jsonType, timeType = reflect.TypeFor[uuid.UUID](), reflect.TypeFor[json.RawMessage](), reflect.TypeFor[time.Time]()

func (w *directWriter) leaf(v reflect.Value, t *ast.Type, enum ast.EnumValueList) bool {
	switch {
	case v.Kind() == reflect.String:
		if len(enum) > 0 && enum.ForName(v.String()) == nil {
			return false
		}
		w.strings.Write(v.String())
	case v.Kind() == reflect.Bool:
		w.out.WriteString(strconv.FormatBool(v.Bool()))
	case v.CanInt():
		w.out.Write(strconv.AppendInt(w.out.AvailableBuffer(), v.Int(), 10))
	case v.CanFloat():
		graphql.MarshalFloat(v.Float()).MarshalGQL(w.out)
	case v.Type() == jsonType:
		w.out.Write(v.Bytes())
	case v.Type() == timeType && t.NamedType == "Time":
		at, _ := reflect.TypeAssert[time.Time](v)
		scalar.MarshalTime(at).MarshalGQL(w.out)
	case v.Type() == uuidType:
		id, _ := reflect.TypeAssert[uuid.UUID](v)
		w.plainText(id.String())
	default:
		return false
	}
	return true
}

func (w *directWriter) member(v reflect.Value, b binding) (_ reflect.Value, ok bool) {
	switch {
	case b.resolver != "":
		resolvers := reflect.ValueOf(w.resolver).Method(b.method).Call(nil)[0]
		results := resolvers.MethodByName(b.resolver).Call([]reflect.Value{w.ctx, v.Addr()})
		return results[0], results[1].IsNil()
	case b.index == nil:
		return v.Addr().Method(b.method).Call(nil)[0], true
	}
	member, err := v.FieldByIndexErr(b.index)
	return member, err == nil
}

// plainText writes a string that needs no escapes.
func (w *directWriter) plainText(text string) {
	w.out.WriteByte('"')
	w.out.WriteString(text)
	w.out.WriteByte('"')
}
