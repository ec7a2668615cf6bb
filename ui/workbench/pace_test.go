package workbench

import (
	"reflect"
	"strings"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"
)

// tickerProbe looks for the ticker from inside a running program, as paced does.
type tickerProbe struct {
	program *tea.Program
	field   reflect.Value
}

func (p *tickerProbe) Init() tea.Cmd                       { return tea.Quit }
func (p *tickerProbe) Update(tea.Msg) (tea.Model, tea.Cmd) { return p, nil }

func (p *tickerProbe) View() string {
	p.field = flushTicker(p.program)
	return ""
}

func TestBubbleTeaStillHasTheTickerThatIsPaced(t *testing.T) {
	probe := &tickerProbe{}
	probe.program = tea.NewProgram(probe, tea.WithInput(nil), tea.WithOutput(new(strings.Builder)), tea.WithoutSignalHandler())
	_, err := probe.program.Run()
	if field := probe.field; err != nil || !field.IsValid() || field.Type() != reflect.TypeFor[*time.Ticker]() || field.IsNil() {
		t.Fatalf("this version of Bubble Tea has no running *time.Ticker at Program.renderer.ticker, so pace.go must change (%v)", err)
	}
}
