package gate

import (
	"bufio"
	"cmp"
	"errors"
	"net"
	"net/http"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// A reader who takes no chunk for the stall time is cut off, or after crowdedStallTime if others need the room.
	chunkBytes       = 64 << 10
	crowdedStallTime = 2 * time.Second

	// An answer of up to smallBytes fits in the system's buffers, and so is never waited for.
	smallBytes = 32 << 10
	// What may be on its way to anonymous callers: bytes of finished answers, and downloads that are still being made.
	maxAnswerBytes = 32 << 20
	maxDownloads   = 5
)

// An answerWriter sends one answer, and keeps a reader who stalls from holding its memory.
type answerWriter struct {
	http.ResponseWriter
	*pass
	request *http.Request
	status  int
	refused bool
	// isStream is set for events and WebSockets, which last as long as their readers like.
	isStream bool
	// counted is where the answer takes room, if it does.
	counted *outgoing
	// blockedSince is the Unix nanoseconds at which the present write began, or zero between writes.
	blockedSince atomic.Int64
	renewed      time.Time
}

func (w *answerWriter) WriteHeader(status int) { w.begin(status, 0) }

// begin trades the request's slot for room to send in. Without room, the answer becomes a refusal.
func (w *answerWriter) begin(status, firstWrite int) {
	defer w.leave()
	w.status = status
	if w.hasSlot.Load() && !w.findRoom(firstWrite) {
		w.status, w.refused = http.StatusServiceUnavailable, true
		refuse(w.ResponseWriter, w.request, ErrBusy)
		_ = http.NewResponseController(w.ResponseWriter).Flush() // the handler may now abort
		return
	}
	if status == http.StatusServiceUnavailable || status == http.StatusTooManyRequests {
		w.Header().Set("Retry-After", cmp.Or(w.Header().Get("Retry-After"), "5"))
	}
	w.ResponseWriter.WriteHeader(status)
}

func (w *answerWriter) findRoom(firstWrite int) bool {
	length, err := strconv.Atoi(w.Header().Get("Content-Length"))
	switch {
	case length > smallBytes:
		w.counted = w.gate.answers
		return w.counted.admit(w, length)
	case err != nil && firstWrite > smallBytes:
		w.counted = w.gate.downloads
		return w.counted.admit(w, 1)
	}
	return true
}

func (w *answerWriter) Write(data []byte) (written int, err error) {
	if w.status == 0 {
		w.begin(http.StatusOK, len(data))
	}
	if w.refused {
		return 0, ErrBusy
	}
	defer w.blockedSince.Store(0)
	for chunk := range slices.Chunk(data, chunkBytes) {
		now := time.Now()
		w.renewDeadline(now)
		w.blockedSince.Store(now.UnixNano())
		n, err := w.ResponseWriter.Write(chunk)
		written += n
		if err != nil {
			return written, err
		}
	}
	return written, nil
}

// renewDeadline gives the reader the stall time from about now. Moving a timer for each small write costs more than the write.
func (w *answerWriter) renewDeadline(now time.Time) {
	if now.Sub(w.renewed) > w.gate.stallTime/100 {
		w.renewed = now
		w.setDeadline(now.Add(w.gate.stallTime))
	}
}

// setDeadline lasts until the end of the request, when net/http clears it.
func (w *answerWriter) setDeadline(t time.Time) {
	_ = http.NewResponseController(w.ResponseWriter).SetWriteDeadline(t) // a test's recorder has none
}

func (w *answerWriter) finish() {
	w.leave()
	if w.counted != nil {
		w.counted.remove(w)
	}
	if w.status != http.StatusSwitchingProtocols {
		w.renewDeadline(time.Now()) // for what is still buffered
	}
}

// FlushError sends an event on its way.
func (w *answerWriter) FlushError() error {
	w.isStream = true
	return http.NewResponseController(w.ResponseWriter).Flush()
}

// Hijack hands over the connection for a WebSocket, which is still cut off if its reader stalls.
func (w *answerWriter) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	conn, buffers, err := http.NewResponseController(w.ResponseWriter).Hijack()
	if err != nil {
		return nil, nil, err
	}
	w.isStream = true
	conn = impatientConn{conn, w.gate.stallTime}
	buffers.Writer.Reset(conn)
	return conn, buffers, nil
}

type impatientConn struct {
	net.Conn
	stallTime time.Duration
}

func (c impatientConn) Write(data []byte) (written int, _ error) {
	for chunk := range slices.Chunk(data, chunkBytes) {
		_ = c.SetWriteDeadline(time.Now().Add(c.stallTime)) // if it is closed, the write says so
		n, err := c.Conn.Write(chunk)
		written += n
		if err != nil {
			return written, errors.Join(err, c.Close())
		}
	}
	return written, nil
}

// Unwrap lets http.ResponseController reach the connection.
func (w *answerWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }

// outgoing bounds the sum of the sizes of the answers that are being sent.
type outgoing struct {
	mu    sync.Mutex
	free  int
	sizes map[*answerWriter]int
}

func newOutgoing(room int) *outgoing { return &outgoing{free: room, sizes: map[*answerWriter]int{}} }

// admit makes room, if it must, by cutting off readers who have stalled.
func (o *outgoing) admit(w *answerWriter, size int) bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	stalledBefore := time.Now().Add(-crowdedStallTime).UnixNano()
	for other, held := range o.sizes {
		if size <= o.free {
			break
		}
		if since := other.blockedSince.Load(); since != 0 && since < stalledBefore {
			other.setDeadline(time.Now())
			delete(o.sizes, other)
			o.free += held
		}
	}
	if size > o.free && len(o.sizes) > 0 {
		return false
	}
	o.sizes[w] = size
	o.free -= size
	return true
}

func (o *outgoing) remove(w *answerWriter) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.free += o.sizes[w]
	delete(o.sizes, w)
}
