package hubtest

import (
	"crypto/sha256"
	"fmt"
	"strings"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/intake/upload"
	"github.com/shelfwire/shelfwire/internal/store"
)

// A Caller has a token, unless it is anonymous.
type Caller struct {
	auth.Caller
	Token string
}

// EveryRole makes a caller of each role, and one of none.
func (s *Server) EveryRole(t T) []Caller {
	t.Helper()
	callers := []Caller{{Caller: auth.Caller{Role: auth.Anonymous}}}
	for _, role := range []auth.Role{auth.Site, auth.Reader, auth.Contributor, auth.Editor, auth.Admin} {
		callers = append(callers, Caller{Caller: auth.Caller{Role: role}, Token: s.NewToken(t, role)})
	}
	return callers
}

// Secrets are things on a server that not everyone may see, and none below an editor may change.
type Secrets struct {
	// Keys are their IDs, slugs and hashes, and a format to export them in.
	Keys []string

	server *Server
	head   int64
	// readers has the least role that may see each word, and seen the words that one has.
	readers map[string]auth.Role
	seen    map[string]bool
}

// nobody reads the private fields of a collection that was made by command.
const nobody auth.Role = "nobody"

// Hide stores a draft with a file, and a private collection with its ticket.
func (s *Server) Hide(t T) *Secrets {
	t.Helper()
	const draftWord, fileWord, recordWord, noteWord, ticketWord = "Quokka", "Numbat", "Wombat", "Dunnart", "Potoroo"
	term, file := s.Term(t, "news"), []byte("%PDF-1.4 "+fileWord)
	s.Publish(t, "Published", term)
	draft := s.Save(t, Article("Draft", M{"status": false, "termIds": L{term}, "subtitle": draftWord, "paragraphs": L{
		TextBody(draftWord), M{"files": M{"files": L{M{"name": "plan", "mediaFile": M{"hash": s.Upload(t, "plan.pdf", file), "name": "plan.pdf"}}}}},
	}}))[0]
	s.Retitle(t, draft, draftWord)
	noted := s.Load(t, upload.Upload{Collection: "hidden"}, fmt.Sprintf("@book{key, title = {%s}, annote = {%s}}", recordWord, noteWord))
	ticket := s.Load(t, upload.Upload{Collection: "hidden"}, fmt.Sprintf("%% %s\n@book{other, title = {%s}}", ticketWord, recordWord))
	s.Load(t, upload.Upload{Collection: "open", Public: true}, Works(1, 2))
	record := s.Do(t, `{ records(collection: "hidden") { nodes { id } } }`, nil).Get("records.nodes.0.id").Str
	return &Secrets{
		Keys:   []string{draft, "draft", fmt.Sprintf("%x", sha256.Sum256(file)), term, "news", ticket.ID.String(), noted.ID.String(), ticket.Collection.ID.String(), "hidden", record, "bibtex"},
		server: s, head: s.head(t), seen: map[string]bool{},
		readers: map[string]auth.Role{draftWord: auth.Editor, fileWord: auth.Editor, recordWord: auth.Reader, noteWord: nobody, ticketWord: auth.Editor},
	}
}

func (s *Server) head(t T) (position int64) {
	t.Helper()
	Must(t, s.Store.Read(t.Context(), func(r *store.Reader) (err error) {
		position, _, err = r.Head(t.Context())
		return err
	}))
	return position
}

// WantKept checks that a request showed its caller no more than it may see, and changed no content.
func (s *Secrets) WantKept(t T, caller Caller, request string, answer Response) {
	t.Helper()
	for word, role := range s.readers {
		if at := strings.Index(answer.Body, word); at >= 0 {
			s.seen[word] = true
			if role == nobody || !caller.Is(role) {
				t.Fatalf("%s shows %q what needs %q: %.300s", request, caller.Role, role, answer.Body[max(0, at-150):])
			}
		}
	}
	before := s.head
	s.head = s.server.head(t)
	if s.head != before && !caller.Is(auth.Editor) {
		t.Fatalf("%s as %q changed content", request, caller.Role)
	}
}

// WantSeen checks that so many of the secrets reached a caller who may see them, so
// that the requests did aim at them.
func (s *Secrets) WantSeen(t T, count int) {
	t.Helper()
	if len(s.seen) < count {
		t.Fatalf("the requests reached only %v", s.seen)
	}
}
