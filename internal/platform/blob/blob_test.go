package blob_test

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/shelfwire/shelfwire/internal/platform/blob"
)

func open(t *testing.T) (files *blob.Store, dir string) {
	t.Helper()
	dir = t.TempDir()
	files, err := blob.Open(dir)
	must(t, err)
	return files, dir
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func hashOf(text string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(text))) }

func put(t *testing.T, files *blob.Store, text string) blob.Info {
	t.Helper()
	info, err := files.Put(strings.NewReader(text), "")
	must(t, err)
	return info
}

func pathOf(dir, hash string) string { return filepath.Join(dir, hash[:2], hash) }

func wantStored(t *testing.T, files *blob.Store, texts ...string) {
	t.Helper()
	var got, want []string
	for entry, err := range files.All() {
		must(t, err)
		got = append(got, entry.Hash)
	}
	for _, text := range texts {
		want = append(want, hashOf(text))
	}
	slices.Sort(want)
	if !slices.Equal(got, want) {
		t.Errorf("the store holds %.8s, want %.8s, which is %q", got, want, texts)
	}
}

func TestAFileIsKeptOnceAndDescribedByItsBytes(t *testing.T) {
	files, _ := open(t)
	const text = "%PDF-1.4 a reading list"
	want := blob.Info{Hash: hashOf(text), Size: int64(len(text)), ContentType: "application/pdf"}
	for range 2 {
		if got := put(t, files, text); got != want {
			t.Errorf("Put gave %+v, want %+v", got, want)
		}
	}
	wantStored(t, files, text)

	file, info, err := files.Get(want.Hash)
	must(t, err)
	defer file.Close()
	if got, err := io.ReadAll(file); string(got) != text || info != want {
		t.Errorf("Get gave %q, %+v, %v", got, info, err)
	}
}

func TestARefusedFileLeavesNothingBehind(t *testing.T) {
	errBroken := errors.New("the connection broke")
	for name, c := range map[string]struct {
		text, wantHash string
		failure, want  error
	}{
		"empty":          {want: blob.ErrEmpty},
		"over the limit": {text: "123456789", want: blob.ErrTooLarge},
		"another hash":   {text: "mine", wantHash: hashOf("theirs"), want: blob.ErrMismatch},
		"cut off":        {text: "half", failure: errBroken, want: errBroken},
	} {
		files, dir := open(t)
		_, err := files.Write(c.wantHash, 8, func(w io.Writer) error {
			_, err := io.WriteString(w, c.text)
			return errors.Join(err, c.failure)
		})
		if !errors.Is(err, c.want) {
			t.Errorf("%s: the error is %v, want %v", name, err, c.want)
		}
		if left, _ := os.ReadDir(dir); len(left) > 0 {
			t.Errorf("%s: %v was left", name, left)
		}
	}
}

func TestOnlyAHashNamesAFile(t *testing.T) {
	files, dir := open(t)
	stored := put(t, files, "stored")
	must(t, os.WriteFile(filepath.Join(dir, stored.Hash[:2], "notes.txt"), []byte("the operator's"), 0o600))
	for _, name := range []string{"", "x", hashOf("never stored"), stored.Hash[:32], "./" + stored.Hash[:2] + "/notes.txt"} {
		if _, err := files.Stat(name); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("%q gave %v, want no such file", name, err)
		}
	}
	wantStored(t, files, "stored")
}

func TestVerifyNoticesChangedBytes(t *testing.T) {
	files, dir := open(t)
	hash := put(t, files, "sound").Hash
	must(t, files.Verify(hash))
	must(t, os.WriteFile(pathOf(dir, hash), []byte("round"), 0o600))
	if err := files.Verify(hash); !errors.Is(err, blob.ErrMismatch) {
		t.Errorf("a damaged file gave %v", err)
	}
	put(t, files, "sound")
	if err := files.Verify(hash); err != nil {
		t.Errorf("storing it again did not mend it: %v", err)
	}
}

func TestASweepRemovesOnlyWhatIsOldAndUnused(t *testing.T) {
	files, dir := open(t)
	lastYear := time.Now().AddDate(-1, 0, 0)
	for _, text := range []string{"unused", "used", "stored again"} {
		must(t, os.Chtimes(pathOf(dir, put(t, files, text).Hash), lastYear, lastYear))
	}
	put(t, files, "stored again")
	put(t, files, "new")
	abandoned, beingWritten := filepath.Join(dir, "partial-1"), filepath.Join(dir, "partial-2")
	must(t, os.WriteFile(abandoned, nil, 0o600))
	must(t, os.WriteFile(beingWritten, nil, 0o600))
	must(t, os.Chtimes(abandoned, lastYear, lastYear))

	must(t, files.Sweep(time.Now().Add(-time.Hour), func(hash string) bool { return hash == hashOf("used") }))
	wantStored(t, files, "used", "stored again", "new")
	if left, _ := filepath.Glob(filepath.Join(dir, "partial-*")); !slices.Equal(left, []string{beingWritten}) {
		t.Errorf("the partial files are %v, want only the one that is being written", left)
	}
}
