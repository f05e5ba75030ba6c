package citation

import (
	"cmp"
	"strings"
)

// apa follows the 7th edition of the APA's manual.
func apa(w work) string {
	const most = 20
	people, areEditors := w.leaders()
	names := spell(people, func(n name) string { return join(", ", n.family, n.initials(".", " "), n.suffix) })
	lead := list(names, ", & ", ", & ")
	if len(names) > most {
		lead = strings.Join(names[:most-1], ", ") + ", … " + names[len(names)-1]
	}
	if areEditors {
		lead += editorsWord(people, " (Ed.)", " (Eds.)")
	}
	editors := list(spell(w.hostEditors(), func(n name) string { return join(" ", n.initials(".", " "), n.family) }), " & ", ", & ")
	title, source := w.title, w.publisher
	switch {
	case w.shape == article || w.shape == paper && editors == "":
		source = join(", ", italic(w.host), italic(w.volume)+around("(", w.number, ")"), w.pages)
	case w.isPart():
		host := join(" ", italic(w.host), around("(", join(", ", w.nthEdition("ed."), around("Vol. ", w.volume, ""), w.pageLabel(w.pages)), ")"))
		source = join(". ", "In "+join(", ", editors+editorsWord(w.editors, " (Ed.)", " (Eds.)"), host), w.publisher)
	case w.shape == thesis:
		title = join(" ", italic(title), around("[", w.genre, "]"))
	default:
		edited := around("", editors, editorsWord(w.editors, ", Ed.", ", Eds."))
		title = join(" ", italic(title), around("(", join("; ", edited, join(", ", w.nthEdition("ed."), around("Vol. ", w.volume, ""), around("No. ", w.number, ""))), ")"))
	}
	if lead == "" {
		lead, title = title, ""
	}
	return join(" ", sentences(lead, "("+cmp.Or(w.year, "n.d.")+")", title, source), w.address())
}

// mla follows the 9th edition of the MLA Handbook.
func mla(w work) string {
	shorten := func(names []string, pair string) string {
		if len(names) > 2 {
			return names[0] + strings.TrimSuffix(pair, "and ") + "et al."
		}
		return list(names, pair, "")
	}
	people, areEditors := w.leaders()
	lead, title, number := shorten(firstInverted(people), ", and "), italic(w.title), around("no. ", w.number, "")
	if areEditors {
		lead += editorsWord(people, ", editor", ", editors")
	}
	edited := "Edited by "
	if w.isPart() {
		title, edited = around("“", w.title, "”"), "edited by "
	} else if w.shape == report {
		number = w.number
	}
	publisher := w.publisher
	if w.shape == article {
		publisher = ""
	}
	return sentences(lead, title, join(", ",
		italic(w.host), around(edited, shorten(spell(w.hostEditors(), name.natural), " and "), ""), w.nthEdition("ed."), around("vol. ", w.volume, ""), number,
		publisher, w.year, w.pageLabel(w.shortPages(func(int) int { return 2 })), w.address()))
}

// chicago follows the author-date system of the Chicago Manual of Style's 17th edition.
func chicago(w work) string {
	const most, shown = 10, 7
	people, areEditors := w.leaders()
	names := firstInverted(people)
	lead := list(names, ", and ", ", and ")
	if len(names) > most {
		lead = strings.Join(names[:shown], ", ") + ", et al."
	}
	if areEditors {
		lead += editorsWord(people, ", ed.", ", eds.")
	}
	editors, pages := list(spell(w.hostEditors(), name.natural), " and ", ", and "), w.shortPages(chicagoDigits)
	title, source := around("“", w.title, "”"), ""
	switch w.shape {
	case article:
		source = join(", ", italic(w.host), pages)
		if issue := join(" ", w.volume, around("(", w.number, ")")); issue != "" {
			source = join(": ", italic(w.host)+" "+issue, pages)
		}
	case chapter, paper:
		source = join(". ", "In "+join(", ", italic(w.host), around("edited by ", editors, ""), w.nthEdition("ed."), join(":", w.volume, pages)), w.imprint())
	case thesis:
		source = join(", ", w.genre, w.imprint())
	case report:
		source = join(". ", w.number, w.imprint())
	case whole:
		title, source = italic(w.title), join(". ", around("Edited by ", editors, ""), w.nthEdition("ed."), around("Vol. ", w.volume, ""), w.imprint())
	}
	if lead == "" {
		lead, title = title, ""
	}
	return sentences(lead, cmp.Or(w.year, "n.d."), title, source, w.address())
}

// chicagoDigits is how many digits a last page keeps at least.
func chicagoDigits(first int) int {
	const all = 99
	switch {
	case first < 100 || first%100 == 0:
		return all
	case first%100 < 10:
		return 1
	}
	return 2
}

// harvard follows the 12th edition of Cite Them Right.
func harvard(w work) string {
	const most = 3
	shorten := func(names []string) string {
		if len(names) > most {
			return names[0] + " " + italic("et al.")
		}
		return list(names, " and ", " and ")
	}
	people, areEditors := w.leaders()
	lead := shorten(spell(people, func(n name) string { return join(", ", n.family, n.initials(".", ""), n.suffix) }))
	if areEditors {
		lead += editorsWord(people, " (ed.)", " (eds)")
	}
	editors := shorten(spell(w.hostEditors(), func(n name) string { return join(" ", n.initials(".", ""), n.family) }))
	title, link := around("‘", w.title, "’"), ", "
	var source string
	switch w.shape {
	case article:
		source = join(", ", italic(w.host), w.volume+around("(", w.number, ")"), w.pageLabel(w.pages))
	case chapter, paper:
		host := "in " + join(" ", editors+editorsWord(w.editors, " (ed.)", " (eds)"), italic(w.host))
		source = join(", ", join(". ", host, w.nthEdition("edn"), w.imprint()), w.pageLabel(w.pages))
	default:
		title, link = italic(w.title), ". "
		source = join(". ", w.nthEdition("edn"), around("Edited by ", editors, ""), w.genre, w.number, w.imprint())
	}
	if lead == "" {
		lead, title = title, ""
	}
	return sentences(join(link, join(" ", lead, "("+cmp.Or(w.year, "no date")+")", title), source), around("Available at: ", w.address(), ""))
}

// vancouver follows the National Library of Medicine's Citing Medicine. A list numbers its entries.
func vancouver(w work) string {
	const most = 6
	shorten := func(people []name) string {
		names := spell(people, func(n name) string { return join(" ", n.family, n.initials("", ""), n.suffix) })
		if len(names) > most {
			names = append(names[:most], "et al")
		}
		return strings.Join(names, ", ")
	}
	people, areEditors := w.leaders()
	lead := shorten(people)
	if areEditors {
		lead += editorsWord(people, ", editor", ", editors")
	}
	var online string
	if w.link != "" {
		online = "[Internet]"
	}
	editors, pages := around("", shorten(w.hostEditors()), editorsWord(w.editors, ", editor", ", editors")), w.shortPages(func(int) int { return 1 })
	published := join("; ", w.imprint(), w.year)
	var body string
	switch w.shape {
	case article:
		body = sentences(w.title, join(" ", w.host, online), join(":", join(";", w.year, w.volume+around("(", w.number, ")")), pages))
	case chapter, paper:
		body = sentences(w.title, "In: "+join(". ", editors, join(" ", w.host, online)), w.nthEdition("ed"), published, around("p. ", pages, ""))
	case report:
		body = sentences(join(" ", w.title, online), published, around("Report No.: ", w.number, ""))
	default:
		body = sentences(join(" ", w.title, online, around("[", w.genre, "]")), w.nthEdition("ed"), editors, published)
	}
	return join(" ", stop(lead), body, around("Available from: ", w.link, ""))
}
