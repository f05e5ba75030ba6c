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
	for _, text := range []string{`My copy: C:\Users\anna\tides.pdf`, `\url{file:///home/anna/a.pdf}`, "https://example.org/a; /home/anna/a.pdf",
		"My Papers/a.pdf", "My Papers/Holm et al. 2001.pdf", "see papers/a.pdf for more", `bo.holm\a.pdf`, "file:a.pdf", "file:My tides.pdf",
		"C:a.pdf", ":a.pdf:PDF", `\\\\nas\\bo`, "https://example.org/a; papers/a.pdf",
	} {
		if !MentionsLocalPath(text) {
			t.Errorf("%q is taken for public", text)
		}
	}
	for _, text := range []string{
		"https://example.org/home/anna/tides.pdf", "www.example.org/tides.pdf", "example.org/tides.pdf", "//example.org/tides.pdf", "10.5555/tides.pdf",
		"Text and/or data at example.org/a.pdf", "See https://example.org/a(1)b/c.pdf", "https://example.org/My papers/a.pdf", "Data file: a.txt",
		"TCP/IP", "Tides /", "/dev/null and other stories", "Profile: a/b", `C:\ the story of a drive`, "~5/6 of them", "1990/91", `$\alpha$/$\beta$`,
	} {
		if MentionsLocalPath(text) {
			t.Errorf("%q is taken for a path", text)
		}
	}
}

func TestPathsInLaTeX(t *testing.T) {
	for latex, want := range map[string]bool{
		`\\\\nas\\bo\\a.docx`: true, `\\nas\bo`: true, `see C:\Users\bo`: true, `Papers\\my\_tides.pdf`: true,
		`my\_tides.pdf`: false, `{Holm}~\cite{a}`: false, `$f:\alpha\to\beta$`: false, `One\\Two`: false, `\texttt{robots.txt}`: false,
	} {
		if LaTeXHidesPath("note", latex) != want {
			t.Errorf("%s hides a path: %t", latex, !want)
		}
	}
}
