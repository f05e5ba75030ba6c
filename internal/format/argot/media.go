package argot

import (
	"slices"
	"strings"
)

var mediaRules = []rule{list("physical_media", physicalMedia)}

// physicalMedia describes what the library has, so a carrier needs an item.
func physicalMedia(r *record) []string {
	var media []string
	if len(r.items()) > 0 || r.profile.IsDefault() {
		media = categorize(r, carriers)
	}
	if isOnline(r) {
		media = append(media, "Online")
	}
	return media
}

var carriers = []category{
	when("Art", carrierWith("k", 1, "cdej")),
	when("Audiocassette tape", carrier("ss")),
	when("Blu-ray", carrierWith("v", 4, "s")),
	when("Braille", hasForm("f"), carrier("fb"), carrier("tc")),
	when("CD", carrierWith("sd", 3, "f")),
	when("CD-ROM", all(carrier("co"), not(isDVDROM))),
	when("Chart", carrier("kn")),
	when("Diskette", carrier("cj")),
	when("DVD", carrierWith("v", 4, "v")),
	when("DVD-ROM", all(carrier("co"), isDVDROM)),
	when("E-reader or player", isEReader),
	when("8 mm film", film("a")),
	when("Super 8 mm film", film("b")),
	when("9.5 mm film", film("c")),
	when("16 mm film", film("d")),
	when("28 mm film", film("e")),
	when("35 mm film", film("f")),
	when("70 mm film", film("g")),
	when("Flash card", carrier("ko")),
	when("Globe", carrier("d"), coded(cartographic, 25, "d")),
	when("Large print", hasForm("d"), carrier("tb")),
	when("Laserdisc", carrierWith("v", 4, "g")),
	when("Microform", hasForm("abc"), carrier("h")),
	when("Microfiche", hasForm("b"), carrierWith("h", 1, "ef")),
	when("Microfilm", hasForm("a"), carrierWith("h", 1, "bcdhj")),
	when("Microopaque", hasForm("c"), carrier("hg")),
	when("Photograph/negative", carrierWith("k", 1, "ghv")),
	when("Postcard", carrier("kp")),
	when("Poster", carrier("kk")),
	when("Print", isPrint),
	when(`7" record`, carrierWith("sd", 6, "c")),
	when(`10" record`, carrierWith("sd", 6, "d")),
	when(`12" record`, carrierWith("sd", 6, "e")),
	when("33 1/3 rpm record", carrierWith("sd", 3, "b")),
	when("45 rpm record", carrierWith("sd", 3, "c")),
	when("78 rpm record", carrierWith("sd", 3, "d")),
	when("Shellac record", carrierWith("sd", 10, "s")),
	when("Vinyl record", carrierWith("sd", 3, "abc")),
	when("Remote-sensing image", carrier("r"), carrier("ar")),
	when("Remote-sensing image, meteorological", carrierWith("r", 7, "a")),
	when("Remote-sensing image, surface observing", carrierWith("r", 7, "b")),
	when("Remote-sensing image, space observing", carrierWith("r", 7, "c")),
	when("Remote-sensing image, mixed uses", carrierWith("r", 7, "m")),
	when("Slides", carrier("gs"), coded(projected, 33, "s")),
	when("Technical drawing", carrier("kl")),
	when("Videocassette (Beta)", carrierWith("v", 4, "aij")),
	when("Videocassette (U-matic)", carrierWith("v", 4, "c")),
	when("Videocassette (VHS)", carrierWith("v", 4, "bk")),
}

var isDVDROM = says("300a", "DVD")

// hasForm holds if the main aspect has one of the forms of item.
func hasForm(forms string) test {
	return func(r *record) bool { return strings.IndexByte(forms, r.materials()[0].form()) >= 0 }
}

// film holds for a motion picture or a filmstrip of a gauge.
func film(gauge string) test {
	movie, strip := carrierWith("m", 7, gauge), carrierWith("g", 7, gauge)
	return func(r *record) bool { return movie(r) || strip(r) }
}

func isEReader(r *record) bool {
	return slices.ContainsFunc(r.items(), func(i item) bool { return slices.Contains(r.profile.EReaderLocations, i.Location) })
}

// isPrint has no code of its own: it is what remains when nothing says otherwise.
var isPrint = all(
	leaderHas(6, books+cartographic+scores+pictures),
	not(hasForm("abcfoqs")),
	not(isArchival),
	not(carrierWith("a", 4, "bcdefgijlnpqrstvw")), // a map on something other than paper
	func(r *record) bool {
		medium := strings.Trim(first(r.values("245h")), "[].,:;=/"+space)
		return medium == "" || strings.EqualFold(medium, "serial") || mentions(medium, "print")
	},
)
