package index

import (
	"os"

	"golang.org/x/sys/unix"
)

// release takes a part of the file out of this process's memory, after a scan that few searches make.
// The system still has it in its cache.
func (s *segment) release(at span) {
	page := uint64(os.Getpagesize())
	_ = unix.Madvise(s.body[at.Start/page*page:at.End], unix.MADV_DONTNEED) // it is only advice
}
