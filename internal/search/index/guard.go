package index

import (
	"errors"
	"runtime"
	"runtime/debug"
)

// guard runs read, which reads the segments that an owner holds, and keeps them mapped meanwhile.
// It gives ErrDamaged for a wrong checksum, and for a file that has been cut short or that the disk cannot read.
func guard[T *segment | *snapshot](owner T, read func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		runtime.KeepAlive(owner)
		cause := recover()
		_, isFault := cause.(interface{ Addr() uintptr })
		failure, _ := cause.(error)
		switch {
		case isFault || errors.Is(failure, ErrDamaged):
			err = ErrDamaged
		case cause != nil:
			panic(cause)
		}
	}()
	return read()
}
