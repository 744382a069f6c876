using System;
using System.Collections;
using System.Collections.Generic;
using System.Reflection;

// A loaded grammar with the ids of its elements. hc's objects do not keep those, but its loader does.
internal sealed class Grammar
{
    public readonly Assembly HermitCrab;
    public readonly object Language;
    private readonly IDictionary _allomorphs;
    private readonly Dictionary<object, string> _ids = new Dictionary<object, string>();

    public Grammar(Assembly hermitCrab, string path)
    {
        HermitCrab = hermitCrab;
        try
        {
            object loader = hermitCrab.Find("XmlLanguageLoader").New(path, null);
            Language = loader.Call("Load");
            _allomorphs = (IDictionary)loader.Field("_allomorphs");
            foreach (string table in new[] { "_allomorphs", "_stemNames", "_mprFeatures" })
            {
                foreach (DictionaryEntry entry in (IDictionary)loader.Field(table))
                    _ids[entry.Value] = (string)entry.Key;
            }
        }
        catch (MissingMemberException e)
        {
            throw new NotSupportedException("this build's loader does not keep the ids that why-not needs: " + e.Message);
        }
    }

    // Null if no active allomorph or subrule has the id.
    public object Allomorph(string id) => _allomorphs[id];

    // Of an allomorph, a stem name or a rule feature.
    public string IdOf(object element) => _ids.TryGetValue(element, out string id) ? id : "";

    // The three features that hc makes itself have a new random id at each load.
    public string IdOfFeature(object feature)
    {
        object system = Language.Get("SyntacticFeatureSystem");
        if (feature == system.Get("PartOfSpeechFeature"))
            return "pos";
        if (feature == system.Get("HeadFeature"))
            return "head";
        return feature == system.Get("FootFeature") ? "foot" : (string)feature.Get("ID");
    }

    public static string MorphemeOf(object allomorph) => (string)allomorph.Get("Morpheme").Get("Id") ?? "";

    public static List<object> MorphsOf(object word) => word.Get("AllomorphsInMorphOrder").Items();
}
