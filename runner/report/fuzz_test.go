package report

import (
	"reflect"
	"strings"
	"testing"
)

// A runner that is killed leaves the start of its report.
func FuzzACutReportIsNeverWhole(f *testing.F) {
	for _, seed := range []string{sampleJSON, sampleJUnit, sampleTRX, sampleEvents} {
		for cut := 1; cut < len(seed); cut += 17 {
			f.Add(seed, uint16(cut))
		}
	}
	f.Fuzz(func(t *testing.T, data string, cut uint16) {
		for _, read := range []Reader{CucumberJSON, JUnit, TRX, Events} {
			whole, start := read(strings.NewReader(data)), read(strings.NewReader(data[:min(int(cut), len(data))]))
			if whole.Incomplete == "" && start.Incomplete == "" && !reflect.DeepEqual(whole.Results, start.Results) {
				t.Fatalf("%+v passed for %+v", start, whole)
			}
		}
	})
}
