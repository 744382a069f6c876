using System;
using System.Collections.Generic;
using System.Globalization;
using System.Reflection;

// A --set that this build cannot take.
internal sealed class SetException(string message) : Exception(message);

// HermitCrab's Morpher, with the contract's settings and the user's --set.
internal sealed class Parser
{
    public readonly object Morpher, Tracer;
    public readonly List<string> Settings = new List<string>(); // those of the contract that this build has, as JSON
    private readonly Dictionary<string, string> _toSet = new Dictionary<string, string>(StringComparer.OrdinalIgnoreCase);
    private readonly MethodInfo _parseWord, _traceWord;
    private readonly bool _guessRoots;

    public Parser(Assembly hermitCrab, object language, Dictionary<string, string> load)
    {
        if (load.TryGetValue("set", out string lines))
        {
            foreach (string line in lines.Split('\n'))
                _toSet[line.Substring(0, line.IndexOf('='))] = line.Substring(line.IndexOf('=') + 1);
        }
        Type morpher = hermitCrab.Find("Morpher");
        ConstructorInfo constructor = ConstructorOf(morpher);
        Tracer = Activator.CreateInstance(hermitCrab.Find("TraceManager"));
        Morpher = Construct(constructor, language);

        Apply(load, "DelReapps", "DeletionReapplications");
        Apply(load, "MaxRoots", "MaxStemCount");
        Apply(load, "MergeAnalyses", "MergeEquivalentAnalyses");
        Apply(load, "MakePartialsFinal", "AlwaysEnforceFinalTemplates");
        if (_toSet.Count > 0)
            SetProperties(constructor);

        Type trace = typeof(object).MakeByRefType();
        MethodInfo guess = morpher.GetMethod("ParseWord", new[] { typeof(string), trace, typeof(bool) });
        if (guess != null)
            Settings.Add("\"GuessRoots\"");
        _guessRoots = guess != null && load["GuessRoots"] == "true";
        _traceWord = _guessRoots ? guess : morpher.GetMethod("ParseWord", new[] { typeof(string), trace });
        _parseWord = _guessRoots ? guess : morpher.GetMethod("ParseWord", new[] { typeof(string) });
    }

    public List<object> Parse(string word) =>
        _parseWord.Invoke(Morpher, _guessRoots ? new object[] { word, null, true } : new object[] { word }).Items();

    public List<object> Trace(string word, out object trace)
    {
        Tracer.Set("IsTracing", true);
        object[] arguments = _guessRoots ? new object[] { word, null, true } : new object[] { word, null };
        List<object> analyses = _traceWord.Invoke(Morpher, arguments).Items();
        trace = arguments[1];
        return analyses;
    }

    private static ConstructorInfo ConstructorOf(Type morpher)
    {
        foreach (ConstructorInfo constructor in morpher.GetConstructors())
        {
            ParameterInfo[] parameters = constructor.GetParameters();
            if (parameters.Length == 2 || (parameters.Length > 2 && parameters[2].IsOptional))
                return constructor;
        }
        throw new MissingMethodException("This build has no Morpher(traceManager, language).");
    }

    // As hc's own commands do, this leaves a further parameter at its default, unless the user has set it.
    // A parallelism of 1 selects another search, with other answers.
    private object Construct(ConstructorInfo constructor, object language)
    {
        ParameterInfo[] parameters = constructor.GetParameters();
        object[] arguments = new object[parameters.Length];
        arguments[0] = Tracer;
        arguments[1] = language;
        for (int i = 2; i < parameters.Length; i++)
            arguments[i] = Take(parameters[i].Name, parameters[i].ParameterType) ?? parameters[i].DefaultValue;
        return constructor.Invoke(arguments);
    }

    private void Apply(Dictionary<string, string> load, string setting, string propertyName)
    {
        PropertyInfo property = Morpher.GetType().GetProperty(propertyName);
        if (property == null || !property.CanWrite)
            return;
        property.SetValue(Morpher, Convert.ChangeType(load[setting], property.PropertyType));
        Settings.Add(Json.Quote(setting));
    }

    private void SetProperties(ConstructorInfo constructor)
    {
        List<string> known = new List<string>();
        foreach (ParameterInfo parameter in constructor.GetParameters())
        {
            if (CanBeWritten(parameter.ParameterType))
                known.Add(parameter.Name);
        }
        foreach (PropertyInfo property in Morpher.GetType().GetProperties(BindingFlags.Instance | BindingFlags.Public))
        {
            if (property.GetSetMethod() == null || !CanBeWritten(property.PropertyType))
                continue;
            known.Add(property.Name);
            try
            {
                if (Take(property.Name, property.PropertyType) is object value)
                    property.SetValue(Morpher, value);
            }
            catch (TargetInvocationException e)
            {
                throw new SetException("this build refuses that value of " + property.Name + ": " + e.InnerException.Message);
            }
        }
        if (_toSet.Count > 0)
            throw new SetException("this build's Morpher has no " + string.Join(" or ", _toSet.Keys) + " to set; it has " + string.Join(", ", known));
    }

    private static bool CanBeWritten(Type type) => typeof(IConvertible).IsAssignableFrom(Nullable.GetUnderlyingType(type) ?? type);

    // The user's value for a name, which is then dealt with. It is null if there is none.
    private object Take(string name, Type type)
    {
        if (!_toSet.TryGetValue(name, out string text) || !CanBeWritten(type))
            return null;
        _toSet.Remove(name);
        type = Nullable.GetUnderlyingType(type) ?? type;
        try
        {
            return type.IsEnum ? Enum.Parse(type, text, true) : Convert.ChangeType(text, type, CultureInfo.InvariantCulture);
        }
        catch (Exception e) when (e is FormatException || e is OverflowException || e is ArgumentException)
        {
            throw new SetException(name + " takes a value of type " + type.Name + ", and " + Json.Quote(text) + " is none");
        }
    }
}
