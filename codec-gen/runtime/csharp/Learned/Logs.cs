// Learned models: logarithms and chances in whole numbers.

namespace RootCodeRuntime
{
    using global::System;
    using global::System.Runtime.CompilerServices;

    internal static class Logs
    {
        /// <summary>Logarithms are in 64ths of a bit.</summary>
        public const int Bit = 64;
        /// <summary>A chance is a share of this.</summary>
        public const int Certain = 1 << 16;

        private const int Listed = 1 << 12;

        private static readonly short[] Small = SmallLogs();

        /// <summary>About 64 × log2(number), which is at least 1.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static int Log(long number) => number < Listed ? Small[number] : LargeLog(number);

        /// <summary>The logarithm of the size of a number plus 1, with the sign of the number.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static int SignedLog(int number) => number < 0 ? -Log(1L - number) : Log(1L + number);

        /// <summary>The chance whose odds have the logarithm lean. It is never 0 or certain.</summary>
        public static int Chance(int lean)
        {
            int size = Math.Min(Math.Abs(lean), 1023), step = size & 63;
            var odds = (4096 + 64 * step - ((step * (64 - step) * 22) >> 6)) << (size >> 6);
            var lesser = Math.Max(4096 * Certain / (4096 + odds), 1);
            return lean > 0 ? Certain - lesser : lesser;
        }

        private static int LargeLog(long number) => Log(number >> 6) + 6 * Bit;

        private static short[] SmallLogs()
        {
            var logs = new short[Listed];
            for (int number = 1, whole = 0; number < Listed; number++)
            {
                if (number == 2 << whole) whole++;
                var step = (number << 6 >> whole) & 63;
                logs[number] = (short)(whole * Bit + step + ((step * (64 - step) * 22) >> 12));
            }
            return logs;
        }
    }
}
