package bibjson

import "testing"

func TestLocalPaths(t *testing.T) {
	for _, path := range []string{
		"/home/anna/papers/tides.pdf", "/Users/anna/Library", "file:///home/anna/a", "FILE://localhost/C:/a", `file:C:\a`,
		`C:\Users\anna\My papers\tides`, "d:/papers/tides.pdf", `C\:\\Users\\anna\\a.pdf`, `\\server\staff\anna`, "~/papers/tides",
		"internal-pdf://1234/tides.pdf", "papers/My tides.pdf", "../tides.PDF", ":papers/tides.pdf:PDF", "/data/anna/tides.epub", "smb://nas/anna",
	} {
		if !IsLocalPath(path) || !MentionsLocalPath(path) {
			t.Errorf("%q is taken for public", path)
		}
	}
	for _, text := range []string{`My copy: C:\Users\anna\tides.pdf`, `\url{file:///home/anna/a.pdf}`, "https://example.org/a; /home/anna/a.pdf"} {
		if !MentionsLocalPath(text) {
			t.Errorf("%q is taken for public", text)
		}
	}
	for _, text := range []string{
		"https://example.org/home/anna/tides.pdf", "www.example.org/tides.pdf", "example.org/tides.pdf", "//example.org/tides.pdf", "10.5555/tides.pdf",
		"TCP/IP", "Tides /", "/dev/null and other stories", "Profile: a/b", `C:\ the story of a drive`, "~5/6 of them", "1990/91", `$\alpha$/$\beta$`,
	} {
		if MentionsLocalPath(text) {
			t.Errorf("%q is taken for a path", text)
		}
	}
}
