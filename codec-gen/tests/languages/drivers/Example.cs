// Uses the generated files as a game does, by name.

using System;
using System.Collections.Generic;

// Names of a game's own, which generated code must neither take nor trip over.
sealed class Color { }
sealed class Encoding { }
sealed class AvatarCodec { }

static class Example
{
    public static string Run(string code)
    {
        var avatar = Avatar.FromCode(code);
        avatar.Hair = 5;
        var lines = new List<string> { avatar.ToCode() };
        avatar.BodyBlends.Belly = 0.5f;
        lines.Add(avatar.ToCode(new AvatarCodeOptions { Alphabet = AvatarCodeAlphabet.Crockford, Groups = 4 }));

        Action<Action<Everything>> refuse = edit =>
        {
            var value = new Everything { Lean = 1, Fixed = 7, Dice = new byte[] { 1, 2, 3, 4, 5 } };
            value.Extras.Scale = 1;
            edit(value);
            try
            {
                lines.Add($"accepted as {value.ToCode()}");
            }
            catch (EverythingCodeException error)
            {
                lines.Add($"{error.Kind} {error.Path}");
            }
        };
        refuse(value => value.Driver = null);
        refuse(value => value.Driver = "\ud800");
        refuse(value => value.Initial = "ab");
        refuse(value => value.Lean = 0);
        refuse(value => value.Gear = (EverythingGear)9);
        refuse(value => value.Dice = new byte[4]);
        refuse(value => value.Tyres.Add(new EverythingTyre.Mixed { Item1 = EverythingGear.Forward, Item2 = 4 }));
        return string.Join("\n", lines);
    }
}
