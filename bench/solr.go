package main

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"syscall"
	"time"

	"github.com/tidwall/gjson"
)

const nobody = 65534

// A solr is a running Solr with its default settings and a heap of 512 MB.
type solr struct {
	process
	url, dir string
	// suffix is the solrSuffix of its papers.
	suffix string
}

// startSolr starts the Solr that conda-forge's package put in r.solr. The caller stops it.
func (r *run) startSolr(ctx context.Context) (*solr, error) {
	// A Solr that is there already must not be taken for this one.
	for _, port := range []int{r.solrPort - 1000, r.solrPort, r.solrPort + 1000} {
		listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", port))
		if err != nil {
			return nil, fmt.Errorf("choose another -solr-port: %w", err)
		}
		_ = listener.Close()
	}
	dir, err := os.MkdirTemp("", "shelfwire-solr-")
	if err != nil {
		return nil, err
	}
	s, prefix := &solr{url: fmt.Sprintf("http://127.0.0.1:%d/solr", r.solrPort), dir: dir}, r.solr
	steps := [][]string{{"cp", filepath.Join(prefix, "libexec/apache-solr/server/solr/zoo.cfg"), dir}}
	var attributes syscall.SysProcAttr
	if os.Geteuid() == 0 {
		// Solr declines to run as root, and another user may not reach root's install.
		prefix, attributes.Credential = filepath.Join(dir, "install"), &syscall.Credential{Uid: nobody, Gid: nobody}
		steps = append(steps, []string{"chown", "-R", strconv.Itoa(nobody), dir}, []string{"cp", "-a", r.solr, prefix})
	}
	for _, step := range steps {
		_, stepErr := timed(ctx, nil, step[0], step[1:]...)
		err = cmp.Or(err, stepErr)
	}
	s.cmd = exec.CommandContext(ctx, filepath.Join(prefix, "libexec/apache-solr/bin/solr"), "start", "-f", "-p", strconv.Itoa(r.solrPort), "-m", "512m", "--solr-home", dir)
	s.cmd.Dir, s.cmd.SysProcAttr = dir, &attributes
	s.cmd.Env = []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + dir, "SOLR_JAVA_HOME=" + filepath.Join(prefix, "lib/jvm"), "SOLR_LOGS_DIR=" + filepath.Join(dir, "logs"), "SOLR_PID_DIR=" + dir,
		"SOLR_HOST_BIND=127.0.0.1", "SOLR_HOST_ADVERTISE=127.0.0.1", "SOLR_ZOOKEEPER_EMBEDDED_HOST=127.0.0.1", "SOLR_ULIMIT_CHECKS=false",
	}
	if err == nil {
		err = s.cmd.Start()
	}
	if err != nil {
		_ = os.RemoveAll(dir)
		return nil, fmt.Errorf("start Solr from %s: %w", r.solr, err)
	}
	for deadline := time.Now().Add(2 * time.Minute); time.Now().Before(deadline) && ctx.Err() == nil; time.Sleep(200 * time.Millisecond) {
		if _, err = s.post(ctx, "/admin/info/health", formType, nil); err == nil {
			return s, nil
		}
	}
	s.stop()
	return nil, fmt.Errorf("start Solr: %w", cmp.Or(ctx.Err(), err))
}

func (s *solr) stop() {
	s.process.stop()
	_ = os.RemoveAll(s.dir)
}

const formType = "application/x-www-form-urlencoded"

func (s *solr) post(ctx context.Context, path, contentType string, payload []byte) (gjson.Result, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, s.url+path, bytes.NewReader(payload))
	if err != nil {
		return gjson.Result{}, err
	}
	req.Header.Set("Content-Type", contentType)
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return gjson.Result{}, err
	}
	defer resp.Body.Close()
	body, err := io.ReadAll(resp.Body)
	if err == nil && resp.StatusCode != http.StatusOK {
		err = fmt.Errorf("%s answered %.500s", path, body)
	}
	return gjson.ParseBytes(body), err
}

// load fills a new collection, and times that until its documents can be found.
func (s *solr) load(ctx context.Context, collection string, batches [][]byte) (measurement, error) {
	_, err := s.post(ctx, "/admin/collections", formType, []byte("action=CREATE&numShards=1&replicationFactor=1&name="+collection))
	if err == nil {
		_, err = s.post(ctx, "/"+collection+"/config", "application/json", []byte(`{"set-user-property":{"update.autoCreateFields":"false"}}`))
	}
	if err != nil {
		return measurement{}, err
	}
	return s.measure(func() error {
		for _, batch := range batches {
			if _, err := s.post(ctx, "/"+collection+"/update", "application/json", batch); err != nil {
				return err
			}
		}
		_, err := s.post(ctx, "/"+collection+"/update?commit=true", "application/json", []byte("[]"))
		return err
	})
}
