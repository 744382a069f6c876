package grammar

import (
	"maps"
	"slices"
	"strings"

	"morphshim/internal/hcxml"
)

// Symbols is a set of a feature's symbols. The zero value is unstated, which allows any.
type Symbols []string

func symbolsOf(ids []string) Symbols { return slices.Compact(slices.Sorted(slices.Values(ids))) }

// Unify intersects two sets, and reports whether anything is left.
func (s Symbols) Unify(other Symbols) (Symbols, bool) {
	if s == nil || other == nil {
		return s.Or(other), true
	}
	common := slices.DeleteFunc(slices.Clone(s), func(id string) bool { return !slices.Contains(other, id) })
	return common, len(common) > 0
}

// Or is the other set if this one is unstated.
func (s Symbols) Or(other Symbols) Symbols {
	if s == nil {
		return other
	}
	return s
}

// Subsumes is for a stated set: the other must be stated too, and no wider.
func (s Symbols) Subsumes(other Symbols) bool {
	common, _ := s.Unify(other)
	return other != nil && len(common) == len(other)
}

// Path names a feature in a feature structure, such as "head agreement number".
type Path string

// POS is the path of the part of speech.
const POS Path = "pos"

// Passes reports whether the path leads through a head or foot feature.
func (p Path) Passes(id string) bool { return slices.Contains(strings.Fields(string(p))[1:], id) }

// Features is a syntactic feature structure.
type Features map[Path]Symbols

// Paths are in alphabetical order.
func (f Features) Paths() []Path { return slices.Sorted(maps.Keys(f)) }

// Unifies reports whether one word can have both.
func (f Features) Unifies(other Features) bool {
	for path, value := range f {
		if _, ok := value.Unify(other[path]); !ok {
			return false
		}
	}
	return true
}

func (r *reader) readFeatureSystem(language *hcxml.Language) {
	var parts []string
	for _, part := range language.PartsOfSpeech {
		parts = append(parts, part.ID)
	}
	r.Features, r.declared = Features{POS: symbolsOf(parts)}, map[string]Symbols{}
	for _, feature := range slices.Concat(language.HeadFeatures, language.FootFeatures) {
		if feature.Default != "" {
			r.refused.Add(&feature.Element, "a defaultSymbol on a head or foot feature")
		}
		r.declared[feature.ID] = symbolsOf(feature.SymbolIDs())
	}
}

func (r *reader) readFeatures(at *hcxml.Element, partsOfSpeech []string, head, foot []*hcxml.FeatureValue) Features {
	features := Features{}
	if parts := symbolsOf(partsOfSpeech); parts != nil {
		features[POS] = parts
		if !r.Features[POS].Subsumes(parts) {
			r.refused.Add(at, "%q has an undeclared part of speech", strings.Join(partsOfSpeech, " "))
		}
	}
	if head != nil {
		r.readValues(at, head, "head", features)
	}
	if foot != nil {
		r.readValues(at, foot, "foot", features)
	}
	return features
}

func (r *reader) readValues(owner *hcxml.Element, values []*hcxml.FeatureValue, parent Path, features Features) {
	if len(values) == 0 {
		r.refused.Add(owner, "a list of its features has no active feature value")
	}
	seen := map[string]bool{}
	for _, value := range values {
		at, id, stated := &value.Element, value.Feature, symbolsOf(value.Symbols)
		path := parent + Path(" "+id)
		switch all, known := resolve(r, r.declared, at, id); {
		case !known:
		case seen[id]:
			r.refused.Add(at, "the feature %q is given twice", id)
		case all == nil && stated == nil:
			r.readValues(at, value.Values, path, features)
		case all == nil || !all.Subsumes(stated):
			r.refused.Add(at, "symbolValues must name symbols of %q", id)
		default:
			features[path], r.Features[path] = stated, all
		}
		seen[id] = true
	}
}

// StemName is a set of regions, of which the finished word's features must be in one.
type StemName struct {
	ID      string
	Regions []Features
}

func (r *reader) readStemNames(language *hcxml.Language) {
	r.stemNames = map[string]*StemName{}
	for _, source := range language.StemNames {
		name := &StemName{ID: source.ID}
		for _, region := range source.Regions {
			name.Regions = append(name.Regions, r.readFeatures(&source.Element, source.PartsOfSpeech, region.Head, region.Foot))
		}
		r.stemNames[name.ID] = name
	}
}

func (r *reader) stemNameOf(at *hcxml.Element, id string) (name *StemName) {
	if id != "" {
		name, _ = resolve(r, r.stemNames, at, id)
	}
	return name
}
