package fetch

import (
	"net/http"
	"strconv"
	"time"
)

// RetryAfter is the wait that a reply asks for, in seconds or by a date; 0 if it asks for none.
func RetryAfter(reply http.Header) time.Duration {
	header := reply.Get("Retry-After")
	if seconds, err := strconv.ParseUint(header, 10, 31); err == nil {
		return time.Duration(seconds) * time.Second
	}
	if at, err := http.ParseTime(header); err == nil {
		return max(time.Until(at), 0)
	}
	return 0
}
