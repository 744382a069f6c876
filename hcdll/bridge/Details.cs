using System;
using System.Collections.Generic;
using System.Linq;

// hc's trace names a reason, but not the rule or feature behind it. This finds those by running hc's own checks again.
internal sealed class Details(Grammar grammar, object morpher, List<object> morphs)
{
    // For a step of the trace in which a rule has refused to add a morph.
    public Failure OfRule(object step, object morph)
    {
        object rule = step.Get("Source"), input = step.Get("Input");
        string reason = step.Get("FailureReason").ToString();
        Failure Unify(Failure failure, object word) =>
            failure.With("features", Array(Clashes(rule.Get(reason), word.Get("SyntacticFeatureStruct"), Unifies, "")));
        Failure found;
        switch (reason)
        {
            case "RequiredStemName":
                return OfStemName(reason, rule.Get(reason), input.Get("RootAllomorph"));
            case "RequiredMprFeatures" or "ExcludedMprFeatures":
                object subrule = rule.Is("CompoundingRule") ? rule.Get("Subrules").Items()[(int)step.Get("SubruleIndex")] : morph;
                string required = (reason == "ExcludedMprFeatures" ? "not " : "") + Ids(subrule.Get(reason));
                found = new Failure("feature_clash", reason).With("features", Array(new[] { Feature("ruleFeatures", required, Ids(input.Get("MprFeatures"))) }));
                break;
            case "RequiredSyntacticFeatureStruct":
                found = Unify(new Failure("feature_clash", reason), input);
                break;
            case "HeadRequiredSyntacticFeatureStruct":
                found = Unify(new Failure(reason), input);
                break;
            case "NonHeadRequiredSyntacticFeatureStruct":
                found = Unify(new Failure(reason), input.Get("CurrentNonHead"));
                break;
            default:
                found = new Failure(reason);
                break;
        }
        return found.With("morphs", List(new[] { morph }));
    }

    // For a word that Morpher.IsWordValid has just refused, so that the reason is the last thing in its trace.
    public Failure OfInvalidWord(object word)
    {
        string reason = word.Get("CurrentTrace").Get("Children").Items().Last().Get("FailureReason").ToString();
        object features = word.Get("SyntacticFeatureStruct");
        if (reason == "ObligatorySyntacticFeatures")
        {
            IEnumerable<object> lacking = word.Get(reason).Items().Where(feature => !Contains(features, feature));
            return new Failure("feature_clash", reason).With("features", Array(lacking.Select(feature => Feature(grammar.IdOfFeature(feature), "any", ""))));
        }
        if (reason == "PartialParse")
            return new Failure(reason);
        object morph = word.Get("Allomorphs").Items().First(allomorph => !allomorph.Test("IsWordValid", morpher, word));
        Failure found;
        switch (reason)
        {
            case "BoundRoot":
                return OfStemName(reason, null, morph);
            case "RequiredStemName":
                return OfStemName(reason, morph.Get("StemName"), morph);
            case "ExcludedStemName":
                IEnumerable<object> rivals = morph.Get("Morpheme").Get("Allomorphs").Items().Where(other => other != morph).Select(other => other.Get("StemName"));
                return OfStemName(reason, rivals.First(name => name != null && !name.Test("IsExcludedMatch", features, morph.Get("StemName"))), morph);
            case "AllomorphCoOccurrenceRules":
                return OfCoOccurrence(reason, morph, morph, word, Morph);
            case "MorphemeCoOccurrenceRules":
                return OfCoOccurrence(reason, morph, morph.Get("Morpheme"), word, Morpheme);
            case "Environments":
                found = new Failure("environment_unmet", reason).With("environment", "{\"allomorph_id\":" + Json.Quote(grammar.IdOf(morph)) + "}");
                break;
            case "RequiredSyntacticFeatureStruct":
                found = new Failure("feature_clash", reason).With("features", Array(Clashes(morph.Get(reason), features, (a, b) => a.Test("Subsumes", b), "")));
                break;
            default:
                found = new Failure(reason);
                break;
        }
        return found.With("morphs", List(new[] { morph }));
    }

    // hc checks a non-head's rule features only in its search, so a word that breaks them is no loss of the search's.
    // Null if none does.
    public Failure OfNonHeads(object word)
    {
        const string Restrictions = "NonHeadProdRestrictionsMprFeatures";
        for (object step = word.Get("CurrentTrace"); step != null; step = step.Get("Parent"))
        {
            if (!step.Get("Source").Has(Restrictions))
                continue;
            object nonHead = step.Get("Input").Get("CurrentNonHead");
            if (!step.Get("Source").Get(Restrictions).Test("CompoundMprFeaturesMatch", nonHead.Get("MprFeatures")))
                return new Failure("NonHeadProdRestrictMprFeatures").With("morphs", List(new[] { nonHead.Get("RootAllomorph") }));
        }
        return null;
    }

    // For a realizational morph whose features clash with those of the ones before it.
    public Failure OfRealization(object morph, object others) =>
        new Failure("realizational_clash", null).With("morphs", List(new[] { morph }))
            .With("features", Array(Clashes(morph.Get("Morpheme").Get("RealizationalFeatureStruct"), others, (a, b) => a.Test("IsUnifiable", b), "")));

    public Failure OfOtherMorphs(object word) => new Failure("other_morphs", null).With("morphs", List(Grammar.MorphsOf(word)));

    public string List(IEnumerable<object> allomorphs) => Array(allomorphs.Select(Morph));

    private Failure OfStemName(string reason, object stemName, object root)
    {
        Failure failure = new Failure("stem_name", reason).With("morphs", List(new[] { root }));
        return stemName == null ? failure : failure.With("stem_name", Json.Quote(grammar.IdOf(stemName)));
    }

    // The key is the allomorph or the morpheme that has the rules.
    private Failure OfCoOccurrence(string reason, object morph, object key, object word, Func<object, string> describe)
    {
        object broken = key.Get(reason).Items().First(rule => !rule.Test("IsWordValid", key, word));
        return new Failure("adhoc_prohibition", reason).With("morphs", Array(broken.Get("Others").Items().Select(describe).Prepend(Morph(morph))));
    }

    private string Morph(object allomorph) =>
        "{\"morpheme\":" + Json.Quote(Grammar.MorphemeOf(allomorph)) + ",\"allomorph\":" + Json.Quote(grammar.IdOf(allomorph)) + "}";

    // With its allomorph, if the word has it.
    private string Morpheme(object morpheme) =>
        morphs.Find(morph => morph.Get("Morpheme") == morpheme) is object present ? Morph(present) : "{\"morpheme\":" + Json.Quote((string)morpheme.Get("Id")) + "}";

    private string Ids(object ruleFeatures) => Sorted(ruleFeatures.Items().Select(grammar.IdOf));

    private static bool Unifies(object required, object actual) => required.Test("IsUnifiable", actual, true);

    // Puts each feature alone to the test that the whole has failed.
    private IEnumerable<string> Clashes(object required, object actual, Func<object, object, bool> holds, string path)
    {
        foreach (object feature in required.Get("Features").Items().Union(actual.Get("Features").Items()))
        {
            if (holds(Only(required, feature), Only(actual, feature)))
                continue;
            object wanted = ValueOf(required, feature), had = ValueOf(actual, feature);
            string own = path + grammar.IdOfFeature(feature);
            if (!feature.Is("ComplexFeature"))
            {
                yield return Feature(own, Symbols(wanted ?? feature.Get("DefaultValue")), Symbols(had));
                continue;
            }
            object none = required.GetType().New();
            foreach (string inner in Clashes(wanted ?? none, had ?? none, holds, own + "."))
                yield return inner;
        }
    }

    private static object Only(object features, object kept)
    {
        object copy = features.Call("Clone");
        foreach (object other in features.Get("Features").Items().Where(feature => feature != kept))
            copy.Call("RemoveValue", other);
        return copy;
    }

    private static object ValueOf(object features, object feature) =>
        features.Test("ContainsFeature", feature) ? features.Call("GetValue", feature) : null;

    private static bool Contains(object features, object feature) =>
        features.Get("Features").Items().Any(own => own == feature || own.Is("ComplexFeature") && Contains(ValueOf(features, own), feature));

    private static string Symbols(object value) => value == null ? "" : Sorted(value.Get("Values").Items().Select(symbol => (string)symbol.Get("ID")));

    private static string Sorted(IEnumerable<string> ids) => string.Join(" ", ids.OrderBy(id => id, StringComparer.Ordinal));

    private static string Feature(string path, string required, string actual) =>
        "{\"path\":" + Json.Quote(path) + ",\"required\":" + Json.Quote(required) + ",\"actual\":" + Json.Quote(actual) + "}";

    private static string Array(IEnumerable<string> items) => "[" + string.Join(",", items) + "]";
}
