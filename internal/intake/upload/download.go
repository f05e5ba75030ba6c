package upload

import (
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/shelfwire/shelfwire/internal/intake/ticket"
	"github.com/shelfwire/shelfwire/internal/platform/blob"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/platform/fetch"
	"github.com/shelfwire/shelfwire/internal/platform/secret"
)

// maxDownloadTime keeps a download within the hour that a job may take.
const maxDownloadTime = 45 * time.Minute

func (j *job) download(ctx context.Context) error {
	if err := j.update(ctx, func(t *ticket.Ticket) { t.Begin(ticket.Downloading, 0) }); err != nil {
		return err
	}
	if j.ticket.Origin == ticket.FromScraper {
		return j.passToScraper(ctx)
	}
	reply, err := j.request(ctx)
	if err != nil {
		return j.downloadFault(err)
	}
	defer reply.Body.Close()
	if reply.StatusCode != http.StatusOK {
		return fault.New(fault.BadInput, "The address answered %d %s.", reply.StatusCode, http.StatusText(reply.StatusCode))
	}
	body := j.watch(ctx, reply.Body, max(0, reply.ContentLength))
	cutOff := false
	data, err := j.cache.Write("", MaxUploadSize, func(w io.Writer) error {
		// Less came than was announced. What did come may hold whole records.
		err := body.copyTo(w)
		cutOff = errors.Is(body.err, io.ErrUnexpectedEOF) && body.done > 0
		if cutOff {
			return nil
		}
		return err
	})
	switch {
	case errors.Is(err, blob.ErrEmpty):
		return fault.New(fault.BadInput, "The address answered with an empty file.")
	case err != nil && body.err != nil:
		return j.downloadFault(err)
	case err != nil:
		return err
	}
	return j.update(ctx, func(t *ticket.Ticket) {
		t.State = ticket.Downloaded
		t.DataHash, t.DataSize, t.DataCutOff = data.Hash, data.Size, cutOff
		t.Address = ""
	})
}

// address is the ticket's source with its secrets.
func (j *job) address() string { return cmp.Or(j.ticket.Address, j.ticket.Source) }

func (j *job) request(ctx context.Context) (*http.Response, error) {
	limits := fetch.Limits{Silence: maxSilence, Total: maxDownloadTime, Bytes: MaxUploadSize}
	if j.ticket.Trusted {
		limits.Trusted = j.address()
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, j.address(), nil)
	if err != nil {
		return nil, err
	}
	return j.fetcher.Client(limits).Do(request)
}

// passToScraper fetches nothing, but holds a scraper's address to the same rule as ours.
func (j *job) passToScraper(ctx context.Context) error {
	if address, ok := webAddress(j.address()); ok && !j.ticket.Trusted {
		if err := fetch.CheckPublic(ctx, address.Hostname()); errors.Is(err, fetch.ErrPrivateAddress) {
			return j.downloadFault(err)
		}
	}
	return j.update(ctx, func(t *ticket.Ticket) { t.State = ticket.Downloaded })
}

func (j *job) downloadFault(err error) error {
	switch {
	case errors.Is(err, fetch.ErrTooLarge):
		return ErrTooLarge
	case errors.Is(err, fetch.ErrPrivateAddress):
		return fault.New(fault.Forbidden, "The address is private, or leads to one that is, and only public ones are fetched. Upload the file instead.")
	}
	if withAddress, ok := errors.AsType[*url.Error](err); ok {
		err = withAddress.Err
	}
	return fault.New(fault.BadInput, "The download failed: %.300s.", j.withoutSecrets(err.Error()))
}

// withoutSecrets takes out of a text what was taken out of the ticket's address.
func (j *job) withoutSecrets(text string) string {
	address, ok := webAddress(j.ticket.Address)
	if !ok {
		return text
	}
	password, _ := address.User.Password()
	values := []string{cmp.Or(password, address.User.Username())}
	for _, given := range address.Query() {
		values = append(values, given...)
	}
	var secrets secret.Set
	secrets.Add(j.ticket.Address, j.ticket.Source)
	for _, value := range values {
		if !strings.Contains(j.ticket.Source, value) && !strings.Contains(j.ticket.Source, url.QueryEscape(value)) {
			secrets.Add(value, secret.Mask)
		}
	}
	return secrets.Hide(text)
}
