package contract

// Morpheme describes one so that it can be found again in another version of its grammar, whatever its id is there.
// It is a line of what xample-shim's morphemes verb writes.
type Morpheme struct {
	ID      string `json:"id"` // as rows have it
	Gloss   string `json:"gloss,omitempty"`
	Form    string `json:"form,omitempty"`    // its first allomorph, or a rule's name
	Content string `json:"content,omitempty"` // all that the grammar says of it, but for ids
}
