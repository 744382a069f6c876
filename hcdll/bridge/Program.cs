using System;
using System.IO;
using System.Reflection;

// Without this, the .NET Framework would act as its version 4.0 did. FieldWorks is built for 4.6.
[assembly: System.Runtime.Versioning.TargetFramework(".NETFramework,Version=v4.6.2")]

// The bridge as a program, for HermitCrab's libraries without hc. Its arguments are the folders that have them.
internal static class Program
{
    public static void Main(string[] folders)
    {
        // By name alone: the libraries in FieldWorks' folder are not always of the versions that they ask of each other.
        AppDomain.CurrentDomain.AssemblyResolve += (sender, wanted) =>
        {
            foreach (string folder in folders)
            {
                string path = Path.Combine(folder, new AssemblyName(wanted.Name).Name + ".dll");
                if (File.Exists(path))
                    return Assembly.UnsafeLoadFrom(path); // LoadFrom refuses a file that Windows has marked as downloaded
            }
            return null;
        };
        StartupHook.Initialize();
    }
}
