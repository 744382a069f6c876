using System.Collections.Generic;
using System.Text;
using System.Text.RegularExpressions;

// The little JSON that the bridge needs. .NET's own library would double the time of a cold start.
internal static class Json
{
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
    public static Dictionary<string, string> ReadFields(string json)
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
