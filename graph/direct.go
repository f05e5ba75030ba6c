package graph

import (
	"bytes"
	"encoding/json"
	"reflect"
	"slices"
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
	// ctx and resolver are for the few resolvers that are plain.
	ctx, resolver reflect.Value
	schema        *ast.Schema
	operation     *graphql.OperationContext
	out           *bytes.Buffer
	// mayGrow is asked after each object, with the bytes written so far.
	mayGrow func(bytes int) bool
}

func isWrittenDirectly(value any) bool {
	switch value.(type) {
	case model.AnyNode, []model.AnyNode, []model.NodeEdge, *model.Change, []model.Change, []content.Term,
		*records.Record, []*records.Record, []model.RecordEdge, *records.Change, []records.Change, []search.Facet:
		return true
	}
	return false
}

// A plannedField is a selected field, with where its value is in a Go type.
type plannedField struct {
	graphql.CollectedField
	binding
	// key is the field's name in the answer, with the quotes and the colon.
	key string
	// objects holds, for each Go type that the value has had, how it is written. A nil plan declines.
	objects map[reflect.Type]*objectPlan
}

type objectPlan struct {
	typeName string
	fields   []*plannedField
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
		return v.Kind() == reflect.Struct && v.CanAddr() && w.object(v, t, field)
	}
	return w.leaf(v, t)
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

func (w *directWriter) object(v reflect.Value, t *ast.Type, parent *plannedField) bool {
	plan, planned := parent.objects[v.Type()]
	if !planned {
		plan = w.plan(v, t, parent.Selections)
		if parent.objects == nil {
			parent.objects = map[reflect.Type]*objectPlan{}
		}
		parent.objects[v.Type()] = plan
	}
	if plan == nil {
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
	return w.mayGrow(w.out.Len())
}

var uuidType, jsonType, timeType = reflect.TypeFor[uuid.UUID](), reflect.TypeFor[json.RawMessage](), reflect.TypeFor[time.Time]()

func (w *directWriter) leaf(v reflect.Value, t *ast.Type) bool {
	switch {
	case v.Kind() == reflect.String:
		if enum := w.schema.Types[t.NamedType]; enum.Kind == ast.Enum && enum.EnumValues.ForName(v.String()) == nil {
			return false
		}
		scalar.MarshalString(v.String()).MarshalGQL(w.out)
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
		resolvers := w.resolver.Method(b.method).Call(nil)[0]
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

const typenameField = "__typename"

// plan gives nil if a selected field is not plain data.
func (w *directWriter) plan(v reflect.Value, t *ast.Type, selections ast.SelectionSet) *objectPlan {
	definition := w.schema.Types[t.NamedType]
	if definition.IsAbstractType() {
		name := v.Type().Name()
		if typed, ok := reflect.TypeAssert[content.Typed](v.Addr()); ok {
			name = typed.TypeName()
		}
		i := slices.IndexFunc(w.schema.GetPossibleTypes(definition), func(member *ast.Definition) bool { return member.Name == name })
		if i < 0 {
			return nil
		}
		definition = w.schema.Types[name]
	}
	satisfies := []string{definition.Name}
	for _, abstract := range w.schema.GetImplements(definition) {
		satisfies = append(satisfies, abstract.Name)
	}
	plan := &objectPlan{typeName: definition.Name}
	for _, selected := range graphql.CollectFields(w.operation, selections, satisfies) {
		// gqlgen collects __typename once for a union and once more for its member.
		if slices.ContainsFunc(plan.fields, func(f *plannedField) bool { return f.Alias == selected.Alias }) {
			continue
		}
		field := &plannedField{CollectedField: selected, key: `"` + selected.Alias + `":`}
		if selected.Name != typenameField {
			field.binding = bind(v.Type(), definition, selected.Name)
			if !field.isPlain || len(selected.Definition.Arguments) > 0 {
				return nil
			}
		}
		plan.fields = append(plan.fields, field)
	}
	return plan
}
