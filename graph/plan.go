package graph

import (
	"maps"
	"reflect"
	"slices"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/shelfwire/shelfwire/content"
)

// A planSet holds how a document's fields are written, for one setting of the variables that @skip and @include can read.
type planSet struct {
	switches map[string]bool
	fields   map[*ast.Field]*plannedField
}

// takePlans gives a set that the caller has to itself until it puts it back.
func (d *document) takePlans(variables map[string]any) *planSet {
	switches := map[string]bool{}
	for name, value := range variables {
		if isOn, ok := value.(bool); ok {
			switches[name] = isOn
		}
	}
	if plans, ok := d.plans.Get().(*planSet); ok && maps.Equal(plans.switches, switches) {
		return plans
	}
	return &planSet{switches: maps.Clone(switches), fields: map[*ast.Field]*plannedField{}}
}

func (p *planSet) of(field graphql.CollectedField) *plannedField {
	// A fragment's field may be merged with other fields in each place where it is spread.
	if planned := p.fields[field.Field]; planned == nil || !slices.Equal(planned.Selections, field.Selections) {
		p.fields[field.Field] = &plannedField{CollectedField: field}
	}
	return p.fields[field.Field]
}

// A plannedField is a selected field, with where its value is in a Go type.
type plannedField struct {
	graphql.CollectedField
	binding
	// key is the field's name in the answer, with the quotes and the colon.
	key string
	// enum is nil unless the field's type is one.
	enum ast.EnumValueList
	// objects has a plan for each Go type that the value has had.
	objects []*objectPlan
}

// An objectPlan says how a Go type is written for a selection.
type objectPlan struct {
	goType reflect.Type
	// typeName is empty if a selected field is not plain data.
	typeName string
	fields   []*plannedField
}

const typenameField = "__typename"

// planFor gives the plan for a value of the field, which is a struct.
func (f *plannedField) planFor(v reflect.Value, operation *graphql.OperationContext) *objectPlan {
	for _, plan := range f.objects {
		if plan.goType == v.Type() {
			return plan
		}
	}
	plan := &objectPlan{goType: v.Type()}
	if object := objectType(v, f.Definition.Type); object != nil {
		plan.collect(object, f.Selections, operation)
	}
	f.objects = append(f.objects, plan)
	return plan
}

// objectType gives nil for a value that is no member of its union or interface.
func objectType(v reflect.Value, t *ast.Type) *ast.Definition {
	declared := parsedSchema.Types[t.Name()]
	if !declared.IsAbstractType() {
		return declared
	}
	name := v.Type().Name()
	if typed, ok := reflect.TypeAssert[content.Typed](v.Addr()); ok {
		name = typed.TypeName()
	}
	if object := parsedSchema.Types[name]; slices.Contains(parsedSchema.GetPossibleTypes(declared), object) {
		return object
	}
	return nil
}

func (p *objectPlan) collect(object *ast.Definition, selections ast.SelectionSet, operation *graphql.OperationContext) {
	satisfies := []string{object.Name}
	for _, abstract := range parsedSchema.GetImplements(object) {
		satisfies = append(satisfies, abstract.Name)
	}
	for _, selected := range graphql.CollectFields(operation, selections, satisfies) {
		// gqlgen collects __typename once for a union and once more for its member.
		if slices.ContainsFunc(p.fields, func(f *plannedField) bool { return f.Alias == selected.Alias }) {
			continue
		}
		field := &plannedField{CollectedField: selected, key: `"` + selected.Alias + `":`}
		if selected.Name != typenameField {
			field.binding, field.enum = bind(p.goType, object, selected.Name), parsedSchema.Types[selected.Definition.Type.Name()].EnumValues
			if !field.isPlain || len(selected.Definition.Arguments) > 0 {
				return
			}
		}
		p.fields = append(p.fields, field)
	}
	p.typeName = object.Name
}
