package records

// A Set holds numbers that lie close together in about two bits each.
type Set map[int64]uint64

// Add puts numbers in the set.
func (s Set) Add(numbers ...int64) {
	for _, n := range numbers {
		s[n/64] |= 1 << (n % 64)
	}
}

// Has reports whether a number is in the set.
func (s Set) Has(n int64) bool { return s[n/64]&(1<<(n%64)) != 0 }
