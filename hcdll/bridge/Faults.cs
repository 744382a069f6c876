using System;
using System.IO;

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
}
