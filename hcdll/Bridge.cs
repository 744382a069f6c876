// The host bridge. .NET runs it, through DOTNET_STARTUP_HOOKS, before hc's own main program, which it
// never returns to. It speaks the wire format and nothing more, and reaches HermitCrab by reflection so
// that one assembly serves every build.
using System;
using System.Collections;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Reflection;
using System.Text;
using System.Text.RegularExpressions;
using System.Threading;

internal static class StartupHook
{
    private static readonly Encoding Utf8 = new UTF8Encoding(false);
    private static readonly Stream Replies = Console.OpenStandardOutput();
    // Made in advance, as there may be no memory left when they are needed.
    private static readonly Stream Errors = Console.OpenStandardError();
    private static readonly byte[] OutOfMemory = Utf8.GetBytes("HermitCrab ran out of memory (OutOfMemoryException)\n");

    public static void Initialize()
    {
        Console.SetOut(Console.Error);
        if ("\u00e9".Normalize(NormalizationForm.FormD).Length != 2)
        {
            Console.Error.WriteLine(".NET runs without ICU, so hc would skip every decomposed word; install libicu");
            Environment.Exit(69);
        }
        // Outside the try below: a broken install is not a rejected grammar.
        Assembly hermitCrab = Assembly.Load("SIL.Machine.Morphology.HermitCrab");
        Session session = null;
        StreamReader requests = new StreamReader(Console.OpenStandardInput(), Utf8, false, 1 << 16);
        for (string line = requests.ReadLine(); line != null; line = requests.ReadLine())
        {
            Dictionary<string, string> request = ReadFields(line);
            if (request["op"] != "load")
            {
                session.Requests.Add(request);
                continue;
            }
            session?.Finish();
            session = null;
            try
            {
                session = new Session(hermitCrab, request);
                Reply("{\"protocol\":1,\"reload\":true,\"settings\":[" + string.Join(",", session.Settings) + "]}");
            }
            catch (TargetInvocationException e) when (!(e.InnerException is IOException))
            {
                Reply("{\"error\":" + Quote(e.InnerException.Message) + "}");
            }
        }
        session?.Finish();
        Environment.Exit(0);
    }

    public static void Reply(string json)
    {
        byte[] line = Utf8.GetBytes(json + "\n");
        lock (Replies)
            Replies.Write(line, 0, line.Length);
    }

    public static void Die()
    {
        Errors.Write(OutOfMemory, 0, OutOfMemory.Length);
        Environment.Exit(1);
    }

    public static string Quote(string text)
    {
        StringBuilder json = new StringBuilder("\"");
        foreach (char c in text ?? "")
        {
            if (c < ' ' || c == '"' || c == '\\')
                json.Append("\\u").Append(((int)c).ToString("x4"));
            else
                json.Append(c);
        }
        return json.Append('"').ToString();
    }

    // Reads the scalar fields, at any depth, of a request as the shim writes it: without spaces or arrays.
    private static Dictionary<string, string> ReadFields(string json)
    {
        Dictionary<string, string> fields = new Dictionary<string, string>();
        for (int at = json.IndexOf('"'); at >= 0; at = json.IndexOf('"', at))
        {
            string key = ReadString(json, ref at);
            int start = ++at;
            if (json[start] == '"')
                fields[key] = ReadString(json, ref at);
            else if (json[start] != '{')
                fields[key] = json.Substring(start, json.IndexOfAny(new[] { ',', '}' }, start) - start);
        }
        return fields;
    }

    private static string ReadString(string json, ref int at)
    {
        int start = ++at;
        while (json[at] != '"')
            at += json[at] == '\\' ? 2 : 1;
        string text = json.Substring(start, at++ - start);
        return text.IndexOf('\\') < 0 ? text : Regex.Unescape(text); // JSON's escapes are among its own
    }
}

// One load: a grammar, its settings and the threads that parse with it.
internal sealed class Session
{
    public readonly BlockingCollection<Dictionary<string, string>> Requests = new BlockingCollection<Dictionary<string, string>>(4096);
    public readonly List<string> Settings = new List<string>();
    private readonly List<Thread> _threads = new List<Thread>();
    private readonly object _morpher;
    private readonly MethodInfo _parseWord;
    private readonly MethodInfo _renderShape;
    private readonly bool _guessRoots;

    public Session(Assembly hermitCrab, Dictionary<string, string> load)
    {
        Type Find(string name) => hermitCrab.GetType("SIL.Machine.Morphology.HermitCrab." + name, true);

        object language = Find("XmlLanguageLoader").GetMethod("Load", new[] { typeof(string) }).Invoke(null, new object[] { load["grammar"] });
        object tracer = Activator.CreateInstance(Find("TraceManager"));
        Type morpher = Find("Morpher");
        _morpher = NewMorpher(morpher, tracer, language);

        Apply(load, "DelReapps", "DeletionReapplications");
        Apply(load, "MaxRoots", "MaxStemCount");
        Apply(load, "MergeAnalyses", "MergeEquivalentAnalyses");
        Apply(load, "MakePartialsFinal", "AlwaysEnforceFinalTemplates");
        Type trace = typeof(object).MakeByRefType();
        _parseWord = morpher.GetMethod("ParseWord", new[] { typeof(string), trace, typeof(bool) });
        if (_parseWord != null)
            Settings.Add("\"GuessRoots\"");
        _guessRoots = _parseWord != null && load["GuessRoots"] == "true";
        if (!_guessRoots)
            _parseWord = morpher.GetMethod("ParseWord", new[] { typeof(string) });
        _renderShape = Find("HermitCrabExtensions").GetMethod("ToRegexString");

        for (int i = int.Parse(load["threads"]); i > 0; i--)
        {
            Thread thread = new Thread(Work, 16 << 20);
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
        Settings.Add(StartupHook.Quote(setting));
    }

    private void Work()
    {
        foreach (Dictionary<string, string> request in Requests.GetConsumingEnumerable())
        {
            Stopwatch clock = Stopwatch.StartNew();
            string result;
            try
            {
                result = "\"analyses\":[" + string.Join(",", Parse(request["word"])) + "]";
            }
            catch (Exception e) when (IsOutOfMemory(e))
            {
                // Any word on any thread may have filled the heap. The shim finds which, in new processes.
                StartupHook.Die();
                return;
            }
            catch (Exception e)
            {
                Exception cause = e is TargetInvocationException ? e.InnerException : e;
                result = cause.GetType().Name == "InvalidShapeException"
                    ? "\"skipped\":true"
                    : "\"error\":" + StartupHook.Quote(cause.GetType().Name + ": " + cause.Message);
            }
            StartupHook.Reply("{\"id\":" + request["id"] + "," + result + ",\"ms\":" + clock.ElapsedMilliseconds + "}");
        }
    }

    private static bool IsOutOfMemory(Exception e)
    {
        if (e is AggregateException several)
        {
            for (int i = 0; i < several.InnerExceptions.Count; i++)
            {
                if (IsOutOfMemory(several.InnerExceptions[i]))
                    return true;
            }
        }
        return e is OutOfMemoryException || (e != null && IsOutOfMemory(e.InnerException));
    }

    private List<string> Parse(string word)
    {
        List<string> analyses = new List<string>();
        object[] arguments = _guessRoots ? new object[] { word, null, true } : new object[] { word };
        foreach (object analysis in (IEnumerable)_parseWord.Invoke(_morpher, arguments))
        {
            List<string> morphs = new List<string>();
            foreach (object allomorph in (IEnumerable)Get(analysis, "AllomorphsInMorphOrder"))
                morphs.Add(StartupHook.Quote((string)Get(Get(allomorph, "Morpheme"), "Id")));
            object table = Get(Get(analysis, "Stratum"), "CharacterDefinitionTable");
            string shape = (string)_renderShape.Invoke(null, new object[] { Get(analysis, "Shape"), table, true });
            analyses.Add("{\"morphs\":[" + string.Join(",", morphs) + "],\"shape\":" + StartupHook.Quote(shape) + "}");
        }
        return analyses;
    }

    private static object Get(object owner, string property) => owner.GetType().GetProperty(property).GetValue(owner);
}
