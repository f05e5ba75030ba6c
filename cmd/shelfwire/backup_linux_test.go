package main

import (
	"crypto/rand"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

// killAt starts a command, and kills it once a file matches a pattern.
func killAt(t *testing.T, pattern string, args ...string) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "shelfwire", args...)
	hubtest.Must(t, cmd.Start())
	hubtest.Eventually(t, pattern+" is there", func() bool { return glob(t, pattern) != nil })
	_, _ = cmd.Process.Kill(), cmd.Wait()
}

func TestAKilledBackupOrRestoreLeavesNothingAfterTheNext(t *testing.T) {
	t.Parallel()
	hub, backups, restored := startServer(t, newData(t, "")), t.TempDir(), t.TempDir()
	film := make([]byte, 90<<20)
	_, _ = rand.Read(film)
	hub.Upload(t, "film", film)
	file := filepath.Join(backups, "hub.tar.gz")

	killAt(t, filepath.Join(backups, "*", "archive"), append([]string{"backup", filepath.Join(backups, "killed.tar.gz")}, hub.data...)...)
	command(t, append([]string{"backup", file}, hub.data...)...)
	if left := glob(t, filepath.Join(backups, "*")); len(left) != 1 {
		t.Errorf("the folder of backups holds %v", left)
	}

	// A pipe that is never closed keeps the restore in the middle of the film.
	whole, err := os.ReadFile(file)
	hubtest.Must(t, err)
	pipe := filepath.Join(t.TempDir(), "pipe")
	hubtest.Must(t, syscall.Mkfifo(pipe, 0o600))
	feed, err := os.OpenFile(pipe, os.O_RDWR, 0)
	hubtest.Must(t, err)
	defer feed.Close()
	go feed.Write(whole[:len(whole)/2]) //nolint:errcheck // it ends when the pipe is closed
	partial := filepath.Join(restored, "files", "partial-*")
	killAt(t, partial, "restore", pipe, "--data", restored)
	command(t, "restore", file, "--data", restored)
	if left := append(glob(t, partial), glob(t, filepath.Join(restored, ".*"))...); left != nil {
		t.Errorf("the data folder holds %v", left)
	}
}
