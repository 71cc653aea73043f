// Whole codes.

namespace RootCodeRuntime
{
    using global::System;
    using global::System.Collections.Generic;
    using global::System.Text;
    using Choices = global::System.Collections.Generic.List<global::System.Numerics.BigInteger>;

    internal sealed class Codec
    {
        private readonly Layout root;
        private readonly int kind;
        private readonly Dictionary<int, string[]> models = new Dictionary<int, string[]>();
        private readonly Dictionary<int, Func<Channel, Predictor>> learned = new Dictionary<int, Func<Channel, Predictor>>();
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

        public string Encode(object value, RootCodeOptions options)
        {
            options = Checked(options);
            var version = options.Version ?? root.NewestVersion;
            if (version < root.FirstVersion || version > root.NewestVersion)
            {
                throw Errors.NotInVersion("", $"versions {root.FirstVersion} to {root.NewestVersion} can be written, not {version}");
            }
            var choices = root.BodyAt(version).ChoicesOf(value, new Place("", version));
            var modelled = models.ContainsKey(version) ? Digits(choices, version, true, options, options.Limit) : null;
            // The dense code wins a tie, and is given up once it cannot win.
            var digits = Digits(choices, version, false, options, modelled?.Length ?? options.Limit) ?? modelled;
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

        /// <summary>Reads whether the code is modelled, and refuses a code that only a newer release can read.</summary>
        private bool ReadMode(IntervalDecoder decoder, int version)
        {
            if (version > root.NewestVersion) throw Errors.NewerVersion("", version, root.NewestVersion);
            var modelled = decoder.Even(0, 2).IsOne;
            if (modelled && !models.ContainsKey(version))
            {
                var message = "the code is mistyped, or needs a model that only a newer release has; copy it again, or update";
                throw new RootCodeException(RootCodeErrorKind.Mistyped, "", message);
            }
            return modelled;
        }

        /// <summary>The code in one mode, or null if it has more than the most digits.</summary>
        private int[] Digits(Choices choices, int version, bool modelled, RootCodeOptions options, int most)
        {
            var encoder = new IntervalEncoder(most);
            try
            {
                encoder.Version(version);
                encoder.Even(modelled ? 1 : 0, 2);
                Code(encoder, version, modelled, options.Limit, choices);
            }
            catch (Exhausted)
            {
                return null;
            }
            var digits = encoder.Digits(options.Alphabet.Radix, kind);
            return digits.Length <= most ? digits : null;
        }

        /// <summary>Codes the choices of a value, which are given unless they are being decoded.</summary>
        private Choices Code(Channel channel, int version, bool modelled, int limit, Choices given)
        {
            var predictor = modelled && learned.ContainsKey(version) ? learned[version](channel) : null;
            var coder = new Coder(channel, predictor, modelled ? models[version].Length : 0, limit, given);
            coder.Walk(Plan(version, modelled));
            predictor?.Finish();
            return coder.Made;
        }
    }
}
