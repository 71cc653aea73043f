// Replays: inspecting, shrinking and repairing whole replays.

namespace RootCodeRuntime
{
    using global::System.Collections.Generic;
    using global::System.IO;

    internal static class ReplayTools
    {
        /// <summary>A first block with more ticks than this for each byte is idle, repeats itself or is forged.</summary>
        public const int MostPlainTicksPerByte = 1000;

        /// <summary>The most work that is spent on telling those apart.</summary>
        private const int TrialWork = 1000000;

        public static RootReplayInfo Inspect(Stream stream, RootReplayLimits limits)
        {
            var blocks = new BlockReader(stream, limits, false);
            blocks.Open();
            var bare = blocks.Bare;
            var info = new RootReplayInfo(blocks.Head) { Ticks = bare?.Ticks ?? 0, InputBytes = bare?.Inputs.Length ?? 0 };
            info.SetSummary(bare?.Summary);
            try
            {
                if (bare == null) CountBlocks(blocks, info);
            }
            catch (RootReplayException error)
            {
                if (error.Kind == RootReplayErrorKind.Io) throw;
                info.Problem = error;
            }
            info.FirstTick = blocks.Start?.Tick ?? 0;
            info.StartStateBytes = blocks.Start?.State.Length;
            info.FileBytes = blocks.ReadToEnd();
            return info;
        }

        /// <summary>A check can refuse the result early, by the bytes that it has at least.</summary>
        public static byte[] ToBare(Stream stream, RootReplayLimits limits, global::System.Action<int> check = null)
        {
            var rows = new RowReader(stream, limits);
            if (rows.Blocks.Bare != null) return rows.Blocks.Bare.ToBytes();
            rows.Begin(rows.Head.Columns);
            rows.Start();
            var inputs = rows.Merged(length =>
            {
                rows.Limits.Check(RootReplayLimit.BlockBytes, (ulong)length);
                check?.Invoke(length);
            });
            var bare = new BareReplay
            {
                Head = rows.Head,
                Ticks = rows.Blocks.At.Ticks,
                Start = rows.Blocks.Start,
                Summary = rows.Summary(),
                Inputs = inputs,
            };
            var bytes = bare.ToBytes();
            rows.Limits.Check(RootReplayLimit.BlockBytes, (ulong)bytes.Length);
            return bytes;
        }

        public static RootReplayRepaired Repair(Stream stream, Stream mended, RootReplayLimits limits)
        {
            var reader = new RowReader(stream, limits);
            if (reader.Head.Columns == null)
            {
                throw new RootReplayException(RootReplayErrorKind.WrongType, "the replay is bare, so it has no blocks to repair; play it as it is");
            }
            reader.Begin(reader.Head.Columns);
            var writer = new RowWriter(mended, reader.Head, limits) { FlushInterval = null };
            reader.OnExtra = writer.Extra;
            RootReplayException problem = null;
            long ticks = 0;
            try
            {
                var start = reader.Start();
                if (start.Snapshot != null) writer.StartFrom(start.Tick, start.Snapshot);
                while (CopyTick(reader, writer)) ticks++;
            }
            catch (RootReplayException error)
            {
                if (!ReplayErrors.IsFault(error)) throw;
                problem = error;
            }
            // The limit on what follows a replay holds here as it does for Inspect.
            if (reader.Blocks.HasEnded) reader.Blocks.ReadToEnd();
            writer.Finish();
            return new RootReplayRepaired(ticks, problem);
        }

        private static bool CopyTick(RowReader reader, RowWriter writer)
        {
            var hash = reader.StoredHash();
            if (hash != null) writer.Checkpoint(hash.Value);
            var row = reader.Next();
            if (row != null) writer.Row(row);
            return row != null;
        }

        private static void CountBlocks(BlockReader blocks, RootReplayInfo info)
        {
            var hashes = new Queue<StateHash>();
            blocks.ReadStart();
            do
            {
                blocks.Next();
                if (blocks.Kind == BlockKind.Snapshot) info.Snapshots++;
                if (blocks.Kind == BlockKind.Summary) info.SetSummary(BitReader.Copy(blocks.Payload));
                if (blocks.Kind == BlockKind.Checkpoints) StateHash.ReadAll(blocks.PayloadBits(), info.Ticks, hashes);
                info.Checkpoints += hashes.Count;
                hashes.Clear();
                if (!BlockFormat.HasInputs(blocks.Kind)) continue;
                if (blocks.Ticks > 0) info.SetSummary(null);
                if (info.Ticks == 0 && blocks.Ticks / MostPlainTicksPerByte > blocks.Payload.Count) TryFirstTicks(blocks, info);
                info.Ticks += blocks.Ticks;
                info.InputBytes += blocks.Payload.Count;
            }
            while (blocks.Kind != BlockKind.LastInputs);
            blocks.End();
        }

        /// <summary>Fails if the first block of inputs runs out of bytes near its start.</summary>
        private static void TryFirstTicks(BlockReader blocks, RootReplayInfo info)
        {
            var decoder = new RangeDecoder();
            decoder.Restart(blocks.Payload);
            var model = new InputModel(blocks.Head.Columns, decoder);
            var work = new ReplayWork(blocks.Head.Columns, blocks.Limits);
            for (long tick = 0, spent = 0; tick < blocks.Ticks && spent < TrialWork; tick++)
            {
                spent += model.Decode() || tick == 0 ? work.OfTick : work.OfIdleTick;
                if (decoder.HasOverrun) throw ReplayErrors.Overrun(info.Ticks = tick);
            }
        }
    }
}
