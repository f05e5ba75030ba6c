package bibjson

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"hash/maphash"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/tidwall/gjson"
)

// What the writers of flat formats share: each spelling here is one that a Builder reads back.

// Spelling gives the name in a form that ParseName reads as the same name.
func (p Person) Spelling() string {
	name := strings.Map(func(r rune) rune {
		if r == ';' || r == '|' { // these part the names in a list
			return ','
		}
		return r
	}, p.Name)
	if p.Lastname == "" && ParseName(name).Name != name {
		return name + ","
	}
	return name
}

// JoinNames gives a list that ParseNames reads as the same people.
func JoinNames(people []Person) string {
	names := make([]string, len(people))
	for i, p := range people {
		names[i] = p.Spelling()
	}
	list := strings.Join(names, "; ")
	if len(names) > 0 && len(splitNames(list)) > len(names) {
		return list + ";"
	}
	return list
}

// JoinTerms gives a list that is not split at the commas within a term.
func JoinTerms(terms []string) string {
	if len(terms) == 1 && strings.Contains(terms[0], ",") {
		return terms[0] + ";"
	}
	return strings.Join(terms, "; ")
}

// Subjects lists the names of the record's subjects.
func (r *Record) Subjects() []string {
	return texts(r.Subject, func(s Subject) string { return s.Name })
}

// URLs lists the addresses of the record's links, so that spaces can part them.
func (r *Record) URLs() []string {
	if len(r.Link) == 1 {
		return []string{r.Link[0].URL}
	}
	return texts(r.Link, func(l Link) string { return strings.ReplaceAll(l.URL, " ", "%20") })
}

// Licenses lists the record's licences, each by its address if it has one.
func (r *Record) Licenses() []string {
	return texts(r.License, func(l License) string { return cmp.Or(l.URL, l.Description, l.Type) })
}

// IdentifiersOf lists the record's and its journal's identifiers of a type.
func (r *Record) IdentifiersOf(typ string) []string {
	return texts(slices.Concat(r.Identifier, r.Journal.Identifier), func(id Identifier) string {
		if id.Type != typ {
			return ""
		}
		return id.ID
	})
}

func texts[T any](items []T, text func(T) string) (list []string) {
	for _, item := range items {
		if t := text(item); t != "" {
			list = append(list, t)
		}
	}
	return list
}

var identifierEscapes = strings.NewReplacer("%", "%25", ";", "%3B")

// OtherIdentifiers lists, as "oclc:123; lccn:456", the identifiers for which a format has
// no field: all but ISBNs, ISSNs and the first of each type in placed.
func (r *Record) OtherIdentifiers(placed ...string) string {
	return strings.Join(texts(r.Identifier, func(id Identifier) string {
		scheme, _ := standardNumber(id.ID)
		doi, _ := FindDOI(id.ID)
		fits := slices.Contains(placed, id.Type) && id.ID == r.IdentifierOf(id.Type) && (id.Type != "doi" || doi == id.ID)
		if id.ID == "" || fits || scheme != "" && scheme == id.Type {
			return ""
		}
		return strings.ReplaceAll(identifierEscapes.Replace(cmp.Or(id.Type, "other")), ":", "%3A") + ":" + identifierEscapes.Replace(id.ID)
	}), "; ")
}

// addIdentifiers reads what OtherIdentifiers wrote, and keeps any other text as it is.
func (b *Builder) addIdentifiers(list string) {
	var found []Identifier
	for item := range strings.SplitSeq(oneLine(list), "; ") {
		scheme, id, _ := strings.Cut(item, ":")
		scheme, schemeErr := url.PathUnescape(scheme)
		id, err := url.PathUnescape(id)
		if cmp.Or(schemeErr, err) != nil || scheme == "" || id == "" || id[0] == ' ' || isURL(item[:min(len(item), len(scheme)+len("://"))]) {
			b.Fields.Add("identifiers", list)
			return
		}
		found = append(found, Identifier{Type: strings.ToLower(Clean(scheme)), ID: oneLine(Clean(id))})
	}
	for _, id := range found {
		b.identify(id.Type, id.ID)
	}
}

// MonthNumber is zero unless Month names one month.
func (r *Record) MonthNumber() time.Month { return monthOf(r.Month) }

// Date is the fullest date that agrees with the record's year, or "".
func (r *Record) Date() string {
	if date := r.Fields.Get("date"); date != "" && FindYear(date) == r.Year {
		return date
	}
	return ""
}

// Texts gives the field's value as text: itself, a number, or the texts in a list.
// An object has none.
func (f Field) Texts() []string {
	if !f.IsJSON {
		return []string{f.Value}
	}
	if strings.HasPrefix(f.Value, "{") {
		return nil
	}
	return texts(gjson.Parse(f.Value).Array(), func(item gjson.Result) string {
		if item.Type == gjson.JSON {
			return ""
		}
		return Printable(item.String())
	})
}

// Texts lists all that stands under a key as text.
func (f Fields) Texts(key string) (list []string) {
	for _, field := range f {
		if field.Key == key {
			list = append(list, field.Texts()...)
		}
	}
	return list
}

// CitationKeys gives the records of one file keys that differ. The zero value is ready to use.
type CitationKeys struct {
	// repeats counts how often each key, in lower case, was asked for again.
	repeats map[uint64]int32
}

var keySeed = maphash.MakeSeed()

// Next gives the record's own id if that can be a key, else its first author, its year and
// a checksum of its title. Without that it could take a later record's own key, and the
// documents that cite that one would cite the wrong work.
func (k *CitationKeys) Next(r *Record) string {
	base := strings.Map(func(c rune) rune {
		if unicode.IsSpace(c) || unicode.IsControl(c) || strings.ContainsRune(`,{}"#%\~|<>^=@`, c) {
			return '_'
		}
		return c
	}, r.ID)
	if people := slices.Concat(r.Author[:min(1, len(r.Author))], r.Editor); base == "" && len(people) > 0 {
		base = Fold(cmp.Or(people[0].Lastname, people[0].Name)) + FindYear(r.Year)
	}
	if r.ID == "" {
		base = fmt.Sprintf("%s_%04x", cmp.Or(base, "record"), uint16(crc32.ChecksumIEEE([]byte(r.Title))))
	}
	if k.repeats == nil {
		k.repeats = map[uint64]int32{}
	}
	hash := func(key string) uint64 { return maphash.String(keySeed, strings.ToLower(key)) }
	for key := base; ; key = base + "-" + strconv.Itoa(int(k.repeats[hash(base)])+1) {
		if _, taken := k.repeats[hash(key)]; !taken {
			k.repeats[hash(key)] = 0
			return key
		}
		k.repeats[hash(base)]++
	}
}
