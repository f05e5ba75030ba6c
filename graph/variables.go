package graph

import (
	"strings"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/shelfwire/shelfwire/internal/platform/fault"
)

// plainerMessages replaces those of gqlgen that mislead.
var plainerMessages = strings.NewReplacer(
	"cannot use value 0 as Int", "must be a whole number, written without a point",
	"operation  not found", "the document has several operations; name one in operationName",
)

// checkVariables finishes what gqlgen's validation leaves undone.
func (d *document) checkVariables(operation *graphql.OperationContext) error {
	for _, variable := range operation.Operation.VariableDefinitions {
		value, isGiven := operation.Variables[variable.Variable]
		if !isGiven {
			continue
		}
		if value == nil && d.conditions[variable.Variable] {
			return fault.New(fault.BadInput, "$%s decides a @skip or an @include, and cannot be null.", variable.Variable)
		}
		operation.Variables[variable.Variable] = respell(value, variable.Definition)
	}
	return nil
}

// respell gives each enum's value as the schema spells it. The validator lets any letter
// case pass, which would then match nothing.
func respell(value any, t *ast.Definition) any {
	if t.Kind == ast.Scalar {
		return value
	}
	switch value := value.(type) {
	case string:
		for _, known := range t.EnumValues {
			if strings.EqualFold(known.Name, value) {
				return known.Name
			}
		}
	case []any:
		for i, item := range value {
			value[i] = respell(item, t)
		}
	case []string: // a single value that was given for a list
		for i, item := range value {
			value[i] = respell(item, t).(string)
		}
	case []map[string]any: // likewise
		for _, item := range value {
			respell(item, t)
		}
	case map[string]any:
		for name, member := range value {
			if field := t.Fields.ForName(name); field != nil {
				value[name] = respell(member, parsedSchema.Types[field.Type.Name()])
			}
		}
	}
	return value
}
