package blob

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"net"
	"net/http"
	"net/url"
	"os"
	"strings"
	"time"

	"github.com/minio/minio-go/v7"
	"github.com/minio/minio-go/v7/pkg/credentials"

	"github.com/shelfwire/shelfwire/internal/platform/fault"
)

// A bucket keeps files in S3-compatible storage, under a prefix.
type bucket struct {
	client       *minio.Client
	name, prefix string
}

// openBucket reads an address of the form https://HOST/BUCKET/PREFIX. The keys come
// from the AWS_ variables, so that the address is no secret.
func openBucket(address string) (*bucket, error) {
	u, err := url.Parse(address)
	if err != nil || (u.Scheme != "http" && u.Scheme != "https") || u.User != nil || strings.Trim(u.Path, "/") == "" {
		return nil, errors.New("give the storage as https://HOST/BUCKET, and its keys as AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY")
	}
	name, prefix, _ := strings.Cut(strings.Trim(u.Path, "/")+"/", "/")
	transport, err := minio.DefaultTransport(u.Scheme == "https")
	if err != nil {
		return nil, err
	}
	transport.DialContext, transport.IdleConnTimeout = dialImpatiently, stallTime/2
	client, err := minio.New(u.Host, &minio.Options{
		Creds: credentials.NewEnvAWS(), Secure: u.Scheme == "https", Region: os.Getenv("AWS_REGION"), MaxRetries: 2, Transport: transport,
	})
	return &bucket{client: client, name: name, prefix: prefix}, err
}

func (b *bucket) put(partial *os.File, file Entry) error {
	_, err := b.client.PutObject(context.Background(), b.name, b.prefix+file.Hash, io.NewSectionReader(partial, 0, file.Size), file.Size, minio.PutObjectOptions{})
	return b.explain(err)
}

func (b *bucket) open(hash string) (io.ReadSeekCloser, int64, error) {
	object, err := b.client.GetObject(context.Background(), b.name, b.prefix+hash, minio.GetObjectOptions{})
	if err != nil {
		return nil, 0, b.explain(err)
	}
	info, err := object.Stat()
	if err != nil {
		return nil, 0, errors.Join(b.explain(err), object.Close())
	}
	return bucketFile{object, b}, info.Size, nil
}

type bucketFile struct {
	*minio.Object
	bucket *bucket
}

func (f bucketFile) Read(p []byte) (int, error) {
	n, err := f.Object.Read(p)
	if errors.Is(err, io.EOF) {
		return n, io.EOF
	}
	return n, f.bucket.explain(err)
}

func (b *bucket) readNote(ctx context.Context, name string) (string, error) {
	object, err := b.client.GetObject(ctx, b.name, b.prefix+name, minio.GetObjectOptions{})
	if err != nil {
		return "", b.explain(err)
	}
	defer object.Close()
	text, err := io.ReadAll(io.LimitReader(object, 1<<10))
	return string(text), b.explain(err)
}

func (b *bucket) writeNote(ctx context.Context, name, text string) error {
	_, err := b.client.PutObject(ctx, b.name, b.prefix+name, strings.NewReader(text), int64(len(text)), minio.PutObjectOptions{})
	return b.explain(err)
}

func (b *bucket) list() iter.Seq2[Entry, error] {
	return func(yield func(Entry, error) bool) {
		for object := range b.client.ListObjectsIter(context.Background(), b.name, minio.ListObjectsOptions{Prefix: b.prefix}) {
			if !yield(Entry{Hash: strings.TrimPrefix(object.Key, b.prefix), Size: object.Size, Stored: object.LastModified}, b.explain(object.Err)) {
				return
			}
		}
	}
}

func (b *bucket) remove(hash string) error {
	return b.explain(b.client.RemoveObject(context.Background(), b.name, b.prefix+hash, minio.RemoveObjectOptions{}))
}

func (b *bucket) explain(err error) error {
	switch {
	case err == nil:
		return nil
	case minio.ToErrorResponse(err).Code == minio.NoSuchKey:
		return fs.ErrNotExist
	}
	status := minio.ToErrorResponse(err).StatusCode
	err = fmt.Errorf("the bucket %s at %s: %w", b.name, b.client.EndpointURL().Host, err)
	if status == 0 || status >= http.StatusInternalServerError {
		return fault.Outage(err, "The storage for files does not answer just now. Try again in a moment.")
	}
	return err
}

// stallTime is how long the storage may go without taking or sending a byte. A request is tried twice.
const stallTime = 8 * time.Second

func dialImpatiently(ctx context.Context, network, address string) (net.Conn, error) {
	conn, err := (&net.Dialer{Timeout: stallTime}).DialContext(ctx, network, address)
	if err != nil {
		return nil, err
	}
	return impatientConn{conn}, nil
}

// An impatientConn bounds each silence and not the whole request, since a file may be large.
type impatientConn struct{ net.Conn }

func (c impatientConn) Read(p []byte) (int, error) {
	_ = c.SetDeadline(time.Now().Add(stallTime)) // the read reports a closed connection
	return c.Conn.Read(p)
}

func (c impatientConn) Write(p []byte) (int, error) {
	_ = c.SetDeadline(time.Now().Add(stallTime))
	return c.Conn.Write(p)
}

func (b *bucket) check(ctx context.Context) error {
	exists, err := b.client.BucketExists(ctx, b.name)
	if err == nil && !exists {
		return fmt.Errorf("there is no bucket %s at %s; create it first", b.name, b.client.EndpointURL().Host)
	}
	return b.explain(err)
}
