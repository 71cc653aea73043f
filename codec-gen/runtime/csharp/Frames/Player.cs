// The player.

/// <summary>
/// Reads a replay, bare or not, of any version up to that of the game's types. A cut or damaged replay gives its sound frames
/// and then an error, and never a wrong frame. Every failure is a RootReplayException.
/// </summary>
public sealed partial class RootReplayPlayer : global::System.IDisposable
{
    private readonly RootReplayRows frames = new RootReplayRows();
    private readonly RootCodeRuntime.RowReader rows;
    private readonly global::System.IO.Stream ownedStream;
    /// <summary>Why the last row was no frame. Playback must not go on as if that tick had been played.</summary>
    private RootReplayException failure;
    private bool isDisposed;

    /// <summary>Opens a replay, and checks that it holds the game's types.</summary>
    /// <param name="stream">The replay.</param>
    /// <param name="limits">Null for the defaults. Give RootReplayLimits.ForUploads() for a replay that somebody else made.</param>
    /// <param name="leaveOpen">Whether the stream stays open after Dispose, or after a failure here.</param>
    public RootReplayPlayer(global::System.IO.Stream stream, RootReplayLimits limits = null, bool leaveOpen = false)
        : this(() => new RootCodeRuntime.RowReader(stream, limits), leaveOpen ? null : stream)
    {
    }

    private RootReplayPlayer(global::System.Func<RootCodeRuntime.RowReader> open, global::System.IO.Stream ownedStream)
    {
        this.ownedStream = ownedStream;
        try
        {
            rows = open();
            var stored = new RootCodeRuntime.StoredValue(RootReplayTypes.header, "header", rows.Head.Header);
            rows.Begin(frames.Open(RootReplayTypes.frame, stored, rows.Head, rows.Limits).Columns);
#if HEADER
            Header = (RootHeader)stored.Value();
#endif
        }
        catch
        {
            ownedStream?.Dispose();
            throw;
        }
    }

#if HEADER
    /// <summary>The header that the game recorded.</summary>
    public RootHeader Header { get; }

#endif
    /// <summary>The ticks per second. Whoever made the file chose the rate, so check it before you rank a time.</summary>
    public RootReplayRate Rate => rows.Head.Rate;

    /// <summary>The current tick, whose frame comes next. After Start, a clip counts as its original run did.</summary>
    public long Tick => rows.Tick;

    /// <summary>The tick of the first frame, which is 0 unless the replay is a clip.</summary>
    public long FirstTick => OpenRows.FirstTick();

    /// <summary>The tick after the last frame, for a scrub bar. It decodes nothing, and needs a stream that can seek.</summary>
    public long EndTick => OpenRows.EndTick();

    /// <summary>The hash that was recorded before the current tick's frame, if there is one.</summary>
    public ulong? StoredHash => OpenRows.StoredHash();

    /// <summary>Whether TryRead last returned false only because no more of a live replay had arrived. See Follow.</summary>
    public bool IsWaiting => rows.IsWaiting;

    /// <summary>
    /// Opens a replay that is still being written, from a stream that can seek. It gives null, and leaves the stream open and
    /// where it was, until the start of the replay has arrived. After that, the parameters are those of the constructor.
    /// A stream that stays open after a failure is back where it was, so the player of another type can try it.
    /// </summary>
    public static RootReplayPlayer Follow(global::System.IO.Stream stream, RootReplayLimits limits = null, bool leaveOpen = false)
    {
        var start = stream != null && stream.CanSeek ? stream.Position : -1;
        try
        {
            var arrived = RootCodeRuntime.RowReader.Follow(stream, limits);
            return arrived == null ? null : new RootReplayPlayer(() => arrived, leaveOpen ? null : stream);
        }
        catch (RootReplayException error) when (error.Kind != RootReplayErrorKind.Io && start >= 0 && stream.CanSeek)
        {
            stream.Position = start;
            throw;
        }
    }

    /// <summary>Where playback starts. A clip gives the state to restore and its tick, and plays no frame before this call.</summary>
    public RootReplayResume Start() => OpenRows.Start();

    /// <summary>
    /// Gives the current tick's frame and moves on, or returns false at the end of a complete replay. The next call reuses
    /// that frame and every object in it, so Clone it to keep it.
    /// </summary>
    /// <exception cref="RootReplayException">The replay is cut, damaged or too new here. The frames so far were sound.</exception>
    public bool TryRead(out RootFrame frame)
    {
        if (failure != null) throw failure;
        frame = default(RootFrame);
        var row = OpenRows.Next();
        if (row == null) return false;
        try
        {
            frame = frames.Unpack(row, rows.Tick - 1);
            return true;
        }
        catch (RootReplayException error)
        {
            failure = error;
            throw;
        }
    }

    /// <summary>
    /// Compares the game's state before the current tick's frame with the recorded hash, and returns whether there was one.
    /// Call it before every frame and after the last: the function only runs at ticks that have a hash. Keep the delegate in a
    /// field, since making a new one in each tick allocates.
    /// </summary>
    /// <exception cref="RootReplayException">The hashes differ, which is the kind Desync. Playback can go on.</exception>
    public bool Verify(global::System.Func<ulong> hash) => OpenRows.Verify(hash);

    /// <summary>
    /// Goes to the last snapshot at or before a tick, or to the start. To reach the tick itself, restore that state and play
    /// the frames up to it. It needs a stream that can seek.
    /// </summary>
    public RootReplayResume Seek(long tick)
    {
        var resume = OpenRows.Seek(tick);
        failure = null;
        return resume;
    }

#if SUMMARY
    /// <summary>Gives the summary once the last frame has been played, if there is one. RootReplay.Inspect finds it without playing.</summary>
    public bool TryGetSummary(out RootSummary summary)
    {
        return RootCodeRuntime.StoredValue.TryUnpackSummary(RootReplayTypes.summary, rows.Summary(), out summary);
    }

#endif
    /// <summary>Closes the stream.</summary>
    public void Dispose()
    {
        isDisposed = true;
        ownedStream?.Dispose();
    }

    private RootCodeRuntime.RowReader OpenRows
    {
        get
        {
            if (isDisposed) throw RootCodeRuntime.ReplayErrors.InvalidInput("the player is disposed; open another one to play more");
            return rows;
        }
    }
}
