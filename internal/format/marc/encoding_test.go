package marc

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
)

// titled builds a record whose leader says MARC-8.
func titled(title string) string { return iso2709("24510\x1fa" + title) }

func inLatin1(t *testing.T, text string) string {
	t.Helper()
	encoded, err := charmap.Windows1252.NewEncoder().String(text)
	if err != nil {
		t.Fatal(err)
	}
	return encoded
}

func wantTitles(t *testing.T, file string, titles ...string) {
	t.Helper()
	want := "=245  10$a" + strings.Join(titles, "\n=245  10$a")
	if got := readAll(Binary{}.Read, file).String(); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestLatin1AndUTF8UnderALeaderThatSaysMARC8(t *testing.T) {
	for _, title := range []string{
		"Müller", "José", "København", "Århus", "Blåbærgrød", "Ærø", "García Márquez", "España", "São Paulo", "Educação",
		"François", "Problèmes", "Les cafés", "Andrée", "Société générale", "Länder", "Größe", "Göteborg", "Émile", "Città",
		"L’été", "©2001", "20° nord", "¿Qué?", "« Hôtel »", "Þórður", "Brontë", "Québec", "ÉTUDES", "À la carte", "£5",
	} {
		wantTitles(t, titled(inLatin1(t, title)), title)
		wantTitles(t, titled(title), title)
	}
}

func TestMARC8IsNotTakenForLatin1(t *testing.T) {
	for encoded, title := range map[string]string{
		"M\xe8uller": "Müller", "Jos\xe2e": "José", "K\xb2benhavn": "København", "\xeaArhus": "Århus", "Espa\xe4na": "España",
		"S\xe4ao": "São", "c\xe3ote": "côte", "Fran\xf0cois": "François", "Milo\xe9s": "Miloš", "Dvo\xe9r\xe2ak": "Dvořák",
		"Jind\xe9rich": "Jindřich", "Wa\xb1\xf1esa": "Wałęsa", "D\xf1abrowski": "Dąbrowski", "Vi\xf2\xe3et": "Việt", "T\xe5oky\xe5o": "Tōkyō",
		"\xc32001": "©2001", "20\xc0": "20°", "B\xa9 major": "B♭ major", "\xb0Ali": "ʻAli", "\xa5r\xb2": "Ærø", "Erdo\xe6gan": "Erdoğan",
		"Gda\xe2nsk": "Gdańsk", "\xebt\xecsar\xa7": "t\ufe20s\ufe21arʹ",
	} {
		wantTitles(t, titled(encoded), title)
	}
}

func TestTheRestOfTheFileSettlesADoubtfulRecord(t *testing.T) {
	doubtful := titled("P\xe9rez")
	wantTitles(t, doubtful+titled("M\xfcller"), "Pérez", "Müller")
	wantTitles(t, doubtful+titled("M\xe8uller"), "Přez", "Müller")
	wantTitles(t, titled("M\xe8uller")+titled("M\xfcller")+titled("Müller"), "Müller", "Müller", "Müller")
}

func TestTheLanguageSettlesADoubtfulRecord(t *testing.T) {
	for language, want := range map[string]string{"spa": "Pérez", "cze": "Přez"} {
		file := iso2709("008"+strings.Repeat(" ", 35)+language, "24510\x1faP\xe9rez") + titled("M\xe8uller")
		if got := readAll(Binary{}.Read, file).records[0].Subfield("245", 'a'); got != want {
			t.Errorf("in %s it is %q", language, got)
		}
	}
}
