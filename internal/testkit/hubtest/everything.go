package hubtest

import (
	"maps"
	"slices"
	"strings"

	"github.com/shelfwire/shelfwire/internal/testkit/bnftest"
)

// Awkward is text that breaks careless code: Danish letters, an emoji, markup and entities.
const Awkward = `Æbler & "pærer" <i>på</i> 007 📚 &amp; 'ø'`

// Everything uploads files and makes inputs for a published node of each type. Each
// has every paragraph type, with every field set, and points at target.
func (s *Server) Everything(t T, target string, termIDs ...string) []M {
	t.Helper()
	picture := func(shade uint8) M {
		return M{"name": Awkward, "byline": Awkward, "mediaImage": M{"hash": s.Upload(t, "cover.png", PNG(shade)), "alt": Awkward, "title": Awkward}}
	}
	file := func(name, text string) M {
		return M{"hash": s.Upload(t, name, []byte(text)), "name": name, "description": Awkward}
	}
	var (
		image    = picture(40)
		document = M{"name": Awkward, "mediaFile": file("Læseliste 2026.pdf", "%PDF-1.4 a reading list")}
		sound    = M{"name": Awkward, "mediaAudioFile": file("jingle.mp3", "ID3 a jingle")}
		film     = M{"video": M{"name": Awkward, "mediaOembedVideo": "https://video.example/watch?v=1&t=2"}}
		tool     = M{"videotool": M{"name": Awkward, "mediaVideotool": "https://videotool.example/?vn=557"}}
		upright  = M{"videotoolVertical": M{"name": Awkward, "mediaVideotoolVertical": "https://videotool.example/?vn=558"}}
		text     = M{"value": `<h2>Æbler &amp; pærer</h2><p>007 📚 <a href="https://example.org/?a=1&amp;b=2" target="_blank" rel="noopener">på</a></p>`}
		inside   = M{"title": Awkward, "id": target}
		outside  = M{"title": Awkward, "url": "https://example.org/på?a=1&b=2"}
		work     = M{"work_id": "work-of:870970-basis:51919165", "material_type": "bog"}
		search   = M{"value": `term.subject="æbler" and year>2020`}
		button   = M{"link": inside, "targetBlank": true, "ariaLabel": Awkward}
		// Half an hour into a day that has not begun in UTC.
		date = M{"timestamp": "2026-03-29T00:30:00+01:00", "timezone": "Europe/Copenhagen"}
	)
	grid := func(fields M) M {
		fields["materialGridTitle"], fields["materialGridDescription"] = Awkward, Awkward
		return fields
	}
	paragraphs := L{
		M{"hero": M{"heroTitle": Awkward, "heroContentType": "007", "heroDate": date, "heroDescription": text, "heroImage": image, "heroLink": inside}},
		M{"accordion": M{"accordionTitle": M{"value": Awkward}, "accordionDescription": text}},
		M{"banner": M{"bannerLink": outside, "bannerDescription": Awkward, "bannerImage": image, "underlinedTitle": M{"value": "Read <u>more</u>"}}},
		M{"cardGridManual": M{"title": Awkward, "moreLink": outside, "gridContentUuids": L{target}}},
		M{"contentSlider": M{"underlinedTitle": M{"value": "See <u>also</u>"}, "contentReferenceUuids": L{target}}},
		M{"files": M{"files": L{document}}},
		M{"links": M{"link": L{inside, outside, M{"url": "mailto:desk@example.org"}}}},
		M{"materialGridAutomatic": grid(M{"materialAmount": 8, "cqlSearch": search})},
		M{"materialGridLinkAutomatic": grid(M{"materialAmount": 4, "materialGridLink": "https://catalogue.example/search?q=%C3%A6"})},
		M{"materialGridManual": grid(M{"materialGridWorkIds": L{work, work}, "workId": L{work}})},
		M{"medias": M{"medias": L{image, picture(200)}}},
		M{"navGridManual": M{"title": Awkward, "showSubtitles": true, "contentReferenceUuids": L{target}}},
		M{"navSpotsManual": M{"navSpotsContentUuids": L{target}}},
		M{"recommendation": M{"recommendationTitle": text, "recommendationDescription": Awkward, "recommendationWorkId": work, "imagePositionRight": false}},
		M{"simpleLinks": M{"link": L{outside}}},
		M{"textBody": M{"body": text}},
		M{"video": M{"embedVideo": film}},
		M{"goImages": M{"goImages": L{image}}},
		M{"goLinkbox": M{"title": Awkward, "goDescription": Awkward, "goColor": "content_color_2", "goImage": image, "goLinkParagraph": button}},
		M{"goLink": button},
		M{"goMaterialSliderAutomatic": M{"title": Awkward, "sliderAmountOfMaterials": 12, "cqlSearch": search}},
		M{"goMaterialSliderManual": M{"title": Awkward, "materialSliderWorkIds": L{work}}},
		M{"goTextBody": M{"body": text}},
		M{"goVideo": M{"title": Awkward, "embedVideo": tool}},
		M{"goVideoBundleAutomatic": M{"goVideoTitle": Awkward, "embedVideo": tool, "videoAmountOfMaterials": 3, "cqlSearch": search}},
		M{"goVideoBundleManual": M{"goVideoTitle": Awkward, "embedVideo": tool, "videoBundleWorkIds": L{work}}},
		M{"goVideoBundleVerticalAuto": M{"goVideoTitle": Awkward, "embedVideo": upright, "videoAmountOfMaterials": 2, "cqlSearch": search}},
		M{"goVideoBundleVerticalManual": M{"goVideoTitle": Awkward, "embedVideo": upright, "videoBundleWorkIds": L{work}}},
	}
	node := func(member string, fields M) M {
		fields["title"], fields["status"], fields["termIds"] = member+": "+Awkward, true, termIDs
		fields["publicationDate"], fields["language"], fields["paragraphs"] = date, "da-DK", paragraphs
		return M{member: fields}
	}
	teaser := func(fields M) M {
		fields["subtitle"], fields["teaserText"], fields["teaserImage"] = Awkward, Awkward, image
		return fields
	}
	return []M{
		node("article", teaser(M{"canonicalUrl": outside, "overrideAuthor": Awkward, "showOverrideAuthor": true})),
		node("page", teaser(M{"canonicalUrl": outside, "heroTitle": Awkward, "displayTitles": true})),
		node("goArticle", teaser(M{"goArticleImage": image, "overrideAuthor": Awkward, "showOverrideAuthor": false})),
		node("goCategory", M{"categoryMenuTitle": Awkward, "categoryMenuImage": image, "categoryMenuSound": sound, "goColor": "content_color_4"}),
		node("goPage", M{}),
		node("event", teaser(M{
			"start": date, "end": M{"timestamp": 1774749600, "timezone": "UTC"}, "allDay": true,
			"location": Awkward, "cancelled": true, "canonicalUrl": outside,
			"place": M{"name": "<i>Havnen</i> & co", "street": "Havnen 1", "postalCode": "8000", "city": "Århus"}, "audience": "CHILDREN", "soldOut": true,
			"series": M{"frequency": "WEEKLY", "until": date},
			"prices": L{M{"name": Awkward, "amount": 49.5}, M{"name": "Children", "amount": 0, "currency": "EUR"}}, "ticketUrl": "https://tickets.example/?a=1&b=2",
			"genres":  []string{Awkward},
			"credits": []M{{"role": "actor", "name": Awkward, "character": Awkward}},
		})),
	}
}

// EverythingOfBNF is Everything as far as BNF's sites can decode it.
func (s *Server) EverythingOfBNF(t T, target string, termIDs ...string) (inputs []M) {
	t.Helper()
	memberOf := func(oneOf M) string { return slices.Collect(maps.Keys(oneOf))[0] }
	forGo := func(oneOf M) bool { return strings.HasPrefix(memberOf(oneOf), "go") }
	inBNF := func(family string, oneOf M) bool {
		return slices.ContainsFunc(bnftest.Types(), func(name string) bool { return strings.EqualFold(name, family+memberOf(oneOf)) })
	}
	for _, input := range s.Everything(t, target, termIDs...) {
		if !inBNF("Node", input) {
			continue
		}
		fields := input[memberOf(input)].(M)
		fields["paragraphs"] = slices.DeleteFunc(slices.Clone(fields["paragraphs"].(L)), func(p any) bool {
			oneOf := p.(M)
			return !inBNF("Paragraph", oneOf) || oneOf["goLink"] != nil || forGo(oneOf) != forGo(input)
		})
		inputs = append(inputs, input)
	}
	return inputs
}

// SetBNFPassword turns Basic sign-in on, or off with an empty password.
func (s *Server) SetBNFPassword(t T, password string) {
	t.Helper()
	s.Do(t, `mutation($password: String!) { setBnfPassword(password: $password) }`, M{"password": password})
}
