package source

import "strings"

// An Arena makes strings that share their allocations. The zero value is ready to use.
type Arena struct{ chunk strings.Builder }

// Keep returns text as a string.
func (a *Arena) Keep(text []byte) string {
	const size = 4 << 10
	if a.chunk.Cap()-a.chunk.Len() < len(text) {
		a.chunk.Reset()
		a.chunk.Grow(max(size, len(text)))
	}
	start := a.chunk.Len()
	a.chunk.Write(text)
	return a.chunk.String()[start:]
}
