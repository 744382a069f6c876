package contract

import "strings"

// Signer makes one signature after another. They share their memory, as a shim makes millions.
type Signer struct {
	text    strings.Builder
	entries []string
}

// Reset starts a word.
func (s *Signer) Reset() { s.entries = s.entries[:0] }

// Add takes an analysis.
func (s *Signer) Add(morphs []string, shape string) {
	const shared = 4 << 10
	size := len(morphs) + 1 + len(shape)
	for _, id := range morphs {
		size += len(id)
	}
	if s.text.Cap()-s.text.Len() < size {
		s.text.Reset()
		s.text.Grow(max(shared, size))
	}
	start := s.text.Len()
	writeEntry(&s.text, morphs, shape)
	s.entries = append(s.entries, s.text.String()[start:])
}

// Signature is that of the analyses since Reset.
func (s *Signer) Signature() string { return Signature(s.entries) }
