using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Linq;

// The verb why-not. hc's search alone decides the result. Its synthesis, on the query's morphs, gives the reason.
// It runs on one thread, as it switches tracing on and off.
internal sealed class WhyNot(Grammar grammar, Parser parser)
{
    private string _word;
    private List<object> _analyses; // of that word, as queries on one word often come together

    // The fields of the answer, as JSON.
    public string Answer(Dictionary<string, string> query)
    {
        try
        {
            return Judge(query);
        }
        catch (MissingMemberException e)
        {
            return Unknown("unsupported_build", e.Message);
        }
        catch (Exception e) when (!Faults.IsOfProcess(e))
        {
            return Unknown("engine_failure", Faults.Describe(e));
        }
    }

    private string Judge(Dictionary<string, string> query)
    {
        List<object> morphs = new List<object>();
        List<string> names = new List<string>();
        for (int i = 0; query.TryGetValue("allomorph" + i, out string id); i++)
        {
            object allomorph = grammar.Allomorph(id);
            if (allomorph == null)
                return Unknown("unknown_id", "the grammar has no active allomorph or subrule " + id);
            string name = query["morpheme" + i], own = Grammar.MorphemeOf(allomorph);
            if (name != own && !IsPattern(allomorph)) // a guessed root is named for its letters
                return Unknown("unknown_id", id + " belongs to the morpheme " + Json.Quote(own) + ", not to " + Json.Quote(name));
            morphs.Add(allomorph);
            names.Add(name);
        }
        if (!Search(query["word"]))
            return Rejected(new Failure("skipped", null));
        if (_analyses.Any(analysis => Has(Grammar.MorphsOf(analysis), morphs, names)))
            return "\"result\":\"accepted\"";
        if (morphs.Any(IsPattern))
            return Unknown("guessed_root", "the search has no such analysis, and a guessed root cannot be built to see why");

        Failure failure = Build(morphs);
        if (failure == null)
            return Unknown("too_many_orders", "the search has no such analysis, and its rules have too many orders to try");
        if (failure.Kind == Builder.LostBySearch && Varies(morphs))
            return Unknown("engine_varies", "hc's answers for this word differ from try to try");
        return Rejected(failure);
    }

    // Beside an affix with no segments, hc orders the morphs by chance. That would look like a loss of the search's.
    private bool Varies(List<object> morphs)
    {
        const int MostTries = 20, LeastTries = 2, EnoughMilliseconds = 2000;
        string Describe(List<object> analyses) =>
            string.Join(";", analyses.Select(a => string.Join(" ", Grammar.MorphsOf(a).Select(grammar.IdOf))).OrderBy(ids => ids, StringComparer.Ordinal));
        string first = Describe(_analyses);
        Stopwatch clock = Stopwatch.StartNew();
        for (int tries = 0; tries < MostTries && (tries < LeastTries || clock.ElapsedMilliseconds < EnoughMilliseconds); tries++)
        {
            if (Describe(Parse(_word)) != first || Build(morphs)?.Kind != Builder.LostBySearch)
                return true;
        }
        return false;
    }

    // False for a word that hc skips.
    private bool Search(string word)
    {
        if (word == _word)
            return true;
        try
        {
            _analyses = Parse(word);
        }
        catch (Exception e) when (Faults.IsSkip(e))
        {
            return false;
        }
        _word = word;
        return true;
    }

    private List<object> Parse(string word)
    {
        parser.Tracer.Set("IsTracing", false); // tracing changes the search
        return parser.Parse(word);
    }

    private Failure Build(List<object> morphs)
    {
        parser.Tracer.Set("IsTracing", true);
        return new Builder(grammar, parser.Morpher, _word, morphs).FirstFailure();
    }

    private static bool Has(List<object> found, List<object> morphs, List<string> names)
    {
        bool IsAt(object allomorph, int i) => allomorph == morphs[i] || IsPattern(morphs[i]) && (bool)allomorph.Get("Guessed");
        return found.Select(Grammar.MorphemeOf).SequenceEqual(names) && found.Select(IsAt).All(isSame => isSame);
    }

    private static bool IsPattern(object allomorph) => allomorph.Has("IsPattern") && (bool)allomorph.Get("IsPattern");

    private static string Rejected(Failure failure) => "\"result\":\"rejected\",\"failure\":" + failure;

    private static string Unknown(string reason, string note) =>
        "\"result\":\"unknown\",\"stop\":{\"reason\":" + Json.Quote(reason) + ",\"note\":" + Json.Quote(note) + "}";
}
