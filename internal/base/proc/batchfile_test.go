package proc

import (
	"strings"
	"testing"
)

func TestBatchFileArgumentsStayArguments(t *testing.T) {
	line, err := batchFileLine([]string{`C:\Program Files (x86)\engine.cmd`, "batch", `C:\my words\`, "a=b", ""})
	if want := `/d /v:off /s /c ""C:\Program Files (x86)\engine.cmd" batch "C:\my words\\" "a=b" """`; err != nil || line != want {
		t.Errorf("got %s (%v), want %s", line, err, want)
	}
	for _, argument := range []string{`a&calc`, `"&calc`, "%PATH%", "a|b", "a>b", "a\nb", "!x!"} {
		if _, err := batchFileLine([]string{"engine.cmd", argument}); err == nil || !strings.Contains(err.Error(), "engine.cmd") {
			t.Errorf("%q gives %v, not a refusal by name", argument, err)
		}
	}
	for program, want := range map[string]bool{"a.cmd": true, "A.BAT": true, "a.cmd. ": true, "cmd": false, "a.exe": false} {
		if isBatchFile(program) != want {
			t.Errorf("isBatchFile(%q) is not %v", program, want)
		}
	}
}
