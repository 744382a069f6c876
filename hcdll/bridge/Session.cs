using System;
using System.Collections;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Diagnostics;
using System.Reflection;
using System.Threading;

// Host mode: one load of a grammar, its settings and the threads that parse with it.
internal sealed class Session
{
    public readonly BlockingCollection<Dictionary<string, string>> Requests = new BlockingCollection<Dictionary<string, string>>(4096);
    public readonly List<string> Settings = new List<string>();
    private readonly List<Thread> _threads = new List<Thread>();
    private readonly object _morpher;
    private readonly object _tracer;
    private readonly MethodInfo _traceWord;
    private readonly MethodInfo _parseWord;
    private readonly MethodInfo _renderShape;
    private readonly bool _guessRoots;

    public Session(Assembly hermitCrab, Dictionary<string, string> load)
    {
        Type Find(string name) => hermitCrab.GetType("SIL.Machine.Morphology.HermitCrab." + name, true);

        object language = Find("XmlLanguageLoader").GetMethod("Load", new[] { typeof(string) }).Invoke(null, new object[] { load["grammar"] });
        _tracer = Activator.CreateInstance(Find("TraceManager"));
        Type morpher = Find("Morpher");
        _morpher = NewMorpher(morpher, _tracer, language);

        Apply(load, "DelReapps", "DeletionReapplications");
        Apply(load, "MaxRoots", "MaxStemCount");
        Apply(load, "MergeAnalyses", "MergeEquivalentAnalyses");
        Apply(load, "MakePartialsFinal", "AlwaysEnforceFinalTemplates");
        Type trace = typeof(object).MakeByRefType();
        _parseWord = morpher.GetMethod("ParseWord", new[] { typeof(string), trace, typeof(bool) });
        if (_parseWord != null)
            Settings.Add("\"GuessRoots\"");
        _guessRoots = _parseWord != null && load["GuessRoots"] == "true";
        _traceWord = _guessRoots ? _parseWord : morpher.GetMethod("ParseWord", new[] { typeof(string), trace });
        if (!_guessRoots)
            _parseWord = morpher.GetMethod("ParseWord", new[] { typeof(string) });
        _renderShape = Find("HermitCrabExtensions").GetMethod("ToRegexString");

        for (int i = int.Parse(load["threads"]); i > 0; i--)
        {
            Thread thread = new Thread(Work, StartupHook.StackBytes);
            _threads.Add(thread);
            thread.Start();
        }
    }

    // As hc's own commands do, this leaves any further parameter at its default. A parallelism of 1 would
    // select another search, with other answers.
    private static object NewMorpher(Type morpher, object tracer, object language)
    {
        foreach (ConstructorInfo constructor in morpher.GetConstructors())
        {
            ParameterInfo[] parameters = constructor.GetParameters();
            if (parameters.Length < 2 || (parameters.Length > 2 && !parameters[2].IsOptional))
                continue;
            object[] arguments = Array.ConvertAll(parameters, parameter => parameter.DefaultValue);
            arguments[0] = tracer;
            arguments[1] = language;
            return constructor.Invoke(arguments);
        }
        throw new MissingMethodException("This build has no Morpher(traceManager, language).");
    }

    public void Finish()
    {
        Requests.CompleteAdding();
        foreach (Thread thread in _threads)
            thread.Join();
    }

    private void Apply(Dictionary<string, string> load, string setting, string propertyName)
    {
        PropertyInfo property = _morpher.GetType().GetProperty(propertyName);
        if (property == null || !property.CanWrite)
            return;
        property.SetValue(_morpher, Convert.ChangeType(load[setting], property.PropertyType));
        Settings.Add(Json.Quote(setting));
    }

    private void Work()
    {
        foreach (Dictionary<string, string> request in Requests.GetConsumingEnumerable())
        {
            Stopwatch clock = Stopwatch.StartNew();
            string result;
            try
            {
                result = "\"analyses\":[" + string.Join(",", Parse(request["word"], request["op"] == "trace")) + "]";
            }
            catch (Exception e) when (Faults.IsOfProcess(e))
            {
                StartupHook.DieOf(e);
                return;
            }
            catch (Exception e)
            {
                Exception cause = e is TargetInvocationException ? e.InnerException : e;
                result = cause.GetType().Name == "InvalidShapeException"
                    ? "\"skipped\":true"
                    : "\"error\":" + Json.Quote(cause.GetType().Name + ": " + cause.Message);
            }
            StartupHook.Reply("{\"id\":" + request["id"] + "," + result + ",\"ms\":" + clock.ElapsedMilliseconds + "}");
        }
    }

    private List<string> Parse(string word, bool traces)
    {
        List<string> analyses = new List<string>();
        object[] arguments = _guessRoots ? new object[] { word, null, true } : new object[] { word };
        if (traces)
        {
            _tracer.GetType().GetProperty("IsTracing").SetValue(_tracer, true);
            arguments = _guessRoots ? arguments : new object[] { word, null };
        }
        foreach (object analysis in (IEnumerable)(traces ? _traceWord : _parseWord).Invoke(_morpher, arguments))
        {
            List<string> morphs = new List<string>();
            foreach (object allomorph in (IEnumerable)Get(analysis, "AllomorphsInMorphOrder"))
                morphs.Add(Json.Quote((string)Get(Get(allomorph, "Morpheme"), "Id")));
            object table = Get(Get(analysis, "Stratum"), "CharacterDefinitionTable");
            string shape = (string)_renderShape.Invoke(null, new object[] { Get(analysis, "Shape"), table, true });
            string rules = traces ? ",\"rules\":[" + string.Join(",", Rules.Of(analysis, arguments[1])) + "]" : "";
            analyses.Add("{\"morphs\":[" + string.Join(",", morphs) + "],\"shape\":" + Json.Quote(shape) + rules + "}");
        }
        return analyses;
    }

    public static object Get(object owner, string property) =>
        owner.GetType().GetProperty(property, BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic).GetValue(owner);
}
