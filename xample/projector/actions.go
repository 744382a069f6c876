package projector

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// The registers that every grammar may have. Others are named after what they track.
const (
	controlRegister    = "state"
	infixRegister      = "infix"
	lastSideRegister   = "last side"
	zeroRegister       = "zero affix"
	spareRootsRegister = "spare roots"
	stemNameRegister   = "stem name"
	familyRegister     = "family"
)

// addActions gives each step what it checks and changes, in that order, and each root its start.
func (p *projection) addActions(steps []*step) {
	for _, m := range p.matchers {
		p.addMatcherRegister(m)
	}
	hasZero := slices.ContainsFunc(steps, func(s *step) bool { return s.allomorph.isZero() })
	for _, s := range steps {
		if s.isRoot() {
			s.actions = p.rootActions(s.allomorph)
		} else {
			s.actions = slices.Concat(s.variant.guards, p.ruleActions(s.allomorph), []action{p.noteSide(s)})
		}
		if s.actions = append(s.actions, p.pieceActions(s)...); hasZero {
			s.actions = append(s.actions, p.placeZeros(s))
		}
		if !s.isRoot() {
			s.actions = append(s.actions, p.blocking(s.rule())...)
			use(s.actions)
		}
	}
	p.finalActions = p.planFinalActions()
	use(p.finalActions)
	for _, s := range steps {
		if s.isRoot() {
			p.begin(s)
		}
	}
	spare := p.machine.named(spareRootsRegister)
	for count := range p.mostRoots() {
		spare.starts = append(spare.starts, strconv.Itoa(count))
	}
}

// begin runs a root's updates now, as they need no stem.
func (p *projection) begin(s *step) {
	key := actionsKey(s.actions)
	if p.starts[key] == nil {
		start := map[*register]string{}
		for _, r := range p.machine.registers {
			start[r] = r.initial
		}
		for _, a := range s.actions {
			start[a.update.register], _ = a.update.apply(start[a.update.register])
		}
		delete(start, p.machine.named(spareRootsRegister)) // the shim sets it
		for r, value := range start {
			r.starts = append(r.starts, value)
		}
		p.starts[key] = start
	}
	s.start = p.starts[key]
}

func actionsKey(actions []action) string {
	var key strings.Builder
	for _, a := range actions {
		key.WriteString(a.key + "\n")
	}
	return key.String()
}

func (p *projection) rootActions(a *allomorph) []action {
	root := a.owner
	actions := []action{p.machine.named(controlRegister).set(strconv.Itoa(p.startState(p.control, root)))}
	for _, path := range root.output.paths() {
		if path != posPath {
			actions = append(actions, p.machine.named(path).set(string(root.output[path])))
		}
	}
	for _, id := range root.ruleFeatures {
		actions = append(actions, p.tagRegister(id).set("yes"))
	}
	if a.stemName != nil {
		actions = append(actions, p.machine.named(stemNameRegister).set(a.stemName.id))
	}
	if len(root.siblings) > 0 {
		actions = append(actions, p.machine.named(familyRegister).set(p.familyOf(root)))
	}
	return actions
}

func (p *projection) controlState(value string) int {
	state, _ := strconv.Atoi(value)
	return state
}

// seenFeatures returns registers whose views are the values at the paths. The part of speech is a part
// of the control state.
func (p *projection) seenFeatures(paths []string) (registers []*register) {
	for _, path := range paths {
		if path != posPath {
			registers = append(registers, p.machine.seen(path))
			continue
		}
		r := p.machine.named(controlRegister)
		r.view = func(value string) string { return string(p.control.states[p.controlState(value)].pos) }
		registers = append(registers, r)
	}
	return registers
}

func (p *projection) tagRegister(id string) *register { return p.machine.named("has " + id) }

// seenTags returns a test, for use in a check, of whether the word has one of these rule features.
func (p *projection) seenTags(ids []string) func(read func(*register) string) func(string) bool {
	for _, id := range ids {
		p.tagRegister(id).view = seeAll
	}
	return func(read func(*register) string) func(string) bool {
		return func(id string) bool { return read(p.tagRegister(id)) == "yes" }
	}
}

func (p *projection) ruleActions(a *allomorph) []action {
	rule := a.owner
	var actions []action
	if ids := rule.headRestriction; len(ids) > 0 {
		has := p.seenTags(ids)
		actions = append(actions, action{key: fmt.Sprint("any of ", ids), check: func(read func(*register) string) bool {
			return slices.ContainsFunc(ids, has(read))
		}})
	}
	if paths := rule.realizes.paths(); len(paths) > 0 {
		registers := p.seenFeatures(paths)
		actions = append(actions, action{key: fmt.Sprint("not yet realized ", paths), check: func(read func(*register) string) bool {
			return slices.ContainsFunc(registers, func(r *register) bool { return read(r) == "" })
		}})
		for _, path := range paths {
			actions = append(actions, p.machine.named("realized "+path).unifyThenSet(rule.realizes[path], ""), p.machine.named(path).set(string(rule.realizes[path])))
		}
	}
	actions = append(actions, p.machine.named(controlRegister).update(rule.id, func(value string) (string, bool) {
		next, applies := p.control.moves[p.controlState(value)][rule]
		return strconv.Itoa(next), applies
	}))
	for _, path := range p.features.used.paths() {
		if path != posPath && rule.required[path]+rule.output[path] != "" {
			actions = append(actions, p.machine.named(path).unifyThenSet(rule.required[path], rule.output[path]))
		}
	}
	changes := map[string]bool{}
	p.ruleTags.write(a.outputTags, changes)
	p.ruleTags.write(rule.ruleFeatures, changes)
	for _, id := range slices.Sorted(maps.Keys(changes)) {
		actions = append(actions, p.tagRegister(id).set(strings.TrimPrefix(yesNo(changes[id]), "no")))
	}
	if rule.stemName != nil {
		actions = append(actions, p.machine.named(stemNameRegister).require(rule.stemName.id))
	}
	if p.control.canCycle(rule) && !p.isCountedByTest(rule) {
		actions = append(actions, p.machine.named("uses of "+rule.id).count(+1, rule.applications))
	}
	if rule.kind == compoundingRule {
		actions = append(actions, p.machine.seen(spareRootsRegister).count(-1, p.mostRoots()))
	}
	return actions
}

// isCountedByTest is for a rule that XAmple's own tests keep to one use, which prunes its search early.
func (p *projection) isCountedByTest(rule *morpheme) bool {
	return p.control.canCycle(rule) && rule.applications == 1 && rule.kind != compoundingRule
}

// mostRoots is how many roots the compounding rules allow a word, whatever MaxRoots is.
func (p *projection) mostRoots() int {
	roots := 1
	for _, rule := range p.control.used {
		if rule.kind == compoundingRule {
			roots += p.control.mostUses(rule)
		}
	}
	return roots
}

// noteSide keeps each derivation to one choice of entries.
func (p *projection) noteSide(s *step) action {
	last, side := p.machine.named(lastSideRegister), s.side()
	other := map[string]string{"left": "right", "right": "left"}[side]
	if s.turns != nil && *s.turns {
		return last.replace(side, other)
	} else if s.turns != nil {
		return last.replace(side, side, "")
	}
	return last.set(side)
}

// pieceActions record what a step adds to the word.
func (p *projection) pieceActions(s *step) []action {
	actions := p.guestActions(s)
	for _, m := range p.matchers {
		if s.isInfixMarker() {
			actions = append(actions, m.applyInfix(s.allomorph))
		} else {
			actions = append(actions, m.attach(s.left, s.right))
		}
	}
	for _, order := range p.orders {
		actions = append(actions, p.noteOrder(order, s)...)
	}
	for _, pr := range s.variant.promises {
		if pr.atom != hasCompany {
			actions = append(actions, pr.action())
		}
	}
	return actions
}

func (p *projection) planFinalActions() []action {
	actions := []action{
		p.machine.named(controlRegister).update("end", func(value string) (string, bool) {
			return value, p.isComplete(p.control.states[p.controlState(value)])
		}),
		p.machine.named(infixRegister).require("", "applied"),
		p.machine.named(zeroRegister).require("", "right"),
	}
	for _, a := range p.atoms {
		actions = append(actions, a.finalCheck())
	}
	return actions
}
