package steps

import (
	"slices"

	"morphshim/xample/projector/grammar"
	"morphshim/xample/projector/matcher"
)

// These methods tell what must stand beside the entries of a change, for the tests that keep XAmple's search small.

// MarkerIsPrefix reports whether each of the change's markers has an entry on the left of the stem.
func (c *Change) MarkerIsPrefix() bool { return c.Copies(Left) || c.before[Left] != nil }

// NeedsHost reports whether every stem that the change takes has a host.
func (c *Change) NeedsHost() bool {
	return !slices.ContainsFunc(c.plainEnds, func(end int) bool { return end != matcher.NoPart })
}

// FollowsHost reports whether an entry that starts with this label must have a host on its left.
func (c *Change) FollowsHost(first matcher.Label) bool {
	return first.From != matcher.NoPart && c.canonical(matcher.Label{From: first.From, To: first.From}) != c.Plain
}

// StartsWithHost reports whether the stem's first entry must be a host.
func (c *Change) StartsWithHost() bool {
	return !grammar.IsOptional(c.Parts[0].Items) && c.FollowsHost(matcher.Label{})
}

// CopiesAll reports whether the copy on the right has every entry that is no host, just as it is.
func (c *Change) CopiesAll() bool {
	return slices.ContainsFunc(c.copies[Right], func(o grammar.Output) bool { return o.Part >= 0 && o.Part == c.Plain.To && o.Class == nil })
}

// IsBeforeCopy reports whether a stretch of a copy must follow the step's last entry.
func (s *Step) IsBeforeCopy() bool {
	if c := s.Applies; c != nil {
		return slices.ContainsFunc(c.copies[Right], func(o grammar.Output) bool { return len(c.Parts) == 1 || !c.CanBeEmpty(o) })
	}
	return s.Spells != nil && s.Spells.NeverLast
}
