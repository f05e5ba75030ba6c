package blob

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"net/url"
	"os"
	"strings"

	"github.com/minio/minio-go/v7"
	"github.com/minio/minio-go/v7/pkg/credentials"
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
	client, err := minio.New(u.Host, &minio.Options{
		Creds: credentials.NewEnvAWS(), Secure: u.Scheme == "https", Region: os.Getenv("AWS_REGION"), MaxRetries: 3,
	})
	return &bucket{client: client, name: name, prefix: prefix}, err
}

func (b *bucket) put(partial *os.File, file Entry, _ bool) error {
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
	return object, info.Size, nil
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
	return fmt.Errorf("the bucket %s at %s: %w", b.name, b.client.EndpointURL().Host, err)
}

// CheckBucket fails unless the bucket at an address is there and answers to our keys.
func CheckBucket(address string) error {
	b, err := openBucket(address)
	if err != nil {
		return err
	}
	exists, err := b.client.BucketExists(context.Background(), b.name)
	if err == nil && !exists {
		err = errors.New("there is no such bucket; create it first")
	}
	return b.explain(err)
}
