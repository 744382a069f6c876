using System;
using System.IO;
using System.Reflection;

internal static class Faults
{
    // A full heap or a missing library is no fault of the word that meets it. The shim finds out more in a new process.
    public static bool IsOfProcess(Exception e)
    {
        if (e is AggregateException several)
        {
            for (int i = 0; i < several.InnerExceptions.Count; i++) // no enumerator, as there may be no memory for one
            {
                if (IsOfProcess(several.InnerExceptions[i]))
                    return true;
            }
        }
        if (e is OutOfMemoryException || e is IOException || e is BadImageFormatException || e is TypeLoadException)
            return true;
        return e != null && IsOfProcess(e.InnerException);
    }

    // hc throws this for a word with a letter that the grammar lacks.
    public static bool IsSkip(Exception e) => CauseOf(e).Is("InvalidShapeException");

    // The message and the top of hc's stack, as script mode shows them.
    public static string Describe(Exception e)
    {
        const int MostLines = 8;
        string[] lines = CauseOf(e).ToString().Replace("\r", "").Split('\n');
        return string.Join("\n", lines, 0, Math.Min(MostLines, lines.Length));
    }

    private static Exception CauseOf(Exception e) => e is TargetInvocationException ? e.InnerException : e;
}
