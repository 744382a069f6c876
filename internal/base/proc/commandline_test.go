package proc

import (
	"slices"
	"testing"
)

func TestSplitKeepsWindowsPaths(t *testing.T) {
	for command, want := range map[string][]string{
		`dotnet C:\tools\hc.dll`:               {"dotnet", `C:\tools\hc.dll`},
		`"C:\Program Files\a.exe" "\\host\b\"`: {`C:\Program Files\a.exe`, `\\host\b\`},
		`a #1 'C:\x "y"' "it's" $HOME ""`:      {"a", "#1", `C:\x "y"`, "it's", "$HOME", ""},
		`a "b`:                                 nil,
		` `:                                    nil,
	} {
		if got, err := Split(command); (err != nil) != (want == nil) || err == nil && !slices.Equal(got, want) {
			t.Errorf("%s: got %q, %v; want %q", command, got, err, want)
		}
	}
}
