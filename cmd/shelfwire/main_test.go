package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/tidwall/gjson"
)

// programs are put on the PATH, for tests of real processes.
var programs = map[string]func(){"shelfwire": main}

func TestMain(m *testing.M) { testscript.Main(m, programs) }

// TestScripts runs testdata/scripts. Beyond testscript's own commands they have:
//
//	serve NAME ARGS...    starts a server; $NAME is its address, and stdout its greeting
//	publish FOLDER        serves a folder's files; $SOURCE is its address
//	halt NAME SIGNAL      ends it with INT, which must be a clean exit, or with KILL
//	graphql URL TOKEN Q   prints the answer to a query, with - for no token
//	await URL Q PATTERN   repeats an anonymous query until its answer matches
//	keep VARIABLE [PATH]  sets a variable to stdout, or to a value in its JSON
//	status CODE ARGS...   runs shelfwire, which must end with that exit status
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata/scripts",
		Setup: func(env *testscript.Env) error {
			env.Values[serversKey{}] = map[string]*exec.Cmd{}
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"publish": scriptPublish,
			"serve":   scriptServe, "halt": scriptHalt, "graphql": scriptGraphQL, "await": scriptAwait, "keep": scriptKeep, "status": scriptStatus,
		},
	})
}

type serversKey struct{}

func scriptServe(ts *testscript.TestScript, _ bool, args []string) {
	name := args[0]
	// A server that starts again takes its old address.
	listen := strings.TrimPrefix(ts.Getenv(name), "http://")
	if listen == "" {
		listen = "127.0.0.1:0"
	}
	cmd := exec.Command("shelfwire", append([]string{"serve", "--listen", listen}, args[1:]...)...)
	cmd.Dir = ts.MkAbs(".")
	stdout, err := cmd.StdoutPipe()
	ts.Check(err)
	ts.Check(cmd.Start())
	ts.Defer(func() { _, _ = cmd.Process.Kill(), cmd.Wait() })
	ts.Value(serversKey{}).(map[string]*exec.Cmd)[name] = cmd

	greeting := bufio.NewReader(stdout)
	first, err := greeting.ReadString('\n')
	ts.Check(err)
	url := regexp.MustCompile(`http://\S+`).FindString(first)
	ts.Setenv(name, url)
	health, err := http.Get(url + "/healthz")
	ts.Check(err)
	ts.Check(health.Body.Close())
	if health.StatusCode != http.StatusOK {
		ts.Fatalf("/healthz gives %d", health.StatusCode)
	}
	rest, _ := greeting.Peek(greeting.Buffered())
	_, _ = io.WriteString(ts.Stdout(), first+string(rest))
}

func scriptPublish(ts *testscript.TestScript, _ bool, args []string) {
	source := httptest.NewServer(http.FileServer(http.Dir(ts.MkAbs(args[0]))))
	ts.Defer(source.Close)
	ts.Setenv("SOURCE", source.URL)
}

func scriptHalt(ts *testscript.TestScript, _ bool, args []string) {
	cmd := ts.Value(serversKey{}).(map[string]*exec.Cmd)[args[0]]
	ts.Check(cmd.Process.Signal(map[string]os.Signal{"INT": os.Interrupt, "KILL": os.Kill}[args[1]]))
	if err := cmd.Wait(); args[1] == "INT" {
		ts.Check(err)
	}
}

func askServer(ts *testscript.TestScript, url, token, query string) []byte {
	payload, err := json.Marshal(map[string]string{"query": query})
	ts.Check(err)
	req, err := http.NewRequest(http.MethodPost, url+"/graphql", bytes.NewReader(payload))
	ts.Check(err)
	req.Header.Set("Content-Type", "application/json")
	if token != "-" {
		req.Header.Set("Authorization", "Bearer "+token)
	}
	resp, err := http.DefaultClient.Do(req)
	ts.Check(err)
	defer resp.Body.Close()
	body, err := io.ReadAll(resp.Body)
	ts.Check(err)
	return body
}

func scriptGraphQL(ts *testscript.TestScript, _ bool, args []string) {
	_, _ = ts.Stdout().Write(askServer(ts, args[0], args[1], os.Expand(args[2], ts.Getenv)))
}

func scriptAwait(ts *testscript.TestScript, _ bool, args []string) {
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(20 * time.Millisecond) {
		answer := askServer(ts, args[0], "-", args[1])
		if regexp.MustCompile(args[2]).Match(answer) {
			return
		}
		if time.Now().After(deadline) {
			ts.Fatalf("the last answer was %.500s", answer)
		}
	}
}

func scriptKeep(ts *testscript.TestScript, _ bool, args []string) {
	value := strings.TrimSpace(ts.ReadFile("stdout"))
	if len(args) > 1 {
		value = gjson.Get(value, args[1]).String()
	}
	if value == "" || strings.Contains(value, "\n") {
		ts.Fatalf("want one value, got %q", value)
	}
	ts.Setenv(args[0], value)
}

func scriptStatus(ts *testscript.TestScript, _ bool, args []string) {
	status := 0
	if exit, ok := errors.AsType[*exec.ExitError](ts.Exec("shelfwire", args[1:]...)); ok {
		status = exit.ExitCode()
	}
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("the exit status is %d", status)
	}
}
