package mail

import (
	"testing"

	"github.com/wneessen/go-mail"
)

func TestAnotherMachinesCertificateIsChecked(t *testing.T) {
	for user, want := range map[string]mail.TLSPolicy{"hub": mail.TLSMandatory, "": mail.TLSOpportunistic} {
		if policy, verifies := (Settings{Server: "mail.example:587", User: user}).security(); policy != want || !verifies {
			t.Errorf("for the user %q the policy is %v, and the certificate is checked: %t", user, policy, verifies)
		}
	}
}
