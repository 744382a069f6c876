using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Diagnostics;
using System.Reflection;
using System.Threading;

// Host mode: one load of a grammar, and the threads that answer with it.
internal sealed class Session
{
    public readonly BlockingCollection<Dictionary<string, string>> Requests = new BlockingCollection<Dictionary<string, string>>(4096);
    public readonly Parser Parser;
    private readonly List<Thread> _threads = new List<Thread>();
    private readonly MethodInfo _renderShape;
    private readonly WhyNot _whyNot;

    public Session(Assembly hermitCrab, Dictionary<string, string> load)
    {
        _renderShape = hermitCrab.Find("HermitCrabExtensions").GetMethod("ToRegexString");
        if (load.ContainsKey("why_not"))
        {
            Grammar grammar = new Grammar(hermitCrab, load["grammar"]);
            Parser = new Parser(hermitCrab, grammar.Language, load);
            _whyNot = new WhyNot(grammar, Parser);
        }
        else
        {
            MethodInfo loadGrammar = hermitCrab.Find("XmlLanguageLoader").GetMethod("Load", new[] { typeof(string) });
            Parser = new Parser(hermitCrab, loadGrammar.Invoke(null, new object[] { load["grammar"] }), load);
        }
        for (int i = int.Parse(load["threads"]); i > 0; i--)
        {
            Thread thread = new Thread(Work, StartupHook.StackBytes);
            _threads.Add(thread);
            thread.Start();
        }
    }

    public void Finish()
    {
        Requests.CompleteAdding();
        foreach (Thread thread in _threads)
            thread.Join();
    }

    private void Work()
    {
        foreach (Dictionary<string, string> request in Requests.GetConsumingEnumerable())
        {
            Stopwatch clock = Stopwatch.StartNew();
            string result;
            try
            {
                result = request["op"] == "why-not"
                    ? _whyNot.Answer(request)
                    : "\"analyses\":[" + string.Join(",", Parse(request["word"], request["op"] == "trace")) + "],\"ms\":" + clock.ElapsedMilliseconds;
            }
            catch (Exception e) when (Faults.IsOfProcess(e))
            {
                StartupHook.DieOf(e);
                return;
            }
            catch (Exception e)
            {
                result = Faults.IsSkip(e) ? "\"skipped\":true,\"ms\":" + clock.ElapsedMilliseconds : "\"error\":" + Json.Quote(Faults.Describe(e));
            }
            StartupHook.Reply("{\"id\":" + request["id"] + "," + result + "}");
        }
    }

    private List<string> Parse(string word, bool traces)
    {
        List<string> analyses = new List<string>();
        object trace = null;
        foreach (object analysis in traces ? Parser.Trace(word, out trace) : Parser.Parse(word))
        {
            List<string> morphs = new List<string>();
            foreach (object allomorph in analysis.Get("AllomorphsInMorphOrder").Items())
                morphs.Add(Json.Quote((string)allomorph.Get("Morpheme").Get("Id")));
            object table = analysis.Get("Stratum").Get("CharacterDefinitionTable");
            string shape = (string)_renderShape.Invoke(null, new object[] { analysis.Get("Shape"), table, true });
            string rules = traces ? ",\"rules\":[" + string.Join(",", Rules.Of(analysis, trace)) + "]" : "";
            analyses.Add("{\"morphs\":[" + string.Join(",", morphs) + "],\"shape\":" + Json.Quote(shape) + rules + "}");
        }
        return analyses;
    }
}
