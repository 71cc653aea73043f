// Running the conversions that the game supplies for older types.

namespace RootCodeRuntime
{
    using global::System;

    internal abstract class Upgrade
    {
        /// <summary>What takes the place of a converted value that is only dropped.</summary>
        public abstract object StandIn { get; }

        /// <summary>Converts what a code of the given version holds at a path.</summary>
        public abstract object Apply(object old, int version, string path);

        /// <summary>Refuses the keys of a set or map if packing them fails, as it does once an upgrade or a removed field has made two alike.</summary>
        public static void CheckKeys(Action pack)
        {
            try
            {
                pack();
            }
            catch (RootCodeException error)
            {
                var message = "an upgrade or a removed field made keys that are alike or do not fit; "
                    + "to merge keys, upgrade the type that holds them";
                throw new RootCodeException(RootCodeErrorKind.Rejected, error.Path, message, error);
            }
        }
    }

    internal sealed class Upgrade<TOld, TNew> : Upgrade
    {
        private readonly Func<Func<TOld, TNew>> supplied;
        /// <summary>What the developer has to write to supply the conversion.</summary>
        private readonly string statement;

        public Upgrade(Func<Func<TOld, TNew>> supplied, string statement)
        {
            this.supplied = supplied;
            this.statement = statement;
        }

        public override object StandIn => default(TNew);

        public override object Apply(object old, int version, string path)
        {
            var convert = supplied();
            if (convert == null)
            {
                var message = $"version {version} needs an upgrade that the game has not set; before reading codes, run `{statement}`";
                throw new RootCodeException(RootCodeErrorKind.NeedsMigration, path, message) { Found = version };
            }
            object converted;
            try
            {
                converted = convert((TOld)old);
            }
            catch (Exception error)
            {
                throw Rejected(version, path, error.Message, error);
            }
            if (converted == null) throw Rejected(version, path, "the upgrade returned null", null);
            return converted;
        }

        private static RootCodeException Rejected(int version, string path, string reason, Exception cause)
        {
            var message = $"version {version} cannot be upgraded: {reason}";
            return new RootCodeException(RootCodeErrorKind.Rejected, path, message, cause) { Found = version };
        }
    }
}
