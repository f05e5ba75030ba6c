package mail

import (
	"testing"

	"github.com/wneessen/go-mail"
)

func TestAPasswordGoesToAnotherMachineOnlyIfItsCertificateIsValid(t *testing.T) {
	if policy, verifies := (Settings{Server: "mail.example:587", User: "hub"}).security(); policy != mail.TLSMandatory || !verifies {
		t.Errorf("the policy is %v, and the certificate is checked: %t", policy, verifies)
	}
}
