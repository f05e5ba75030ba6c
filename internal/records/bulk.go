package records

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/shelfwire/shelfwire/internal/format/bibjson"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/store"
)

// A BulkAction is what a bulk change does to a field.
type BulkAction string

// The actions.
const (
	SetField    BulkAction = "SET"
	AddValues   BulkAction = "ADD"
	ReplaceText BulkAction = "REPLACE"
	RemoveField BulkAction = "REMOVE"
	// MergeNames gives the authors and editors with a name in Find the one in Value.
	MergeNames BulkAction = "MERGE_NAMES"
)

// A BulkChange is one edit that is made to many records.
type BulkChange struct {
	Action BulkAction `json:"action"`
	// Field is a key for FieldNamed.
	Field string `json:"field,omitempty"`
	// Find is the text to replace, or the only values to remove.
	Find  string `json:"find,omitempty"`
	Value string `json:"value,omitempty"`
}

// String says in short what it does, as in `publisher: "Ebb" → "Flow"`.
func (c BulkChange) String() string {
	oneLine := strings.NewReplacer("\r", "", "\n", "; ")
	c.Find, c.Value = oneLine.Replace(c.Find), oneLine.Replace(c.Value)
	switch {
	case c.Action == SetField:
		return fmt.Sprintf("%s = %.200q", c.Field, c.Value)
	case c.Action == AddValues:
		return fmt.Sprintf("%s + %.200q", c.Field, c.Value)
	case c.Action == RemoveField && c.Find == "":
		return "− " + c.Field
	case c.Action == RemoveField:
		return fmt.Sprintf("%s − %.200q", c.Field, c.Find)
	case c.Action == MergeNames:
		return fmt.Sprintf("%.200q → %.200q", c.Find, c.Value)
	}
	return fmt.Sprintf("%s: %.200q → %.200q", c.Field, c.Find, c.Value)
}

// A recordChange alters a record, or says why it cannot.
type recordChange func(*bibjson.Record) error

// Check refuses a change that is incomplete, or that the caller cannot make in a collection.
func (c BulkChange) Check(ctx context.Context, in *store.Collection) error {
	if isPrivateKey(c.Field) && !SeesPrivate(ctx, in.OwnerID) {
		return fault.New(fault.Forbidden, "The field %.60q is private, and only the collection's owner can change it.", c.Field)
	}
	_, err := c.compile()
	return err
}

func (c BulkChange) compile() (recordChange, error) {
	if err := CheckTexts(c.Find, c.Value); err != nil {
		return nil, fault.New(fault.BadInput, "A value must be UTF-8 text of up to %d characters.", MaxTextLength)
	}
	if c.Action == MergeNames {
		return mergeNames(tidy(strings.Split(c.Find, "\n")), bibjson.Clean(c.Value))
	}
	field, err := FieldNamed(c.Field)
	if err != nil {
		return nil, err
	}
	next, err := c.valuesFor(field)
	return func(r *bibjson.Record) error {
		held := field.Values(r)
		values := next(slices.Clone(held))
		// A field may hold an object, which has no values and can still be removed.
		if isRemoved := c.Action == RemoveField && c.Find == ""; !isRemoved && slices.Equal(values, held) {
			return nil
		}
		return field.Set(r, values)
	}, err
}

// valuesFor gives what makes a field's new values of those that it has.
func (c BulkChange) valuesFor(field Field) (func(held []string) []string, error) {
	switch c.Action {
	case SetField, AddValues:
		var sample bibjson.Record
		err := field.Set(&sample, field.Split(c.Value))
		given := field.Values(&sample)
		switch {
		case err != nil:
			return nil, err
		case given == nil:
			return nil, fault.New(fault.BadInput, "Give a value.")
		case c.Action == SetField:
			return func([]string) []string { return slices.Clone(given) }, nil
		case !field.IsList:
			return nil, fault.New(fault.BadInput, "That field has room for one value. Set it instead.")
		}
		return func(held []string) []string {
			return append(held, slices.DeleteFunc(slices.Clone(given), among(held))...)
		}, nil
	case ReplaceText:
		if c.Find == "" {
			return nil, fault.New(fault.BadInput, "Give the text to replace.")
		}
		find := bibjson.Compose(c.Find)
		return func(held []string) (values []string) {
			for _, value := range held {
				if !strings.Contains(value, find) {
					values = append(values, value)
					continue
				}
				replaced := bibjson.Clean(strings.ReplaceAll(value, find, c.Value))
				if replaced != "" && (find == c.Value || !slices.Contains(held, replaced)) {
					values = append(values, replaced)
				}
			}
			return values
		}, nil
	case RemoveField:
		unwanted := field.Split(c.Find)
		if unwanted == nil {
			return func([]string) []string { return nil }, nil
		}
		return func(held []string) []string { return slices.DeleteFunc(held, among(unwanted)) }, nil
	case MergeNames:
	}
	return nil, fault.New(fault.BadInput, "Choose what to do.")
}

// among tests whether a text is one of some, in any letter case.
func among(texts []string) func(string) bool {
	return func(text string) bool {
		return slices.ContainsFunc(texts, func(other string) bool { return strings.EqualFold(text, other) })
	}
}

// mergeNames keeps what else is known of each person, such as an ORCID.
func mergeNames(spellings []string, name string) (recordChange, error) {
	if spellings == nil || name == "" || strings.Contains(name, "\n") {
		return nil, fault.New(fault.BadInput, "Give the spellings to replace, and the one name to keep.")
	}
	kept, isSpelling := bibjson.ParseName(name), among(spellings)
	return func(r *bibjson.Record) error {
		for _, people := range [][]bibjson.Person{r.Author, r.Editor} {
			for i, p := range people {
				if p.Name != kept.Name && isSpelling(p.Name) {
					people[i] = kept
					people[i].Fields = append(slices.DeleteFunc(p.Fields, func(f bibjson.Field) bool { return f.Key == "suffix" }), kept.Fields...)
				}
			}
		}
		return nil
	}, nil
}

// applyTo gives a document as it is after the change.
func (change recordChange) applyTo(document string) (string, error) {
	var r bibjson.Record
	if err := r.UnmarshalJSON([]byte(document)); err != nil {
		return "", err
	}
	if err := change(&r); err != nil {
		return "", err
	}
	encoded, err := Encode(make([]byte, 0, len(document)+64), &r)
	return string(encoded), fault.Input(err)
}
