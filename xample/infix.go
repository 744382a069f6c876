package xample

import (
	"slices"
	"strings"

	"morphshim/internal/base/textfile"
)

// inSurfaceOrder puts infixes where they stand in the word, splitting their hosts. XAmple lists an infix
// before the morph that it is in, and does not say where it was.
func (m *mapper) inSurfaceOrder(token string, pieces []*piece) []*piece {
	first := slices.IndexFunc(pieces, func(p *piece) bool { return p.kind == infix })
	if first < 0 {
		return pieces
	}
	moved := pieces[first]
	rest, found := strings.CutPrefix(token, lettersOf(pieces[:first]))
	for _, at := range placesOf(moved.letters, rest) {
		if !found {
			break
		}
		without := rest[:at] + rest[at+len(moved.letters):]
		if others := m.inSurfaceOrder(without, pieces[first+1:]); lettersOf(others) == without {
			return slices.Concat(pieces[:first], m.insert(moved, others, at))
		}
	}
	if lower := strings.ToLower(token); lower != token { // XAmple may have folded the capitals
		return m.inSurfaceOrder(lower, pieces)
	}
	// Orthography changes have made the letters differ from the word's.
	others := m.inSurfaceOrder(token, pieces[first+1:])
	unplaced := *moved
	unplaced.spelled = false
	return slices.Concat(pieces[:first], slices.Insert(slices.Clone(others), min(1, len(others)), &unplaced))
}

func lettersOf(pieces []*piece) (letters string) {
	for _, p := range pieces {
		letters += p.letters
	}
	return letters
}

// placesOf lists where an infix may have been. The start comes last, as an infix there is the exception.
func placesOf(letters, text string) (places []int) {
	for at := 1; at <= len(text); at++ {
		if strings.HasPrefix(text[at%len(text):], letters) {
			places = append(places, at%len(text))
		}
	}
	return places
}

func (m *mapper) insert(moved *piece, hosts []*piece, at int) []*piece {
	for i, host := range hosts {
		if at == 0 {
			return slices.Insert(slices.Clone(hosts), i, moved)
		}
		if at < len(host.letters) {
			return slices.Concat(hosts[:i], []*piece{m.part(host, 0, at), moved, m.part(host, at, len(host.letters))}, hosts[i+1:])
		}
		at -= len(host.letters)
	}
	return append(slices.Clone(hosts), moved)
}

// part keeps the boundaries at the host's outer edges.
func (m *mapper) part(host *piece, from, to int) *piece {
	part := *host
	part.letters = host.letters[from:to]
	part.continues = host.continues || from > 0
	before, after, found := strings.Cut(textfile.NFD(host.form), textfile.NFD(host.letters))
	part.form = part.letters
	if found && from == 0 {
		part.form = before + part.letters
	} else if found {
		part.form = part.letters + after
	}
	part.shape, part.spelled = m.render(part.form)
	return &part
}
