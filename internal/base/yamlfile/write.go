package yamlfile

import (
	"errors"
	"strings"

	"gopkg.in/yaml.v3"
)

// Text is a string that is always written in double quotes, so that no reader takes it for anything else.
type Text string

// MarshalYAML is for yaml.v3.
func (t Text) MarshalYAML() (any, error) {
	return &yaml.Node{Kind: yaml.ScalarNode, Style: yaml.DoubleQuotedStyle, Value: strings.ToValidUTF8(string(t), "\uFFFD")}, nil
}

// Marshal writes a document below a comment, indented by two spaces.
func Marshal(comment string, document any) (string, error) {
	var text strings.Builder
	text.WriteString("# " + comment + "\n")
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	err := errors.Join(encoder.Encode(document), encoder.Close())
	return text.String(), err
}
