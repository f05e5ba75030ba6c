// Package mail sends plain text through an SMTP server.
package mail

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	netmail "net/mail"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/wneessen/go-mail"

	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/platform/fetch"
)

// Settings name a mail server and the sender. The zero value sends nothing.
type Settings struct {
	// Server is HOST:PORT.
	Server   string `json:"server,omitempty"   yaml:"server"`
	User     string `json:"user,omitempty"     yaml:"user"`
	Password string `json:"password,omitempty" yaml:"password"`
	From     string `json:"from,omitempty"     yaml:"from"`
	// TLS is empty to go by the server and by whether there is a password.
	TLS TLS `json:"-" yaml:"tls"`
	// CAFile holds, in PEM, the server's own certificate or its issuer's. Empty trusts the system's.
	CAFile string `json:"-" yaml:"ca_file"`
	// PublicOnly refuses a server at a private address.
	PublicOnly bool `json:"-" yaml:"-"`
}

// TLS says how much is asked of the connection to a mail server.
type TLS string

// The values of tls.
const (
	VerifiedTLS   TLS = "verified"
	UnverifiedTLS TLS = "unverified"
	NoTLS         TLS = "none"
)

// Check finds the first mistake, and names its key.
func (s Settings) Check() (key string, err error) {
	_, port := s.hostAndPort()
	switch {
	case port == 0:
		return "server", fault.Reason("give the mail server as HOST:PORT")
	case !slices.Contains([]TLS{"", VerifiedTLS, UnverifiedTLS, NoTLS}, s.TLS):
		return "tls", fault.Reason("%q is not verified, unverified or none", s.TLS)
	case s.TLS == NoTLS && s.User != "":
		return "tls", fault.Reason("a password is sent only with TLS")
	case s.CAFile != "" && s.TLS != "" && s.TLS != VerifiedTLS:
		return "ca_file", fault.Reason("it has no use when tls is %s", s.TLS)
	}
	return "from", CheckAddress(s.From)
}

// hostAndPort gives the port 0 if the server is not HOST:PORT.
func (s Settings) hostAndPort() (string, int) {
	host, portText, _ := net.SplitHostPort(s.Server)
	port, err := strconv.ParseUint(portText, 10, 16)
	if err != nil || host == "" {
		return "", 0
	}
	return host, int(port)
}

// CheckAddress refuses what no mail can be sent to.
func CheckAddress(address string) error {
	const longest = 254
	if _, err := netmail.ParseAddress(address); err != nil || len(address) > longest {
		return fault.Reason("%.100q is not an email address", address)
	}
	return nil
}

// A Message is one email.
type Message struct {
	To            []string
	Subject, Text string
}

// Send delivers a message to the server.
func (s Settings) Send(ctx context.Context, m Message) error {
	message := mail.NewMsg()
	message.Subject(m.Subject)
	message.SetBodyString(mail.TypeTextPlain, m.Text)
	client, err := s.client()
	if err = cmp.Or(err, message.From(s.From), message.To(m.To...)); err == nil {
		err = client.DialAndSendWithContext(ctx, message)
	}
	switch {
	case errors.As(err, new(*tls.CertificateVerificationError)):
		return fault.Wrap(err, fault.PeerFailed, "The email was not sent through %s: its certificate is not trusted. In the configuration file, name it as ca_file, or set tls to unverified.", s.Server)
	case err != nil:
		return fault.Wrap(err, fault.PeerFailed, "The email was not sent through %s: %s.", s.Server, fetch.Problem(err))
	}
	return nil
}

func (s Settings) client() (*mail.Client, error) {
	host, port := s.hostAndPort()
	policy, verifies := s.security()
	security := &tls.Config{ServerName: host, InsecureSkipVerify: !verifies} //nolint:gosec // see security
	if s.CAFile != "" {
		certificates, _ := os.ReadFile(s.CAFile) // told of below
		security.RootCAs = x509.NewCertPool()
		if !security.RootCAs.AppendCertsFromPEM(certificates) {
			return nil, fmt.Errorf("no certificate can be read from %s", s.CAFile)
		}
	}
	options := []mail.Option{mail.WithPort(port), mail.WithTLSPolicy(policy), mail.WithTLSConfig(security)}
	if s.User != "" {
		options = append(options, mail.WithSMTPAuth(mail.SMTPAuthAutoDiscover), mail.WithUsername(s.User), mail.WithPassword(s.Password))
	}
	beginsWithTLS := port == mail.DefaultPortSSL && policy != mail.NoTLS
	if beginsWithTLS {
		options = append(options, mail.WithSSL())
	}
	if s.PublicOnly {
		options = append(options, mail.WithDialContextFunc(func(ctx context.Context, network, address string) (net.Conn, error) {
			conn, err := fetch.DialPublic(ctx, network, address)
			if err != nil || !beginsWithTLS {
				return conn, err
			}
			return tls.Client(conn, security), nil
		}))
	}
	return mail.NewClient(host, options...)
}

// security says whether TLS is a must, and whether the certificate is checked. Unless the settings say,
// it is checked for all but a server on this machine, which commonly has one that it made itself.
func (s Settings) security() (_ mail.TLSPolicy, verifies bool) {
	host, port := s.hostAndPort()
	isThisMachine := strings.EqualFold(host, "localhost") || net.ParseIP(host).IsLoopback()
	switch {
	case s.TLS == NoTLS:
		return mail.NoTLS, false
	case s.TLS == UnverifiedTLS:
		return mail.TLSMandatory, false
	case s.TLS == VerifiedTLS, s.CAFile != "":
		return mail.TLSMandatory, true
	case s.User == "" && port != mail.DefaultPortSSL:
		return mail.TLSOpportunistic, !isThisMachine
	}
	return mail.TLSMandatory, !isThisMachine
}
