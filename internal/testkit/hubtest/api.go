package hubtest

import (
	"bytes"
	"encoding/json"
	"io"
	"mime/multipart"
	"net/http"

	"github.com/tidwall/gjson"
)

// M is a JSON object.
type M = map[string]any

// L is a JSON list.
type L = []any

// A Response is an answer to any request.
type Response struct {
	Status int
	Header http.Header
	Body   string
}

// Get looks up a path in a JSON body.
func (r Response) Get(path string) gjson.Result { return gjson.Get(r.Body, path) }

// Code is that of the first GraphQL error, or "".
func (r Response) Code() string { return r.Get("errors.0.extensions.code").Str }

// Send makes a request, anonymously if token is empty. It does not follow redirects.
// header holds names and values in turn.
func (s *Server) Send(t T, token, method, path string, body io.Reader, header ...string) Response {
	t.Helper()
	req, err := http.NewRequestWithContext(t.Context(), method, s.URL+path, body)
	Must(t, err)
	if token != "" {
		req.Header.Set("Authorization", "Bearer "+token)
	}
	for i := 0; i < len(header); i += 2 {
		req.Header.Set(header[i], header[i+1])
	}
	resp, err := http.DefaultTransport.RoundTrip(req)
	Must(t, err)
	defer resp.Body.Close()
	text, err := io.ReadAll(resp.Body)
	Must(t, err)
	return Response{Status: resp.StatusCode, Header: resp.Header, Body: string(text)}
}

// Get fetches a path anonymously.
func (s *Server) Get(t T, path string) Response {
	t.Helper()
	return s.Send(t, "", http.MethodGet, path, nil)
}

// Ask sends a GraphQL request, anonymously if token is empty.
func (s *Server) Ask(t T, token, query string, variables M) Response {
	t.Helper()
	body, err := json.Marshal(M{"query": query, "variables": variables})
	Must(t, err)
	return s.Send(t, token, http.MethodPost, "/graphql", bytes.NewReader(body), "Content-Type", "application/json")
}

// Do sends a GraphQL request as the administrator, and returns its data. It must succeed.
func (s *Server) Do(t T, query string, variables M) gjson.Result {
	t.Helper()
	return succeeded(t, s.Ask(t, s.Token, query, variables))
}

func succeeded(t T, r Response) gjson.Result {
	t.Helper()
	if r.Status != http.StatusOK || r.Get("errors").Exists() {
		t.Fatalf("the request failed with status %d: %.1000s", r.Status, r.Body)
	}
	return r.Get("data")
}

// TryUpload sends a file to be stored.
func (s *Server) TryUpload(t T, token, name string, data []byte) Response {
	t.Helper()
	return s.AskWithFile(t, token, `mutation($file: Upload!) { uploadFile(file: $file) { hash url size contentType } }`, name, data)
}

// AskWithFile sends a multipart request, with a file as the variable file.
func (s *Server) AskWithFile(t T, token, query, name string, data []byte) Response {
	t.Helper()
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	operations, err := json.Marshal(M{"query": query, "variables": M{"file": nil}})
	Must(t, err)
	Must(t, form.WriteField("operations", string(operations)))
	Must(t, form.WriteField("map", `{"0": ["variables.file"]}`))
	part, err := form.CreateFormFile("0", name)
	Must(t, err)
	_, err = part.Write(data)
	Must(t, err)
	Must(t, form.Close())
	return s.Send(t, token, http.MethodPost, "/graphql", &body, "Content-Type", form.FormDataContentType())
}

// Upload stores a file and returns its hash.
func (s *Server) Upload(t T, name string, data []byte) string {
	t.Helper()
	return succeeded(t, s.TryUpload(t, s.Token, name, data)).Get("uploadFile.hash").Str
}
