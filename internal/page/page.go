// Package page makes the reports' index.html: one file, with no scripts and nothing to fetch.
package page

import (
	_ "embed"
	"html/template"
	"reflect"
	"strings"

	"morphshim/internal/contract"
)

// File is the page's name in a report.
const File = "index.html"

//go:embed page.html
var frame string

// mostRows bounds each list, so that a browser can open the page. findings.jsonl has them all.
const mostRows = 200

var functions = template.FuncMap{
	"first": func(list any) any {
		value := reflect.ValueOf(list)
		return value.Slice(0, min(mostRows, value.Len())).Interface()
	},
	"beyond":  func(list any) int { return max(0, reflect.ValueOf(list).Len()-mostRows) },
	"counted": contract.CountRepeats,
	"ids":     func(entry string) []string { return strings.Split(contract.IDsOf(entry), "+") },
	"shape":   func(entry string) string { return entry[strings.LastIndexByte(entry, '|')+1:] },
}

// Render puts a body, which is an html/template, in the common frame. The body may use the frame's templates.
func Render(title, body string, data any) (string, error) {
	t, err := template.New("page").Funcs(functions).Parse(frame)
	if err == nil {
		_, err = t.New("body").Parse(body)
	}
	if err != nil {
		return "", err
	}
	var html strings.Builder
	err = t.Execute(&html, map[string]any{"Title": title, "Data": data})
	return strings.ToValidUTF8(html.String(), "\uFFFD"), err
}
