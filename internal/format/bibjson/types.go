package bibjson

import "strings"

// sourceTypeKey keeps the source's own word for the kind of work, which is
// often finer than BibTeX's.
const sourceTypeKey = "source_type"

// typeNames lists, for each BibTeX or BibLaTeX type, what RIS, CSL, EndNote,
// reference managers and databases call it.
var typeNames = map[string]string{
	"article": `jour, jfull, ejour, mgzn, news, abst, inpr, journal, journal article, journal articles,
		article-journal, article-magazine, article-newspaper, magazine article, newspaper article,
		electronic article, research article, review, review article, book review, review-book, letter,
		editorial, editorial material, note, erratum, correction, short survey, data paper, article in press,
		meeting abstract, conference abstract, academic journal, scholarly journal, scholarly journals,
		periodical, ieee journals, ieee magazines, ieee early access articles`,
	"book": `ebook, edbook, books, whole book, edited book, electronic book, monograph, reference book`,
	"incollection": `chap, echap, ency, dict, chapter, book chapter, book section, book part, electronic book section,
		entry, entry-dictionary, entry-encyclopedia, encyclopedia, encyclopedia article, dictionary entry,
		reference entry, reference work entry`,
	"inbook": ``,
	"inproceedings": `conf, cpaper, confproc, conference, conference paper, conference proceedings, paper-conference,
		proceedings paper, proceedings article, ieee conferences`,
	"proceedings":   `conference review`,
	"phdthesis":     `thes, thesis, dissertation, doctoral dissertation, dissertations & theses, dissertation/thesis`,
	"mastersthesis": `master thesis`,
	"techreport":    `rprt, report, reports, technical report, working paper, govdoc, government document`,
	"unpublished":   `unpb, unpd, manscpt, manuscript, unpublished work, preprint, posted-content`,
	"online":        `elec, web, blog, webpage, web page, website, post, post-weblog, blog post, forum post`,
	"dataset":       `data, dbase, aggr, online database`,
	"software":      `comp, computer program`,
	"patent":        `pat`,
	"booklet":       `pamp, pamphlet`,
	"manual":        ``,
	"misc":          ``,
}

var typesByName = func() map[string]string {
	types := make(map[string]string)
	for typ, names := range typeNames {
		types[typ] = typ
		for name := range strings.SplitSeq(names, ",") {
			types[Fold(name)] = typ
		}
	}
	delete(types, "")
	return types
}()

// addType takes the first of the source's words that has a BibTeX type.
func (b *Builder) addType(name string) {
	for part := range strings.FieldsFuncSeq(name, func(r rune) bool { return r == ';' || r == ',' || r == '\n' }) {
		if b.Type == "" {
			b.Type = typesByName[Fold(part)]
		}
	}
	if !strings.EqualFold(name, b.Type) {
		b.Fields.Add(sourceTypeKey, name)
	}
}
