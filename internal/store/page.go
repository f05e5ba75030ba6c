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
