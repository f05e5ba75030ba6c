package app_test

import (
	"net/http"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

// person marks the routes that take a session, and refuse every token.
const person auth.Role = "person"

// routeRoles reads the least role that each route needs.
func routeRoles(t *testing.T) map[string]auth.Role {
	t.Helper()
	table, err := os.ReadFile("testdata/routes.txt")
	hubtest.Must(t, err)
	roles := map[string]auth.Role{}
	for line := range strings.Lines(string(table)) {
		if row := strings.Fields(line); len(row) > 0 && row[0] != "#" {
			role := auth.Role(row[0])
			if role == "anyone" {
				role = auth.Anonymous
			}
			roles[strings.Join(row[1:], " ")] = role
		}
	}
	return roles
}

func TestEachRouteHasARow(t *testing.T) {
	handler := hubtest.NewHub(t).Handler()
	roles := routeRoles(t)
	for _, pattern := range handler.Patterns {
		if _, ok := roles[pattern]; !ok && !strings.HasPrefix(pattern, "GET /assets/") {
			t.Errorf("testdata/routes.txt lacks %s", pattern)
		}
	}
	for pattern := range roles {
		if !slices.Contains(handler.Patterns, pattern) {
			t.Errorf("there is no route %s", pattern)
		}
	}
}

var wildcard = regexp.MustCompile(`\{[^$}]+\}`)

func TestEachRouteAgainstEachRole(t *testing.T) {
	const unknownID = "11111111-1111-4111-8111-111111111111"
	hub := hubtest.NewHub(t)
	secrets, callers := hub.Hide(t), hub.EveryRole(t)
	for pattern, role := range routeRoles(t) {
		method, path, ok := strings.Cut(strings.TrimSuffix(pattern, "{$}"), " ")
		if !ok {
			method, path = http.MethodGet, pattern
		}
		for _, caller := range callers {
			ask := func(key string) hubtest.Response {
				address := wildcard.ReplaceAllLiteralString(path, key)
				answer := hub.Send(t, caller.Token, method, address, nil, "Content-Type", "application/x-www-form-urlencoded")
				if answer.Status >= http.StatusInternalServerError {
					t.Errorf("%s %s as %q gave %d", method, address, caller.Role, answer.Status)
				}
				secrets.WantKept(t, caller, method+" "+address, answer)
				return answer
			}
			answer := ask(unknownID)
			refused := answer.Status == http.StatusUnauthorized || answer.Status == http.StatusForbidden ||
				strings.HasPrefix(answer.Header.Get("Location"), "/sign-in?")
			if lacksPassword := pattern == "POST /sign-in"; refused == (caller.Is(role) && role != person && !lacksPassword) {
				t.Errorf("%s as %q gave %d", pattern, caller.Role, answer.Status)
			}
			// An editor's posts would delete the secrets.
			if wildcard.MatchString(path) && (method == http.MethodGet || !caller.Is(auth.Editor)) {
				for _, key := range secrets.Keys {
					ask(key)
				}
			}
		}
	}
	secrets.WantSeen(t, 4)
}
