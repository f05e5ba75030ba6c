package store

// A Page is a part of a list.
type Page[T any] struct {
	Items []T
	// Total counts the items on all pages.
	Total int
	// Cursor stands for the last item; empty if there is none.
	Cursor  string
	HasMore bool
}

// Fill takes the items of a query that asked for one more than first, which shows whether there are more.
func (p *Page[T]) Fill(items []T, first int, cursor func(T) string) {
	p.Items, p.HasMore = items[:min(first, len(items))], len(items) > first
	if n := len(p.Items); n > 0 {
		p.Cursor = cursor(p.Items[n-1])
	}
}
