using System;
using System.Collections.Concurrent;
using System.Globalization;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;
using Arbiter.V1;

namespace Arbiter.Tests
{
    /// <summary>The client as a driver of the conformance suite. tests/conformance/README.md has the protocol.</summary>
    internal sealed class Driver
    {
        private readonly string[] arguments;
        private JoinedWorld? world;

        public Driver(string[] arguments) => this.arguments = arguments;

        private string Entity => arguments[2];

        public void Run()
        {
            using var host = arguments[0].StartsWith("local:", StringComparison.Ordinal) ? new LocalHost(arguments[0]["local:".Length..]) : null;
            using var client = new ArbiterClient(host?.Player(arguments[1]) ?? new ClientOptions(arguments[0], arguments[1]));
            using var lines = new BlockingCollection<string>();
            new Thread(() =>
            {
                while (Console.ReadLine() is { } line) lines.Add(line);
                lines.CompleteAdding();
            }).Start();
            if (arguments.Length > 3) _ = Join(client);
            else client.Follow(Entity).WorldChanged += Listen;
            while (!lines.IsCompleted)
            {
                lines.TryTake(out string? line, 2);
                client.Poll();
                host?.Poll();
                if (line == null) continue;
                host?.Obey(line.Split('\t'));
                client.Run(Obey(line.Split('\t')));
                Say("done", line.Split('\t')[0]);
            }
        }

        private static void Say(string subject, object value) => Console.WriteLine($"{subject}\t{Convert.ToString(value, CultureInfo.InvariantCulture)}");

        private static string Word(Enum value) => char.ToLowerInvariant(value.ToString()[0]) + value.ToString()[1..];

        private static async Task Report(string name, PendingRequest request)
        {
            var result = await request;
            Say(name, Word(result.Status) + (result.Status == RequestStatus.Refused ? $" {(int)result.Refusal!.Reason}" : ""));
        }

        private async Task Join(ArbiterClient client) => Listen(await client.Join(arguments[3]));

        private void Listen(JoinedWorld? next)
        {
            world = next;
            if (world == null) return;
            world.Appeared += entity => Say(entity.Id, "appeared");
            world.Gone += entity => Say(entity.Id, "gone");
            world.AttributeChanged += change =>
            {
                if (change.Before?.Current != change.After?.Current) Say($"{change.Entity}.{change.Name}", change.After?.Current ?? 0);
            };
            world.TagChanged += change => Say($"{change.Entity}.{change.Name}", change.After);
            world.EffectChanged += change =>
            {
                if (change.Before == null || change.After == null) Say($"{change.Entity}.{change.Name}", change.After == null ? "removed" : "added");
            };
            world.SlotChanged += change => Say($"{change.Entity}.{change.Name}.{change.Slot}", change.After is { } stack ? $"{stack.Count} {stack.Item}" : "empty");
            world.CuePlayed += notice => Say($"{notice.Entity}.{notice.Cue.Tag}", Word(notice.Phase));
            Say("world", world.Id);
        }

        private async Task Obey(string[] words)
        {
            if (words[0] == "execute") _ = Report(words[1], world!.Execute(Message.Parse(Convert.FromBase64String(words[2]), new Command())));
            if (words[0] == "tables") Say("tables", string.Join(" ", (await world!.Forecast(Entity)).Tables.SelectMany(table => table.Effects)));
            if (words[0] == "countdown" && world!.Entities[Entity].FindEffect(words[1]) is { } effect) Say("countdown", world.Remaining(effect)!.Value.Ticks / 10);
        }
    }
}
