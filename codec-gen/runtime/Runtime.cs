/// <summary>How a code is written and read.</summary>
public sealed class RootCodeOptions
{
    /// <summary>The characters of the code.</summary>
    public RootCodeAlphabet Alphabet { get; set; } = RootCodeAlphabet.Base36;

    /// <summary>The most characters in a code, not counting separators.</summary>
    public int Limit { get; set; } = RootCodec.Coder.DefaultLimit;

    /// <summary>Writes a hyphen after every this many characters, or none for 0. Reading ignores it.</summary>
    public int Groups { get; set; }

    /// <summary>An older version to write, for players who have not updated. Reading ignores it.</summary>
    public int? Version { get; set; }
}

/// <summary>The characters of a code. A code can only be read in the alphabet that it was written in.</summary>
public sealed class RootCodeAlphabet
{
    private const string Digits = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";

    internal readonly RootCodec.Radix Radix;

    private RootCodeAlphabet(string characters, int prime, string aliases = "")
    {
        Radix = new RootCodec.Radix(characters, prime, aliases);
    }

    /// <summary>0-9 and A-Z, read in either case. The default.</summary>
    public static RootCodeAlphabet Base36 { get; } = new RootCodeAlphabet(Digits, 53);

    /// <summary>0-9, A-Z and a-z. The shortest, for codes that are pasted and never typed.</summary>
    public static RootCodeAlphabet Base62 { get; } = new RootCodeAlphabet(Digits + "abcdefghijklmnopqrstuvwxyz", 71);

    /// <summary>Crockford's 32 characters, for codes that are typed by hand.</summary>
    public static RootCodeAlphabet Crockford { get; } =
        new RootCodeAlphabet("0123456789ABCDEFGHJKMNPQRSTVWXYZ", 251, "OIL");

    /// <summary>An alphabet of 2 to 62 different ASCII letters and digits, with the digit 0 first.</summary>
    public static RootCodeAlphabet Custom(string characters)
    {
        return new RootCodeAlphabet(characters, RootCodec.Radix.PrimeOfCustom(characters));
    }
}

/// <summary>What went wrong. All but NeedsMigration are named as in Rust's ErrorKind.</summary>
public enum RootCodeErrorKind
{
    /// <summary>The text holds no code.</summary>
    EmptyCode,
    /// <summary>The text holds a character that cannot be in a code.</summary>
    InvalidCharacter,
    /// <summary>The code is mistyped, incomplete, or a code for something else.</summary>
    Mistyped,
    /// <summary>The code is, or would be, longer than the limit.</summary>
    CodeTooLong,
    /// <summary>The code was written by a newer version.</summary>
    NewerVersion,
    /// <summary>The code holds a variant that a newer release may have added.</summary>
    UnknownVariant,
    /// <summary>The code is of a version that only a Rust migration can convert.</summary>
    NeedsMigration,
    /// <summary>A number lies outside its field's range, or is NaN.</summary>
    OutOfRange,
    /// <summary>A collection or a text is longer than its field allows.</summary>
    TooManyElements,
    /// <summary>A field holds something that its Rust type cannot, such as null.</summary>
    InvalidValue,
    /// <summary>The value cannot be written in the version that was asked for.</summary>
    NotInVersion,
    /// <summary>The characters given for a custom alphabet cannot form one.</summary>
    InvalidAlphabet,
    /// <summary>The schema file's model does not fit its type.</summary>
    InvalidModel,
}

/// <summary>A failure to write or read a code. The message of a failure to read can be shown to a player.</summary>
public sealed class RootCodeException : global::System.Exception
{
    internal RootCodeException(RootCodeErrorKind kind, string path, string message)
        : base(path == "" ? message : path + ": " + message)
    {
        Kind = kind;
        Path = path;
    }

    /// <summary>What went wrong.</summary>
    public RootCodeErrorKind Kind { get; }

    /// <summary>The field at fault, by the schema's names, such as party[2].hat. Empty when no one field is.</summary>
    public string Path { get; }

    /// <summary>With InvalidCharacter: the character, as it was given.</summary>
    public string Character { get; internal set; }

    /// <summary>With InvalidCharacter: its place in the text, counting code points from 1.</summary>
    public int? Position { get; internal set; }

    /// <summary>With NewerVersion and NeedsMigration: the version that the code names.</summary>
    public int? Found { get; internal set; }

    /// <summary>With NewerVersion: the newest version that this file reads.</summary>
    public int? Supported { get; internal set; }

    /// <summary>With CodeTooLong: the limit, in characters.</summary>
    public int? Limit { get; internal set; }
}

// Nothing below is public. It has its own namespace and imports so that no type of a game can shadow one that it uses.
namespace RootCodec
{
    using global::System;
    using global::System.Collections;
    using global::System.Collections.Generic;
    using global::System.Globalization;
    using global::System.Linq;
    using global::System.Numerics;
    using global::System.Text;
    using Choices = global::System.Collections.Generic.List<global::System.Numerics.BigInteger>;

    // ---- Errors ----

    /// <summary>The choices need more room than the code has, or are not spelled the one right way.</summary>
    internal sealed class Exhausted : Exception
    {
    }

    internal static class Errors
    {
        public static RootCodeException NewerVersion(string path, int found, int supported)
        {
            var message = $"the code was made by version {found}, and only up to {supported} can be read; "
                + "update to load it, or check it for typos if there is no update";
            return new RootCodeException(RootCodeErrorKind.NewerVersion, path, message)
            {
                Found = found,
                Supported = supported,
            };
        }

        public static RootCodeException UnknownVariant(string path, BigInteger tag)
        {
            var message = $"no variant has the tag {tag}; a newer release may have added it, so update to load this";
            return new RootCodeException(RootCodeErrorKind.UnknownVariant, path, message);
        }

        public static RootCodeException TooLong(int limit, string message)
        {
            return new RootCodeException(RootCodeErrorKind.CodeTooLong, "", message) { Limit = limit };
        }

        public static RootCodeException OutOfRange(string path, object value, object min, object max)
        {
            const string Format = "{0} is outside {1}..={2}; keep the value in range";
            var message = string.Format(CultureInfo.InvariantCulture, Format, value, min, max);
            return new RootCodeException(RootCodeErrorKind.OutOfRange, path, message);
        }

        public static RootCodeException InvalidValue(string path, string message)
        {
            return new RootCodeException(RootCodeErrorKind.InvalidValue, path, message);
        }

        public static RootCodeException NotInVersion(string path, string message)
        {
            return new RootCodeException(RootCodeErrorKind.NotInVersion, path, message);
        }

        public static RootCodeException InvalidModel()
        {
            var message = "the model does not fit its version; export the schema file and generate this file again";
            return new RootCodeException(RootCodeErrorKind.InvalidModel, "", message);
        }
    }

    // ---- Layouts: between a value and its choices ----

    /// <summary>What the generated tables are written with.</summary>
    internal abstract class Tables
    {
        public static T[] Filled<T>(int length, Func<T> element)
        {
            var elements = new T[length];
            for (var index = 0; index < length; index++) elements[index] = element();
            return elements;
        }

        protected static BigInteger Big(string digits) => BigInteger.Parse(digits, CultureInfo.InvariantCulture);

        protected static Layout Bool() => new BoolLayout();

        protected static Layout Integer(
            BigInteger min, BigInteger max, Func<BigInteger, object> narrow, bool nonZero = false, bool clamp = false)
        {
            return new IntegerLayout(min, max, clamp, narrow, value => !(nonZero && value.IsZero));
        }

        protected static Layout Character(int min, int max, bool clamp = false)
        {
            Func<BigInteger, object> text = value => char.ConvertFromUtf32((int)value);
            return new IntegerLayout(min, max, clamp, text, value => value < 0xD800 || value > 0xDFFF);
        }

        protected static Layout Float(int bits) => new FloatLayout(bits);

        protected static Layout Quantized(int bits, double min, double max, long levels, bool clamp = false)
        {
            return new QuantizedLayout(bits, min, max, levels, clamp);
        }

        protected static Layout Text(long maxLen) => new TextLayout(maxLen);

        protected static Layout Option(Layout item) => new OptionLayout(item);

        protected static Layout Array<T>(long length, Layout item, bool unordered = false)
        {
            var order = unordered ? Order.Sorted : Order.Kept;
            return new SequenceLayout(length, true, order, item, elements => Cast<T>(elements).ToArray());
        }

        protected static Layout List<T>(long maxLen, Layout item, bool unordered = false)
        {
            var order = unordered ? Order.Sorted : Order.Kept;
            return new SequenceLayout(maxLen, false, order, item, elements => Cast<T>(elements));
        }

        protected static Layout Set<T>(long maxLen, Layout item, bool hashed = false)
        {
            Func<object[], object> join = keys => hashed ? (object)new HashSet<T>(Cast<T>(keys)) : Cast<T>(keys);
            return new SequenceLayout(maxLen, false, Order.Distinct, item, join);
        }

        protected static Layout Map<TKey, TValue>(long maxLen, Layout key, Layout value, bool hashed = false)
        {
            return new MapLayout<TKey, TValue>(maxLen, key, value, hashed);
        }

        protected static Layout Tuple<T>(Func<T, object[]> split, Func<object[], T> join, params Layout[] items)
        {
            var fields = items.Select((item, index) => Field($"{index}", item)).ToArray();
            return new RecordLayout(value => value is T, value => split((T)value), parts => join(parts), fields, false);
        }

        protected static RecordLayout Struct<T>(Func<T, object[]> split, Func<object[], T> join, params Member[] fields)
        {
            var isNewtype = fields.Length == 1 && fields[0].Name == "0";
            return new RecordLayout(
                value => value is T, value => split((T)value), parts => join(parts), fields, isNewtype);
        }

        protected static RecordLayout Constant(object constant)
        {
            return new RecordLayout(
                value => constant.Equals(value), value => new object[0], parts => constant, new Member[0], false);
        }

        protected static Member Field(string name, Layout layout) => new Member(name, layout);

        protected static Layout Enum(int? tagBits, params Case[] variants) => new EnumLayout(tagBits, variants);

        protected static Case Variant(string name, int since, BigInteger? tag, RecordLayout data)
        {
            return new Case { Name = name, Since = since, Tag = tag, Data = data };
        }

        protected static Layout Versioned(int version, Layout previous, Layout body)
        {
            return new VersionedLayout(version, previous, body);
        }

        private static List<T> Cast<T>(object[] elements)
        {
            var list = new List<T>(elements.Length);
            foreach (var element in elements) list.Add((T)element);
            return list;
        }
    }

    /// <summary>Where in a type or a value something is.</summary>
    internal sealed class Place
    {
        /// <summary>As the current version, this selects every newest layout.</summary>
        public const int MaxVersion = 127;

        public readonly string Path;
        public readonly int Version;
        /// <summary>The product of the lengths of the arrays around it that have separate slots.</summary>
        public readonly long Copies;

        public Place(string path, int version, long copies = 1)
        {
            Path = path;
            Version = version;
            Copies = copies;
        }

        public Place Field(string name) => new Place(Path == "" ? name : Path + "." + name, Version, Copies);

        public Place Element(int index, long length = 1) => new Place($"{Path}[{index}]", Version, Copies * length);

        public Place AnyElement() => new Place(Path + "[]", Version, Copies);

        public Place At(int version) => new Place(Path, version, Copies);
    }

    internal sealed class ChoiceReader
    {
        public readonly Choices All;
        /// <summary>What to load in place of the levels, in turn, since a default need not lie on one.</summary>
        public readonly Queue<double> Floats;
        public int Position;

        public ChoiceReader(Choices choices, params double[] floats)
        {
            All = choices;
            Floats = new Queue<double>(floats);
        }

        public BigInteger Take() => All[Position++];
    }

    internal abstract class Layout
    {
        public virtual int NewestVersion => 1;

        /// <summary>The oldest version that needs no migration.</summary>
        public virtual int FirstVersion => 1;

        /// <summary>The order of sorted collections: the first choice that differs decides.</summary>
        public static int Compare(Choices a, Choices b)
        {
            for (var index = 0; index < a.Count && index < b.Count; index++)
            {
                if (a[index] != b[index]) return a[index].CompareTo(b[index]);
            }
            return a.Count - b.Count;
        }

        /// <summary>What follows the version.</summary>
        public virtual Layout BodyAt(int version) => this;

        public virtual void Pack(object value, Place place, Choices choices)
        {
            if (value == null) throw Errors.InvalidValue(place.Path, "the value is null; give it one");
            PackPresent(value, place, choices);
        }

        public Choices ChoicesOf(object value, Place place)
        {
            var choices = new Choices();
            Pack(value, place, choices);
            return choices;
        }

        public abstract object Unpack(ChoiceReader reader, Place place);

        /// <summary>Unpacks what follows the version.</summary>
        public object UnpackBody(ChoiceReader reader, Place place)
        {
            var value = BodyAt(place.Version).Unpack(reader, place);
            if (place.Version >= FirstVersion) return value;
            var message = $"the code was made by version {place.Version}, which only the game can convert; "
                + "load it in the game and share it again";
            throw new RootCodeException(RootCodeErrorKind.NeedsMigration, place.Path, message) { Found = place.Version };
        }

        public abstract List<Step> Plan(Planner planner, Place place);

        protected static void PackLength(int length, long maxLen, string unit, Place place, Choices choices)
        {
            if (length > maxLen)
            {
                var message = $"{length} {unit} are more than the {maxLen} allowed; shorten it";
                throw new RootCodeException(RootCodeErrorKind.TooManyElements, place.Path, message);
            }
            choices.Add(length);
        }

        /// <summary>Packs the keys in rising order, and returns their indices in that order.</summary>
        protected static int[] PackSorted(Layout layout, object[] keys, bool repeats, Place place, Choices choices)
        {
            var packed = keys.Select((key, index) => layout.ChoicesOf(key, place.Element(index))).ToArray();
            var order = Enumerable.Range(0, keys.Length).ToArray();
            Array.Sort(order, (a, b) => Compare(packed[a], packed[b]) == 0 ? a - b : Compare(packed[a], packed[b]));
            for (var rank = 0; rank < order.Length; rank++)
            {
                if (!repeats && rank > 0 && Compare(packed[order[rank - 1]], packed[order[rank]]) == 0)
                {
                    throw Errors.InvalidValue(place.Element(order[rank]).Path, "two keys are stored alike; remove one");
                }
                choices.AddRange(packed[order[rank]]);
            }
            return order;
        }

        protected static object[] UnpackSorted(Layout layout, int length, bool repeats, ChoiceReader reader, Place place)
        {
            var keys = new object[length];
            Choices before = null;
            for (var index = 0; index < length; index++)
            {
                var start = reader.Position;
                keys[index] = layout.Unpack(reader, place.Element(index));
                var choices = reader.All.GetRange(start, reader.Position - start);
                var order = before == null ? -1 : Compare(before, choices);
                if (order > 0 || (order == 0 && !repeats)) throw new Exhausted();
                before = choices;
            }
            return keys;
        }

        protected abstract void PackPresent(object value, Place place, Choices choices);
    }

    /// <summary>A value that is one choice.</summary>
    internal abstract class LeafLayout : Layout
    {
        private readonly BigInteger count;

        protected LeafLayout(BigInteger count)
        {
            this.count = count;
        }

        public override object Unpack(ChoiceReader reader, Place place) => ValueOf(reader.Take());

        public override List<Step> Plan(Planner planner, Place place) => planner.Leaf(count);

        protected override void PackPresent(object value, Place place, Choices choices)
        {
            choices.Add(IndexOf(value, place.Path));
        }

        protected abstract BigInteger IndexOf(object value, string path);

        protected abstract object ValueOf(BigInteger index);
    }

    internal sealed class BoolLayout : LeafLayout
    {
        public BoolLayout() : base(2)
        {
        }

        protected override BigInteger IndexOf(object value, string path) => (bool)value ? 1 : 0;

        protected override object ValueOf(BigInteger index) => index.IsOne;
    }

    internal sealed class IntegerLayout : LeafLayout
    {
        private readonly BigInteger min, max;
        private readonly bool clamp;
        private readonly Func<BigInteger, object> narrow;
        private readonly Func<BigInteger, bool> isAllowed;

        public IntegerLayout(
            BigInteger min, BigInteger max, bool clamp, Func<BigInteger, object> narrow, Func<BigInteger, bool> isAllowed)
            : base(max - min + 1)
        {
            this.min = min;
            this.max = max;
            this.clamp = clamp;
            this.narrow = narrow;
            this.isAllowed = isAllowed;
        }

        protected override BigInteger IndexOf(object value, string path)
        {
            var given = Widen(value, path);
            if (!isAllowed(given)) throw Errors.InvalidValue(path, $"expected any other number, not {given}");
            var nearest = given < min ? min : given > max ? max : given;
            if (nearest != given && !(clamp && isAllowed(nearest))) throw Errors.OutOfRange(path, given, min, max);
            return nearest - min;
        }

        protected override object ValueOf(BigInteger index)
        {
            if (!isAllowed(min + index)) throw new Exhausted();
            return narrow(min + index);
        }

        private static BigInteger Widen(object value, string path)
        {
            if (value is BigInteger) return (BigInteger)value;
            if (value is ulong) return (ulong)value;
            var text = value as string;
            if (text == null) return Convert.ToInt64(value, CultureInfo.InvariantCulture);
            if (text.Length == 1 && !char.IsSurrogate(text[0])) return (int)text[0];
            if (text.Length == 2 && char.IsSurrogatePair(text, 0)) return char.ConvertToUtf32(text, 0);
            throw Errors.InvalidValue(path, "expected one character");
        }
    }

    internal sealed class FloatLayout : LeafLayout
    {
        private readonly int bits;

        public FloatLayout(int bits) : base(BigInteger.One << bits)
        {
            this.bits = bits;
        }

        protected override BigInteger IndexOf(object value, string path)
        {
            if (bits == 32) return BitConverter.ToUInt32(BitConverter.GetBytes((float)value), 0);
            return BitConverter.ToUInt64(BitConverter.GetBytes((double)value), 0);
        }

        protected override object ValueOf(BigInteger index)
        {
            if (bits == 32) return BitConverter.ToSingle(BitConverter.GetBytes((uint)index), 0);
            return BitConverter.ToDouble(BitConverter.GetBytes((ulong)index), 0);
        }
    }

    /// <summary>All arithmetic is on doubles, and a float is always boxed, which leaves it no extra precision.</summary>
    internal sealed class QuantizedLayout : LeafLayout
    {
        private readonly bool isSingle, clamp;
        private readonly double min, max, last;

        public QuantizedLayout(int bits, double min, double max, long levels, bool clamp) : base(levels)
        {
            isSingle = bits == 32;
            last = levels - 1;
            this.min = min;
            this.max = max;
            this.clamp = clamp;
        }

        public override object Unpack(ChoiceReader reader, Place place)
        {
            var level = reader.Take();
            return reader.Floats.Count > 0 ? Box(reader.Floats.Dequeue()) : ValueOf(level);
        }

        protected override BigInteger IndexOf(object value, string path)
        {
            var given = isSingle ? (double)(float)value : (double)value;
            var limited = clamp && given < min ? min : clamp && given > max ? max : given;
            var position = Rounded(Rounded(limited - min) * Rounded(last / Rounded(max - min)));
            if (!(position >= -0.5 && position <= last + 0.5)) throw Errors.OutOfRange(path, value, Box(min), Box(max));
            var below = Math.Floor(position);
            var roundsUp = position - below > 0.5 || (position - below == 0.5 && below % 2 != 0);
            return (long)Math.Min(roundsUp ? below + 1 : below, last);
        }

        protected override object ValueOf(BigInteger index)
        {
            double level = (long)index;
            if (level == 0 || level == last) return Box(level == 0 ? min : max);
            return Box(Rounded(Rounded(Rounded(min * (last - level)) + Rounded(max * level)) / last));
        }

        /// <summary>Keeps a compiler from fusing the next operation with this one, or keeping extra precision.</summary>
        private static double Rounded(double value)
        {
            return BitConverter.Int64BitsToDouble(BitConverter.DoubleToInt64Bits(value));
        }

        private object Box(double value) => isSingle ? (object)(float)value : value;
    }

    internal sealed class TextLayout : Layout
    {
        private static readonly Encoding Utf8 = new UTF8Encoding(false, true);

        private readonly long maxLen;

        public TextLayout(long maxLen)
        {
            this.maxLen = maxLen;
        }

        public override object Unpack(ChoiceReader reader, Place place)
        {
            var bytes = Tables.Filled((int)reader.Take(), () => (byte)reader.Take());
            try
            {
                return Utf8.GetString(bytes);
            }
            catch (DecoderFallbackException)
            {
                throw new Exhausted();
            }
        }

        public override List<Step> Plan(Planner planner, Place place)
        {
            return new List<Step> { new ListStep { Length = planner.NextSlot(maxLen + 1), Values = planner.Leaf(256) } };
        }

        protected override void PackPresent(object value, Place place, Choices choices)
        {
            byte[] bytes;
            try
            {
                bytes = Utf8.GetBytes((string)value);
            }
            catch (EncoderFallbackException)
            {
                throw Errors.InvalidValue(place.Path, "the text holds half of a surrogate pair; remove it");
            }
            PackLength(bytes.Length, maxLen, "bytes of UTF-8", place, choices);
            foreach (var each in bytes) choices.Add(each);
        }
    }

    internal sealed class OptionLayout : Layout
    {
        private readonly Layout item;

        public OptionLayout(Layout item)
        {
            this.item = item;
        }

        public override void Pack(object value, Place place, Choices choices)
        {
            choices.Add(value == null ? 0 : 1);
            if (value != null) PackPresent(value, place, choices);
        }

        public override object Unpack(ChoiceReader reader, Place place)
        {
            return reader.Take().IsZero ? null : item.Unpack(reader, place);
        }

        public override List<Step> Plan(Planner planner, Place place)
        {
            return planner.Branch(
                Selects.Presence, 2, place, new Choices { 0, 1 },
                (inner, tag) => tag.IsZero ? new List<Step>() : item.Plan(inner, place));
        }

        protected override void PackPresent(object value, Place place, Choices choices) => item.Pack(value, place, choices);
    }

    internal enum Order
    {
        Kept,
        Sorted,
        Distinct,
    }

    /// <summary>An array, a list or a set.</summary>
    internal sealed class SequenceLayout : Layout
    {
        private const int MaxUnrolled = 64;

        private readonly long maxLen;
        private readonly bool isFixed;
        private readonly Order order;
        private readonly Layout item;
        private readonly Func<object[], object> join;

        public SequenceLayout(long maxLen, bool isFixed, Order order, Layout item, Func<object[], object> join)
        {
            this.maxLen = maxLen;
            this.isFixed = isFixed;
            this.order = order;
            this.item = item;
            this.join = join;
        }

        public override object Unpack(ChoiceReader reader, Place place)
        {
            var length = isFixed ? (int)maxLen : (int)reader.Take();
            if (order != Order.Kept) return join(UnpackSorted(item, length, order == Order.Sorted, reader, place));
            return join(Enumerable.Range(0, length).Select(index => item.Unpack(reader, place.Element(index))).ToArray());
        }

        public override List<Step> Plan(Planner planner, Place place)
        {
            if (isFixed && order == Order.Kept && place.Copies * maxLen <= MaxUnrolled)
            {
                var steps = new List<Step>();
                for (var index = 0; index < maxLen; index++) steps.AddRange(item.Plan(planner, place.Element(index, maxLen)));
                return steps;
            }
            var list = isFixed ? new ListStep { FixedLength = maxLen } : new ListStep { Length = planner.NextSlot(maxLen + 1) };
            if (order == Order.Kept) list.Values = item.Plan(planner, place.AnyElement());
            else planner.AddKeys(list, item, order == Order.Sorted, place.AnyElement());
            return new List<Step> { list };
        }

        protected override void PackPresent(object value, Place place, Choices choices)
        {
            var elements = new List<object>();
            foreach (var element in (IEnumerable)value) elements.Add(element);
            if (isFixed && elements.Count != maxLen)
            {
                throw Errors.InvalidValue(place.Path, $"expected an array of {maxLen}, not an array of {elements.Count}");
            }
            if (!isFixed) PackLength(elements.Count, maxLen, "elements", place, choices);
            if (order != Order.Kept) PackSorted(item, elements.ToArray(), order == Order.Sorted, place, choices);
            else for (var index = 0; index < elements.Count; index++) item.Pack(elements[index], place.Element(index), choices);
        }
    }

    internal sealed class MapLayout<TKey, TValue> : Layout
    {
        private readonly long maxLen;
        private readonly Layout keyLayout, valueLayout;
        private readonly bool hashed;

        public MapLayout(long maxLen, Layout keyLayout, Layout valueLayout, bool hashed)
        {
            this.maxLen = maxLen;
            this.keyLayout = keyLayout;
            this.valueLayout = valueLayout;
            this.hashed = hashed;
        }

        public override object Unpack(ChoiceReader reader, Place place)
        {
            var keys = UnpackSorted(keyLayout, (int)reader.Take(), false, reader, place);
            ICollection<KeyValuePair<TKey, TValue>> map = new List<KeyValuePair<TKey, TValue>>();
            if (hashed) map = new Dictionary<TKey, TValue>();
            for (var index = 0; index < keys.Length; index++)
            {
                var value = (TValue)valueLayout.Unpack(reader, place.Element(index));
                map.Add(new KeyValuePair<TKey, TValue>((TKey)keys[index], value));
            }
            return map;
        }

        public override List<Step> Plan(Planner planner, Place place)
        {
            var list = new ListStep { Length = planner.NextSlot(maxLen + 1) };
            planner.AddKeys(list, keyLayout, false, place.AnyElement().Field("(key)"));
            list.Values = valueLayout.Plan(planner, place.AnyElement());
            return new List<Step> { list };
        }

        protected override void PackPresent(object value, Place place, Choices choices)
        {
            var entries = new List<KeyValuePair<TKey, TValue>>((IEnumerable<KeyValuePair<TKey, TValue>>)value);
            PackLength(entries.Count, maxLen, "elements", place, choices);
            var keys = entries.ConvertAll(entry => (object)entry.Key).ToArray();
            foreach (var index in PackSorted(keyLayout, keys, false, place, choices))
            {
                valueLayout.Pack(entries[index].Value, place.Element(index), choices);
            }
        }
    }

    /// <summary>A field in all its versions.</summary>
    internal sealed class Member
    {
        public readonly string Name;

        private readonly Layout newest;
        private readonly List<KeyValuePair<int, Layout>> older = new List<KeyValuePair<int, Layout>>();
        private int since = 1;
        private Choices defaultChoices;
        private double[] defaultFloats = { };

        public Member(string name, Layout layout)
        {
            Name = name;
            newest = layout;
        }

        /// <summary>Gives the version that added it, and the choices of its value before that.</summary>
        public Member Since(int version, params BigInteger[] choices)
        {
            since = version;
            defaultChoices = new Choices(choices);
            return this;
        }

        /// <summary>Gives the quantized floats of that value.</summary>
        public Member Floats(params double[] floats)
        {
            defaultFloats = floats;
            return this;
        }

        /// <summary>Gives its layout up to and including a version, the oldest first.</summary>
        public Member Was(int version, Layout layout)
        {
            older.Add(new KeyValuePair<int, Layout>(version, layout));
            return this;
        }

        public void Pack(object value, Place place, Choices choices)
        {
            if (place.Version >= since)
            {
                LayoutAt(place.Version).Pack(value, place, choices);
            }
            else if (Layout.Compare(newest.ChoicesOf(value, place.At(Place.MaxVersion)), defaultChoices) != 0)
            {
                throw Errors.NotInVersion(place.Path, $"only its default fits a version before {since}; write a newer version");
            }
        }

        public object Unpack(ChoiceReader reader, Place place)
        {
            if (place.Version >= since) return LayoutAt(place.Version).Unpack(reader, place);
            return newest.Unpack(new ChoiceReader(defaultChoices, defaultFloats), place.At(Place.MaxVersion));
        }

        public List<Step> Plan(Planner planner, Place place)
        {
            return place.Version >= since ? LayoutAt(place.Version).Plan(planner, place) : new List<Step>();
        }

        private Layout LayoutAt(int version) => older.Find(was => version <= was.Key).Value ?? newest;
    }

    /// <summary>A struct, a tuple, or the data of a variant.</summary>
    internal sealed class RecordLayout : Layout
    {
        public readonly Func<object, bool> Holds;

        private readonly Func<object, object[]> split;
        private readonly Func<object[], object> join;
        private readonly Member[] fields;
        private readonly bool isNewtype;

        public RecordLayout(
            Func<object, bool> holds, Func<object, object[]> split, Func<object[], object> join, Member[] fields, bool isNewtype)
        {
            Holds = holds;
            this.split = split;
            this.join = join;
            this.fields = fields;
            this.isNewtype = isNewtype;
        }

        public override object Unpack(ChoiceReader reader, Place place)
        {
            return join(fields.Select(field => field.Unpack(reader, Inside(place, field))).ToArray());
        }

        public override List<Step> Plan(Planner planner, Place place)
        {
            return fields.SelectMany(field => field.Plan(planner, Inside(place, field))).ToList();
        }

        protected override void PackPresent(object value, Place place, Choices choices)
        {
            var parts = split(value);
            for (var index = 0; index < fields.Length; index++)
            {
                fields[index].Pack(parts[index], Inside(place, fields[index]), choices);
            }
        }

        private Place Inside(Place place, Member field) => isNewtype ? place : place.Field(field.Name);
    }

    /// <summary>A variant.</summary>
    internal sealed class Case
    {
        public string Name;
        public int Since;
        public BigInteger? Tag;
        public RecordLayout Data;
    }

    internal sealed class EnumLayout : Layout
    {
        private readonly int? tagBits;
        private readonly Case[] variants;

        public EnumLayout(int? tagBits, Case[] variants)
        {
            this.tagBits = tagBits;
            this.variants = variants;
        }

        public override object Unpack(ChoiceReader reader, Place place)
        {
            var tag = reader.Take();
            Case variant;
            if (!VariantsAt(place.Version).TryGetValue(tag, out variant)) throw Errors.UnknownVariant(place.Path, tag);
            return variant.Data.Unpack(reader, place.Field(variant.Name));
        }

        public override List<Step> Plan(Planner planner, Place place)
        {
            var present = VariantsAt(place.Version);
            var count = tagBits.HasValue ? BigInteger.One << tagBits.Value : Math.Max(present.Count, 1);
            var tags = new Choices(present.Keys);
            tags.Sort((a, b) => a.CompareTo(b));
            return planner.Branch(
                Selects.Variant, count, place, tags,
                (inner, tag) => present[tag].Data.Plan(inner, place.Field(present[tag].Name)));
        }

        protected override void PackPresent(object value, Place place, Choices choices)
        {
            var variant = Array.Find(variants, each => each.Data.Holds(value));
            if (variant == null) throw Errors.InvalidValue(place.Path, "the value is none of the enum's variants");
            if (variant.Since > place.Version)
            {
                throw Errors.NotInVersion(place.Path, $"`{variant.Name}` needs version {variant.Since}; write that version");
            }
            choices.Add(variant.Tag ?? variants.TakeWhile(each => each != variant).Count(each => each.Since <= place.Version));
            variant.Data.Pack(value, place.Field(variant.Name), choices);
        }

        private Dictionary<BigInteger, Case> VariantsAt(int version)
        {
            var present = new Dictionary<BigInteger, Case>();
            foreach (var variant in variants)
            {
                if (variant.Since <= version) present.Add(variant.Tag ?? present.Count, variant);
            }
            return present;
        }
    }

    internal sealed class VersionedLayout : Layout
    {
        private readonly int newest;
        private readonly Layout previous, body;

        public VersionedLayout(int newest, Layout previous, Layout body)
        {
            this.newest = newest;
            this.previous = previous;
            this.body = body;
        }

        public override int NewestVersion => newest;

        public override int FirstVersion => previous == null ? 1 : previous.NewestVersion + 1;

        public override Layout BodyAt(int version) => version < FirstVersion ? previous.BodyAt(version) : body;

        public override object Unpack(ChoiceReader reader, Place place) => UnpackBody(reader, place.At((int)reader.Take()));

        public override List<Step> Plan(Planner planner, Place place)
        {
            var tags = new Choices();
            while (tags.Count < newest) tags.Add(tags.Count + 1);
            return planner.Branch(
                Selects.Version, 128, place, tags, (inner, tag) => BodyAt((int)tag).Plan(inner, place.At((int)tag)));
        }

        protected override void PackPresent(object value, Place place, Choices choices)
        {
            choices.Add(newest);
            body.Pack(value, place.At(newest), choices);
        }
    }

    // ---- Plans: the slots of one version, with the odds that its model gives them ----

    /// <summary>A place where a choice is made.</summary>
    internal sealed class Slot
    {
        public readonly BigInteger Count;
        /// <summary>For a branch, the outcomes whose slots have lines in the model.</summary>
        public readonly Choices Cases = new Choices();
        /// <summary>The line's "base", "weights" or "keys", or null if the slot is dense.</summary>
        public readonly string Odds;
        /// <summary>The indices or keys on the line.</summary>
        public readonly Choices Listed = new Choices();
        /// <summary>For "weights": those of the listed indices, and then of all others if there are any.</summary>
        public readonly Choices Weights = new Choices();
        /// <summary>For "keys": the weights of yes and no for each key, or none for a bare one.</summary>
        public readonly List<Choices> Answers = new List<Choices>();

        public Slot(BigInteger count)
        {
            Count = count;
        }

        public Slot(string line)
        {
            var words = line.Split(' ');
            Count = Parse(words[1].Substring("0..=".Length)) + 1;
            foreach (var word in words.Skip(2))
            {
                var parts = word.Split(':', '/');
                if (word == "base" || word == "weights" || word == "keys")
                {
                    Odds = word;
                }
                else if (Odds != null)
                {
                    if (parts[0] != "other") Listed.Add(Parse(parts[0]));
                    var weights = new Choices();
                    for (var index = 1; index < parts.Length; index++) weights.Add(Parse(parts[index]));
                    if (Odds == "keys") Answers.Add(weights);
                    else Weights.AddRange(weights);
                }
                else if (word != "cases")
                {
                    Cases.Add(Parse(word));
                }
            }
        }

        private static BigInteger Parse(string digits) => BigInteger.Parse(digits, CultureInfo.InvariantCulture);
    }

    internal abstract class Step
    {
        /// <summary>The indices are those of the list elements that the step is in.</summary>
        public abstract void Walk(Coder coder, List<int> indices);

        /// <summary>Adds the counts of its choices, and says whether every value makes the same few.</summary>
        public abstract bool AddFixedRun(Choices counts);
    }

    internal sealed class LeafStep : Step
    {
        public Slot Slot;

        public override void Walk(Coder coder, List<int> indices) => coder.Choice(Slot);

        public override bool AddFixedRun(Choices counts)
        {
            counts.Add(Slot.Count);
            return counts.Count <= Planner.MaxKeySize;
        }
    }

    internal enum Selects
    {
        Variant,
        Presence,
        Version,
    }

    internal sealed class BranchStep : Step
    {
        public readonly Dictionary<BigInteger, List<Step>> Arms = new Dictionary<BigInteger, List<Step>>();
        public Selects Selects;
        public Slot Slot;
        /// <summary>With [] for the index in each list.</summary>
        public string Path;

        public override void Walk(Coder coder, List<int> indices)
        {
            var tag = coder.Choice(Slot, Selects == Selects.Version);
            List<Step> arm;
            if (!Arms.TryGetValue(tag, out arm)) throw NoArm(tag, indices);
            foreach (var step in arm) step.Walk(coder, indices);
        }

        public override bool AddFixedRun(Choices counts)
        {
            counts.Add(Slot.Count);
            return Selects == Selects.Variant && Arms.Values.All(arm => arm.Count == 0) && counts.Count <= Planner.MaxKeySize;
        }

        private Exception NoArm(BigInteger tag, List<int> indices)
        {
            var path = Path;
            foreach (var index in indices) path = path.Insert(path.IndexOf("[]", StringComparison.Ordinal) + 1, $"{index}");
            if (Selects == Selects.Version) return Errors.NewerVersion(path, (int)tag, Arms.Count);
            return Arms.Count == 0 ? (Exception)new Exhausted() : Errors.UnknownVariant(path, tag);
        }
    }

    /// <summary>A length, then a key for each element, then a value for each.</summary>
    internal sealed class ListStep : Step
    {
        /// <summary>The slot of the length, or null for an array.</summary>
        public Slot Length;
        public long FixedLength;
        /// <summary>The keys, unless they are coded in turn.</summary>
        public RankedKeys Ranked;
        public List<Step> Keys = new List<Step>();
        public List<Step> Values = new List<Step>();

        public override void Walk(Coder coder, List<int> indices)
        {
            var length = Length == null ? FixedLength : (long)coder.Choice(Length);
            if (Ranked != null) coder.Keys(Ranked, length);
            WalkElements(Keys, length, coder, indices);
            WalkElements(Values, length, coder, indices);
        }

        public override bool AddFixedRun(Choices counts)
        {
            if (Length != null || FixedLength > Planner.MaxKeySize || Ranked != null || Keys.Count > 0) return false;
            return Enumerable.Range(0, (int)FixedLength).All(index => Values.All(step => step.AddFixedRun(counts)));
        }

        private static void WalkElements(List<Step> steps, long length, Coder coder, List<int> indices)
        {
            for (var index = 0; index < length && steps.Count > 0; index++)
            {
                indices.Add(index);
                foreach (var step in steps) step.Walk(coder, indices);
                indices.RemoveAt(indices.Count - 1);
            }
        }
    }

    internal sealed class RankedKeys
    {
        public Slot Slot;
        /// <summary>The counts of a key's choices, which are the digits of one number.</summary>
        public Choices Digits;
        public bool Repeats;
    }

    internal sealed class Planner
    {
        public const int MaxKeySize = 128;

        private static readonly Planner Dense = new Planner(null);

        /// <summary>The lines that are still to come, or null where all is dense.</summary>
        private readonly Queue<string> lines;

        private Planner(string[] lines)
        {
            this.lines = lines == null ? null : new Queue<string>(lines);
        }

        public static List<Step> Plan(Layout root, int version, string[] lines)
        {
            var planner = new Planner(lines);
            var steps = root.BodyAt(version).Plan(planner, new Place("", version));
            if (planner.lines?.Count > 0) throw Errors.InvalidModel();
            return steps;
        }

        public Slot NextSlot(BigInteger count, bool holdsKeys = false)
        {
            if (lines == null) return new Slot(count);
            if (lines.Count == 0) throw Errors.InvalidModel();
            var slot = new Slot(lines.Dequeue());
            if (slot.Count != count || (slot.Odds != null && (slot.Odds == "keys") != holdsKeys)) throw Errors.InvalidModel();
            return slot;
        }

        public List<Step> Leaf(BigInteger count) => new List<Step> { new LeafStep { Slot = NextSlot(count) } };

        public List<Step> Branch(
            Selects selects, BigInteger count, Place place, Choices tags, Func<Planner, BigInteger, List<Step>> arm)
        {
            var branch = new BranchStep { Selects = selects, Slot = NextSlot(count), Path = place.Path };
            if (!branch.Slot.Cases.TrueForAll(tags.Contains)) throw Errors.InvalidModel();
            foreach (var tag in tags) branch.Arms.Add(tag, arm(branch.Slot.Cases.Contains(tag) ? this : Dense, tag));
            return new List<Step> { branch };
        }

        public void AddKeys(ListStep list, Layout key, bool repeats, Place place)
        {
            var dense = key.Plan(Dense, place);
            var digits = new Choices();
            var isFixedRun = dense.All(step => step.AddFixedRun(digits));
            var count = BigInteger.One;
            var bits = 0;
            foreach (var digit in digits)
            {
                count *= digit;
                for (var last = digit - 1; !last.IsZero; last >>= 1) bits++;
            }
            if (isFixedRun && bits <= MaxKeySize)
            {
                list.Ranked = new RankedKeys { Slot = NextSlot(count, true), Digits = digits, Repeats = repeats };
            }
            else
            {
                list.Keys = lines == null ? dense : key.Plan(this, place);
            }
        }
    }

    // ---- Intervals ----

    /// <summary>Makes choices. An encoder is told each outcome, and a decoder ignores what it is told.</summary>
    internal abstract class Channel
    {
        /// <summary>More bits than the code can hold.</summary>
        public readonly double MaxBits;

        /// <summary>The interval's size is Width / Total.</summary>
        protected BigInteger Width = 1, Total = 1;

        /// <summary>No digit holds more bits than this.</summary>
        private const double DigitBits = 6;

        protected Channel(int digits)
        {
            MaxBits = digits * DigitBits;
        }

        public abstract BigInteger Even(BigInteger known, BigInteger count);

        public abstract int Weighted(int known, Choices weights);

        public int Version(int known)
        {
            var version = (int)Even(known < 8 ? known : 0, 8);
            if (version != 0) return version;
            version = (int)Even(known, 128);
            if (version < 8) throw new Exhausted();
            return version;
        }

        protected static BigInteger SumOfFirst(Choices weights, int count)
        {
            var sum = BigInteger.Zero;
            for (var index = 0; index < count; index++) sum += weights[index];
            return sum;
        }
    }

    internal sealed class IntervalEncoder : Channel
    {
        private BigInteger low;
        /// <summary>It only bounds work, so no code depends on its rounding.</summary>
        private double bits;

        public IntervalEncoder(int limit) : base(limit)
        {
        }

        public override BigInteger Even(BigInteger known, BigInteger count)
        {
            Narrow(known, 1, count);
            return known;
        }

        public override int Weighted(int known, Choices weights)
        {
            Narrow(SumOfFirst(weights, known), weights[known], SumOfFirst(weights, weights.Count));
            return known;
        }

        /// <summary>The digits of the shortest code in the interval.</summary>
        public int[] Digits(Radix radix, int kind)
        {
            var needed = (Total + Width - 1) / Width * radix.Prime;
            var numbers = BigInteger.One;
            var length = 0;
            for (; numbers < needed; length++) numbers *= radix.Base;
            var point = (low * (numbers / radix.Prime) + Total - 1) / Total;
            var number = point * radix.Prime + (length + kind) % radix.Prime;
            var digits = new int[length];
            for (; length > 0; number /= radix.Base) digits[--length] = (int)(number % radix.Base);
            return digits;
        }

        private void Narrow(BigInteger start, BigInteger size, BigInteger sum)
        {
            bits += BigInteger.Log(sum, 2) - BigInteger.Log(size, 2);
            if (bits > MaxBits) throw new Exhausted();
            low = low * sum + start * Width;
            Width *= size;
            Total *= sum;
        }
    }

    internal sealed class IntervalDecoder : Channel
    {
        /// <summary>The points that a code of one digit fewer has.</summary>
        private readonly BigInteger shorter;
        /// <summary>The code's point lies offset / span of the way through the interval.</summary>
        private BigInteger offset, span;

        public IntervalDecoder(List<int> digits, Radix radix, int kind) : base(digits.Count)
        {
            var number = BigInteger.Zero;
            foreach (var digit in digits) number = number * radix.Base + digit;
            offset = number / radix.Prime;
            span = BigInteger.Pow(radix.Base, digits.Count) / radix.Prime;
            shorter = span / radix.Base;
            if (number % radix.Prime != (digits.Count + kind) % radix.Prime || offset >= span) throw new Exhausted();
        }

        public override BigInteger Even(BigInteger known, BigInteger count)
        {
            var outcome = offset * count / span;
            Narrow(outcome, 1, count);
            return outcome;
        }

        public override int Weighted(int known, Choices weights)
        {
            var sum = SumOfFirst(weights, weights.Count);
            var unit = offset * sum / span;
            var start = BigInteger.Zero;
            var outcome = 0;
            while (start + weights[outcome] <= unit) start += weights[outcome++];
            Narrow(start, weights[outcome], sum);
            return outcome;
        }

        /// <summary>Refuses the code unless an encoder would have written it for the choices that were read.</summary>
        public void Finish()
        {
            if (offset >= Total || shorter * Width >= Total) throw new Exhausted();
        }

        private void Narrow(BigInteger start, BigInteger size, BigInteger sum)
        {
            offset = offset * sum - start * span;
            span *= size;
            Width *= size;
            Total *= sum;
            if (span < Total) throw new Exhausted();
        }
    }

    // ---- Ranked keys ----

    /// <summary>Numbers the sorted lists of keys below a size.</summary>
    internal sealed class Ranking
    {
        private readonly BigInteger size;
        private readonly bool repeats;

        public Ranking(BigInteger size, bool repeats)
        {
            this.size = size;
            this.repeats = repeats;
        }

        private Ranking Lower => new Ranking((size + 1) / 2, repeats);

        private Ranking Upper => new Ranking(size / 2, repeats);

        /// <summary>How many lists of this length there are.</summary>
        public BigInteger Lists(int length, double maxBits = double.PositiveInfinity)
        {
            var pool = repeats ? size + length - 1 : size;
            if (length > pool) return 0;
            var steps = (int)BigInteger.Min(pool - length, length);
            var lists = BigInteger.One;
            for (var step = 0; step < steps; step++)
            {
                lists = lists * (pool - step) / (step + 1);
                if (BigInteger.Log(lists, 2) > maxBits) throw new Exhausted();
            }
            return lists;
        }

        public BigInteger Rank(Choices keys)
        {
            if (keys.Count <= 1 || size.IsOne) return keys.Count == 0 ? BigInteger.Zero : keys[0];
            var middle = Lower.size;
            var low = keys.FindAll(key => key < middle);
            var high = keys.GetRange(low.Count, keys.Count - low.Count).ConvertAll(key => key - middle);
            BigInteger before;
            Split(keys.Count, (inUpper, end) => inUpper == high.Count, out before);
            return before + Lower.Rank(low) * Upper.Lists(high.Count) + Upper.Rank(high);
        }

        /// <summary>Adds the keys of the list at a rank, each raised by first.</summary>
        public void Unrank(BigInteger rank, int length, BigInteger first, Choices keys)
        {
            if (length <= 1 || size.IsOne)
            {
                for (var index = 0; index < length; index++) keys.Add(first + rank);
                return;
            }
            BigInteger before;
            var high = Split(length, (inUpper, end) => rank < end, out before);
            var upperLists = Upper.Lists(high);
            Lower.Unrank((rank - before) / upperLists, length - high, first, keys);
            Upper.Unrank((rank - before) % upperLists, high, first + Lower.size, keys);
        }

        /// <summary>The factor by which one more key multiplies the lists, before dividing by their length.</summary>
        private BigInteger Growth(int length) => repeats ? size + length : size - length;

        /// <summary>Moves keys to the upper half until isFound, and counts the lists that have fewer there.</summary>
        private int Split(int length, Func<int, BigInteger, bool> isFound, out BigInteger before)
        {
            Ranking lower = Lower, upper = Upper;
            var inUpper = repeats ? 0 : (int)BigInteger.Max(0, length - lower.size);
            var lists = lower.Lists(length - inUpper) * upper.Lists(inUpper);
            for (before = 0; !isFound(inUpper, before + lists); inUpper++)
            {
                before += lists;
                lists *= upper.Growth(inUpper) * (length - inUpper);
                lists /= lower.Growth(length - inUpper - 1) * (inUpper + 1);
            }
            return inUpper;
        }
    }

    // ---- Between choices and an interval ----

    /// <summary>Codes the choices of one value, in either direction.</summary>
    internal sealed class Coder
    {
        public const int DefaultLimit = 10000;

        /// <summary>The choices so far.</summary>
        public readonly Choices Made = new Choices();

        private const int MaxWeighted = 16384;
        private const long KeysPerDigit = 8;

        private readonly Channel channel;
        /// <summary>All the choices when encoding, and otherwise null.</summary>
        private readonly Choices given;
        private readonly Dictionary<Slot, int> uses = new Dictionary<Slot, int>();
        /// <summary>The weights of "same" and "changed".</summary>
        private readonly Choices changes = new Choices { 1, 1 };
        private int weightedLeft = MaxWeighted;
        private long keysLeft;

        public Coder(Channel channel, int limit, Choices given)
        {
            this.channel = channel;
            this.given = given;
            keysLeft = Math.Min(Math.Max(limit, DefaultLimit) * KeysPerDigit, int.MaxValue);
        }

        public void Walk(List<Step> plan)
        {
            var indices = new List<int>();
            foreach (var step in plan) step.Walk(this, indices);
        }

        public BigInteger Choice(Slot slot, bool isVersion = false)
        {
            var known = given == null ? BigInteger.Zero : given[Made.Count];
            var index = isVersion ? channel.Version((int)known) : ByOdds(slot, known);
            Made.Add(index);
            return index;
        }

        public void Keys(RankedKeys ranked, long length)
        {
            keysLeft -= length;
            if (keysLeft < 0) throw new Exhausted();
            var slot = ranked.Slot;
            var keys = KnownKeys(ranked.Digits, (int)length);
            Choices taken = new Choices(), denied = new Choices();
            for (var index = 0; index < slot.Listed.Count && taken.Count < length && weightedLeft > 0; index++)
            {
                var key = slot.Listed[index];
                if (denied.Count > 0 && denied[denied.Count - 1] == key) continue;
                var lacks = !keys.Remove(key);
                var answers = slot.Answers[index];
                var isAbsent = answers.Count > 0 ? Weighted(lacks ? 1 : 0, answers) == 1 : Changed(lacks);
                (isAbsent ? denied : taken).Add(key);
            }

            var ranking = new Ranking(slot.Count, ranked.Repeats);
            var others = (int)length - taken.Count;
            var lists = ranking.Lists(others, channel.MaxBits);
            if (lists.IsZero) throw new Exhausted();
            var rank = channel.Even(ranking.Rank(keys), lists);
            if (given == null) ranking.Unrank(rank, others, 0, keys);
            if (new HashSet<BigInteger>(denied).Overlaps(keys)) throw new Exhausted();
            keys.AddRange(taken);
            keys.Sort((a, b) => a.CompareTo(b));
            foreach (var key in keys)
            {
                var unit = slot.Count;
                foreach (var count in ranked.Digits)
                {
                    unit /= count;
                    Made.Add(key / unit % count);
                }
            }
        }

        private Choices KnownKeys(Choices digits, int length)
        {
            var keys = new Choices();
            var position = Made.Count;
            while (given != null && keys.Count < length)
            {
                var key = BigInteger.Zero;
                foreach (var count in digits) key = key * count + given[position++];
                keys.Add(key);
            }
            return keys;
        }

        private BigInteger ByOdds(Slot slot, BigInteger known)
        {
            var listed = slot.Listed;
            var odds = weightedLeft > 0 && !slot.Count.IsOne ? slot.Odds : null;
            int use;
            uses.TryGetValue(slot, out use);
            if (odds == "base" && use < listed.Count)
            {
                uses[slot] = use + 1;
                return Changed(known != listed[use]) ? Unlisted(known, slot.Count, listed.GetRange(use, 1)) : listed[use];
            }
            if (odds == "weights")
            {
                var outcome = Weighted(listed.Contains(known) ? listed.IndexOf(known) : listed.Count, slot.Weights);
                return outcome < listed.Count ? listed[outcome] : Unlisted(known, slot.Count, listed);
            }
            return channel.Even(known, slot.Count);
        }

        /// <summary>An even choice among the indices that are not listed.</summary>
        private BigInteger Unlisted(BigInteger known, BigInteger count, Choices listed)
        {
            var index = channel.Even(known - listed.FindAll(each => each < known).Count, count - listed.Count);
            foreach (var skipped in listed)
            {
                if (skipped <= index) index++;
            }
            return index;
        }

        private int Weighted(int known, Choices weights)
        {
            weightedLeft--;
            return channel.Weighted(known, weights);
        }

        private bool Changed(bool known)
        {
            var outcome = Weighted(known ? 1 : 0, changes);
            changes[outcome] += 1;
            return outcome == 1;
        }
    }

    // ---- Text ----

    internal sealed class Radix
    {
        public readonly string Characters;
        public readonly int Prime;

        private const int MaxLookAlikes = 20;

        /// <summary>Spaces, hyphens and invisible characters, which are dropped anywhere, as first and last.</summary>
        private static readonly int[] Ignored =
        {
            0x09, 0x0D, 0x20, 0x20, 0x2D, 0x2D, 0x85, 0x85, 0xA0, 0xA0, 0xAD, 0xAD, 0x34F, 0x34F, 0x61C, 0x61C,
            0x1680, 0x1680, 0x180E, 0x180E, 0x2000, 0x2015, 0x2028, 0x202F, 0x205F, 0x2069, 0x2212, 0x2212,
            0x3000, 0x3000, 0x30FC, 0x30FC, 0xFE00, 0xFE0F, 0xFE58, 0xFE58, 0xFE63, 0xFE63, 0xFEFF, 0xFEFF,
        };

        /// <summary>Quotes and the like, which may stand around a code but not inside it, as first and last.</summary>
        private static readonly int[] Wrappers =
        {
            0x22, 0x22, 0x27, 0x27, 0x2A, 0x2A, 0x60, 0x60, 0xAB, 0xAB, 0xBB, 0xBB, 0x2018, 0x201F, 0x2039, 0x203A,
            0x300C, 0x300F,
        };

        private static readonly string[] LookAlikes = { "0Oo", "1Il", "2Z", "5S", "8B" };

        /// <summary>The digit that each character is read as.</summary>
        private readonly Dictionary<char, int> readings = new Dictionary<char, int>();

        public Radix(string characters, int prime, string aliases)
        {
            Characters = characters;
            Prime = prime;
            var readsEitherCase = new HashSet<char>(characters.ToUpperInvariant()).Count == characters.Length;
            foreach (var character in characters + aliases)
            {
                var digit = aliases.IndexOf(character) < 0 ? characters.IndexOf(character) : character == 'O' ? 0 : 1;
                readings[readsEitherCase ? char.ToUpperInvariant(character) : character] = digit;
                readings[readsEitherCase ? char.ToLowerInvariant(character) : character] = digit;
            }
        }

        public int Base => Characters.Length;

        public static int PrimeOfCustom(string characters)
        {
            var count = characters?.Length ?? 0;
            if (count < 2 || new HashSet<char>(characters).Count < count || !characters.All(IsAsciiLetterOrDigit))
            {
                var message = "an alphabet needs 2 or more different ASCII letters and digits";
                throw new RootCodeException(RootCodeErrorKind.InvalidAlphabet, "", message);
            }
            return count < 53 ? 53 : count < 59 ? 59 : count < 61 ? 61 : 67;
        }

        public List<int> ReadDigits(string text, int limit)
        {
            var digits = new List<int>();
            RootCodeException closing = null;
            for (var index = 0; index < text.Length; index++)
            {
                var character = Narrowed(text[index]);
                int digit;
                if (readings.TryGetValue(character, out digit))
                {
                    if (closing != null) throw closing;
                    if (digits.Count >= limit)
                    {
                        throw Errors.TooLong(limit, $"the code is longer than the {limit} characters allowed; paste only the code");
                    }
                    digits.Add(digit);
                }
                else if (IsIn(Wrappers, character))
                {
                    if (digits.Count > 0 && closing == null) closing = InvalidCharacter(text, index);
                }
                else if (!IsIn(Ignored, character))
                {
                    throw InvalidCharacter(text, index);
                }
            }
            if (digits.Count > 0) return digits;
            throw new RootCodeException(RootCodeErrorKind.EmptyCode, "", "the code is empty; paste or type one");
        }

        public RootCodeException Mistyped(string text)
        {
            var positions = Enumerable.Range(1, text.Length).Where(at => HasLookAlike(Narrowed(text[at - 1]))).ToList();
            var message = "the code is mistyped or incomplete, or is for something else; copy it again";
            if (positions.Count > 0)
            {
                message += ", or check the look-alike ";
                message += positions.Count == 1 ? "character at position " : "characters at positions ";
                message += string.Join(", ", positions.Take(MaxLookAlikes)) + (positions.Count > MaxLookAlikes ? " and on" : "");
            }
            return new RootCodeException(RootCodeErrorKind.Mistyped, "", message);
        }

        private static bool IsAsciiLetterOrDigit(char character) => character < 0x80 && char.IsLetterOrDigit(character);

        private static bool IsIn(int[] ranges, char character)
        {
            for (var index = 0; index < ranges.Length; index += 2)
            {
                if (character >= ranges[index] && character <= ranges[index + 1]) return true;
            }
            return false;
        }

        /// <summary>A full-width letter, digit or punctuation mark as ASCII.</summary>
        private static char Narrowed(char character)
        {
            return character >= 0xFF01 && character <= 0xFF5E ? (char)(character - 0xFEE0) : character;
        }

        /// <summary>No surrogate pair is allowed, so none comes before the index, and it counts code points.</summary>
        private static RootCodeException InvalidCharacter(string text, int index)
        {
            var isPair = char.IsSurrogatePair(text, index);
            var character = text.Substring(index, isPair ? 2 : 1);
            var codePoint = isPair ? char.ConvertToUtf32(text, index) : text[index];
            // A Cyrillic or Greek letter can look just like one that is allowed.
            var shown = char.IsControl(text[index]) ? $"U+{codePoint:X4}"
                : codePoint < 0x80 ? $"'{character}'"
                : $"'{character}' (U+{codePoint:X4})";
            var message = $"{shown} at position {index + 1} cannot be in a code; correct or remove it";
            return new RootCodeException(RootCodeErrorKind.InvalidCharacter, "", message)
            {
                Character = character,
                Position = index + 1,
            };
        }

        private bool HasLookAlike(char character)
        {
            var group = Array.Find(LookAlikes, each => each.IndexOf(character) >= 0) ?? "";
            return readings.ContainsKey(character)
                && group.Any(other => readings.ContainsKey(other) && readings[other] != readings[character]);
        }
    }

    // ---- Whole codes ----

    internal sealed class Codec
    {
        private readonly Layout root;
        private readonly int kind;
        private readonly Dictionary<int, string[]> models = new Dictionary<int, string[]>();
        private readonly Dictionary<int, List<Step>> densePlans = new Dictionary<int, List<Step>>();
        private readonly Dictionary<int, List<Step>> modelledPlans = new Dictionary<int, List<Step>>();

        public Codec(Layout root, int kind)
        {
            this.root = root;
            this.kind = kind;
        }

        public Codec Model(int version, params string[] lines)
        {
            models.Add(version, lines);
            return this;
        }

        public string Encode(object value, RootCodeOptions options)
        {
            options = Checked(options);
            var version = options.Version ?? root.NewestVersion;
            if (version < root.FirstVersion || version > root.NewestVersion)
            {
                throw Errors.NotInVersion("", $"versions {root.FirstVersion} to {root.NewestVersion} can be written, not {version}");
            }
            var choices = root.BodyAt(version).ChoicesOf(value, new Place("", version));
            var dense = Digits(choices, version, false, options);
            var modelled = models.ContainsKey(version) ? Digits(choices, version, true, options) : null;
            var digits = modelled != null && (dense == null || modelled.Length < dense.Length) ? modelled : dense;
            if (digits == null)
            {
                throw Errors.TooLong(options.Limit, $"the value needs more than the {options.Limit} characters allowed; raise Limit");
            }
            var code = new StringBuilder();
            for (var index = 0; index < digits.Length; index++)
            {
                if (options.Groups > 0 && index > 0 && index % options.Groups == 0) code.Append('-');
                code.Append(options.Alphabet.Radix.Characters[digits[index]]);
            }
            return code.ToString();
        }

        public object Decode(string text, RootCodeOptions options)
        {
            options = Checked(options);
            var radix = options.Alphabet.Radix;
            try
            {
                var decoder = new IntervalDecoder(radix.ReadDigits(text ?? "", options.Limit), radix, kind);
                var version = decoder.Version(0);
                if (version > root.NewestVersion) throw Errors.NewerVersion("", version, root.NewestVersion);
                var modelled = decoder.Even(0, 2).IsOne;
                if (modelled && !models.ContainsKey(version))
                {
                    var message = "the code is mistyped, or needs a model that only a newer release has; copy it again, or update";
                    throw new RootCodeException(RootCodeErrorKind.Mistyped, "", message);
                }
                var coder = new Coder(decoder, options.Limit, null);
                coder.Walk(Plan(version, modelled));
                decoder.Finish();
                return root.UnpackBody(new ChoiceReader(coder.Made), new Place("", version));
            }
            catch (Exhausted)
            {
                throw radix.Mistyped(text);
            }
        }

        private static RootCodeOptions Checked(RootCodeOptions options)
        {
            if (options == null) return new RootCodeOptions();
            if (options.Alphabet != null && options.Limit >= 0 && options.Groups >= 0) return options;
            throw new ArgumentException("Alphabet must be given, and Limit and Groups must be 0 or more", nameof(options));
        }

        /// <summary>The code in one mode, or null if it passes the limit.</summary>
        private int[] Digits(Choices choices, int version, bool modelled, RootCodeOptions options)
        {
            var encoder = new IntervalEncoder(options.Limit);
            try
            {
                encoder.Version(version);
                encoder.Even(modelled ? 1 : 0, 2);
                new Coder(encoder, options.Limit, choices).Walk(Plan(version, modelled));
            }
            catch (Exhausted)
            {
                return null;
            }
            var digits = encoder.Digits(options.Alphabet.Radix, kind);
            return digits.Length <= options.Limit ? digits : null;
        }

        private List<Step> Plan(int version, bool modelled)
        {
            var plans = modelled ? modelledPlans : densePlans;
            lock (plans)
            {
                if (!plans.ContainsKey(version)) plans.Add(version, Planner.Plan(root, version, modelled ? models[version] : null));
                return plans[version];
            }
        }
    }
}
