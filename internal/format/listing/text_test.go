package listing

import "testing"

func TestOneLine(t *testing.T) {
	if got := OneLine(" \x1b[1;32mTea\x1b[0m\r\nand\x00 books "); got != "Tea and books" {
		t.Errorf("got %q", got)
	}
}
