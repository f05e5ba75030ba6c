package dublincore

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/shelfwire/shelfwire/internal/format/bibjson"
)

// A workKind is how BibJSON and MARC mark a kind of work.
type workKind struct {
	typ string
	// leader is positions 6 and 7: the type of record and its level.
	leader string
	// detail is positions 24 to 29 of field 008, for the nature of the contents.
	detail string
	// degree is the note of a thesis, and host the subfield 773 $7 of a part.
	degree, host string
}

// workKinds has the words of DCMI, OpenAIRE, COAR, DSpace and EPrints. The first kind that a record names counts.
var workKinds = []struct {
	names string
	workKind
}{
	{"master thesis, masters thesis, master's dissertation, c_bdcc, speciale", workKind{typ: "mastersthesis", leader: "am", degree: "Master's thesis"}},
	{"doctoral thesis, phd thesis, dissertation, c_db06, ph.d.-afhandling", workKind{typ: "phdthesis", leader: "am", degree: "Doctoral thesis"}},
	{"bachelor thesis, bachelors thesis, student thesis, c_7a1f", workKind{typ: "thesis", leader: "tm"}},
	{"thesis, thesis or dissertation, electronic thesis or dissertation, c_46ec", workKind{typ: "phdthesis", leader: "am", degree: "Thesis"}},
	{`conference object, conference paper, conference item, conference or workshop item, conference contribution,
		contribution to conference, c_5794, c_c94f`, workKind{typ: "inproceedings", leader: "aa", detail: "     1", host: "nnam"}},
	{"book part, book chapter, book section, chapter, c_3248", workKind{typ: "incollection", leader: "aa", host: "nnam"}},
	{`article, journal article, research article, review, review article, book review, editorial, peer-reviewed article,
		contribution to journal, contribution to periodical, artikel, tidsskriftartikel, c_6501, c_2df8fbb1, c_dcae04bc`, workKind{typ: "article", leader: "ab", host: "nnas"}},
	{"report, technical report, research report, working paper, rapport, c_93fc, c_18gh, c_18ws, c_8042", workKind{typ: "techreport", leader: "am", detail: "t"}},
	{"book, monograph, bog, c_2f33", workKind{typ: "book", leader: "am"}},
	{"preprint, manuscript, c_816b", workKind{typ: "unpublished", leader: "tm"}},
	{"journal, periodical, c_0640", workKind{typ: "periodical", leader: "as"}},
	{"dataset, c_ddb1", workKind{typ: "dataset", leader: "mm", detail: "  a"}},
	{"software, c_5ce6", workKind{typ: "software", leader: "mm"}},
	{"moving image, video, animation, film, c_12ce, c_8a7e", workKind{typ: "video", leader: "gm"}},
	{"sound, audio, recording oral, recording acoustical, c_18cc", workKind{typ: "audio", leader: "im"}},
	{"recording musical", workKind{typ: "audio", leader: "jm"}},
	{"musical score, c_18cw", workKind{typ: "music", leader: "cm"}},
	{"map, c_12cd", workKind{typ: "misc", leader: "em"}},
	{"image, still image, photograph, c_c513, c_ecc8", workKind{typ: "image", leader: "km"}},
	{"physical object", workKind{typ: "misc", leader: "rm"}},
	{"interactive resource, website, c_7ad9", workKind{typ: "online", leader: "ai"}},
	{"other, presentation, lecture, learning object, patent, collection, event, c_1843", workKind{typ: "misc", leader: "pm"}},
}

// kindRanks gives the place in workKinds of each folded name.
var kindRanks = func() map[string]int {
	ranks := map[string]int{}
	for rank, kind := range workKinds {
		for name := range strings.SplitSeq(kind.names, ",") {
			ranks[bibjson.Fold(name)] = rank
		}
	}
	return ranks
}()

// kindOf reads a record's types, which may be addresses such as info:eu-repo/semantics/article.
// Of no stated kind, it has no type, and in MARC is a book.
func kindOf(types []string) workKind {
	var ranks []int
	for _, name := range types {
		if rank, known := kindRanks[bibjson.Fold(path.Base(name))]; known {
			ranks = append(ranks, rank)
		}
	}
	if ranks == nil {
		return workKind{leader: "am"}
	}
	return workKinds[slices.Min(ranks)].workKind
}

// notGenre finds the types that are codes, or that tell a version or a review.
var notGenre = regexp.MustCompile(`(?i)^(?:info:|https?:|doc-type:|(?:non-?)?peer ?reviewed$|(?:published|accepted|submitted) ?version$)`)

// depositTime finds a time that a machine has noted. A date of publication has none, or a whole hour.
var depositTime = regexp.MustCompile(`T\d\d:(?:[1-5]\d|0[1-9]|00:(?:[1-5]\d|0[1-9]))`)

// publicationAmong picks the date of publication from plain dates. DSpace lists with it when the
// work was deposited and when it was made available, and OpenAIRE when its embargo ends.
func publicationAmong(dates []string) (earliest string) {
	dates = slices.DeleteFunc(slices.Clone(dates), func(date string) bool { return strings.HasPrefix(date, "info:") })
	for _, date := range dates {
		year := bibjson.FindYear(date)
		if year != "" && (len(dates) == 1 || !depositTime.MatchString(date)) && (earliest == "" || year < bibjson.FindYear(earliest)) {
			earliest = date
		}
	}
	return earliest
}
