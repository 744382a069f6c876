using System;
using System.Collections;
using System.Collections.Generic;
using System.Reflection;

// The bridge knows HermitCrab's members only by their names. One that a build lacks is a MissingMemberException.
internal static class Reflect
{
    private const BindingFlags Any = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;

    public static Type Find(this Assembly hermitCrab, string name) => hermitCrab.GetType("SIL.Machine.Morphology.HermitCrab." + name, true);

    public static object New(this Type type, params object[] arguments) => Activator.CreateInstance(type, Any, null, arguments, null);

    public static bool Is(this object value, string typeName) => value.GetType().Name == typeName;

    public static bool Has(this object owner, string property) => owner.GetType().GetProperty(property, Any) != null;

    public static object Get(this object owner, string property) => Property(owner.GetType(), property).GetValue(owner);

    public static void Set(this object owner, string property, object value) => Property(owner.GetType(), property).SetValue(owner, value);

    public static object Field(this object owner, string name) =>
        (owner.GetType().GetField(name, Any) ?? throw new MissingFieldException(owner.GetType().Name, name)).GetValue(owner);

    public static object Call(this object owner, string method, params object[] arguments) =>
        owner.GetType().InvokeMember(method, Any | BindingFlags.InvokeMethod, null, owner, arguments);

    public static bool Test(this object owner, string method, params object[] arguments) => (bool)owner.Call(method, arguments);

    public static List<object> Items(this object sequence)
    {
        List<object> items = new List<object>();
        foreach (object item in (IEnumerable)sequence)
            items.Add(item);
        return items;
    }

    public static PropertyInfo Property(Type type, string name) => type.GetProperty(name, Any) ?? throw new MissingMemberException(type.Name, name);
}
