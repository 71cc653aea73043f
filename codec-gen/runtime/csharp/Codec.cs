// Whole codes.

namespace RootCodeRuntime
{
    using global::System;
    using global::System.Collections.Generic;
    using global::System.Text;
    using Choices = global::System.Collections.Generic.List<global::System.Numerics.BigInteger>;

    internal enum CodeMode
    {
        Dense,
        Modelled,
        /// <summary>By an inherited section, without the model that it inherits.</summary>
        Plain,
    }

    internal sealed class Codec
    {
        /// <summary>The running sums of the weights of Modelled and Plain.</summary>
        private static readonly List<long> PlainEnds = new List<long> { 7, 8 };

        private readonly Layout root;
        private readonly int kind;
        private readonly Dictionary<int, string[]> models = new Dictionary<int, string[]>();
        private readonly Dictionary<int, Func<Channel, Predictor>> learned = new Dictionary<int, Func<Channel, Predictor>>();
        private readonly Dictionary<int, Inheritance> inherited = new Dictionary<int, Inheritance>();
        private readonly Dictionary<int, List<Step>> densePlans = new Dictionary<int, List<Step>>();
        private readonly Dictionary<int, List<Step>> modelledPlans = new Dictionary<int, List<Step>>();

        public Codec(Layout root, int kind)
        {
            this.root = root;
            this.kind = kind;
        }

        public static RootCodeOptions Checked(RootCodeOptions options)
        {
            if (options == null) return new RootCodeOptions();
            if (options.Alphabet != null && options.Limit >= 0 && options.Groups >= 0) return options;
            throw new ArgumentException("Alphabet must be given, and Limit and Groups must be 0 or more", nameof(options));
        }

        /// <summary>The characters of the digits, with a hyphen between groups.</summary>
        public static string Spelled(int[] digits, RootCodeOptions options)
        {
            var code = new StringBuilder(digits.Length);
            for (var index = 0; index < digits.Length; index++)
            {
                if (options.Groups > 0 && index > 0 && index % options.Groups == 0) code.Append('-');
                code.Append(options.Alphabet.Radix.Characters[digits[index]]);
            }
            return code.ToString();
        }

        public Codec Model(int version, params string[] lines)
        {
            models.Add(version, lines);
            return this;
        }

        /// <summary>Gives a version whose model is a learned one what starts that model on a value.</summary>
        public Codec Learned(int version, Func<Channel, Predictor> start)
        {
            learned.Add(version, start);
            return this;
        }

        /// <summary>Gives a version a section that reuses an earlier version's model.</summary>
        public Codec Inherited(int version, Inheritance section)
        {
            inherited.Add(version, section);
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
            var modelled = models.ContainsKey(version) ? ModelledDigits(choices, version, options) : null;
            // The dense code wins a tie, and is given up once it cannot win.
            var digits = Digits(choices, version, CodeMode.Dense, options, modelled?.Length ?? options.Limit) ?? modelled;
            if (digits == null)
            {
                throw Errors.TooLong(options.Limit, $"the value needs more than the {options.Limit} characters allowed; raise Limit");
            }
            return Spelled(digits, options);
        }

        public object Decode(string text, RootCodeOptions options)
        {
            options = Checked(options);
            var radix = options.Alphabet.Radix;
            try
            {
                var decoder = new IntervalDecoder(radix.ReadDigits(text ?? "", options.Limit), radix, kind);
                var version = decoder.Version(0);
                Choices choices;
                try
                {
                    choices = Code(decoder, version, ReadMode(decoder, version), options.Limit, null);
                }
                catch (RootCodeException)
                {
                    // What was read after the code ran out says nothing about versions or variants.
                    decoder.Flush();
                    throw;
                }
                decoder.Finish();
                return root.UnpackBody(new ChoiceReader(choices), new Place("", version));
            }
            catch (Exhausted)
            {
                throw radix.Mistyped(text);
            }
        }

        public string Find(string message, RootCodeOptions options)
        {
            return new Search(message ?? "", Checked(options), text => Decode(text, options)).Run();
        }

        public List<Step> Plan(int version, bool modelled)
        {
            var plans = modelled ? modelledPlans : densePlans;
            lock (plans)
            {
                if (!plans.ContainsKey(version)) plans.Add(version, Planner.Plan(root, version, modelled ? models[version] : null));
                return plans[version];
            }
        }

        /// <summary>Reads the mode, and refuses a code that only a newer release can read.</summary>
        private CodeMode ReadMode(IntervalDecoder decoder, int version)
        {
            if (version > root.NewestVersion) throw Errors.NewerVersion("", version, root.NewestVersion);
            var modelled = decoder.Even(0, 2).IsOne;
            if (modelled && !models.ContainsKey(version))
            {
                var message = "the code is mistyped, or needs a model that only a newer release has; copy it again, or update";
                throw new RootCodeException(RootCodeErrorKind.Mistyped, "", message);
            }
            if (!modelled) return CodeMode.Dense;
            return inherited.ContainsKey(version) && decoder.Weighted(0, PlainEnds) == 1 ? CodeMode.Plain : CodeMode.Modelled;
        }

        /// <summary>The modelled code, or the plain one if the version has that mode and it is shorter.</summary>
        private int[] ModelledDigits(Choices choices, int version, RootCodeOptions options)
        {
            var modelled = Digits(choices, version, CodeMode.Modelled, options, options.Limit);
            if (!inherited.ContainsKey(version)) return modelled;
            return Digits(choices, version, CodeMode.Plain, options, modelled?.Length - 1 ?? options.Limit) ?? modelled;
        }

        /// <summary>The code in one mode, or null if it has more than the most digits.</summary>
        private int[] Digits(Choices choices, int version, CodeMode mode, RootCodeOptions options, int most)
        {
            var encoder = new IntervalEncoder(most);
            try
            {
                encoder.Version(version);
                encoder.Even(mode == CodeMode.Dense ? 0 : 1, 2);
                if (mode != CodeMode.Dense && inherited.ContainsKey(version)) encoder.Weighted(mode == CodeMode.Plain ? 1 : 0, PlainEnds);
                Code(encoder, version, mode, options.Limit, choices);
            }
            catch (Exhausted)
            {
                return null;
            }
            var digits = encoder.Digits(options.Alphabet.Radix, kind);
            return digits.Length <= most ? digits : null;
        }

        /// <summary>Codes the choices of a value, which are given unless they are being decoded.</summary>
        private Choices Code(Channel channel, int version, CodeMode mode, int limit, Choices given)
        {
            var modelled = mode != CodeMode.Dense;
            var section = modelled && inherited.ContainsKey(version) ? inherited[version] : null;
            var owner = section?.From ?? version;
            var setup = new CoderSetup { Channel = channel, ModelLines = modelled ? models[owner].Length : 0, Limit = limit, Given = given };
            setup.IsPlain = mode == CodeMode.Plain;
            if (mode == CodeMode.Modelled && learned.ContainsKey(owner)) setup.Predictor = learned[owner](channel);
            var plan = Plan(version, modelled && section == null);
            var coder = section?.Start(setup, plan, Plan(owner, true)) ?? new Coder(setup);
            coder.Walk(plan);
            coder.Finish();
            return coder.Made;
        }
    }
}
