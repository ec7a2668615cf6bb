package mcp

const (
	reads  = true
	writes = false
)

// workshopTools is how many of the first tools the workshop uses.
const workshopTools = 7

func (s *server) tools() []tool {
	all := []tool{
		{"list_requirements", "offset?", reads, "List the backlog.", s.listRequirements},
		{"get_requirement", "id", reads, "Read a requirement, with where its tests and code are.", s.getRequirement},
		{"validate_spec", "offset?", reads, "Check the backlog's structure.", s.validateSpec},
		{"refine_requirement", "id offset?", reads, "Criticise a requirement's wording.", s.refineRequirement},
		{"run_tests", "staged? offset?", writes, "Run all tests for the RED or GREEN bar. staged tries staged code in a sandbox; offset pages the last failures.", s.runTests},
		{"get_tdd_state", "", reads, "Get the phase and the one next step. Start here.", s.getState},
		{"start_refactor", "note?", writes, "Enter REFACTOR. Needs a fresh GREEN bar.", s.startRefactor},

		{"requirement_draft", "title story criteria", writes, "Stage a new requirement. Story: As a..., I want... so that... Each criterion: Given..., when..., then...", s.draft},
		{"requirement_reword", "id title? story? criteria?", writes, "Stage new wording. criteria replaces the whole list.", s.reword},
		{"tests_generate", "id", writes, "Stage scenarios, steps, unit tests and a stub for approved wording.", s.generateTests},
		{"tests_propose", "id path content old?", writes, "Stage step or unit-test code, or a new stub file, before RED. content and old are as in code_propose.", s.proposeTests},
		{"code_propose", "path content old? id?", writes, "Stage production code, on RED or in REFACTOR. content replaces the one occurrence of old, or else the whole file. An emptied file is deleted.", s.proposeCode},
		{"requirement_mark_implemented", "id", writes, "Stage a requirement as implemented. Needs RED, then a fresh GREEN.", s.mark},
		{"source_read", "path offset?", reads, "Read a project file, staged over disk.", s.readSource},
		{"source_search", "text? path? offset?", reads, "Find text in file names and lines under path. No text lists the files.", s.searchSource},

		{"changes_show", "offset?", reads, "List what is staged.", s.showChanges},
		{"changes_commit", "wait_secs?", writes, "Ask the human to approve what is staged. Answers approved, rejected with the reason, or waiting.", s.commitChanges},
		{"changes_discard", "", writes, "Discard what you staged.", s.discardChanges},

		{"project_inspect", "", reads, "Get the languages, test runners and runtimes.", s.inspect},
		{"feature_list", "offset?", reads, "List the feature files.", s.listFeatures},
		{"feature_read", "path offset?", reads, "Read a feature's scenarios.", s.readFeature},
		{"feature_create", "path name", writes, "Stage an empty feature file.", s.createFeature},
		{"scenario_add", "feature req name steps", writes, "Stage a scenario for requirement req. Each step starts with its keyword.", s.addScenario},
		{"scenario_update", "feature name req? steps?", writes, "Stage new steps or a new requirement for a scenario.", s.updateScenario},
		{"scenario_delete", "feature name", writes, "Stage the removal of a scenario.", s.deleteScenario},
	}
	if s.workshop {
		return all[:workshopTools]
	}
	return all
}
