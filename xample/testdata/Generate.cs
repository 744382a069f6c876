// Asks HermitCrab's generator what it builds from a set of morphemes, in any order.
// Arguments: a grammar and MaxRoots. Each line of input is a word and then MorphemeIds, with tabs between.
// Each line of output has, likewise, one signature entry for each derivation of that word.
using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using SIL.Machine.FeatureModel;
using SIL.Machine.Morphology.HermitCrab;
using SIL.Machine.Morphology.HermitCrab.MorphologicalRules;
using SIL.ObjectModel;

internal static class Generate
{
    private static void Main(string[] args)
    {
        Language language = XmlLanguageLoader.Load(args[0]);
        int maxRoots = int.Parse(args[1]);
        Dictionary<string, Morpheme> byId = language.Strata
            .SelectMany(stratum => stratum.Entries.Cast<Morpheme>()
                .Concat(stratum.MorphologicalRules.OfType<Morpheme>())
                .Concat(stratum.AffixTemplates.SelectMany(template => template.Slots).SelectMany(slot => slot.Rules)))
            .Distinct().ToDictionary(morpheme => morpheme.Id);
        List<Morpher> morphers = Morphers(language).ToList();
        CharacterDefinitionTable table = language.SurfaceStratum.CharacterDefinitionTable;

        StreamReader input = new StreamReader(Console.OpenStandardInput());
        using StreamWriter output = new StreamWriter(Console.OpenStandardOutput());
        for (string line = input.ReadLine(); line != null; line = input.ReadLine())
        {
            string[] fields = line.Split('\t');
            List<Morpheme> morphemes = fields.Skip(1).Select(id => byId[id]).ToList();
            IEnumerable<string> entries = morphers.SelectMany(morpher => Build(morpher, morphemes, maxRoots))
                .Where(word => table.IsMatch(fields[0], word.Shape))
                .Distinct(FreezableEqualityComparer<Word>.Default)
                .Select(word => string.Join("+", word.AllomorphsInMorphOrder.Select(a => a.Morpheme.Id)) + "|" + word.Shape.ToRegexString(word.Stratum.CharacterDefinitionTable, true));
            output.WriteLine(string.Join("\t", entries));
        }
    }

    // The generator is not told which rule joins two roots, and in a linear stratum the first that fits takes them.
    // So there is a morpher with all the compounding rules, then one without the first, and so on.
    private static IEnumerable<Morpher> Morphers(Language language)
    {
        yield return new Morpher(DispatchProxy.Create<ITraceManager, Listener>(), language);
        foreach (Stratum stratum in language.Strata.Where(s => s.MorphologicalRuleOrder == MorphologicalRuleOrder.Linear))
        {
            foreach (CompoundingRule rule in stratum.MorphologicalRules.OfType<CompoundingRule>().SkipLast(1).ToList())
            {
                stratum.MorphologicalRules.Remove(rule);
                yield return new Morpher(DispatchProxy.Create<ITraceManager, Listener>(), language);
            }
        }
    }

    private static IEnumerable<Word> Build(Morpher morpher, List<Morpheme> morphemes, int maxRoots)
    {
        FeatureStruct realized = new FeatureStruct();
        foreach (RealizationalAffixProcessRule rule in morphemes.OfType<RealizationalAffixProcessRule>())
            realized.PriorityUnion(rule.RealizationalFeatureStruct);
        foreach (LexEntry head in morphemes.OfType<LexEntry>().Distinct())
        {
            foreach (List<Morpheme> order in Orders(new List<Morpheme> { head }, morphemes, maxRoots))
            {
                // It takes the outermost first.
                morpher.GenerateWords(head, order.Skip(1).Reverse(), realized);
                while (Listener.Built.TryDequeue(out Word word))
                    yield return word;
            }
        }
    }

    // A signature lists a repeated allomorph once, so each morpheme may come as often as the grammar lets it.
    private static IEnumerable<List<Morpheme>> Orders(List<Morpheme> start, List<Morpheme> morphemes, int maxRoots)
    {
        if (morphemes.All(m => start.Count(other => other == m) >= morphemes.Count(other => other == m)))
            yield return start;
        foreach (Morpheme next in morphemes.Distinct())
        {
            bool mayFollow = next is LexEntry
                ? start.Count(m => m is LexEntry) < maxRoots
                : start.Count(m => m == next) < ((next as AffixProcessRule)?.MaxApplicationCount ?? 1);
            if (!mayFollow || next.Stratum.Depth < start[start.Count - 1].Stratum.Depth)
                continue;
            foreach (List<Morpheme> order in Orders(start.Append(next).ToList(), morphemes, maxRoots))
                yield return order;
        }
    }
}

// GenerateWords returns only spellings, but tells its tracer of each word that it has built.
public class Listener : DispatchProxy
{
    public static readonly ConcurrentQueue<Word> Built = new ConcurrentQueue<Word>();

    protected override object Invoke(MethodInfo method, object[] arguments)
    {
        if (method.Name == nameof(ITraceManager.Successful))
            Built.Enqueue((Word)arguments[1]);
        return method.Name == "get_IsTracing" ? true : null;
    }
}
