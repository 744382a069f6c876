using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

// Has hc build a word from given morphs, as Morpher.GenerateWords does. A query does not say which root is the head, or
// in what order the rules apply. So each way is tried, and the failure of the one that got furthest is the answer.
internal sealed class Builder(Grammar grammar, object morpher, string word, List<object> morphs)
{
    public const string LostBySearch = "lost_by_search";
    private const int MostOrders = 2000;

    // How far a try has got. A later one says more.
    private enum Reach { Stuck, OutOfOrder, OtherMorphs, RuleRefused, AllApplied, InvalidOtherForm, OtherForm, Invalid, Built }

    private readonly Details _details = new Details(grammar, morpher, morphs);
    private readonly Type _wordType = grammar.HermitCrab.Find("Word");
    private object _realizational; // the features that the realizational morphs ask for
    private int _orders;

    private Failure _failure = new Failure("no_root", null);
    private Reach _reach;
    private int _depth = -1;

    // Null if there were too many orders to try.
    public Failure FirstFailure()
    {
        List<object> roots = morphs.FindAll(morph => morph.Is("RootAllomorph"));
        if (morpher.Has("MaxStemCount") && roots.Count > Math.Max(1, (int)morpher.Get("MaxStemCount")))
            return new Failure("MaxStemCount", null);
        _realizational = NoFeatures();
        foreach (object morph in morphs.Where(IsRealizational))
        {
            object features = morph.Get("Morpheme").Get("RealizationalFeatureStruct");
            if (!features.Test("IsUnifiable", _realizational))
                return _details.OfRealization(morph, _realizational);
            object[] arguments = { _realizational, null };
            features.Call("Unify", arguments);
            _realizational = arguments[1];
        }
        foreach (object head in roots.Distinct())
        {
            int at = morphs.IndexOf(head);
            IEnumerable<int> others = Enumerable.Range(0, morphs.Count).Where(i => i != at && !IsRealizational(morphs[i]));
            Explore(head, new List<object>(), others.OrderBy(i => Math.Abs(i - at)).Select(i => morphs[i]).ToList());
        }
        return _orders > MostOrders && _reach != Reach.Built ? null : _failure;
    }

    // Tries each order that starts with `first`, and returns the most rules that any has applied. If that is fewer
    // than those of `first`, the order of the rest cannot matter.
    private int Explore(object head, List<object> first, List<object> rest)
    {
        if (rest.Count == 0)
            return ++_orders > MostOrders ? -1 : Build(head, first);
        int applied = -1;
        foreach (object next in rest.Distinct())
        {
            List<object> others = new List<object>(rest);
            others.Remove(next);
            applied = Math.Max(applied, Explore(head, first.Append(next).ToList(), others));
            if (applied < first.Count || _reach == Reach.Built)
                break;
        }
        return applied;
    }

    private int Build(object head, List<object> order)
    {
        object start = _wordType.New(head, _realizational.Call("Clone"));
        foreach (object morph in Enumerable.Reverse(order)) // as the search would have taken them off
        {
            bool isNonHead = morph.Is("RootAllomorph");
            start.Call("MorphologicalRuleUnapplied", new[] { isNonHead ? null : morph.Get("Morpheme") }); // null is any compounding rule
            if (isNonHead)
                start.Call("NonHeadUnapplied", _wordType.New(morph, NoFeatures()));
        }
        object trace = morpher.Get("TraceManager").Call("GenerateWords", grammar.Language);
        start.Set("CurrentTrace", trace);
        start.Call("Freeze");
        List<object> built = morpher.Field("_synthesisRule").Call("Apply", start).Items().FindAll(w => (bool)w.Get("IsAllMorphologicalRulesApplied"));

        List<Stage> stages = new List<Stage>();
        Follow(new Stage(trace, new List<object> { head }), stages);
        int deepest = stages.Max(stage => stage.Morphs.Count);
        foreach (Stage stage in stages.Where(stage => stage.Morphs.Count == deepest))
            NoteStop(stage, built);
        foreach (object result in built)
        {
            if (Grammar.MorphsOf(result).SequenceEqual(morphs))
                NoteResult(result);
            else if (result.Get("Allomorphs").Items().All(morphs.Contains) && IsThisWord(result)) // as where a morph is used twice, and listed once
                Note(Reach.AllApplied, morphs.Count + 1, _details.OfOtherMorphs(result));
        }
        return CountApplied(trace);
    }

    // A word on its way: a node of the trace, whose children are what hc then tried.
    private sealed class Stage(object trace, List<object> morphs)
    {
        public readonly List<object> Tries = trace.Get("Children").Items();
        public readonly List<object> Morphs = morphs;
    }

    // Collects the stages that could still become the query's morphs.
    private void Follow(Stage stage, List<Stage> stages)
    {
        stages.Add(stage);
        foreach (object step in stage.Tries.Where(IsApplied))
        {
            List<object> next = Grammar.MorphsOf(step.Get("Output"));
            if (morphs.Distinct().Where(next.Contains).SequenceEqual(next))
                Follow(new Stage(step, next), stages);
        }
    }

    // Notes what has kept a stage from going on.
    private void NoteStop(Stage stage, List<object> built)
    {
        int depth = stage.Morphs.Count;
        if (depth == morphs.Count)
        {
            object listedOtherwise = built.Find(w => w.Get("Allomorphs").Items().All(morphs.Contains));
            Note(Reach.AllApplied, depth, listedOtherwise == null ? new Failure("PartialParse") : _details.OfOtherMorphs(listedOtherwise));
            return;
        }
        Note(Reach.Stuck, depth, new Failure("PartialParse").With("morphs", _details.List(morphs.Except(stage.Morphs))));
        // A stage that has gone past a morph is most likely in the wrong order, so what stops it is no cause.
        bool hasGap = depth > 0 && morphs.IndexOf(stage.Morphs[depth - 1]) - morphs.IndexOf(stage.Morphs[0]) >= depth;
        Reach refused = hasGap ? Reach.OutOfOrder : Reach.RuleRefused;
        foreach (object step in stage.Tries)
        {
            string type = step.Get("Type").ToString(), reason = step.Get("FailureReason").ToString();
            if (type == "Blocked")
                Note(refused, depth, new Failure("Blocked").With("morphs", _details.List(Grammar.MorphsOf(step.Get("Output")))));
            if (type != "MorphologicalRuleSynthesis" && type != "CompoundingRuleSynthesis")
                continue;
            object rule = step.Get("Source");
            object wanted = rule.Is("CompoundingRule") ? step.Get("Input").Get("CurrentNonHead").Get("RootAllomorph") : morphs.Find(m => m.Get("Morpheme") == rule);
            int subrule = (int)step.Get("SubruleIndex");
            bool isOfRival = !rule.Is("CompoundingRule") && wanted != null && subrule >= 0 && subrule != (int)wanted.Get("Index");
            if (reason == "None" && !isOfRival)
                Note(Reach.OtherMorphs, depth, _details.OfOtherMorphs(step.Get("Output")));
            else if (reason == "None" && !stage.Tries.Any(other => other.Get("Source") == rule && other.Get("SubruleIndex").Equals(wanted.Get("Index"))))
                Note(refused, depth, new Failure("DisjunctiveAllomorph").With("morphs", _details.List(new[] { wanted, rule.Call("GetAllomorph", subrule) })));
            else if (reason != "None" && wanted != null && !isOfRival) // hc tries each rule after a template, too, where it seldom belongs
                Note(reason.StartsWith("NonPartialRule", StringComparison.Ordinal) ? Reach.OutOfOrder : refused, depth, _details.OfRule(step, wanted));
        }
    }

    // Notes what hc's last checks say of a word that has all the morphs.
    private void NoteResult(object result)
    {
        bool isThisWord = IsThisWord(result);
        Failure invalid = morpher.Test("IsWordValid", result) ? _details.OfNonHeads(result) : _details.OfInvalidWord(result);
        if (invalid != null)
            Note(isThisWord ? Reach.Invalid : Reach.InvalidOtherForm, 0, invalid);
        else if (isThisWord)
            Note(Reach.Built, 0, new Failure(LostBySearch, null));
        else
            Note(Reach.OtherForm, 0, new Failure("other_form", "SurfaceFormMismatch").With("form", Json.Quote(Spell(result))));
    }

    private void Note(Reach reach, int depth, Failure failure)
    {
        if (reach < _reach || reach == _reach && depth <= _depth)
            return;
        _reach = reach;
        _depth = depth;
        _failure = failure;
    }

    private object SurfaceTable => grammar.Language.Get("SurfaceStratum").Get("CharacterDefinitionTable");

    private bool IsThisWord(object result) => SurfaceTable.Test("IsMatch", word, result.Get("Shape"));

    private string Spell(object result)
    {
        object[] arguments = { result.Get("Shape"), SurfaceTable, false };
        const BindingFlags Static = BindingFlags.Static | BindingFlags.Public | BindingFlags.InvokeMethod;
        return (string)grammar.HermitCrab.Find("HermitCrabExtensions").InvokeMember("ToString", Static, null, null, arguments);
    }

    private object NoFeatures() => Reflect.Property(_wordType, "RealizationalFeatureStruct").PropertyType.New();

    private static bool IsRealizational(object morph) => morph.Get("Morpheme").Is("RealizationalAffixProcessRule");

    private static bool IsApplied(object step) => step.Get("Type").ToString() == "MorphologicalRuleSynthesis" && step.Get("Output") != null;

    // Realizational rules do not count, as they are in no order.
    private static int CountApplied(object trace) =>
        trace.Get("Children").Items().Where(IsApplied)
            .Select(step => CountApplied(step) + (step.Get("Source").Is("RealizationalAffixProcessRule") ? 0 : 1)).DefaultIfEmpty().Max();
}
