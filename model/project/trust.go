package project

import (
	"encoding/json"
	"fmt"
	"os"
)

const consentVersion = 1

// A consent is one thing that the user agreed to for one project. Each has its
// own file in the user's configuration folder, where no repository can put one.
type consent struct {
	Version int    `json:"version"`
	Project string `json:"project"`
	What    string `json:"what"`
}

// Trusted reports whether the user has agreed to exactly this, for the project at root.
func Trusted(root, what string) bool {
	want, home, err := consentTo(root, what)
	if err != nil {
		return false
	}
	found, _ := LoadRecord(OpenDisk(home), want.file(), consentVersion, new(consent)) // one that cannot be read is no consent
	return found
}

// Trust records that the user agrees to what, for the project at root.
func Trust(root, what string) error {
	given, home, err := consentTo(root, what)
	if err != nil {
		return fmt.Errorf("cannot record your consent: %w", err)
	}
	data, err := json.MarshalIndent(given, "", "  ")
	if err != nil {
		return err
	}
	return WriteFile(home, given.file(), append(data, '\n'))
}

func consentTo(root, what string) (c consent, home string, err error) {
	if root, err = realName(root); err != nil {
		return c, "", err
	}
	home, err = os.UserConfigDir()
	return consent{consentVersion, root, what}, home + "/bdd/trust", err
}

func (c consent) file() string { return Digest(c.Project, c.What) + ".json" }
