package tdd

import (
	"slices"

	"bdd/model/project"
	"bdd/runner"
	"bdd/runner/sandbox"
)

// Consent is something that a human must agree to before bdd does it.
type Consent = runner.Consent

// Consents lists what this project's tests and model still need agreed.
func (e *Engine) Consents() ([]Consent, error) {
	return reading(e, func(w *workspace) ([]Consent, error) {
		var consents []Consent
		if build, err := w.disk.build(); err == nil {
			consents = slices.DeleteFunc(build.Consents(), func(c Consent) bool { return project.Trusted(e.root, c.What) })
		}
		return append(consents, e.EndpointConsents(w.config.LLM)...), nil
	})
}

// Trust records a human's agreement, for this checkout only.
func (e *Engine) Trust(consent Consent) error {
	if err := e.needPerson("agree to that"); err != nil {
		return err
	}
	return project.Trust(e.root, consent.What)
}

// EndpointConsents lists what using the configured model endpoint still needs
// agreed: nothing, unless the project names another machine.
func (e *Engine) EndpointConsents(config project.LLMConfig) []Consent {
	endpoint, _ := config.URL() // a malformed one is never contacted
	if endpoint == nil || project.IsLocal(endpoint) {
		return nil
	}
	what := "model endpoint " + endpoint.Redacted()
	if project.Trusted(e.root, what) {
		return nil
	}
	return []Consent{{What: what, Question: "Send this project's requirements and code to the Ollama server at " + endpoint.Redacted() + "?"}}
}

// Sandbox names what confines unapproved code on this machine, after probing it.
func Sandbox() (name string, found bool) {
	box, found := sandbox.Find()
	return box.Name, found
}
