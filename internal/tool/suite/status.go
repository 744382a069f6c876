package suite

import (
	"errors"
	"io/fs"
	"regexp"

	"morphshim/internal/base/yamlfile"
)

// Exception is a row of status.yaml that makes a runner skip a whole case, unless the build has Head.
type Exception struct {
	Ref, Head, Reason string
}

var (
	commitHash = regexp.MustCompile(`^[0-9a-fA-F]{40}$`)
	reference  = regexp.MustCompile(`^([\w.-]+/[\w.-]+#\d+|jira:\w+-\d+)$`)
)

// loadOptional returns an absent value if there is no such file.
func loadOptional(path string) (yamlfile.Value, error) {
	root, err := yamlfile.Load(path)
	if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	return root, err
}

func readStatus(path string) (map[string]*Exception, error) {
	root, err := loadOptional(path)
	if err != nil || !root.Present() {
		return nil, err
	}
	root.CheckVersion(1)
	exceptions := map[string]*Exception{}
	for _, item := range root.Map("version* exceptions*")["exceptions"].List() {
		row := item.Map("case* kind* ref* ref_type* head affects* reason* word intended")
		row["kind"].OneOf("reference-defect", "pending-upstream")
		e := &Exception{row["ref"].Text(), row["head"].Text(), row["reason"].Text()}
		if !reference.MatchString(e.Ref) {
			item.Failf("ref is %q; write owner/repo#N or jira:KEY-N", e.Ref)
		}
		if isPR := row["ref_type"].OneOf("pr", "issue") == "pr"; row["head"].Present() && (!isPR || !commitHash.MatchString(e.Head)) {
			item.Failf("head must be 40 hex digits, and only beside ref_type: pr")
		}
		if row["affects"].OneOf("engine", "loader") == "engine" && !row["word"].Present() {
			exceptions[row["case"].Text()] = e
		}
	}
	return exceptions, root.Err()
}
