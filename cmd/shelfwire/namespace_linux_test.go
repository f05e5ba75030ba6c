package main

import (
	"errors"
	"flag"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

const isolatedVariable = "SHELFWIRE_TEST_ISOLATED"

// isolate runs a test in a process with mounts and process IDs of its own, and any more namespaces
// that are asked for. However that process ends, the kernel clears away all that it made and started.
func isolate(t *testing.T, more uintptr, needed []string, test func()) {
	if os.Getenv(isolatedVariable) == t.Name() {
		test()
		return
	}
	if os.Geteuid() != 0 {
		t.Skip("it takes root to make namespaces and to mount")
	}
	for _, program := range needed {
		if _, err := exec.LookPath(program); err != nil {
			t.Skip(err)
		}
	}
	t.Parallel()
	self, err := os.Executable()
	hubtest.Must(t, err)
	args := []string{"-test.run=^" + t.Name() + "$", "-test.v"}
	flag.Visit(func(f *flag.Flag) {
		if !strings.HasPrefix(f.Name, "test.") {
			args = append(args, "-"+f.Name+"="+f.Value.String())
		}
	})
	cmd := exec.CommandContext(t.Context(), self, args...)
	cmd.Env = append(os.Environ(), isolatedVariable+"="+t.Name(), "TMPDIR="+t.TempDir(), "NO_PROXY=*")
	cmd.SysProcAttr = &syscall.SysProcAttr{Cloneflags: syscall.CLONE_NEWPID | more, Unshareflags: syscall.CLONE_NEWNS, Pdeathsig: syscall.SIGKILL}
	out, err := cmd.CombinedOutput()
	// Marked, so that go test does not take its lines for its own.
	report := "| " + strings.ReplaceAll(string(out), "\n", "\n| ")
	switch {
	case errors.Is(err, syscall.EPERM):
		t.Skip("namespaces are not allowed here: ", err)
	case err != nil:
		t.Fatalf("%v\n%s", err, report)
	case !strings.Contains(string(out), "--- PASS: "+t.Name()):
		t.Skip(report)
	}
	t.Log(report)
}
