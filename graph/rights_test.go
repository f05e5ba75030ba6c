package graph_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/vektah/gqlparser/v2/ast"

	"github.com/shelfwire/shelfwire/internal/auth"
)

var needsRole = regexp.MustCompile(`Needs\s+(?:the\s+(site\s+or\s+)?(\w+)\s+role|a paired site.s credential)\.\s*$`)

// Mutations that anyone may call, since each checks a secret of its own.
var openMutations = map[string]bool{"signIn": true, "signInByLink": true, "setUp": true, "signOut": true, "redeemPairingCode": true}

// Each root field's description ends with the role that it needs, and this holds it to that.
func TestEachFieldNeedsTheRoleThatItsDescriptionNames(t *testing.T) {
	hub := newHub(t)
	roles := []auth.Role{auth.Anonymous, auth.Site, auth.Reader, auth.Contributor, auth.Editor, auth.Admin}
	tokens := map[auth.Role]string{}
	for _, role := range roles[1:] {
		tokens[role] = hub.NewToken(t, role)
	}
	s := schema()
	for operation, root := range map[string]*ast.Definition{"query": s.Query, "mutation": s.Mutation} {
		for _, field := range root.Fields {
			match := needsRole.FindStringSubmatch(field.Description)
			if match == nil && operation == "mutation" && !openMutations[field.Name] && !strings.Contains(field.Description, "owner") {
				t.Errorf("the description of %s names no role", field.Name)
			}
			call, ok := sampleCall(s, field)
			if match == nil || !ok {
				continue
			}
			for _, role := range roles {
				reply := hub.Ask(t, tokens[role], operation+" { "+call+" }", nil)
				refused := reply.Code() == "FORBIDDEN" || reply.Code() == "UNAUTHENTICATED"
				caller := auth.Caller{Role: role}
				allowed := (match[2] != "" && caller.Is(auth.Role(match[2]))) || (match[1] != "" && role == auth.Site)
				if refused == allowed || strings.HasPrefix(reply.Code(), "GRAPHQL") || reply.Code() == "INTERNAL" {
					t.Errorf("%s as %q gave %.200s", call, role, reply.Body)
				}
			}
		}
	}
}

// sampleCall calls a field with its required arguments. It fails for one that needs a file.
func sampleCall(s *ast.Schema, field *ast.FieldDefinition) (call string, ok bool) {
	var arguments []string
	for _, argument := range field.Arguments {
		if argument.Type.NonNull && argument.DefaultValue == nil {
			arguments = append(arguments, argument.Name+": "+sampleValue(s, argument.Type))
		}
	}
	if call = field.Name; arguments != nil {
		call += "(" + strings.Join(arguments, ", ") + ")"
	}
	if !s.Types[field.Type.Name()].IsLeafType() {
		call += " { __typename }"
	}
	return call, !strings.Contains(call, "<Upload>")
}

func sampleValue(s *ast.Schema, t *ast.Type) string {
	if t.Elem != nil {
		return "[" + sampleValue(s, t.Elem) + "]"
	}
	switch definition := s.Types[t.Name()]; definition.Kind {
	case ast.Enum:
		return definition.EnumValues[len(definition.EnumValues)-1].Name
	case ast.InputObject:
		var fields []string
		for i, field := range definition.Fields {
			if field.Type.NonNull || (i == 0 && definition.Directives.ForName("oneOf") != nil) {
				fields = append(fields, field.Name+": "+sampleValue(s, field.Type))
			}
		}
		return "{" + strings.Join(fields, ", ") + "}"
	}
	samples := map[string]string{
		"ID": `"11111111-1111-4111-8111-111111111111"`, "String": `"sample"`, "Int": "1", "Boolean": "true",
		"Time": `"2026-05-01T10:00:00Z"`, "JSON": "{}",
	}
	if sample, ok := samples[t.Name()]; ok {
		return sample
	}
	return fmt.Sprintf("<%s>", t.Name())
}
