// The game's values without a recorder or a player.

public static partial class RootReplay
{
    /// <summary>A new frame with the values that playback would give, for a game that simulates a tick before it records it.</summary>
    public static RootFrame AsPlayed(RootFrame frame) => (RootFrame)RootReplayTypes.frame.AsPlayed(frame);
}

public sealed partial class RootReplayInfo
{
#if HEADER
    /// <summary>The game's header. A player always tells it from another type with as many bits, and this call where the columns allow.</summary>
    public RootHeader GetHeader()
    {
        return (RootHeader)RootCodeRuntime.StoredValue.HeaderAlone(RootReplayTypes.header, head).Value();
    }
#endif
#if SUMMARY

    /// <summary>Gives the summary, if there is one. Whoever made the file chose it, so a leaderboard must play the run to check it.</summary>
    public bool TryGetSummary(out RootSummary summary)
    {
        return RootCodeRuntime.StoredValue.TryUnpackSummary(RootReplayTypes.summary, SummaryBytes, out summary);
    }
#endif
}
