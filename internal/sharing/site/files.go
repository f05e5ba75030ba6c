package site

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/shelfwire/shelfwire/internal/editorial"
	"github.com/shelfwire/shelfwire/internal/platform/blob"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/platform/fetch"
)

const parallelDownloads = 4

// attachFiles downloads the files that versions use and this site lacks. They come
// from the paired address by hash, so no address in a node is ever fetched.
func (s *Service) attachFiles(ctx context.Context, h hub, versions []*version) {
	failures := map[string]func() error{}
	var downloads errgroup.Group
	downloads.SetLimit(parallelDownloads)
	var stalls atomic.Int32
	for _, v := range versions {
		for _, hash := range v.files {
			if failures[hash] != nil {
				continue
			}
			failures[hash] = sync.OnceValue(func() error {
				// A hub that has stopped answering must not cost a timeout for each file.
				if stalls.Load() >= parallelDownloads {
					return fetch.ErrStalled
				}
				err := s.download(ctx, h, hash)
				if errors.Is(err, fetch.ErrStalled) {
					stalls.Add(1)
				}
				return err
			})
			downloads.Go(failures[hash])
		}
	}
	_ = downloads.Wait() // each version looks up the errors of its own files

	for _, v := range versions {
		var err error
		for _, hash := range v.files {
			err = cmp.Or(err, failures[hash]())
		}
		if err == nil && len(v.files) > 0 {
			err = editorial.AttachFiles(s.files, &v.node.Document)
		}
		switch {
		case fault.CodeOf(err) == fault.BadInput:
			v.setAside(true, "It cannot be stored here: %v.", err)
		case err != nil:
			v.setAside(false, "One of its files could not be fetched: %s.", fetch.Problem(err))
		}
	}
}

// hasFiles reports whether attachFiles would have nothing to download.
func (s *Service) hasFiles(versions []*version) bool {
	for _, v := range versions {
		for _, hash := range v.files {
			if _, err := s.files.Stat(hash); err != nil {
				return false
			}
		}
	}
	return true
}

func (s *Service) download(ctx context.Context, h hub, hash string) error {
	if _, err := s.files.Stat(hash); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, h.URL+"/files/"+hash, nil)
	if err != nil {
		return err
	}
	req.Header.Set("Authorization", "Bearer "+h.Credential)
	limits := fetch.Limits{Silence: s.options.Silence, Total: 15 * time.Minute, Bytes: blob.MaxSize, Trusted: h.URL}
	resp, err := s.fetcher.Client(limits).Do(req)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusOK {
		return fmt.Errorf("the hub answered with HTTP status %d", resp.StatusCode)
	}
	_, err = s.files.Put(resp.Body, hash)
	return err
}
