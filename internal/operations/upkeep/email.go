package upkeep

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"os"
	"strconv"
	"strings"

	"github.com/wneessen/go-mail"

	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/platform/fetch"
)

func (s *Service) sendEmail(ctx context.Context, alert Alert) error {
	email, message := s.settings.Alerts.Email, mail.NewMsg()
	message.Subject(alert.Server + " needs attention")
	message.SetBodyString(mail.TypeTextPlain, alert.Text)
	client, err := mailClient(email)
	if err = cmp.Or(err, message.From(email.From), message.To(email.To...)); err == nil {
		err = client.DialAndSendWithContext(ctx, message)
	}
	switch {
	case errors.As(err, new(*tls.CertificateVerificationError)):
		return fault.Wrap(err, fault.PeerFailed, "The email was not sent through %s: its certificate is not trusted. Name it in alerts.email.ca_file, or set alerts.email.tls to unverified.", email.Server)
	case err != nil:
		return fault.Wrap(err, fault.PeerFailed, "The email was not sent through %s: %s.", email.Server, fetch.Problem(err))
	}
	return nil
}

func mailClient(email *Email) (*mail.Client, error) {
	host, portText, _ := net.SplitHostPort(email.Server) // the configuration has been checked
	port, _ := strconv.Atoi(portText)
	policy, verifies := mailSecurity(email, host, port)
	security := &tls.Config{ServerName: host, InsecureSkipVerify: !verifies} //nolint:gosec // see mailSecurity
	if email.CAFile != "" {
		certificates, _ := os.ReadFile(email.CAFile) // told of below
		security.RootCAs = x509.NewCertPool()
		if !security.RootCAs.AppendCertsFromPEM(certificates) {
			return nil, fmt.Errorf("no certificate can be read from %s", email.CAFile)
		}
	}
	options := []mail.Option{mail.WithPort(port), mail.WithTLSPolicy(policy), mail.WithTLSConfig(security)}
	if email.User != "" {
		options = append(options, mail.WithSMTPAuth(mail.SMTPAuthAutoDiscover), mail.WithUsername(email.User), mail.WithPassword(email.Password))
	}
	if port == mail.DefaultPortSSL && policy != mail.NoTLS {
		options = append(options, mail.WithSSL())
	}
	return mail.NewClient(host, options...)
}

// mailSecurity says whether TLS is a must, and whether the certificate is checked. Unless the settings
// say, it is not checked where that protects nothing: on this machine, and where the mail would as
// well go in the clear (RFC 7435). Relays commonly have one that they made themselves.
func mailSecurity(email *Email, host string, port int) (_ mail.TLSPolicy, verifies bool) {
	switch {
	case email.TLS == NoTLS:
		return mail.NoTLS, false
	case email.TLS == UnverifiedTLS:
		return mail.TLSMandatory, false
	case email.TLS == VerifiedTLS, email.CAFile != "":
		return mail.TLSMandatory, true
	case email.User == "" && port != mail.DefaultPortSSL:
		return mail.TLSOpportunistic, false
	}
	isThisMachine := strings.EqualFold(host, "localhost") || net.ParseIP(host).IsLoopback()
	return mail.TLSMandatory, !isThisMachine
}
