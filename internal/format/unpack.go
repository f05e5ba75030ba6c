package format

import (
	"bufio"
	"bytes"
	"compress/bzip2"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"

	"github.com/shelfwire/shelfwire/internal/format/source"
)

// Limits on archives. Passing one ends the reading with source.ErrLimit.
const (
	// MaxUnpackedSize bounds all that is decompressed from one input.
	MaxUnpackedSize = source.MaxUnpackedSize
	// MaxArchiveDepth bounds the layers of packing; a .tar.gz has two.
	MaxArchiveDepth = 4
)

var errArchiveDepth = fmt.Errorf("%w of %d archives within each other", source.ErrLimit, MaxArchiveDepth)

// An unpacker walks the plain files within an input.
type unpacker struct {
	ctx             context.Context
	limit, unpacked int64
	// visit is called for each plain file. Its error ends the walk.
	visit func(name string, head []byte, r io.Reader) error
}

func (u *unpacker) walk(name string, r io.Reader, depth int) error {
	buffered := bufio.NewReaderSize(&guard{u: u, r: r}, source.HeadSize)
	head, err := buffered.Peek(source.HeadSize)
	// What comes before a cut is still worth reading.
	if err != nil && !errors.Is(err, io.EOF) && (len(head) == 0 || !errors.Is(err, source.ErrCutOff)) {
		return inFile(name, err)
	}
	unpack := u.unpackerFor(head)
	switch {
	case unpack == nil:
		return u.visit(name, head, buffered)
	case depth == MaxArchiveDepth:
		return inFile(name, errArchiveDepth)
	}
	return inFile(name, unpack(name, buffered, depth+1))
}

func (u *unpacker) unpackerFor(head []byte) func(name string, r io.Reader, depth int) error {
	const tarMagicOffset = 257
	switch {
	case bytes.HasPrefix(head, []byte("\x1f\x8b")):
		return u.gzip
	case bytes.HasPrefix(head, []byte("BZh")) && bytes.HasPrefix(head[min(4, len(head)):], []byte("1AY&SY")):
		return u.bzip2
	case bytes.HasPrefix(head, []byte(zipSignature)), bytes.HasPrefix(head, []byte("PK\x05\x06")):
		return u.zip
	case len(head) > tarMagicOffset && bytes.HasPrefix(head[tarMagicOffset:], []byte("ustar")) && bytes.IndexByte(head[:tarMagicOffset], 0) >= 0:
		return u.tar
	}
	return nil
}

func (u *unpacker) gzip(name string, r io.Reader, depth int) error {
	unzipped, err := gzip.NewReader(r)
	if err != nil {
		return cutOff(err)
	}
	return u.walk(name, &guard{u: u, r: unzipped, counts: true}, depth)
}

func (u *unpacker) bzip2(name string, r io.Reader, depth int) error {
	return u.walk(name, &guard{u: u, r: bzip2.NewReader(r), counts: true}, depth)
}

func (u *unpacker) errSize() error {
	return fmt.Errorf("%w of %d MB when unpacked", source.ErrLimit, u.limit>>20)
}

// isHidden reports whether a member is one that a desktop adds unasked.
func isHidden(name string) bool {
	base := path.Base(name)
	return strings.HasPrefix(base, ".") || strings.Contains(name, "__MACOSX/") || base == "Thumbs.db" || base == "desktop.ini"
}

func cutOff(err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return source.ErrCutOff
	}
	return err
}

// A guard ends a stream on cancellation or past the limit. Its error is
// repeated on every read, since one that is met while peeking is discarded.
type guard struct {
	u      *unpacker
	r      io.Reader
	counts bool // towards the unpacked size
	err    error
}

func (g *guard) Read(p []byte) (n int, err error) {
	if g.err == nil {
		g.err = g.u.ctx.Err()
	}
	if g.err != nil {
		return 0, g.err
	}
	n, err = g.r.Read(p)
	if g.counts {
		g.u.unpacked += int64(n)
		if g.u.unpacked > g.u.limit {
			err = g.u.errSize()
		}
	}
	g.err = cutOff(err)
	return n, g.err
}

// Unpack calls visit for each plain file in r, be r one itself, compressed or an archive.
// It reads up to limit bytes of packed content. An error from visit ends it.
func Unpack(ctx context.Context, r io.Reader, limit int64, visit func(io.Reader) error) error {
	u := unpacker{ctx: ctx, limit: limit, visit: func(_ string, _ []byte, r io.Reader) error { return visit(r) }}
	return u.walk("", r, 0)
}
