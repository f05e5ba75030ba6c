package upkeep

import (
	"testing"

	"github.com/wneessen/go-mail"
)

func TestAPasswordGoesToAnotherMachineOnlyIfItsCertificateIsValid(t *testing.T) {
	if policy, verifies := mailSecurity(&Email{User: "hub"}, "mail.example", 587); policy != mail.TLSMandatory || !verifies {
		t.Errorf("the policy is %v, and the certificate is checked: %t", policy, verifies)
	}
}
