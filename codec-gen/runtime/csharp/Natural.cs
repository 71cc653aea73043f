// Whole numbers that change in place.

namespace RootCodeRuntime
{
    using global::System;
    using global::System.Numerics;

    /// <summary>A number from 0 up. Unlike a BigInteger, it does not allocate for each step of arithmetic.</summary>
    internal sealed class Natural
    {
        /// <summary>The base of the limbs, and the highest factor that Multiply takes.</summary>
        public const long LimbBase = 1L << 32;

        /// <summary>The least significant comes first. Those from Length on are 0.</summary>
        private uint[] limbs;

        public Natural(long value, int capacity = 16)
        {
            limbs = new uint[capacity];
            Multiply(0, value);
        }

        /// <summary>The number of limbs, without leading zeros.</summary>
        public int Length { get; private set; }

        public static Natural Of(BigInteger value)
        {
            var bytes = value.ToByteArray();
            var number = new Natural(0, bytes.Length / 4 + 2);
            for (var at = 0; at < bytes.Length; at++) number.limbs[at / 4] |= (uint)bytes[at] << (at % 4 * 8);
            number.Trim(number.limbs.Length);
            return number;
        }

        public BigInteger ToBigInteger()
        {
            // The extra byte is the sign.
            var bytes = new byte[Length * 4 + 1];
            for (var at = 0; at < Length * 4; at++) bytes[at] = (byte)((limbs[at / 4] >> (at % 4 * 8)) & 0xFF);
            return new BigInteger(bytes);
        }

        /// <summary>Whether this number is less than other × LimbBase ^ shift. With a shift, other must not be 0.</summary>
        public bool IsBelow(Natural other, int shift = 0)
        {
            if (Length != other.Length + shift) return Length < other.Length + shift;
            for (var at = other.Length - 1; at >= 0; at--)
            {
                if (limbs[at + shift] != other.limbs[at]) return limbs[at + shift] < other.limbs[at];
            }
            return false;
        }

        /// <summary>Multiplies by the factor, and then adds an addend that is below LimbBase.</summary>
        public void Multiply(long factor, long addend = 0)
        {
            if (factor == 1 && addend == 0) return;
            var end = Length;
            Reserve(end + 1);
            ulong carry = (ulong)addend, times = (ulong)factor;
            for (var at = 0; at < end; at++, carry >>= 32)
            {
                carry += limbs[at] * times;
                limbs[at] = unchecked((uint)carry);
            }
            limbs[end] = (uint)carry;
            Trim(end + 1);
        }

        /// <summary>Adds other × factor × LimbBase ^ shift. The factor is below LimbBase.</summary>
        public void Add(Natural other, long factor, int shift = 0)
        {
            if (factor == 0) return;
            var end = Math.Max(Length, other.Length + shift) + 1;
            Reserve(end);
            var carry = AddTimes(limbs, shift, other.limbs, other.Length, (ulong)factor);
            for (var at = other.Length + shift; carry > 0; at++, carry >>= 32)
            {
                carry += limbs[at];
                limbs[at] = unchecked((uint)carry);
            }
            Trim(end);
        }

        public Natural Times(Natural other) => new Natural(0, Length + other.Length + 1).SetToProduct(this, other);

        /// <summary>Neither factor may be this number. The loops are fastest if the first factor is the longer.</summary>
        public Natural SetToProduct(Natural first, Natural second)
        {
            Array.Clear(limbs, 0, Length);
            Length = 0;
            for (var at = 0; at < second.Length; at++) Add(first, second.limbs[at], at);
            return this;
        }

        /// <summary>Subtracts the other number, or becomes 0 if the other is higher.</summary>
        public void Reduce(Natural other)
        {
            if (IsBelow(other)) Multiply(0);
            else Subtract(other, 1, 0);
        }

        /// <summary>Divides by LimbBase ^ count, rounding down.</summary>
        public void DropLimbs(int count)
        {
            var kept = Math.Max(Length - count, 0);
            Array.Copy(limbs, Length - kept, limbs, 0, kept);
            Array.Clear(limbs, kept, Length - kept);
            Length = kept;
        }

        /// <summary>A copy without the lowest count limbs.</summary>
        public Natural Above(int count)
        {
            var kept = Math.Max(Length - count, 0);
            var top = new Natural(0, kept + 1);
            Array.Copy(limbs, Length - kept, top.limbs, 0, kept);
            top.Length = kept;
            return top;
        }

        /// <summary>This number divided by a higher one, to within 2^-50.</summary>
        public double ShareOf(Natural whole) => Leading(whole.Length) / whole.Leading(whole.Length);

        /// <summary>Keeps the quotient, and returns the remainder.</summary>
        public int Divide(int divisor)
        {
            long rest = 0;
            for (var at = Length - 1; at >= 0; at--)
            {
                rest = rest * LimbBase + limbs[at];
                limbs[at] = (uint)(rest / divisor);
                rest -= (long)limbs[at] * divisor;
            }
            Trim(Length);
            return (int)rest;
        }

        /// <summary>Keeps the remainder, and returns the quotient.</summary>
        public Natural TakeQuotient(Natural divisor)
        {
            var length = Math.Max(Length - divisor.Length + 1, 0);
            var quotient = new Natural(0, length + 2);
            for (var at = length - 1; at >= 0; at--) quotient.limbs[at] = (uint)TakeSmallQuotient(divisor, at);
            quotient.Trim(length);
            return quotient;
        }

        /// <summary>Keeps the remainder by divisor × LimbBase ^ shift, and returns the quotient, which must be below LimbBase.</summary>
        public long TakeSmallQuotient(Natural divisor, int shift = 0)
        {
            // The margin is far more than the estimate's error, so the guess is right or one too low.
            const double Margin = 1.0 / 1024;
            var quotient = (long)Math.Max(Leading(divisor.Length + shift) / divisor.Leading(divisor.Length) - Margin, 0);
            Subtract(divisor, quotient, shift);
            for (; !IsBelow(divisor, shift); quotient++) Subtract(divisor, 1, shift);
            return quotient;
        }

        /// <summary>Adds the first limbs of a term, times the factor, to a sum from its limb shift on. Returns the carry.</summary>
        private static ulong AddTimes(uint[] sum, int shift, uint[] term, int length, ulong factor)
        {
            ulong carry = 0;
            for (var at = 0; at < length; at++, shift++, carry >>= 32)
            {
                carry += term[at] * factor + sum[shift];
                sum[shift] = unchecked((uint)carry);
            }
            return carry;
        }

        private void Subtract(Natural other, long factor, int shift)
        {
            if (factor == 0) return;
            uint[] rest = limbs, term = other.limbs;
            ulong owed = 0, times = (ulong)factor;
            for (int at = 0, end = other.Length; at < end || owed > 0; at++, shift++)
            {
                // Adding to the complement of a limb subtracts from the limb, with a carry for a borrow.
                owed += (at < end ? term[at] * times : 0) + ~rest[shift];
                rest[shift] = ~unchecked((uint)owed);
                owed >>= 32;
            }
            Trim(Length);
        }

        /// <summary>The four limbs from the top one down, as one number.</summary>
        private double Leading(int top)
        {
            double leading = 0;
            for (var at = top; at > top - 4; at--) leading = leading * LimbBase + (long)Limb(at);
            return leading;
        }

        private uint Limb(int at) => at >= 0 && at < Length ? limbs[at] : 0;

        private void Reserve(int capacity)
        {
            if (capacity > limbs.Length) Array.Resize(ref limbs, capacity * 2);
        }

        private void Trim(int length)
        {
            while (length > 0 && limbs[length - 1] == 0) length--;
            Length = length;
        }
    }
}
