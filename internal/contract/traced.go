package contract

// TracedParse is a line that the rules verb writes: the ids of the rules behind one analysis.
type TracedParse struct {
	Word      string   `json:"word"`
	Signature string   `json:"signature"`
	Rules     []string `json:"rules"`
}
