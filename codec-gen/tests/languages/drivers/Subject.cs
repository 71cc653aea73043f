// Uses one generated file's replays as a game would. `replays/mod.rs` fills in the names, and defines the symbols.

namespace TheNamespace
{
    using System;
    using System.Collections.Generic;
    using System.IO;
    using System.Linq;

    static class Subject
    {
        public static readonly Func<List<Json>, string> Answer = request =>
        {
            var file = request[1].Scalar;
            var frames = request[3].Items.ConvertAll(Built<TheFrame>);
            switch (request[0].Scalar)
            {
                case "record": return Record(file, request[2], frames, request[4]);
                case "play": return Play(Bytes(file), request[2], frames, request[4]);
                case "list": return List(Bytes(file), request[2]);
                case "cut": return Cut(Bytes(file), request[2], frames, request[4]);
                case "seek": return Seek(Bytes(file), frames);
                case "clip": return Clip(file, request[2], frames);
                case "follow": return Follow(Bytes(file), frames);
                case "misuse": return Misuse(Bytes(file), request[2]);
                case "allocate": return Allocate(request[2], frames);
                default: throw new ArgumentException(request[0].Scalar);
            }
        };

        /// <summary>A text stands for the share code of the file's root.</summary>
        static T Built<T>(Json json)
        {
            return (T)(typeof(T) == typeof(TheRoot) && json.Scalar != null ? TheRoot.FromCode(json.Scalar) : Driver.Build(typeof(T), json));
        }

        static bool Is<T>(T value, Json json) => Driver.AreSame(value, Built<T>(json));

        static byte[] Bytes(string file)
        {
            return file.EndsWith(".code") ? TheRootReplay.FromCode(File.ReadAllText(file)) : File.ReadAllBytes(file);
        }

        static string Described(TheRootReplayException error) => $"{error.Kind}{error.CodecKind}";

        static TheRootReplayRecorder Recorder(Stream stream, Json header)
        {
#if HEADER
            return new TheRootReplayRecorder(stream, Built<TheHeader>(header), TheRootReplayRate.Hz60);
#else
            return new TheRootReplayRecorder(stream, TheRootReplayRate.Hz60);
#endif
        }

        /// <summary>Does what `record` in `replays/mod.rs` does. The answer lists the frames that were refused.</summary>
        static string Record(string file, Json header, List<TheFrame> frames, Json summary)
        {
            var refused = new List<string>();
            using (var recorder = Recorder(File.Create(file), header))
            {
                recorder.FlushInterval = 25;
                foreach (var frame in frames)
                {
                    try
                    {
                        if (!Driver.AreSame(recorder.Record(frame), TheRootReplay.AsPlayed(frame))) return $"another frame at {recorder.Tick}";
                        if (recorder.Tick % 30 == 0) recorder.Checkpoint((ulong)recorder.Tick * 3);
                        if (recorder.Tick % 40 == 0) recorder.Snapshot(new[] { (byte)(recorder.Tick % 256) });
                    }
                    catch (TheRootReplayException error)
                    {
                        refused.Add($"{Described(error)} {((TheRootCodeException)error.InnerException).Path}");
                    }
                }
#if SUMMARY
                recorder.Finish(Built<TheSummary>(summary));
#else
                recorder.Finish();
#endif
            }
            return string.Join(", ", refused);
        }

        /// <summary>The ticks that played as expected, their hashes, and how playback ended.</summary>
        static string Play(byte[] replay, Json header, List<TheFrame> frames, Json summary)
        {
            long first = 0, played = 0;
            var hashes = new List<string>();
            var end = "end";
            try
            {
                using (var player = new TheRootReplayPlayer(new MemoryStream(replay)))
                {
#if HEADER
                    if (!Is(player.Header, header) || !Is(TheRootReplay.Inspect(new MemoryStream(replay)).GetHeader(), header)) return "another header";
#endif
                    first = player.Start().Tick;
                    for (TheFrame frame; ; played++)
                    {
                        var hash = player.StoredHash;
                        if (player.Verify(() => hash.Value)) hashes.Add($"{player.Tick}={hash}");
                        if (!player.TryRead(out frame)) break;
                        if (!Driver.AreSame(frame, frames[(int)played])) return $"another frame at {played}";
                    }
#if SUMMARY
                    TheSummary found, listed;
                    if (player.TryGetSummary(out found) == summary.IsNull) return "another summary";
                    if (TheRootReplay.Inspect(new MemoryStream(replay)).TryGetSummary(out listed) && !(Is(found, summary) && Is(listed, summary)))
                    {
                        return "another summary";
                    }
#endif
                }
            }
            catch (TheRootReplayException error)
            {
                end = Described(error);
            }
            return $"{first}..{first + played} [{string.Join(" ", hashes)}] {end}";
        }

        /// <summary>Reads the header without a player, and then tells where following the replay leaves a stream that stays open.</summary>
        static string List(byte[] replay, Json header)
        {
            var stream = new MemoryStream(replay);
            var answer = "read";
            try
            {
#if HEADER
                if (!Is(TheRootReplay.Inspect(new MemoryStream(replay)).GetHeader(), header)) answer = "another header";
#endif
            }
            catch (TheRootReplayException error)
            {
                answer = Described(error);
            }
            try
            {
                TheRootReplayPlayer.Follow(stream, null, true);
                return $"{answer}, followed";
            }
            catch (TheRootReplayException error)
            {
                return $"{answer}, {Described(error)} at {stream.Position}";
            }
        }

        static string Cut(byte[] replay, Json header, List<TheFrame> frames, Json summary)
        {
            var answers = new List<string>();
            for (var length = 0; length < replay.Length; length++) answers.Add(Play(replay.Take(length).ToArray(), header, frames, summary));
            return string.Join("; ", answers);
        }

        /// <summary>Seeks to the end and then back to the start. Each time it plays one frame, and then reports a wrong hash.</summary>
        static string Seek(byte[] replay, List<TheFrame> frames)
        {
            var player = new TheRootReplayPlayer(new MemoryStream(replay));
            var answer = $"{player.FirstTick}..{player.EndTick}";
            foreach (var tick in new[] { player.EndTick - 1, player.FirstTick })
            {
                var resume = player.Seek(tick);
                answer += $", {resume.Tick} {BitConverter.ToString(resume.Snapshot ?? new byte[0])}";
                try
                {
                    for (TheFrame frame; player.TryRead(out frame); player.Verify(() => 1))
                    {
                        if (!Driver.AreSame(frame, frames[(int)(player.Tick - player.FirstTick - 1)])) return $"another frame at {player.Tick}";
                    }
                }
                catch (TheRootReplayException error)
                {
                    answer += $" {error.Kind} {error.FirstBad}";
                }
            }
            return answer;
        }

        /// <summary>Saves the last second. The game's state is the tick.</summary>
        static string Clip(string file, Json header, List<TheFrame> frames)
        {
#if HEADER
            var recent = new TheRootReplayClipRecorder(Built<TheHeader>(header), TheRootReplayRate.Hz60, TimeSpan.FromSeconds(1));
#else
            var recent = new TheRootReplayClipRecorder(TheRootReplayRate.Hz60, TimeSpan.FromSeconds(1));
#endif
            foreach (var frame in frames) recent.Record(frame, () => new[] { (byte)recent.Tick });
            recent.Checkpoint(5);
            using (var stream = File.Create(file)) recent.Save(stream);
            return $"{recent.Tick}";
        }

        /// <summary>Lets the replay arrive byte by byte, and lists the ticks at which the player had to wait.</summary>
        static string Follow(byte[] replay, List<TheFrame> frames)
        {
            var stream = new MemoryStream();
            var pauses = new List<long>();
            TheRootReplayPlayer player = null;
            foreach (var arrived in replay)
            {
                var position = stream.Position;
                stream.Position = stream.Length;
                stream.WriteByte(arrived);
                stream.Position = position;
                player = player ?? TheRootReplayPlayer.Follow(stream);
                for (TheFrame frame; player != null && player.TryRead(out frame);)
                {
                    if (!Driver.AreSame(frame, frames[(int)player.Tick - 1])) return $"another frame at {player.Tick}";
                }
                if (player != null && player.IsWaiting) pauses.Add(player.Tick);
            }
            return $"{string.Join(" ", pauses.Distinct())}, {player.Tick} {player.IsWaiting}";
        }

        /// <summary>The messages for a null summary, and for reading from a disposed player.</summary>
        static string Misuse(byte[] replay, Json header)
        {
            var player = new TheRootReplayPlayer(new MemoryStream(replay));
            player.Dispose();
            TheFrame frame;
            Action[] calls =
            {
#if SUMMARY
                () => Recorder(new MemoryStream(), header).Finish(default(TheSummary)),
#endif
                () => player.TryRead(out frame),
            };
            var messages = new List<string>();
            foreach (var call in calls)
            {
                try
                {
                    call();
                }
                catch (TheRootReplayException error)
                {
                    messages.Add($"{Described(error)}: {error.Message.Split(';').Last().Trim()}");
                }
            }
            return string.Join(", ", messages);
        }

        /// <summary>The bytes that recording and then playing allocate, after the first of three runs through the frames.</summary>
        static string Allocate(Json header, List<TheFrame> frames)
        {
            var stream = new MemoryStream(1 << 22);
            var recorder = Recorder(stream, header);
            var recording = Allocated(frames.Count, tick => recorder.Record(frames[tick % frames.Count]));
            recorder.Finish();
            var player = new TheRootReplayPlayer(new MemoryStream(stream.ToArray()));
            Func<ulong> hash = () => 0;
            var playing = Allocated(frames.Count, tick =>
            {
                TheFrame frame;
                if (player.Verify(hash) || !player.TryRead(out frame)) throw new InvalidOperationException($"{tick}");
            });
            return $"{recording} {playing}";
        }

        static long Allocated(int frames, Action<int> step)
        {
            var tick = 0;
            while (tick < frames) step(tick++);
            var before = GC.GetAllocatedBytesForCurrentThread();
            while (tick < 3 * frames) step(tick++);
            return GC.GetAllocatedBytesForCurrentThread() - before;
        }
    }
}
