package upload

import (
	"errors"
	"io"
	"net/http"
	"time"
)

const (
	reportInterval = 250 * time.Millisecond
	// maxSilence is how long the sender of a file may send nothing.
	maxSilence = time.Minute
	// formRoom is what a request may hold beside its file.
	formRoom = 1 << 20
)

// A watchedReader reports now and then how far it has come, and keeps its error
// apart from that of whoever takes the bytes.
type watchedReader struct {
	r        io.Reader
	report   func(done int64)
	done     int64
	reported time.Time
	err      error
}

func (w *watchedReader) Read(p []byte) (int, error) {
	n, err := w.r.Read(p)
	w.done += int64(n)
	if w.reported.IsZero() {
		w.reported = time.Now()
	} else if time.Since(w.reported) > reportInterval {
		w.report(w.done)
		w.reported = time.Now()
	}
	if err != nil && !errors.Is(err, io.EOF) {
		w.err = err
	}
	return n, err
}

func (w *watchedReader) copyTo(out io.Writer) error {
	_, err := io.Copy(out, w)
	return err
}

// AllowUpload lets a request's body be as large as an upload, and take as long as it
// keeps coming. It refuses one that announces more.
func AllowUpload(w http.ResponseWriter, r *http.Request) error {
	if r.ContentLength > MaxUploadSize+formRoom {
		return ErrTooLarge
	}
	r.Body = patientBody{http.MaxBytesReader(w, r.Body, MaxUploadSize+formRoom), http.NewResponseController(w)}
	return nil
}

type patientBody struct {
	io.ReadCloser
	control *http.ResponseController
}

func (b patientBody) Read(p []byte) (int, error) {
	_ = b.control.SetReadDeadline(time.Now().Add(maxSilence)) // without deadlines there is none to put off
	return b.ReadCloser.Read(p)
}
