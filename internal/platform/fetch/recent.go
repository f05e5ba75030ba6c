package fetch

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"sync"
	"time"
)

const (
	recentTime  = time.Minute
	recentBytes = 16 << 20
	recentCount = 32
)

// Recent holds the last replies for a minute, so that a preview which follows someone's
// typing asks the source once. Those who share one must have the same reach. Its zero value is empty.
type Recent struct {
	mu      sync.Mutex
	replies []*recentReply
}

type recentReply struct {
	key    [sha256.Size]byte
	header http.Header
	body   []byte
}

// recentKey covers the credentials, so that a reply goes only to those who could have asked for it.
func recentKey(req *http.Request) [sha256.Size]byte {
	return sha256.Sum256(fmt.Append(nil, req.URL, req.Header))
}

func (r *Recent) roundTrip(next http.RoundTripper, req *http.Request) (*http.Response, error) {
	if r == nil || req.Method != http.MethodGet {
		return next.RoundTrip(req)
	}
	key := recentKey(req)
	if kept := r.find(key); kept != nil {
		return &http.Response{
			StatusCode: http.StatusOK, Header: kept.header.Clone(), Request: req,
			Body: io.NopCloser(bytes.NewReader(kept.body)), ContentLength: int64(len(kept.body)),
		}, nil
	}
	resp, err := next.RoundTrip(req)
	if err == nil && resp.StatusCode == http.StatusOK {
		resp.Body = &keptBody{ReadCloser: resp.Body, recent: r, reply: &recentReply{key: key, header: resp.Header.Clone()}}
	}
	return resp, err
}

func (r *Recent) find(key [sha256.Size]byte) *recentReply {
	r.mu.Lock()
	defer r.mu.Unlock()
	if i := slices.IndexFunc(r.replies, func(reply *recentReply) bool { return reply.key == key }); i >= 0 {
		return r.replies[i]
	}
	return nil
}

func (r *Recent) add(reply *recentReply) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.replies = slices.Insert(r.replies, 0, reply)
	size := 0
	for i, kept := range r.replies {
		size += len(kept.body)
		if size > recentBytes || i == recentCount {
			r.replies = slices.Delete(r.replies, i, len(r.replies))
			break
		}
	}
	key := reply.key // the timer must not hold on to the body
	time.AfterFunc(recentTime, func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.replies = slices.DeleteFunc(r.replies, func(kept *recentReply) bool { return kept.key == key })
	})
}

// A keptBody is added to the recent replies if it is read to its end.
type keptBody struct {
	io.ReadCloser
	recent *Recent
	// reply is nil once it has been added, or is too large.
	reply *recentReply
}

func (b *keptBody) Read(p []byte) (int, error) {
	n, err := b.ReadCloser.Read(p)
	if b.reply == nil || len(b.reply.body)+n > recentBytes {
		b.reply = nil
		return n, err
	}
	b.reply.body = append(b.reply.body, p[:n]...)
	if errors.Is(err, io.EOF) {
		b.recent.add(b.reply)
		b.reply = nil
	}
	return n, err
}
