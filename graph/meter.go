package graph

import (
	"bytes"
	"context"
	"io"
	"reflect"
	"sync"
	"sync/atomic"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"
)

const (
	// What a field and a list's item take while an answer is being built, beside their texts.
	fieldBytes = 64
	itemBytes  = 128

	// Past idleBytes a query may not wait in a long poll, and past heavyBytes it needs a place.
	idleBytes  = 64 << 10
	heavyBytes = 2 << 20
)

// A meter weighs an answer while it is built. A query's price cannot tell how long the
// texts are, or the lists that have no pages.
type meter struct {
	schema    *ast.Schema
	operation *graphql.OperationContext
	slot      *slot
	limit     int64
	used      atomic.Int64
}

func startMeter(schema *ast.Schema, operation *graphql.OperationContext, t *slot, limit int64) *meter {
	m := &meter{schema: schema, operation: operation, slot: t, limit: limit}
	operation.ResolverMiddleware, operation.RootResolverMiddleware = m.weighField, m.runRoot
	return m
}

// runRoot drops what a root field has built if the answer has grown too large.
func (m *meter) runRoot(ctx context.Context, resolve graphql.RootResolver) graphql.Marshaler {
	err := m.slot.beginRoot(ctx)
	defer m.slot.endRoot(ctx)
	if err != nil {
		graphql.AddError(ctx, err)
	}
	if err != nil || m.isOver() {
		return graphql.Null
	}
	value := resolve(ctx)
	if m.isOver() {
		return graphql.Null
	}
	return value
}

func (m *meter) isOver() bool { return m.used.Load() > m.limit }

// weighField empties the lists of an answer that is too large, which ends the work
// sooner than an error for each of its fields would.
func (m *meter) weighField(ctx context.Context, resolve graphql.Resolver) (any, error) {
	result, err := resolve(ctx)
	if err == nil && isWrittenDirectly(result) {
		if written, ok := m.writeDirectly(graphql.GetFieldContext(ctx).Field, result); ok {
			return written, nil
		}
	}
	value := reflect.Indirect(reflect.ValueOf(result))
	m.add(fieldBytes + weigh(value))
	if value.Kind() == reflect.Slice && m.isOver() {
		return reflect.Zero(reflect.TypeOf(result)).Interface(), err
	}
	return result, err
}

// add counts bytes, and waits for a place if the answer now needs one.
func (m *meter) add(size int64) {
	used := m.used.Add(size)
	if used > idleBytes && m.slot.holding.Err() == nil {
		m.slot.hold()
	}
	if used > heavyBytes && m.slot.claim() != nil {
		m.used.Add(2 * m.limit)
	}
}

var spareBuffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

func (m *meter) writeDirectly(field graphql.CollectedField, result any) (_ graphql.Marshaler, ok bool) {
	out, counted := spareBuffers.Get().(*bytes.Buffer), 0
	spare := func() {
		if out.Cap() <= heavyBytes {
			out.Reset()
			spareBuffers.Put(out)
		}
	}
	w := directWriter{schema: m.schema, operation: m.operation, out: out, mayGrow: func(written int) bool {
		m.add(int64(written - counted))
		counted = written
		return !m.isOver()
	}}
	if w.value(reflect.ValueOf(result), field.Definition.Type, &plannedField{CollectedField: field}) {
		return graphql.WriterFunc(func(answer io.Writer) {
			_, _ = answer.Write(out.Bytes()) // it is a buffer
			spare()
		}), true
	}
	if !m.isOver() {
		m.used.Add(int64(-counted))
	}
	spare()
	return nil, false
}

func weigh(value reflect.Value) (texts int64) {
	switch {
	case value.Kind() == reflect.String:
		return int64(value.Len())
	case value.Kind() != reflect.Slice:
		return 0
	case value.Type().Elem().Kind() == reflect.Uint8:
		return int64(value.Len())
	case value.Type().Elem().Kind() == reflect.String:
		for i := range value.Len() {
			texts += int64(value.Index(i).Len())
		}
	}
	return texts + int64(value.Len())*itemBytes
}
