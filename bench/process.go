package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/tidwall/gjson"
)

// timed runs a program to its end, with its output going to stdout.
func timed(ctx context.Context, stdout io.Writer, program string, args ...string) (measurement, error) {
	cmd := exec.CommandContext(ctx, program, args...)
	var stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = stdout, &stderr
	began := time.Now()
	if err := cmd.Start(); err != nil {
		return measurement{}, err
	}
	// The peak that wait reports starts from this process's own, so sample the child's.
	ended := make(chan error, 1)
	go func() { ended <- cmd.Wait() }()
	for peak := 0; ; {
		select {
		case <-time.After(10 * time.Millisecond):
			peak = max(peak, peakMB(cmd.Process.Pid))
		case err := <-ended:
			if err != nil {
				return measurement{}, fmt.Errorf("%s: %w: %.2000s", cmd, err, &stderr)
			}
			const blockBytes = 512
			state := cmd.ProcessState
			written := state.SysUsage().(*syscall.Rusage).Oublock * blockBytes
			return measurement{wall: time.Since(began), cpu: state.UserTime() + state.SystemTime(), peakMB: peak, written: written}, nil
		}
	}
}

// runPeer runs the script that starts and times a peer, and gives what it printed: nothing, if it is not there.
func runPeer(ctx context.Context, peers, name string, settings ...string) (string, error) {
	script := filepath.Join(peers, name)
	if _, err := os.Stat(script); err != nil {
		log.Printf("%s is left out: %v", name, err)
		return "", nil
	}
	cmd := exec.CommandContext(ctx, "bash", script)
	cmd.Env, cmd.Stderr = append(os.Environ(), settings...), os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w", script, err)
	}
	return string(out), nil
}

// timed runs a command of shelfwire's.
func (r *run) timed(ctx context.Context, stdout io.Writer, args ...string) (measurement, error) {
	args, err := r.onDatabase(ctx, args)
	if err != nil {
		return measurement{}, err
	}
	return timed(ctx, stdout, r.binary, args...)
}

// shelfwire runs a command and returns what it printed.
func (r *run) shelfwire(ctx context.Context, args ...string) (string, error) {
	var out strings.Builder
	_, err := r.timed(ctx, &out, args...)
	return strings.TrimSpace(out.String()), err
}

// A server is a running shelfwire serve, with an administrator's token.
type server struct {
	url, dir, token string
	// start is what it took until it was ready.
	start measurement
	process
}

// A process is a running program.
type process struct{ cmd *exec.Cmd }

// serve starts a server on the data folder of that name. The caller stops it.
func (r *run) serve(ctx context.Context, name string, args ...string) (*server, error) {
	s := &server{dir: filepath.Join(r.dir, name)}
	var err error
	if s.token, err = r.shelfwire(ctx, "token", "create", "bench", "--role", "admin", "--data", s.dir); err != nil {
		return nil, err
	}
	if args, err = r.onDatabase(ctx, append([]string{"serve", "--data", s.dir, "--listen", "127.0.0.1:0"}, args...)); err != nil {
		return nil, err
	}
	s.cmd = exec.CommandContext(ctx, "nice", append([]string{"-n", strconv.Itoa(r.niceness), r.binary}, args...)...)
	stdout, err := s.cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	began := time.Now()
	if err := s.cmd.Start(); err != nil {
		return nil, err
	}
	line, _ := bufio.NewReader(stdout).ReadString('\n')
	s.url = regexp.MustCompile(`http://\S+`).FindString(line)
	if s.url == "" {
		s.stop()
		return nil, fmt.Errorf("%s did not start", s.cmd)
	}
	if err := s.get(ctx, "/healthz", io.Discard); err != nil {
		s.stop()
		return nil, err
	}
	s.start = measurement{wall: time.Since(began), cpu: s.cpu(), peakMB: s.peakMB()}
	return s, nil
}

func (s *process) stop() {
	_ = s.cmd.Process.Signal(syscall.SIGTERM)
	_ = s.cmd.Wait()
}

// get copies the answer at a path to body.
func (s *server) get(ctx context.Context, path string, body io.Writer) error {
	return s.send(ctx, http.MethodGet, path, nil, body)
}

// send is get with any method, and with a form.
func (s *server) send(ctx context.Context, method, path string, form io.Reader, body io.Writer) error {
	req, err := http.NewRequestWithContext(ctx, method, s.url+path, form)
	if err != nil {
		return err
	}
	if form != nil {
		req.Header.Set("Content-Type", formType)
	}
	req.Header.Set("Authorization", "Bearer "+s.token)
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusOK {
		return fmt.Errorf("%s has status %d", path, resp.StatusCode)
	}
	_, err = io.Copy(body, resp.Body)
	return err
}

// An object is a JSON object.
type object = map[string]any

// ask sends a GraphQL request and returns its data.
func (s *server) ask(ctx context.Context, query string, variables object) (gjson.Result, error) {
	payload, err := json.Marshal(object{"query": query, "variables": variables})
	if err != nil {
		return gjson.Result{}, err
	}
	return s.post(ctx, "application/json", bytes.NewReader(payload))
}

func (s *server) post(ctx context.Context, contentType string, payload io.Reader) (gjson.Result, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, s.url+"/graphql", payload)
	if err != nil {
		return gjson.Result{}, err
	}
	req.Header.Set("Content-Type", contentType)
	if s.token != "" {
		req.Header.Set("Authorization", "Bearer "+s.token)
	}
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return gjson.Result{}, err
	}
	defer resp.Body.Close()
	body, err := io.ReadAll(resp.Body)
	if err == nil && !bytes.HasPrefix(body, []byte(`{"data"`)) {
		err = fmt.Errorf("the server answered %.500s", body)
	}
	return gjson.GetBytes(body, "data"), err
}

// cpu is the time that the server has used so far.
func (s *process) cpu() (total time.Duration) {
	threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", s.cmd.Process.Pid))
	for _, path := range threads {
		var nanoseconds time.Duration
		stat, _ := os.ReadFile(path)
		_, _ = fmt.Sscan(string(stat), &nanoseconds)
		total += nanoseconds
	}
	return total
}

func (s *process) peakMB() int { return peakMB(s.cmd.Process.Pid) }

// measure times work that the process does for this one.
func (s *process) measure(work func() error) (measurement, error) {
	began, cpu := time.Now(), s.cpu()
	err := work()
	return measurement{wall: time.Since(began), cpu: s.cpu() - cpu, peakMB: s.peakMB()}, err
}

var highWaterMark = regexp.MustCompile(`VmHWM:\s*(\d+)`)

func peakMB(pid int) int {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	match := highWaterMark.FindSubmatch(status)
	if match == nil {
		return 0
	}
	kilobytes, _ := strconv.Atoi(string(match[1]))
	return kilobytes >> 10
}
