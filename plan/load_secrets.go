package plan

import (
	"regexp"
	"strings"

	"github.com/railcheck/railcheck/internal/sheet"
	"github.com/railcheck/railcheck/plan/internal/heading"
)

// A plan's unknown columns are copied into workbooks and evidence.zip, which go to the customer.
// So passwords are taken out as the plan is read, and no output has to remember it.

// passwordInRemark finds "password: x" and "密码为x". What follows is all taken for the password.
var passwordInRemark = regexp.MustCompile(`(?is)((?:(?:password|passwd|pwd|community|token)(?: *[:=：]| is )|(?:密码|密碼|口令) *[:=：为是]) *)\S.*`)

// hideSecrets empties a row's cells under titles such as "BMC password", and masks the passwords in its remarks.
func (t *tableReader) hideSecrets(row sheet.Row) {
	for _, c := range t.mayHoldSecrets {
		switch text := row.Cell(c.Index); {
		case text == "":
		case c.Use == heading.SecretUse:
			row.Cells[c.Index] = ""
			t.noteSecret(c.Title, t.source)
		case passwordInRemark.MatchString(text):
			row.Cells[c.Index] = passwordInRemark.ReplaceAllString(text, "$1<secret>")
		}
	}
}

// noteSecret says once for each title that its values are left out.
func (l *loader) noteSecret(title string, source Source) {
	if !l.secretTitles[title] {
		l.secretTitles[strings.Clone(title)] = true
		l.skip("secret", source)
	}
}

// setAddress leaves out the login of an address that was written user:password@host.
func setAddress(d *Device, address string) bool {
	d.Address = address[strings.LastIndexByte(address, '@')+1:]
	return true
}
