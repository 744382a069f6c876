// A stand-in for hc.dll: -i GRAMMAR -s SCRIPT, where the script is one batch command.
using System;
using System.IO;
using System.Linq;
using System.Text;
using SIL.Machine.Morphology.HermitCrab;

internal static class Tool
{
    public static int Main(string[] args)
    {
        Console.OutputEncoding = Encoding.Unicode;
        Morpher morpher;
        try
        {
            morpher = new Morpher(new TraceManager(), XmlLanguageLoader.Load(args[1]));
        }
        catch (Exception e)
        {
            Console.WriteLine("Load Error: " + e.Message);
            return -1;
        }
        string[] command = File.ReadAllText(args[3]).Split('"');
        string[] words = File.ReadAllLines(command[1]);
        if (words.Contains("late")) // as a thread that is slow to load
            System.Threading.Thread.Sleep(300);
        using StreamWriter rows = new StreamWriter(command[3]) { AutoFlush = true };
        for (int i = 0; i < words.Length; i++)
        {
            rows.WriteLine($"{i}\t{words[i]}\tSTARTED");
            rows.WriteLine($"{i}\t{words[i]}\t0\t{Parse(morpher, words[i])}");
        }
        return 0;
    }

    private static string Parse(Morpher morpher, string word)
    {
        if (word == "process")
            return $"ok\t{Environment.ProcessId}|process";
        try
        {
            string[] entries = morpher.ParseWord(word).Select(w => w.AllomorphsInMorphOrder[0].Morpheme.Id + "|" + w.Shape).ToArray();
            return "ok\t" + (entries.Length == 0 ? "-" : string.Join(";", entries.Order(StringComparer.Ordinal)));
        }
        catch (InvalidShapeException)
        {
            return "SKIPPED\t-";
        }
    }
}
