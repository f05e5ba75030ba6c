package graph

import (
	"bytes"
	"context"
	"sync"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"
)

// An answer is as large as all else that its request allocates, so the buffers are used again.
var spareBuffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

func takeBuffer() *bytes.Buffer { return spareBuffers.Get().(*bytes.Buffer) }

func spareBuffer(b *bytes.Buffer) {
	if b.Cap() <= heavyBytes {
		b.Reset()
		spareBuffers.Put(b)
	}
}

// A bufferedSchema writes a query's answer to the request's buffer, if it has one. gqlgen would grow a new one.
type bufferedSchema struct{ *executableSchema }

func (s bufferedSchema) Exec(ctx context.Context) graphql.ResponseHandler {
	operation, out := graphql.GetOperationContext(ctx), requestOf(ctx).answer
	if out == nil || operation.Operation.Operation != ast.Query {
		return s.executableSchema.Exec(ctx)
	}
	return func(ctx context.Context) *graphql.Response {
		newExecutionContext(operation, s.executableSchema, nil)._Query(ctx, operation.Operation.SelectionSet).MarshalGQL(out)
		return &graphql.Response{Data: out.Bytes()}
	}
}
