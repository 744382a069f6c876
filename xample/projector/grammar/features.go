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

func (r *reader) readFeatureSystem(language *hcxml.Element) {
	var parts []string
	for _, part := range language.All("PartsOfSpeech", "PartOfSpeech") {
		parts = append(parts, part.Attr("id"))
	}
	r.Features, r.declared = Features{POS: symbolsOf(parts)}, map[string]Symbols{}
	for _, feature := range slices.Concat(language.All("HeadFeatures", "*"), language.All("FootFeatures", "*")) {
		if feature.Attr("defaultSymbol") != "" {
			r.refused.Add(feature, "a defaultSymbol on a head or foot feature")
		}
		r.declared[feature.Attr("id")] = symbolsOf(feature.SymbolIDs())
	}
}

// readFeatures reads the parts of speech in an attribute, and the children named kind+"HeadFeatures"
// and kind+"FootFeatures".
func (r *reader) readFeatures(owner *hcxml.Element, posAttr, kind string) Features {
	features := Features{}
	if parts := symbolsOf(owner.IDs(posAttr)); parts != nil {
		features[POS] = parts
		if !r.Features[POS].Subsumes(parts) {
			r.refused.Add(owner, "%s names an undeclared part of speech", posAttr)
		}
	}
	r.readValues(owner.First(kind+"HeadFeatures"), "head", features)
	r.readValues(owner.First(kind+"FootFeatures"), "foot", features)
	return features
}

func (r *reader) readValues(owner *hcxml.Element, parent Path, features Features) {
	values := owner.All("FeatureValue")
	if owner != nil && len(values) == 0 {
		r.refused.Add(owner, "it has no active feature value")
	}
	seen := map[string]bool{}
	for _, value := range values {
		id, stated := value.Attr("feature"), symbolsOf(value.IDs("symbolValues"))
		path := parent + Path(" "+id)
		switch all, known := resolve(r, r.declared, value, id); {
		case !known:
		case seen[id]:
			r.refused.Add(value, "the feature %q is given twice", id)
		case all == nil && stated == nil:
			r.readValues(value, path, features)
		case all == nil || !all.Subsumes(stated):
			r.refused.Add(value, "symbolValues must name symbols of %q", id)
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

func (r *reader) readStemNames(language *hcxml.Element) {
	r.stemNames = map[string]*StemName{}
	for _, element := range language.All("StemNames", "StemName") {
		name := &StemName{ID: element.Attr("id")}
		for _, region := range element.All("Regions", "Region") {
			features := r.readFeatures(region, "", "Assigned")
			maps.Copy(features, r.readFeatures(element, "partsOfSpeech", ""))
			name.Regions = append(name.Regions, features)
		}
		r.stemNames[name.ID] = name
	}
}

func (r *reader) stemNameOf(owner *hcxml.Element, attr string) (name *StemName) {
	if id := owner.Attr(attr); id != "" {
		name, _ = resolve(r, r.stemNames, owner, id)
	}
	return name
}
