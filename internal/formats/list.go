package formats

// All returns the built-in formats, in the order in which they are tried on a
// file: those with the surest signs first.
func All() []Format {
	return []Format{}
}
