package graph

import (
	"reflect"
	"strings"

	"github.com/shelfwire/shelfwire/content"
)

type schemaField struct{ typeName, name string }

// feedFields are the fields whose values change only when the feed's head does, and differ
// between callers by role alone. An answer with any other field is not kept, so a new field
// is always fresh until it is named here or stored in a node's document.
var feedFields = findFeedFields()

// namedFeedFields lists them by type. Those of an interface are also those of its types.
var namedFeedFields = map[string]string{
	"SchemaInformation": "id name url",
	"PageInfo":          "hasNextPage endCursor",
	"NodeConnection":    "totalCount nodes pageInfo",
	"ChangePage":        "changes hasMore end head",
	"Change":            "id position state node missingType term",
	"FeedMark":          "cursor position",
	"Term":              "id name kind position url calendarUrl exportUrl", // the addresses follow from the id

	"NodeInterface": "id title url status changed created publicationDate language paragraphs terms revision origin sync schedule",
	"NodeSync":      "state hubState sourceName sourceUrl sourceChanged outdated bnfObstacles pendingReferences missingTypes",
	"Schedule":      "publishAt unpublishAt",

	"ParagraphInterface":     "id",
	"ParagraphContentSlider": "contentReferences", // other nodes, which are in the feed too
	"MediaInterface":         "id name",
	"DateTime":               "timestamp timezone",
	"Credit":                 "role name character",
	"Text":                   "value format",
	"Link":                   "title url internal id",
	"Image":                  "url hash size contentType alt title",
	"File":                   "url hash size contentType name description",
	"WorkId":                 "work_id material_type",
	"CQLSearch":              "value",
}

func findFeedFields() map[schemaField]bool {
	fields := map[schemaField]bool{}
	addNamed := func(typeName, names string) {
		for name := range strings.FieldsSeq(names) {
			fields[schemaField{typeName, name}] = true
		}
	}
	for typeName, names := range namedFeedFields {
		addNamed(typeName, names)
	}
	for _, typeName := range content.NodeTypes() {
		addNamed(typeName, namedFeedFields["NodeInterface"])
	}
	// A change to a document takes a position. A resolver or a method might say something else.
	for _, stored := range content.Types() {
		goType := reflect.TypeOf(stored).Elem()
		for _, field := range reflect.VisibleFields(goType) {
			name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			if findBinding(goType, stored.TypeName(), name).index != nil {
				fields[schemaField{stored.TypeName(), name}] = true
			}
		}
	}
	return fields
}
