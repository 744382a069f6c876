// Applies each rule of a grammar to each root, with HermitCrab's own matcher. Its argument is the grammar.
// Each line of output is what one rule makes of every root, with tabs between.
using System;
using System.Linq;
using SIL.Machine.Annotations;
using SIL.Machine.FeatureModel;
using SIL.Machine.Matching;
using SIL.Machine.Morphology.HermitCrab;
using SIL.Machine.Morphology.HermitCrab.MorphologicalRules;
using SIL.Machine.Rules;

internal static class Split
{
    private static void Main(string[] args)
    {
        Stratum stratum = XmlLanguageLoader.Load(args[0]).Strata[0];
        foreach (AffixProcessRule rule in stratum.MorphologicalRules)
        {
            MatcherSettings<ShapeNode> wholeStem = new MatcherSettings<ShapeNode> { AnchoredToStart = true, AnchoredToEnd = true };
            wholeStem.Filter = node => node.Type() == HCFeatureSystem.Segment || node.Type() == HCFeatureSystem.Boundary;
            PatternRule<Word, ShapeNode> subrule = new PatternRule<Word, ShapeNode>(new SynthesisAffixProcessAllomorphRuleSpec(rule.Allomorphs[0]), wholeStem);
            Console.WriteLine(string.Join("\t", stratum.Entries.OrderBy(entry => int.Parse(entry.Id)).Select(entry => Apply(subrule, entry))));
        }
    }

    private static string Apply(PatternRule<Word, ShapeNode> subrule, LexEntry entry)
    {
        Word stem = new Word(entry.PrimaryAllomorph, new FeatureStruct());
        stem.Freeze();
        return string.Concat(subrule.Apply(stem).Select(word => word.Shape.ToRegexString(entry.Stratum.CharacterDefinitionTable, true).Replace("?", "")));
    }
}
