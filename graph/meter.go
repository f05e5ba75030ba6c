package graph

import (
	"context"
	"reflect"
	"sync/atomic"

	"github.com/99designs/gqlgen/graphql"

	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/web/gate"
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
	resolver  *Resolver
	operation *graphql.OperationContext
	slot      *slot
	limit     int64
	// used is in bytes, and spent in the units of a price.
	used, spent atomic.Int64
}

// check gives the reason why the answer is refused, if it is.
func (m *meter) check() error {
	switch {
	case m.slot.refused.Load():
		return gate.ErrBusy
	case m.spent.Load() > maxCost:
		return fault.New(fault.LimitExceeded, "The query costs more than %d. Ask for smaller pages or fewer fields.", maxCost)
	case m.isOver():
		return fault.New(fault.LimitExceeded, "The answer would take more than %d MB. Ask for smaller pages or fewer fields.", m.limit>>20)
	}
	return nil
}

// spend counts work that the price did not foresee.
func (m *meter) spend(cost int) error {
	m.spent.Add(int64(cost))
	return m.check()
}

// reserve counts the bytes of what is about to be loaded. It never waits, since it is called within a read.
func (m *meter) reserve(bytes int) error {
	m.used.Add(int64(bytes))
	return m.check()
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

func (m *meter) isOver() bool { return m.used.Load() > m.limit || m.spent.Load() > maxCost }

// weighField empties the lists of an answer that is too large, which ends the work
// sooner than an error for each of its fields would.
func (m *meter) weighField(ctx context.Context, resolve graphql.Resolver) (any, error) {
	field := graphql.GetFieldContext(ctx)
	if cost := lateCosts[field.Field.Name]; cost > 0 && field.IsMethod {
		if err := m.spend(cost); err != nil {
			return nil, err
		}
	}
	result, err := resolve(ctx)
	if err == nil && isWrittenDirectly(result) {
		if written, ok := m.writeDirectly(ctx, field.Field, result); ok {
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
