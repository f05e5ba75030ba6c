// Package bnftest stands in for the Danish libraries' Drupal servers. It shares no
// code with the product, and is as strict as they are. It runs on a description of their
// protocol, or on their own schemas and operations where those are at hand.
package bnftest

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Each type's fields as "name type", with the alias under which GetNode asks for it in front.
var types = map[string][]string{
	"DateTime":  {"timestamp Timestamp!", "timezone TimeZone!"},
	"Text":      {"value String", "format String"},
	"Link":      {"title String", "url String", "internal Boolean!", "id String"},
	"Image":     {"url String!", "alt String", "title String"},
	"File":      {"url String!", "name String", "description String"},
	"WorkId":    {"work_id String", "material_type String"},
	"CQLSearch": {"value String"},

	"NodeArticle": {"canonicalUrl Link", "subtitle String", "teaserText String", "teaserImage MediaUnion", "overrideAuthor String", "showOverrideAuthor Boolean"},
	"NodePage":    {"canonicalUrl Link", "subtitle String", "teaserText String", "teaserImage MediaUnion", "heroTitle String", "displayTitles Boolean"},
	"NodeGoArticle": {
		"subtitle String", "teaserText String", "teaserImageRequired:teaserImage MediaUnion!", "goArticleImage MediaUnion",
		"overrideAuthor String", "showOverrideAuthor Boolean",
	},
	"NodeGoCategory": {"categoryMenuTitle String!", "categoryMenuImage MediaUnion!", "categoryMenuSound MediaUnion", "goColor String"},
	"NodeGoPage":     {},

	"MediaImage":     {"byline String", "mediaImage Image!"},
	"MediaDocument":  {"mediaFile File!"},
	"MediaAudio":     {"mediaAudioFile File!"},
	"MediaVideo":     {"mediaOembedVideo String!"},
	"MediaVideotool": {"mediaVideotool String!"},

	"MediaVideotoolVertical": {"mediaVideotoolVertical String!"},

	"ParagraphAccordion":                 {"accordionTitle Text!", "accordionDescription Text"},
	"ParagraphBanner":                    {"bannerLink Link!", "bannerDescription String", "bannerImage MediaUnion", "underlinedTitle Text"},
	"ParagraphCardGridManual":            {"titleOptional:title String", "moreLink Link", "gridContentUuids [String]"},
	"ParagraphContentSlider":             {"underlinedTitle Text", "contentReferences [NodeUnion!]"},
	"ParagraphFiles":                     {"files [MediaUnion!]"},
	"ParagraphHero":                      {"heroTitle String!", "heroContentType String", "heroDate DateTime", "heroDescription Text", "heroImage MediaUnion", "heroLink Link"},
	"ParagraphLinks":                     {"link [Link!]!"},
	"ParagraphMaterialGridAutomatic":     {"materialGridTitle String", "materialGridDescription String", "materialAmount Int!", "cqlSearch CQLSearch"},
	"ParagraphMaterialGridLinkAutomatic": {"materialGridTitle String", "materialGridDescription String", "materialAmount Int!", "materialGridLink String!"},
	"ParagraphMaterialGridManual":        {"materialGridTitle String", "materialGridDescription String", "materialGridWorkIds [WorkId!]", "workId [WorkId!]"},
	"ParagraphMedias":                    {"medias [MediaUnion!]!"},
	"ParagraphNavGridManual":             {"titleOptional:title String", "showSubtitles Boolean", "contentReferenceUuids [String]"},
	"ParagraphNavSpotsManual":            {"navSpotsContentUuids [String]"},
	"ParagraphRecommendation":            {"recommendationTitle Text", "recommendationDescription String", "recommendationWorkId WorkId", "imagePositionRight Boolean"},
	"ParagraphSimpleLinks":               {"link [Link!]!"},
	"ParagraphTextBody":                  {"body Text!"},
	"ParagraphVideo":                     {"embedVideo MediaUnion!"},

	"ParagraphGoImages":                    {"goImages [MediaUnion!]!"},
	"ParagraphGoLinkbox":                   {"title String!", "goDescription String!", "goColor String", "goImage MediaUnion", "goLinkParagraph ParagraphUnion!"},
	"ParagraphGoMaterialSliderAutomatic":   {"title String!", "sliderAmountOfMaterials Int!", "cqlSearch CQLSearch"},
	"ParagraphGoMaterialSliderManual":      {"title String!", "materialSliderWorkIds [WorkId!]!"},
	"ParagraphGoTextBody":                  {"body Text!"},
	"ParagraphGoVideo":                     {"title String!", "embedVideo MediaUnion!"},
	"ParagraphGoVideoBundleAutomatic":      {"goVideoTitle String!", "embedVideo MediaUnion!", "videoAmountOfMaterials Int!", "cqlSearch CQLSearch"},
	"ParagraphGoVideoBundleManual":         {"goVideoTitle String!", "embedVideo MediaUnion!", "videoBundleWorkIds [WorkId!]"},
	"ParagraphGoVideoBundleVerticalAuto":   {"goVideoTitle String!", "embedVideo MediaUnion!", "videoAmountOfMaterials Int!", "cqlSearch CQLSearch"},
	"ParagraphGoVideoBundleVerticalManual": {"goVideoTitle String!", "embedVideo MediaUnion!", "videoBundleWorkIds [WorkId!]"},
	"ParagraphGoLink":                      {"linkRequired:link Link!", "targetBlank Boolean", "ariaLabel String"},
}

var shared = map[string][]string{
	"Node": {
		"id ID!", "title String!", "url String!", "status Boolean!", "changed DateTime!", "created DateTime!",
		"publicationDate DateTime!", "paragraphs [ParagraphUnion!]",
	},
	"Media":     {"id ID!", "name String!"},
	"Paragraph": {"id ID!"},
}

// A Field is a field of one of BNF's types.
type Field struct {
	// Key is its key in a reply: its alias or its name.
	Key, Name string
	// Type is as in GraphQL, such as [Link!]!.
	Type string
}

func (f Field) baseType() string { return strings.Trim(f.Type, "[]!") }

// Types lists BNF's node, paragraph, media and value types.
func Types() []string { return slices.Sorted(maps.Keys(types)) }

// Fields lists the fields of a type.
func Fields(typeName string) (fields []Field) {
	for _, spec := range slices.Concat(shared[family(typeName)], types[typeName]) {
		names, fieldType, _ := strings.Cut(spec, " ")
		key, name, aliased := strings.Cut(names, ":")
		if !aliased {
			name = key
		}
		fields = append(fields, Field{Key: key, Name: name, Type: fieldType})
	}
	return fields
}

func family(typeName string) string {
	for name := range shared {
		if strings.HasPrefix(typeName, name) {
			return name
		}
	}
	return ""
}

func typesWhere(keep func(name string) bool) []string {
	return slices.DeleteFunc(Types(), func(name string) bool { return !keep(name) })
}

// accepted lists the types that a site can decode in a field. Any other fails the node.
func accepted(owner string, f Field) []string {
	switch base := f.baseType(); {
	case base == "NodeUnion":
		return typesWhere(func(name string) bool { return family(name) == "Node" })
	case f.Name == "paragraphs":
		return typesWhere(func(name string) bool {
			return family(name) == "Paragraph" && name != "ParagraphGoLink" &&
				strings.HasPrefix(name, "ParagraphGo") == strings.HasPrefix(owner, "NodeGo")
		})
	case f.Name == "goLinkParagraph":
		return []string{"ParagraphGoLink"}
	case f.Name == "files":
		return []string{"MediaDocument"}
	case f.Name == "categoryMenuSound":
		return []string{"MediaAudio"}
	case f.Name == "embedVideo":
		return []string{"MediaVideo", "MediaVideotool", "MediaVideotoolVertical"}
	case base == "MediaUnion":
		return []string{"MediaImage"}
	case types[base] != nil:
		return []string{base}
	}
	return nil
}

var nodeField = Field{Key: "node", Name: "node", Type: "NodeUnion"}

// GetNodeQuery is BNF's GetNode: every field of every type, with no named fragment.
func GetNodeQuery() string {
	var query strings.Builder
	query.WriteString("query GetNode($id: ID!) {\n  __typename\n  info {\n    __typename\n    name\n  }\n  node(id: $id)")
	writeSelection(&query, "Query", nodeField, "  ")
	query.WriteString("}\n")
	return query.String()
}

func writeSelection(query *strings.Builder, owner string, f Field, indent string) {
	if f.Name == "contentReferences" {
		query.WriteString(" { __typename ... on NodeInterface { __typename id } }\n")
		return
	}
	members := accepted(owner, f)
	if members == nil {
		query.WriteString("\n")
		return
	}
	fmt.Fprintf(query, " {\n%s  __typename\n", indent)
	for _, member := range members {
		inner := indent + "  "
		if member != f.baseType() {
			fmt.Fprintf(query, "%s... on %s {\n%[1]s  __typename\n", inner, member)
			inner += "  "
		}
		for _, field := range Fields(member) {
			query.WriteString(inner)
			if field.Key != field.Name {
				query.WriteString(field.Key + ": ")
			}
			query.WriteString(field.Name)
			writeSelection(query, member, field, inner)
		}
		if member != f.baseType() {
			query.WriteString(indent + "  }\n")
		}
	}
	query.WriteString(indent + "}\n")
}

// describedSchema is BNF's and no more, so a query that names anything of ours is refused.
func describedSchema() string {
	var sdl strings.Builder
	sdl.WriteString(`scalar Time scalar Timestamp scalar TimeZone
		type Query {
			info: SchemaInformation!
			node(id: ID!): NodeUnion
			newContent(uuid: String!, since: Time!): NewContentResponse!
			route(path: String!): RouteUnion
		}
		type Mutation { import(uuid: String!, callbackUrl: String!): ImportResponse! }
		type ImportResponse { status: ImportStatus! message: String! }
		enum ImportStatus { success failure }
		type SchemaInformation { name: String }
		type NewContentResponse { uuids: [String!]! youngest: Time! errors: [Error!]! }
		type Error { message: String! }
		interface NodeInterface { id: ID! title: String! url: String! status: Boolean! changed: DateTime! created: DateTime! }
		interface MediaInterface { id: ID! name: String! }
		interface ParagraphInterface { id: ID! }
		type ParagraphWebform implements ParagraphInterface { id: ID! }
		interface TermInterface { id: ID! name: String! }
		type TermTags implements TermInterface { id: ID! name: String! }
		type TermCategories implements TermInterface { id: ID! name: String! }
		union TermUnion = TermTags | TermCategories
		extend type NodeArticle { tags: [TermUnion!] categories: TermUnion }
		type RouteInternal { entity: NodeUnion }
		union RouteUnion = RouteInternal
	`)
	members := map[string][]string{"Paragraph": {"ParagraphWebform"}}
	for _, name := range Types() {
		sdl.WriteString("type " + name)
		if kind := family(name); kind != "" {
			members[kind] = append(members[kind], name)
			fmt.Fprintf(&sdl, " implements %sInterface", kind)
		}
		sdl.WriteString(" {")
		for _, f := range Fields(name) {
			fmt.Fprintf(&sdl, " %s: %s", f.Name, f.Type)
		}
		sdl.WriteString(" }\n")
	}
	for kind, names := range members {
		fmt.Fprintf(&sdl, "union %sUnion = %s\n", kind, strings.Join(names, " | "))
	}
	return sdl.String()
}
