// The "failure" of a why-not answer.
internal sealed class Failure(string kind, string hcReason)
{
    public readonly string Kind = kind;
    private string _fields = "\"kind\":" + Json.Quote(kind) + (hcReason == null ? "" : ",\"hc_reason\":" + Json.Quote(hcReason));

    // For a reason that has hc's own name as its kind.
    public Failure(string hcReason) : this(hcReason, hcReason) { }

    public Failure With(string name, string json)
    {
        _fields += "," + Json.Quote(name) + ":" + json;
        return this;
    }

    public override string ToString() => "{" + _fields + "}";
}
