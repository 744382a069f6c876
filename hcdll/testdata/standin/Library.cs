// A stand-in for HermitCrab's library, with the names that the bridge looks for. It parses a word as the
// roots that spell it, and misbehaves on a few words of its own.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading;
using System.Xml.Linq;

[assembly: System.Reflection.AssemblyFileVersion("1.2.3.0")]

namespace SIL.Machine.Morphology.HermitCrab;

public class Morpheme(string id) { public string Id => id; }
public class Allomorph(Morpheme morpheme) { public Morpheme Morpheme => morpheme; }
public class Stratum(object table) { public object CharacterDefinitionTable => table; }
public class Language(ILookup<string, Allomorph> roots) { public ILookup<string, Allomorph> RootsByShape => roots; }

public class Word(string shape, Allomorph[] allomorphs, Stratum stratum)
{
    public string Shape => shape;
    public Allomorph[] AllomorphsInMorphOrder => allomorphs;
    public Stratum Stratum => stratum;
}

public class TraceManager { public bool IsTracing { get; set; } }
public class InvalidShapeException : Exception { }

public static class HermitCrabExtensions
{
    public static string ToRegexString(string shape, object table, bool displayFormat) => shape;
}

public class XmlLanguageLoader(string path, Action<Exception, string> errorHandler)
{
    private readonly Dictionary<string, object> _allomorphs = [], _stemNames = [], _mprFeatures = [];

    public Action<Exception, string> ErrorHandler => errorHandler;

    public static Language Load(string path) => new XmlLanguageLoader(path, null).Load();

    private Language Load()
    {
        XDocument grammar = XDocument.Load(path);
        if (grammar.Descendants("Tone").Any())
            throw new InvalidOperationException("Tone is no element of a grammar.");
        return new Language(grammar.Descendants("LexicalEntry").ToLookup(entry => entry.Descendants("PhoneticShape").First().Value, LoadRoot));
    }

    private Allomorph LoadRoot(XElement entry)
    {
        Allomorph root = new Allomorph(new Morpheme((string)entry.Element("MorphemeId") ?? ""));
        _allomorphs[(string)entry.Descendants("Allomorph").First().Attribute("id")] = root;
        return root;
    }
}

public class Morpher(TraceManager tracer, Language language, int maxDegreeOfParallelism = 0)
{
    private static volatile bool _heapIsFull;

    public TraceManager Tracer => tracer;
    public int MaxStemCount { get; set; } = 2;

    public IEnumerable<Word> ParseWord(string word)
    {
        _heapIsFull |= word == "greedy";
        Thread.Sleep(word == "greedy" ? 200 : word == "slow" ? 30_000 : 5);
        if (_heapIsFull) // on every thread, as with a real heap
            throw new AggregateException(new OutOfMemoryException());
        if (word == "crash")
            throw new ArgumentException("The stand-in crashes on this word.");
        if (word == "fragile" && AppDomain.CurrentDomain.BaseDirectory.Contains("build-")) // only in a resident's copy
            throw new System.IO.FileNotFoundException("A library is gone.");
        if (word == "dies" && AppDomain.CurrentDomain.BaseDirectory.Contains("build-"))
            Environment.Exit(139);
        if (word.Any(char.IsDigit))
            throw new InvalidShapeException();
        if (maxDegreeOfParallelism == 1) // HermitCrab's other search, which loses parses
            return [];
        IEnumerable<Allomorph> roots = word == "settings" ? [new Allomorph(new Morpheme($"roots{MaxStemCount}"))] : language.RootsByShape[word];
        return roots.Select(root => new Word(word, [root], new Stratum(null)));
    }
}
