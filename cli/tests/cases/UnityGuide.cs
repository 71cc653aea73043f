// Calls the scripts of docs/unity.md as Unity and a player would. The argument is a hero's code.

using System;
using System.IO;
using System.Reflection;
using UnityEngine;

static class UnityGuide
{
    const BindingFlags Private = BindingFlags.NonPublic | BindingFlags.Instance;

    static void Send(object script, string message) => script.GetType().GetMethod(message, Private).Invoke(script, null);

    static string Result(Game game) => $"{game.Distance} {game.TenthsOfDegrees}";

    static void Main(string[] arguments)
    {
        var body = new SkinnedMeshRenderer { sharedMesh = new Mesh("Belly", "Smile", "Muscle L") };
        var creator = new Creator { body = body, skin = new Material() };
        GUIUtility.systemCopyBuffer = $"try mine: {arguments[0]}!";
        creator.Paste();
        Console.WriteLine($"{body.GetBlendShapeWeight(0):0} {body.GetBlendShapeWeight(2):0} {creator.skin.color.g * 100:0}");

        // This belly is stored as 50, which has the shorter leap.
        creator.SetShape("Belly", 49.8f);
        creator.SetSkin(new Color(0, 0, 1));
        var recording = new Recording();
        recording.Begin(creator.hero);
        for (Input.drawnFrame = 0; Input.drawnFrame < 600; Input.drawnFrame++)
        {
            Send(recording, "Update");
            if (Input.drawnFrame % 3 == 2) Send(recording, "FixedUpdate");
        }
        HeroPad pad;
        using (var live = HeroReplayPlayer.Follow(Viewer.OpenLive("last.replay")))
        {
            while (live.TryRead(out pad)) { }
            Console.WriteLine($"{live.Tick} {live.IsWaiting}");
        }
        var code = recording.End();
        Console.WriteLine(Result(recording.Game));

        var inputs = new System.Collections.Generic.List<HeroPad>();
        using (var player = new HeroReplayPlayer(File.OpenRead("last.replay")))
        {
            while (player.TryRead(out pad)) inputs.Add(pad.Clone());
            Console.WriteLine(Result(Viewer.GoTo(player, 200)));
        }
        var clip = new MemoryStream();
        Viewer.SaveEnding(creator.hero, inputs.ToArray(), clip);
        using (var player = new HeroReplayPlayer(new MemoryStream(clip.ToArray())))
        {
            Console.WriteLine($"{player.FirstTick} {Result(Viewer.GoTo(player, 200))}");
        }

        var playback = new Playback();
        Action play = () =>
        {
            for (var tick = 0; tick < 210; tick++) Send(playback, "FixedUpdate");
            Console.WriteLine(Result(playback.Game));
        };
        playback.Watch($"beat this: {code}");
        play();
        playback.Watch(File.OpenRead("last.replay"));
        play();
        playback.Watch(File.OpenRead("last.replay"));
        Send(playback, "FixedUpdate");
        playback.Game.Distance++;
        play();
    }
}
