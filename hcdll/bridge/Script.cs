using System;
using System.Collections.Generic;
using System.IO;
using System.Reflection;
using System.Text;
using System.Threading;

// Script mode: hc's own main program, as a new process would run it, once on each of some threads.
internal static class Script
{
    public static void Run(Dictionary<string, string> request)
    {
        string home = Environment.CurrentDirectory;
        Environment.CurrentDirectory = request["folder"];
        int running = int.Parse(request["threads"]);
        Thread[] threads = new Thread[running];
        for (int i = 0; i < threads.Length; i++)
        {
            int number = i;
            threads[i] = new Thread(() =>
            {
                int status = RunMain(request, number == 0 ? "" : number.ToString());
                if (Interlocked.Decrement(ref running) == 0)
                    Environment.CurrentDirectory = home; // Windows cannot remove a folder that a process is in
                // The end mark follows what hc has printed, in hc's encoding.
                StartupHook.Write(Encoding.Unicode.GetBytes("\n" + request["end"] + " " + number + " " + status + "\n"));
            }, StartupHook.StackBytes);
            threads[i].Start();
        }
        foreach (Thread thread in threads)
            thread.Join();
    }

    private static int RunMain(Dictionary<string, string> request, string suffix)
    {
        string[] arguments = { "-i", request["grammar"], "-s", Path.Combine(request["folder"], "script" + suffix + ".txt") };
        try
        {
            return (int)(Assembly.GetEntryAssembly().EntryPoint.Invoke(null, new object[] { arguments }) ?? 0);
        }
        catch (TargetInvocationException e)
        {
            if (!Faults.IsOfProcess(e))
                File.WriteAllText(Path.Combine(request["folder"], "exception" + suffix + ".txt"), "Unhandled exception. " + e.InnerException);
            const int aborted = 134;
            return aborted;
        }
    }
}
