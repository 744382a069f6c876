package report

import (
	_ "embed"
	"html/template"
	"reflect"
	"strings"

	"morphshim/internal/contract"
)

//go:embed page.html
var frame string

// These bound a page, so that a browser can open it. findings.jsonl has the rest.
const (
	mostRows  = 200 // of each list
	mostBytes = 1 << 20
)

// analysis is an entry of a signature, as the page shows it: each id apart, in case some are written from right to left.
type analysis struct {
	IDs   []string
	Shape string
}

func analysisOf(word, entry string) analysis {
	ids, shape := contract.Halves(word, entry)
	return analysis{strings.Split(shorten(ids), "+"), shorten(shape)}
}

func shorten(text string) string {
	const most = 2000
	if len(text) > most {
		return text[:most] + "..."
	}
	return text
}

// Page is index.html: one file, with no scripts and nothing to fetch.
type Page struct {
	Title string
	// Body is an html/template, and may use the templates of page.html. Each of its loops must break once the page is full.
	Body string
	Data any
}

func (r Report) html() (string, error) {
	var html strings.Builder
	html.WriteString(pageMark + "\n")
	t, err := template.New("page").Funcs(template.FuncMap{
		"first": func(list any) any {
			value := reflect.ValueOf(list)
			return value.Slice(0, min(mostRows, value.Len())).Interface()
		},
		"beyond":   func(list any) int { return max(0, reflect.ValueOf(list).Len()-mostRows) },
		"full":     func() bool { return html.Len() > mostBytes },
		"analysis": analysisOf,
		"mostRows": func() int { return mostRows },
		"shorten":  shorten,
	}).Parse(frame)
	if err == nil {
		_, err = t.New("body").Parse(r.Page.Body)
	}
	if err != nil {
		return "", err
	}
	err = t.Execute(&html, r)
	return strings.ToValidUTF8(html.String(), "\uFFFD"), err
}
