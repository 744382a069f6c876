package projector

import (
	"maps"
	"slices"
	"strings"

	"morphshim/internal/hcxml"
)

// symbols is a set of a feature's symbols: their ids, sorted and space-separated. Empty is unstated.
type symbols string

func symbolSet(ids []string) symbols {
	return symbols(strings.Join(slices.Compact(slices.Sorted(slices.Values(ids))), " "))
}

func (s symbols) ids() []string { return strings.Fields(string(s)) }

// unify intersects two sets, where an unstated one allows anything.
func (s symbols) unify(other symbols) (symbols, bool) {
	if s == "" || other == "" || s == other {
		return max(s, other), true
	}
	others := other.ids()
	common := symbolSet(slices.DeleteFunc(s.ids(), func(id string) bool { return !slices.Contains(others, id) }))
	return common, common != ""
}

func (s symbols) unifies(other symbols) bool {
	_, ok := s.unify(other)
	return ok
}

// subsumes is for a stated set: the other must be stated too, and no wider.
func (s symbols) subsumes(other symbols) bool {
	common, _ := s.unify(other)
	return other != "" && common == other
}

// featureSet is a syntactic feature structure, flattened to paths such as "head agreement number".
type featureSet map[string]symbols

const posPath = "pos"

func (f featureSet) paths() []string { return slices.Sorted(maps.Keys(f)) }

func (f featureSet) unifies(other featureSet) bool {
	for path, value := range f {
		if !value.unifies(other[path]) {
			return false
		}
	}
	return true
}

// featureSystem is what a grammar declares and uses.
type featureSystem struct {
	declared map[string]symbols // by feature id; empty for a complex feature
	used     featureSet         // every path that occurs, with all its feature's symbols
}

func (p *projection) readFeatureSystem() {
	var parts []string
	for _, part := range p.grammar.Language.All("PartsOfSpeech", "PartOfSpeech") {
		parts = append(parts, part.Attr("id"))
	}
	p.features = featureSystem{declared: map[string]symbols{}, used: featureSet{posPath: symbolSet(parts)}}
	for _, feature := range slices.Concat(p.grammar.Language.All("HeadFeatures", "*"), p.grammar.Language.All("FootFeatures", "*")) {
		if feature.Attr("defaultSymbol") != "" {
			p.refuse(feature, "a defaultSymbol on a head or foot feature")
		}
		p.features.declared[feature.Attr("id")] = symbolSet(feature.SymbolIDs())
	}
}

// readFeatures reads the parts of speech in an attribute, and the children named kind+"HeadFeatures"
// and kind+"FootFeatures".
func (p *projection) readFeatures(owner *hcxml.Element, posAttr, kind string) featureSet {
	features := featureSet{}
	if parts := symbolSet(owner.IDs(posAttr)); parts != "" {
		if features[posPath] = parts; !p.features.used[posPath].subsumes(parts) {
			p.refuse(owner, "%s names an undeclared part of speech", posAttr)
		}
	}
	p.readValues(owner.First(kind+"HeadFeatures"), "head", features)
	p.readValues(owner.First(kind+"FootFeatures"), "foot", features)
	return features
}

func (p *projection) readValues(owner *hcxml.Element, prefix string, features featureSet) {
	values := owner.All("FeatureValue")
	if owner != nil && len(values) == 0 {
		p.refuse(owner, "it has no active feature value")
	}
	seen := map[string]bool{}
	for _, value := range values {
		id, stated := value.Attr("feature"), symbolSet(value.IDs("symbolValues"))
		path := prefix + " " + id
		switch all, known := resolve(p, p.features.declared, value, id); {
		case !known:
		case seen[id]:
			p.refuse(value, "the feature %q is given twice", id)
		case all == "" && stated == "":
			p.readValues(value, path, features)
		case all == "" || !all.subsumes(stated):
			p.refuse(value, "symbolValues must name symbols of %q", id)
		default:
			features[path], p.features.used[path] = stated, all
		}
		seen[id] = true
	}
}

// stemName is a set of regions, of which the finished word's features must be in one.
type stemName struct {
	id      string
	regions []featureSet
}

func (p *projection) readStemNames() {
	for _, element := range p.grammar.Language.All("StemNames", "StemName") {
		name := &stemName{id: element.Attr("id")}
		for _, region := range element.All("Regions", "Region") {
			features := p.readFeatures(region, "", "Assigned")
			maps.Copy(features, p.readFeatures(element, "partsOfSpeech", ""))
			name.regions = append(name.regions, features)
		}
		p.stemNames[name.id] = name
	}
}

func (p *projection) stemNameOf(owner *hcxml.Element, attr string) *stemName {
	if owner.Attr(attr) == "" {
		return nil
	}
	name, _ := resolve(p, p.stemNames, owner, owner.Attr(attr))
	return name
}
