// Package fieldworks finds FieldWorks, which has both HermitCrab's libraries and XAmple's.
package fieldworks

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Folders lists folders such as C:\Program Files\SIL\FieldWorks 9, the newest version first.
func Folders() []string {
	var folders []string
	for _, variable := range []string{"ProgramFiles", "ProgramFiles(x86)"} {
		if os.Getenv(variable) == "" {
			continue
		}
		sil := filepath.Join(os.Getenv(variable), "SIL")
		entries, _ := os.ReadDir(sil)
		slices.SortFunc(entries, func(a, b os.DirEntry) int { // by length first, so that 10 is newer than 9
			return cmp.Or(len(b.Name())-len(a.Name()), strings.Compare(b.Name(), a.Name()))
		})
		for _, entry := range entries {
			if strings.HasPrefix(entry.Name(), "FieldWorks") {
				folders = append(folders, filepath.Join(sil, entry.Name()))
			}
		}
	}
	return folders
}
