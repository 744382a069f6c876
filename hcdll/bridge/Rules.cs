using System.Collections.Generic;

// The rules that upstream's self-check expects a case to list for a parse.
internal static class Rules
{
    // An analysis knows its own morphological rules. Phonological and realizational rules show only in the
    // trace, which is the whole word's.
    public static List<string> Of(object analysis, object trace)
    {
        List<string> rules = new List<string>();
        foreach (object rule in analysis.Get("MorphologicalRules").Items())
            rules.Add(Describe(rule));
        AddTraced(trace, rules);
        return rules;
    }

    private static void AddTraced(object trace, List<string> rules)
    {
        string type = trace.Get("Type").ToString();
        object rule = trace.Get("Source");
        bool isRealizational = type == "MorphologicalRuleSynthesis" && rule.Is("RealizationalAffixProcessRule");
        if ((type == "PhonologicalRuleSynthesis" || isRealizational) && trace.Get("FailureReason").ToString() == "None")
            rules.Add(Describe(rule));
        foreach (object child in trace.Get("Children").Items())
            AddTraced(child, rules);
    }

    // hc does not keep an element's id, so the shim finds that from these two.
    private static string Describe(object rule)
    {
        string morpheme = (string)rule.GetType().GetProperty("Id")?.GetValue(rule);
        return "{\"name\":" + Json.Quote((string)rule.Get("Name")) + ",\"morpheme\":" + Json.Quote(morpheme) + "}";
    }
}
