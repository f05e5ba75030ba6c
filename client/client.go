// Package client calls a shelfwire server's GraphQL API with typed operations.
//
//	hub := client.New("https://hub.example", token, http.DefaultClient)
//	page, err := client.Nodes(ctx, hub, nil, 50, nil)
package client

import (
	"bytes"
	"context"
	"encoding/base64"
	"fmt"
	"net/http"
	"net/netip"
	"sync"
	"time"

	"github.com/Khan/genqlient/graphql"
	"github.com/goccy/go-json"

	"github.com/shelfwire/shelfwire/internal/platform/fetch"
)

//go:generate go tool genqlient
// Decoding is most of a sync's work, and goccy does it five times as fast.
//go:generate gofmt -w -r "\"encoding/json\" -> \"github.com/goccy/go-json\"" generated.go
// genqlient would scan and copy each node and paragraph twice more: see decode.go.
//go:generate gofmt -w -r "json.Unmarshal(x, &tn) -> decodeTypeName(x, &tn.TypeName)" generated.go
//go:generate gofmt -w -r "json.Unmarshal(x, *y) -> decodeMember(x, *y)" generated.go

// A Client is a connection to one server, to pass to the operations.
type Client struct {
	endpoint, authorization string
	http                    *http.Client
}

// New makes a client for the server at baseURL. With an empty token it is anonymous.
func New(baseURL, token string, httpClient *http.Client) *Client {
	c := &Client{endpoint: baseURL + "/graphql", http: httpClient}
	if token != "" {
		c.authorization = "Bearer " + token
	}
	return c
}

// WithPassword returns a client that signs in by HTTP Basic, as BNF's servers require.
func (c Client) WithPassword(name, password string) *Client {
	c.authorization = "Basic " + base64.StdEncoding.EncodeToString([]byte(name+":"+password))
	return &c
}

// An Error is an answer that is not the result that was asked for.
type Error struct {
	// Status is the HTTP status.
	Status int
	// Code and Message are those of the first GraphQL error. Both are empty if
	// the answer was not GraphQL at all.
	Code, Message string

	retryAfter time.Duration
}

func (e *Error) Error() string {
	if e.Message == "" {
		return fmt.Sprintf("the answer (HTTP status %d) is not GraphQL", e.Status)
	}
	return e.Message
}

// RetryAfter is how long the server asked the caller to wait, or zero.
func (e *Error) RetryAfter() time.Duration { return e.retryAfter }

// MakeRequest implements graphql.Client. A server of an earlier release refuses a query that
// names later types or fields, a few of them at a time, and is asked again without those.
func (c *Client) MakeRequest(ctx context.Context, request *graphql.Request, response *graphql.Response) error {
	data := response.Data // a refusal's null replaces it
	for {
		err := c.post(ctx, request, response)
		query, shorter := withoutUnknown(request.Query, response.Errors)
		if err == nil || !shorter {
			return err
		}
		*response = graphql.Response{Data: data}
		request = &graphql.Request{Query: query, OpName: request.OpName, Variables: request.Variables}
	}
}

// isNear holds for a server on this machine or its own network, where packing an answer takes longer than sending it.
func isNear(host string) bool {
	address, err := netip.ParseAddr(host)
	return host == "localhost" || err == nil && (address.IsLoopback() || address.IsPrivate())
}

// What is decoded from a body is copied, so the next answer can be read into the same memory.
var spareBodies = sync.Pool{New: func() any { return new(bytes.Buffer) }}

func (c *Client) post(ctx context.Context, request *graphql.Request, response *graphql.Response) error {
	payload, err := json.Marshal(request)
	if err != nil {
		return err
	}
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, c.endpoint, bytes.NewReader(payload))
	if err != nil {
		return err
	}
	req.Header.Set("Content-Type", "application/json")
	if isNear(req.URL.Hostname()) {
		req.Header.Set("Accept-Encoding", "identity")
	}
	if c.authorization != "" {
		req.Header.Set("Authorization", c.authorization)
	}
	resp, err := c.http.Do(req)
	if err != nil {
		return err
	}
	defer resp.Body.Close()

	body := spareBodies.Get().(*bytes.Buffer)
	defer spareBodies.Put(body)
	body.Reset()
	if _, err := body.ReadFrom(resp.Body); err != nil {
		return err
	}
	failure := &Error{Status: resp.StatusCode, retryAfter: fetch.RetryAfter(resp.Header)}
	switch err := json.Unmarshal(body.Bytes(), response); {
	case err != nil:
	case len(response.Errors) > 0 && response.Errors[0] != nil:
		failure.Message = response.Errors[0].Message
		failure.Code, _ = response.Errors[0].Extensions["code"].(string)
	// Other JSON must not pass for an empty result.
	case resp.StatusCode == http.StatusOK && response.Data != nil && bytes.Contains(body.Bytes(), []byte(`"data"`)):
		return nil
	}
	return failure
}
