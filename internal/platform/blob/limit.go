package blob

import (
	"fmt"
	"io"
)

// A LimitedWriter fails with ErrTooLarge once it is given more than Limit bytes.
type LimitedWriter struct {
	W              io.Writer
	Limit, Written int64
}

func (l *LimitedWriter) Write(p []byte) (int, error) {
	l.Written += int64(len(p))
	if l.Written > l.Limit {
		return 0, fmt.Errorf("%w: the limit is %d MB", ErrTooLarge, l.Limit>>20)
	}
	return l.W.Write(p)
}
