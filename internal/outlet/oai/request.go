package oai

import (
	"cmp"
	"encoding/base64"
	"encoding/xml"
	"maps"
	"math"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/internal/store"
)

const tokenArgument = "resumptionToken"

// verbs gives the arguments of each verb.
var verbs = map[string]struct{ required, optional []string }{
	"Identify":            {},
	"ListMetadataFormats": {optional: []string{"identifier"}},
	"ListSets":            {optional: []string{tokenArgument}},
	"GetRecord":           {required: []string{"identifier", "metadataPrefix"}},
	"ListIdentifiers":     {required: []string{"metadataPrefix"}, optional: []string{"from", "until", "set", tokenArgument}},
	"ListRecords":         {required: []string{"metadataPrefix"}, optional: []string{"from", "until", "set", tokenArgument}},
}

var (
	prefixSyntax = regexp.MustCompile(`^[\w\-.!~*'()]+$`)
	setSyntax    = regexp.MustCompile(`^[\w\-.!~*'()]+(:[\w\-.!~*'()]+)*$`)
	// plainURI is narrower than the syntax of URIs, and safe to repeat in a reply.
	plainURI = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9+.\-]*:[\w\-.~][\w\-.~:/@]*$`)
)

// A request has been checked.
type request struct {
	verb, identifier, set string
	format                *format
	// from and until are Unix seconds, both included.
	from, until int64

	// arguments are those with which the list began.
	arguments url.Values
	// afterCollection and afterID are those of the last record that it has given, and never change.
	afterCollection uuid.UUID
	afterID         int64
	resumed         bool
}

func (q *request) isList() bool { return q.verb == "ListRecords" || q.verb == "ListIdentifiers" }

func parseRequest(form url.Values) (*request, error) {
	q := &request{verb: form.Get("verb")}
	rules, known := verbs[q.verb]
	if !known || len(form["verb"]) > 1 {
		return nil, refuse(badVerb, "Give verb once, as one of %s.", strings.Join(slices.Sorted(maps.Keys(verbs)), ", "))
	}
	arguments := maps.Clone(form)
	delete(arguments, "verb")
	for _, name := range slices.Sorted(maps.Keys(arguments)) {
		switch {
		case !slices.Contains(rules.required, name) && !slices.Contains(rules.optional, name):
			return nil, refuse(badArgument, "%s takes no argument %.40q.", q.verb, name)
		case len(arguments[name]) > 1 || arguments.Get(name) == "":
			return nil, refuse(badArgument, "Give %s once, with a value.", name)
		case name == tokenArgument && len(arguments) > 1:
			return nil, refuse(badArgument, "A resumptionToken goes with the verb alone.")
		}
	}
	if arguments.Has(tokenArgument) {
		return q, q.resume(arguments.Get(tokenArgument))
	}
	for _, name := range rules.required {
		if !arguments.Has(name) {
			return nil, refuse(badArgument, "%s needs the argument %s.", q.verb, name)
		}
	}
	return q, q.read(arguments)
}

func (q *request) read(arguments url.Values) error {
	q.arguments, q.identifier, q.set = arguments, arguments.Get("identifier"), arguments.Get("set")
	from, until, prefix := arguments.Get("from"), arguments.Get("until"), arguments.Get("metadataPrefix")
	var fromErr, untilErr error
	q.from, fromErr = parseBound(from, math.MinInt64, 0)
	q.until, untilErr = parseBound(until, math.MaxInt64, 24*time.Hour-time.Second)
	switch err := cmp.Or(fromErr, untilErr); {
	case err != nil:
		return err
	case from != "" && until != "" && len(from) != len(until):
		return refuse(badArgument, "from and until must both be days, or both be seconds.")
	case q.from > q.until:
		return refuse(badArgument, "from is later than until.")
	case q.set != "" && !setSyntax.MatchString(q.set):
		return refuse(badArgument, "%.40q cannot be the name of a set. ListSets gives them.", q.set)
	case prefix == "":
		return nil
	case !prefixSyntax.MatchString(prefix):
		return refuse(badArgument, "%.40q cannot be a metadataPrefix.", prefix)
	}
	i := slices.IndexFunc(formats, func(f *format) bool { return f.Prefix == prefix })
	if i < 0 {
		return refuse(cannotDisseminateFormat, "The formats are oai_dc and marc21.")
	}
	q.format = formats[i]
	return nil
}

// parseBound reads a second, or takes a time of day from a date.
func parseBound(text string, open int64, timeOfDay time.Duration) (int64, error) {
	if text == "" {
		return open, nil
	}
	for layout, offset := range map[string]time.Duration{time.DateOnly: timeOfDay, "2006-01-02T15:04:05Z": 0} {
		if t, err := time.Parse(layout, text); err == nil && len(text) == len(layout) && t.Year() > 0 {
			return t.Add(offset).Unix(), nil
		}
	}
	return 0, refuse(badArgument, "%.40q is neither YYYY-MM-DD nor YYYY-MM-DDThh:mm:ssZ.", text)
}

// token holds all that the next page needs, in characters that no client has to escape.
func (q *request) token(last *store.Record) string {
	return store.EncodeCursor(last.ID, last.CollectionID) + "." + base64.RawURLEncoding.EncodeToString([]byte(q.arguments.Encode()))
}

func (q *request) resume(token string) error {
	cursor, encoded, _ := strings.Cut(token, ".")
	id, collection, cursorErr := store.DecodeCursor(cursor)
	query, encodingErr := base64.RawURLEncoding.DecodeString(encoded)
	arguments, queryErr := url.ParseQuery(string(query))
	if cmp.Or(cursorErr, encodingErr, queryErr, q.read(arguments)) != nil || q.format == nil || !q.isList() {
		return refuse(badResumptionToken, "This repository gave out no such token for %s.", q.verb)
	}
	q.afterCollection, q.afterID = collection, id
	q.resumed = true
	return nil
}

// echo repeats the arguments of a valid request.
func echo(form url.Values) (attributes []xml.Attr) {
	for _, name := range slices.Sorted(maps.Keys(form)) {
		if value := form.Get(name); name != "identifier" || plainURI.MatchString(value) {
			attributes = append(attributes, xml.Attr{Name: xml.Name{Local: name}, Value: value})
		}
	}
	return attributes
}
