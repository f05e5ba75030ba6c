// Package mailtest has a mail server on loopback.
package mailtest

import (
	"crypto/tls"
	"io"
	"mime/quotedprintable"
	"net"
	"net/textproto"
	"strings"
	"sync"
	"testing"
)

// An Inbox collects messages.
type Inbox struct {
	mu       sync.Mutex
	messages []string
}

// Add puts a message in.
func (i *Inbox) Add(message string) {
	i.mu.Lock()
	defer i.mu.Unlock()
	i.messages = append(i.messages, message)
}

// Take gives the messages that have come since the last call.
func (i *Inbox) Take() (messages []string) {
	i.mu.Lock()
	defer i.mu.Unlock()
	messages, i.messages = i.messages, nil
	return messages
}

// Serve speaks as much SMTP as one message needs, and gives its HOST:PORT.
// With a certificate, it takes none before STARTTLS.
func Serve(t *testing.T, mail *Inbox, certificates ...tls.Certificate) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	go func() {
		for raw, err := listener.Accept(); err == nil; raw, err = listener.Accept() {
			conn := textproto.NewConn(raw)
			_ = conn.PrintfLine("220 ready")
			mustEncrypt := certificates != nil
			for line, err := conn.ReadLine(); err == nil; line, err = conn.ReadLine() {
				reply := "250 done"
				switch verb, _, _ := strings.Cut(line, " "); {
				case verb == "EHLO" && mustEncrypt:
					reply = "250-hello\r\n250 STARTTLS"
				case verb == "EHLO":
					reply = "250-hello\r\n250 AUTH PLAIN"
				case verb == "STARTTLS":
					_ = conn.PrintfLine("220 go on")
					conn, mustEncrypt = textproto.NewConn(tls.Server(raw, &tls.Config{Certificates: certificates})), false
					continue
				case verb == "QUIT":
					reply = "221 bye"
				case mustEncrypt:
					reply = "530 STARTTLS first"
				case verb == "AUTH":
					reply = "235 welcome"
				case verb == "DATA":
					_ = conn.PrintfLine("354 go on")
					message, _ := io.ReadAll(quotedprintable.NewReader(conn.DotReader()))
					mail.Add(string(message))
				}
				_ = conn.PrintfLine("%s", reply)
			}
			_ = conn.Close()
		}
	}()
	return listener.Addr().String()
}
