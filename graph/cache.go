package graph

import (
	"bytes"
	"crypto/sha256"
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/99designs/gqlgen/graphql"
	"github.com/goccy/go-json"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/store"
)

const (
	maxCacheBytes = 64 << 20
	// A page of changes is worth keeping while it is a small one at the feed's end,
	// which every site is about to ask for. A first sync's pages are read once.
	maxChangesBytes = 64 << 10
	maxAnswerBytes  = 2 << 20
	maxRequestBytes = 48 << 10
)

// An answerCache holds answers that can change only when the feed's head does.
type answerCache struct {
	mu      sync.RWMutex
	head    store.Version
	answers map[cacheKey][]byte
	bytes   int
}

// A cacheKey is a request and all that its answer can tell of the caller.
type cacheKey struct {
	request [sha256.Size]byte
	role    auth.Role
	bnf     bool
}

func keyOf(r *http.Request, caller auth.Caller, params *graphql.RawParams) (key cacheKey, ok bool) {
	if r.ContentLength < 0 || r.ContentLength > maxRequestBytes || strings.HasPrefix(params.Query, "mutation") {
		return key, false
	}
	request, err := json.Marshal([]any{params.Query, params.OperationName, params.Variables})
	return cacheKey{sha256.Sum256(request), caller.Role, caller.BNF}, err == nil
}

// get gives an answer and the head that it is true for, which the caller must check.
func (c *answerCache) get(key cacheKey) ([]byte, store.Version) {
	c.mu.RLock()
	defer c.mu.RUnlock()
	return c.answers[key], c.head
}

// put keeps an answer. head must have been known before the answer was begun: if the
// feed moved meanwhile, the answer is then filed under a head that never comes back.
func (c *answerCache) put(key cacheKey, answer []byte, head store.Version) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if head != c.head || c.answers == nil {
		c.head, c.answers, c.bytes = head, map[cacheKey][]byte{}, 0
	}
	// Maps range at random, and dropping at random still serves a reader who goes round and round.
	for other, old := range c.answers {
		if c.bytes+len(answer) <= maxCacheBytes {
			break
		}
		delete(c.answers, other)
		c.bytes -= len(old) + entryBytes
	}
	if c.answers[key] == nil {
		c.answers[key] = bytes.Clone(answer)
		c.bytes += len(answer) + entryBytes
	}
}

// entryBytes is about what the map spends on an entry.
const entryBytes = 160

// cacheable lists the root fields whose answers may be kept, each with the arguments that it may have.
var cacheable = map[string][]string{
	"__typename": {},
	"info":       {},
	"node":       {"id"},
	"nodes":      {"termId", "types", "status", "syncState", "deleted", "fitsBnf", "changedAfter", "changedBefore", "eventFrom", "eventTo", "order", "first", "after"},
	"changes":    {"after", "termId", "ids", "first", "seen", "knownTypes"},
}

// cacheLimit gives the size of the largest answer to an operation that may be kept; zero for most.
func cacheLimit(operation *graphql.OperationContext) int {
	if operation.Operation.Operation != ast.Query {
		return 0
	}
	limit := maxAnswerBytes
	for _, selection := range operation.Operation.SelectionSet {
		field, ok := selection.(*ast.Field)
		if !ok || cacheable[field.Name] == nil || !onlyFeed(field.SelectionSet, map[string]bool{}) {
			return 0
		}
		narrowed := false
		for _, argument := range field.Arguments {
			if value, _ := argument.Value.Value(operation.Variables); value != nil && !slices.Contains(cacheable[field.Name], argument.Name) {
				return 0
			} else if value != nil && (argument.Name == "termId" || argument.Name == "ids") {
				narrowed = true
			}
		}
		if field.Name == "changes" {
			// The whole feed has collections too, and rights to those go by more than role.
			limit = maxChangesBytes
			if !narrowed {
				return 0
			}
		}
	}
	return limit
}

func onlyFeed(selections ast.SelectionSet, seen map[string]bool) bool {
	for _, selection := range selections {
		var inner ast.SelectionSet
		switch s := selection.(type) {
		case *ast.Field:
			inner = s.SelectionSet
			if s.Name != typenameField && !feedFields[schemaField{s.ObjectDefinition.Name, s.Name}] {
				return false
			}
		case *ast.InlineFragment:
			inner = s.SelectionSet
		case *ast.FragmentSpread:
			if !seen[s.Name] {
				seen[s.Name] = true
				inner = s.Definition.SelectionSet
			}
		}
		if !onlyFeed(inner, seen) {
			return false
		}
	}
	return true
}
