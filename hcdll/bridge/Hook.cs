// The bridge. In hc, .NET runs it through DOTNET_STARTUP_HOOKS before hc's own main program, which it never
// returns to. It reaches HermitCrab by reflection, so that one assembly serves every build.
// After a change here, run go generate ./hcdll.
using System;
using System.Collections.Generic;
using System.IO;
using System.Reflection;
using System.Text;

internal static class StartupHook
{
    public const int StackBytes = 16 << 20;
    private static readonly Encoding Utf8 = new UTF8Encoding(false);
    private static readonly Stream Replies = Console.OpenStandardOutput();
    // Made in advance, as there may be no memory left when they are needed.
    private static readonly Stream Errors = Console.OpenStandardError();
    private static readonly byte[] OutOfMemory = Utf8.GetBytes("HermitCrab ran out of memory (OutOfMemoryException)\n");

    public static void Initialize()
    {
        Session session = null;
        StreamReader requests = new StreamReader(Console.OpenStandardInput(), Utf8, false, 1 << 16);
        for (string line = requests.ReadLine(); line != null; line = requests.ReadLine())
        {
            Dictionary<string, string> request = Json.ReadFields(line);
            switch (request["op"])
            {
                case "script":
                    Script.Run(request);
                    break;
                case "load":
                    session?.Finish();
                    session = Load(request);
                    break;
                default:
                    session.Requests.Add(request);
                    break;
            }
        }
        session?.Finish();
        Environment.Exit(0);
    }

    // Host mode speaks the wire format, and nothing more.
    private static Session Load(Dictionary<string, string> request)
    {
        Console.SetOut(Console.Error);
        if ("\u00e9".Normalize(NormalizationForm.FormD).Length != 2)
            Die(Utf8.GetBytes(".NET runs without ICU, so hc would skip every decomposed word; install libicu\n"), 69);
        // Outside the try below: a broken install is not a rejected grammar.
        Assembly hermitCrab = Assembly.Load("SIL.Machine.Morphology.HermitCrab");
        try
        {
            Session session = new Session(hermitCrab, request);
            Reply("{\"protocol\":1,\"reload\":true,\"verbs\":[\"why-not\"],\"settings\":[" + string.Join(",", session.Parser.Settings) + "]}");
            return session;
        }
        catch (Exception e) when (e is SetException || e is NotSupportedException)
        {
            Reply("{\"error\":" + Json.Quote(e.Message) + ",\"bridge_exit\":" + (e is SetException ? 64 : 78) + "}");
            return null;
        }
        catch (TargetInvocationException e) when (!Faults.IsOfProcess(e))
        {
            Reply("{\"error\":" + Json.Quote(e.InnerException.Message) + "}");
            return null;
        }
    }

    public static void Reply(string json) => Write(Utf8.GetBytes(json + "\n"));

    public static void Write(byte[] bytes)
    {
        lock (Replies)
            Replies.Write(bytes, 0, bytes.Length);
    }

    public static void DieOf(Exception e)
    {
        e = e.GetBaseException();
        if (e is OutOfMemoryException || e is AggregateException)
            Die(OutOfMemory, 1);
        Die(Utf8.GetBytes(e + "\n"), 69); // a library is missing, perhaps only from the shim's copy
    }

    private static void Die(byte[] message, int status)
    {
        Errors.Write(message, 0, message.Length);
        Environment.Exit(status);
    }
}
