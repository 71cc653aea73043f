// Inherited models: matching the lines of a section to the slots of two versions.

namespace RootCodeRuntime
{
    using global::System;
    using global::System.Collections.Generic;
    using global::System.Linq;
    using global::System.Numerics;

    /// <summary>How one slot is coded, in some elements of the lists around it.</summary>
    internal sealed class SlotRule
    {
        /// <summary>For each list from the outermost on: the first element that it is for, and the one after the last.</summary>
        public long[] Bounds;
        /// <summary>The old slots that the model is taken past first.</summary>
        public readonly List<Slot> Passed = new List<Slot>();
        /// <summary>The old slot that codes a usual index, or null.</summary>
        public Slot Old;
        /// <summary>The keys in that slot, if it holds any.</summary>
        public RankedKeys OldKeys;
        /// <summary>Empty if every index is usual. Otherwise one set, or for ranked keys one for each part.</summary>
        public Runs[] Usual;

        public bool IsFor(List<int> indices)
        {
            for (var depth = 0; depth < indices.Count; depth++)
            {
                if (indices[depth] < Bounds[2 * depth] || indices[depth] >= Bounds[2 * depth + 1]) return false;
            }
            return true;
        }
    }

    /// <summary>The generator has checked that the lines fit.</summary>
    internal sealed class RuleBook
    {
        private readonly Dictionary<Slot, List<SlotRule>> rules = new Dictionary<Slot, List<SlotRule>>();
        /// <summary>The slots that have lines in the old section.</summary>
        private readonly List<Slot> oldSlots = new List<Slot>();
        private readonly Dictionary<Slot, RankedKeys> oldKeys = new Dictionary<Slot, RankedKeys>();
        /// <summary>With their repeats written out, and with `@keep` and `@pass` for one slot each.</summary>
        private readonly List<string> lines = new List<string>();
        private int nextLine, nextOld;

        public RuleBook(string[] section, List<Step> plan, List<Step> oldPlan)
        {
            AddOldSlots(oldPlan);
            foreach (var line in section)
            {
                var words = line.Split(' ');
                var isRepeat = words[0] == "@again";
                var times = isRepeat ? Number(words[2]) : words[0] == "@keep" || words[0] == "@pass" ? Number(words[1]) : 1;
                for (; times > 0; times--) lines.Add(isRepeat ? lines[lines.Count - Number(words[1])] : line);
            }
            MatchSteps(plan, new long[0]);
        }

        /// <summary>The rule of a slot within the list elements at these indices, or null.</summary>
        public SlotRule Find(Slot slot, List<int> indices)
        {
            List<SlotRule> found;
            if (!rules.TryGetValue(slot, out found)) return null;
            foreach (var rule in found)
            {
                if (rule.IsFor(indices)) return rule;
            }
            return null;
        }

        private static int Number(string word) => (int)Tables.Big(word);

        private void AddOldSlots(List<Step> steps)
        {
            foreach (var step in steps)
            {
                if (step.Slot != null) oldSlots.Add(step.Slot);
                var list = step as ListStep;
                if (list == null)
                {
                    foreach (var tag in step.Slot.Cases) AddOldSlots(((BranchStep)step).Arms[tag]);
                    continue;
                }
                if (list.Ranked != null)
                {
                    oldSlots.Add(list.Ranked.Slot);
                    oldKeys.Add(list.Ranked.Slot, list.Ranked);
                }
                AddOldSlots(list.Keys);
                AddOldSlots(list.Values);
            }
        }

        private void MatchSteps(List<Step> steps, long[] bounds)
        {
            foreach (var step in steps)
            {
                var isCase = step.Slot == null ? null : MatchSlot(step.Slot, bounds);
                var branch = step as BranchStep;
                if (branch != null)
                {
                    foreach (var tag in branch.Tags.Where(isCase)) MatchSteps(branch.Arms[tag], bounds);
                }
                var list = step as ListStep;
                if (list == null) continue;
                if (list.Ranked != null) MatchSlot(list.Ranked.Slot, bounds);
                MatchElements(list.Keys, bounds);
                MatchElements(list.Values, bounds);
            }
        }

        /// <summary>Matches the steps of an element once for each `@for`, and then for the other elements.</summary>
        private void MatchElements(List<Step> steps, long[] bounds)
        {
            for (long start = 0, end; start < long.MaxValue && steps.Count > 0; start = end)
            {
                var words = (lines.ElementAtOrDefault(nextLine) ?? "").Split(' ');
                var isSplit = words[0] == "@for" && Number(words[1]) == bounds.Length / 2;
                if (isSplit) nextLine++;
                end = isSplit ? start + Number(words[2]) : long.MaxValue;
                MatchSteps(steps, bounds.Concat(new[] { start, end }).ToArray());
            }
        }

        /// <summary>Takes the lines of a slot, and returns the test for the outcomes whose lines follow.</summary>
        private Func<BigInteger, bool> MatchSlot(Slot slot, long[] bounds)
        {
            var rule = new SlotRule { Bounds = bounds };
            if (!rules.ContainsKey(slot)) rules.Add(slot, new List<SlotRule>());
            rules[slot].Add(rule);
            while (true)
            {
                var parts = lines[nextLine++].Split(new[] { " usual " }, StringSplitOptions.None);
                var words = parts[0].Split(new[] { ' ' }, 4);
                if (words[0] == "@skip")
                {
                    nextOld += Number(words[1]);
                }
                else if (words[0] == "@pass")
                {
                    rule.Passed.Add(oldSlots[nextOld++]);
                }
                else
                {
                    if (words[0] != "@new") oldKeys.TryGetValue(rule.Old = oldSlots[nextOld++], out rule.OldKeys);
                    rule.Usual = parts.Skip(1).Select(text => new Runs(text)).ToArray();
                    if (words[0] == "@keep") return rule.Old.Cases.Contains;
                    var cases = words.Length > 3 ? new Runs(words[3]) : null;
                    return tag => cases != null && cases.Has(tag);
                }
            }
        }
    }
}
