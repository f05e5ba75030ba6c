// Package source holds what all parsers share: the limits on input, the errors
// that say where it went wrong, and the step from bytes to text.
package source

import (
	"errors"
	"fmt"
	"strings"
)

// Limits on input. Passing one ends the reading with ErrLimit.
const (
	// MaxRecordSize bounds one record, and so the memory of a parser.
	MaxRecordSize = 16 << 20
	// MaxValues bounds a record's elements, fields, cells or JSON values, which take many times the size of their text.
	MaxValues = 500_000
	// MaxDepth bounds the nesting of elements, braces and brackets.
	MaxDepth = 200
	// MaxUnpackedSize bounds all that is decompressed from one input.
	MaxUnpackedSize = 8 << 30
)

var (
	// ErrCutOff says that a file ends inside a record, or before its closing
	// mark. The records before it are whole, but others may be missing.
	ErrCutOff = errors.New("the file is cut off")
	// ErrLimit says that the input is past a limit on size or nesting.
	ErrLimit = errors.New("over the limit")

	// ErrValues is the ErrLimit for MaxValues.
	ErrValues = fmt.Errorf("%w of %d values in one record", ErrLimit, MaxValues)
	// ErrRecordSize is the ErrLimit for MaxRecordSize.
	ErrRecordSize = fmt.Errorf("%w of %d MB for one record", ErrLimit, MaxRecordSize>>20)
	// ErrDepth is the ErrLimit for MaxDepth.
	ErrDepth = fmt.Errorf("%w of %d levels of nesting", ErrLimit, MaxDepth)
)

// An Error is a problem at a place in the input.
type Error struct {
	// File is the member of an archive; empty for a plain file.
	File string
	// Line and Record count from 1; 0 is unknown.
	Line, Record int
	// Skipped says that only this record is lost, and the reading goes on.
	Skipped bool
	Err     error
}

// Skip returns the error for one bad record among others.
func Skip(line, record int, err error) error {
	return &Error{Line: line, Record: record, Skipped: true, Err: err}
}

// Stop returns the error that ends the reading of a file. If err already has
// a place, only what that lacks is filled in.
func Stop(line, record int, err error) error {
	placed, ok := errors.AsType[*Error](err)
	if !ok {
		placed = &Error{Err: err}
	}
	if placed.Line == 0 {
		placed.Line = line
	}
	if placed.Record == 0 {
		placed.Record = record
	}
	return placed
}

// IsSkipped reports whether err cost one record and no more.
func IsSkipped(err error) bool {
	placed, ok := errors.AsType[*Error](err)
	return ok && placed.Skipped
}

func (e *Error) Error() string {
	var place []string
	if e.File != "" {
		place = append(place, e.File)
	}
	if e.Line > 0 {
		place = append(place, fmt.Sprint("line ", e.Line))
	}
	if e.Record > 0 {
		place = append(place, fmt.Sprint("record ", e.Record))
	}
	if place == nil {
		return e.Err.Error()
	}
	return strings.Join(place, ", ") + ": " + e.Err.Error()
}

func (e *Error) Unwrap() error { return e.Err }
