// Options.

/// <summary>How a code is written and read.</summary>
public sealed class RootCodeOptions
{
    /// <summary>The characters of the code.</summary>
    public RootCodeAlphabet Alphabet { get; set; } = RootCodeAlphabet.Base36;

    /// <summary>The most characters in a code, not counting separators.</summary>
    public int Limit { get; set; } = RootCodeRuntime.Coder.DefaultLimit;

    /// <summary>Writes a hyphen after every this many characters, or none for 0. Reading ignores it.</summary>
    public int Groups { get; set; }

    /// <summary>An older version to write, for players who have not updated. Reading ignores it.</summary>
    public int? Version { get; set; }
}

/// <summary>The characters of a code. A code can only be read in the alphabet that it was written in.</summary>
public sealed class RootCodeAlphabet
{
    private const string Digits = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";

    internal readonly RootCodeRuntime.Radix Radix;

    private RootCodeAlphabet(string characters, int prime, string aliases = "")
    {
        Radix = new RootCodeRuntime.Radix(characters, prime, aliases);
    }

    /// <summary>0-9 and A-Z, read in either case. The default.</summary>
    public static RootCodeAlphabet Base36 { get; } = new RootCodeAlphabet(Digits, 53);

    /// <summary>0-9, A-Z and a-z. The shortest, for codes that are pasted and never typed.</summary>
    public static RootCodeAlphabet Base62 { get; } = new RootCodeAlphabet(Digits + "abcdefghijklmnopqrstuvwxyz", 71);

    /// <summary>Crockford's 32 characters, for codes that are typed by hand.</summary>
    public static RootCodeAlphabet Crockford { get; } =
        new RootCodeAlphabet("0123456789ABCDEFGHJKMNPQRSTVWXYZ", 251, "OIL");

    /// <summary>An alphabet of 2 to 62 different ASCII letters and digits. The first stands for zero.</summary>
    /// <exception cref="RootCodeException">The characters cannot form one.</exception>
    public static RootCodeAlphabet Custom(string characters)
    {
        return new RootCodeAlphabet(characters, RootCodeRuntime.Radix.PrimeOfCustom(characters));
    }
}
