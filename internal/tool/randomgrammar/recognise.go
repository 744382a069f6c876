package randomgrammar

import (
	"regexp"
	"slices"
	"strings"

	"morphshim/internal/contract"
	"morphshim/internal/hcxml"
)

// This file recognises constructs in a grammar, which may have been cut down since it was made.

type contents struct {
	*hcxml.Language
	parts    []hcxml.Part
	settings contract.Settings
}

func (c *contents) has(test func(hcxml.Part) bool) bool { return slices.ContainsFunc(c.parts, test) }

func element(tags ...string) func(*contents) bool {
	return func(c *contents) bool {
		return c.has(func(p hcxml.Part) bool { return p.Field == "" && slices.Contains(tags, p.Element.Tag) })
	}
}

func field(names ...string) func(*contents) bool {
	return func(c *contents) bool {
		return c.has(func(p hcxml.Part) bool { return slices.Contains(names, p.Field) })
	}
}

// rewrites tests how many items a rewrite rule takes and gives.
func rewrites(test func(in, out int) bool) func(*contents) bool {
	length := func(s *hcxml.Sequence) int {
		if s == nil {
			return 0
		}
		return len(s.Items)
	}
	return func(c *contents) bool {
		return slices.ContainsFunc(c.PhonologicalRules, func(r *hcxml.PhonologicalRule) bool {
			return slices.ContainsFunc(r.Subrules, func(s *hcxml.RewriteSubrule) bool { return test(length(r.Input), length(s.Output)) })
		})
	}
}

func (c *contents) hasRuleConditions() bool {
	return c.has(func(p hcxml.Part) bool { return p.IsReference && p.Element.Tag == "PhonologicalSubrule" })
}

func (c *contents) hasAllomorphs() bool {
	return c.has(func(p hcxml.Part) bool {
		return p.Field == "" && !p.IsAlone && (p.Element.Tag == "Allomorph" || p.Element.Tag == "MorphologicalSubrule")
	})
}

func (c *contents) hasEnvironments() bool {
	return c.has(func(p hcxml.Part) bool {
		return p.Element.Tag == "Environment" && p.Parent.Tag != "PhonologicalSubrule"
	})
}

func (c *contents) hasFeatures() bool {
	return c.has(func(p hcxml.Part) bool {
		return p.Element.Tag == "FeatureValue" && !slices.Contains([]string{hcxml.SegmentDefinition, hcxml.FeatureClass, hcxml.RealizationalRule}, p.Parent.Tag)
	})
}

func (c *contents) hasRootPatterns() bool {
	return c.has(func(p hcxml.Part) bool { return p.Field == "PhoneticShape" && strings.Contains(p.Value, "[") })
}

var (
	plainLetter = regexp.MustCompile(`^[a-z]$`)
	plainID     = regexp.MustCompile(`^[A-Z]+[0-9]+$`)
)

func (c *contents) hasOddLetters() bool {
	return c.has(func(p hcxml.Part) bool {
		return p.Field == "Representations" && p.Element.Tag == hcxml.SegmentDefinition && !plainLetter.MatchString(p.Value)
	})
}

func (c *contents) hasOddIDs() bool {
	return c.has(func(p hcxml.Part) bool { return p.Field == "MorphemeId" && !plainID.MatchString(p.Value) })
}

func (c *contents) hasInactive() bool {
	return c.has(func(p hcxml.Part) bool { return p.Element.IsInactive })
}

// subrule tests each subrule, a compound's too.
func subrule(test func(*hcxml.Subrule) bool) func(*contents) bool {
	return func(c *contents) bool {
		return slices.ContainsFunc(c.Strata, func(s *hcxml.Stratum) bool {
			return slices.ContainsFunc(s.Rules, func(r *hcxml.Rule) bool { return slices.ContainsFunc(r.Subrules, test) })
		})
	}
}

// outline has a letter for each of a subrule's actions: p for a part, and i for an insertion.
func outline(s *hcxml.Subrule) (letters string) {
	for _, a := range s.Output.Actions {
		if a.Part != "" {
			letters += "p"
		} else {
			letters += "i"
		}
	}
	return letters
}

// partsUsed lists the places in the input of the parts that the output has.
func partsUsed(s *hcxml.Subrule) (places []int) {
	for _, a := range s.Output.Actions {
		if at := slices.IndexFunc(s.Input.Parts, func(part *hcxml.Sequence) bool { return part.ID == a.Part }); at >= 0 {
			places = append(places, at)
		}
	}
	return places
}

func distinctParts(s *hcxml.Subrule) int {
	return len(slices.Compact(slices.Sorted(slices.Values(partsUsed(s)))))
}

func isCircumfix(s *hcxml.Subrule) bool {
	letters := outline(s)
	return strings.HasPrefix(letters, "i") && strings.HasSuffix(letters, "i") && strings.Contains(letters, "p")
}

func isInfix(s *hcxml.Subrule) bool {
	return s.NonHead == nil && !isReduplication(s) && strings.Contains(strings.Trim(outline(s), "i"), "i")
}

func isReduplication(s *hcxml.Subrule) bool { return len(partsUsed(s)) > distinctParts(s) }

func isTruncation(s *hcxml.Subrule) bool { return distinctParts(s) < len(s.Input.Parts) }

// isMutation is for a subrule that modifies a part, or puts the parts in another order.
func isMutation(s *hcxml.Subrule) bool {
	modifies := slices.ContainsFunc(s.Output.Actions, func(a *hcxml.Action) bool { return a.Tag == hcxml.ModifyFromInput })
	return modifies || !isReduplication(s) && !slices.IsSorted(partsUsed(s))
}

func isNull(s *hcxml.Subrule) bool {
	return slices.ContainsFunc(s.Output.Actions, func(a *hcxml.Action) bool { return strings.Contains(a.Shape, nullSpelling) })
}

func isZero(s *hcxml.Subrule) bool {
	return s.NonHead == nil && !strings.Contains(outline(s), "i") && !isReduplication(s) && !isTruncation(s) && !isMutation(s)
}

// hasStemPattern is for a subrule that takes its stem whole, but not every stem.
func hasStemPattern(s *hcxml.Subrule) bool {
	restricts := func(item *hcxml.Item) bool {
		if item.Tag != hcxml.Repeat {
			return true
		}
		return item.Max != hcxml.Unbounded || item.Items[0].Tag != hcxml.BoundaryMarker && item.Items[0].Class != anyClass
	}
	return len(s.Input.Parts) == 1 && slices.ContainsFunc(slices.Concat(s.Input.Parts, s.NonHead), func(part *hcxml.Sequence) bool {
		return slices.ContainsFunc(part.Items, restricts)
	})
}
