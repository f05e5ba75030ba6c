package graph

import (
	"context"
	"reflect"
	"sync/atomic"

	"github.com/99designs/gqlgen/graphql"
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
	turn  *turn
	limit int64
	used  atomic.Int64
}

func startMeter(operation *graphql.OperationContext, t *turn, limit int64) *meter {
	m := &meter{turn: t, limit: limit}
	operation.ResolverMiddleware, operation.RootResolverMiddleware = m.weighField, m.runRoot
	return m
}

// runRoot drops what a root field has built if the answer has grown too large.
func (m *meter) runRoot(ctx context.Context, resolve graphql.RootResolver) graphql.Marshaler {
	err := m.turn.beginRoot(ctx)
	defer m.turn.endRoot(ctx)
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
	value := reflect.Indirect(reflect.ValueOf(result))
	used := m.used.Add(fieldBytes + weigh(value))
	if used > idleBytes && m.turn.holding.Err() == nil {
		m.turn.hold()
	}
	if used > heavyBytes && m.turn.claim() != nil {
		m.used.Add(m.limit)
	}
	if value.Kind() == reflect.Slice && m.isOver() {
		return reflect.Zero(reflect.TypeOf(result)).Interface(), err
	}
	return result, err
}

func weigh(value reflect.Value) (bytes int64) {
	switch {
	case value.Kind() == reflect.String:
		return int64(value.Len())
	case value.Kind() != reflect.Slice:
		return 0
	case value.Type().Elem().Kind() == reflect.Uint8:
		return int64(value.Len())
	case value.Type().Elem().Kind() == reflect.String:
		for i := range value.Len() {
			bytes += int64(value.Index(i).Len())
		}
	}
	return bytes + int64(value.Len())*itemBytes
}
