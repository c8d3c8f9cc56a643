using Arbiter;
using Arbiter.V1;
using Realm;

var host = new Online(args);

// Ann's link is kept, so that it can be broken on purpose.
ITransport? annsLink = null;
var annsOptions = host.Player("ann");
var dial = annsOptions.Transport;
annsOptions.Transport = url => annsLink = dial(url);

// A game has one of these in each process.
using var server = new ArbiterClient(host.Admin());
using var ann = new ArbiterClient(annsOptions);
using var bob = new ArbiterClient(host.Player("bob"));

var game = Play();
while (!game.IsCompleted)
{
    server.Poll();
    ann.Poll();
    bob.Poll();
    Thread.Sleep(5);
}
await game;

async Task Play()
{
    var zones = await server.Call(new ListWorldsRequest { Prefix = "town" });
    await (zones.Worlds.Count == 0 ? Begin() : GoOn());
}

async Task Begin()
{
    // The seed makes each run alike. A live world has none.
    foreach (string zone in new[] { "town", "cave" })
        await server.Call(new CreateWorldRequest { World = zone, Pack = "realm", Seed = new Seed { Value = 1 } });
    var (annsHero, bobsHero) = (await LogIn(ann, "ann"), await LogIn(bob, "bob"));
    var town = await annsHero.Entered();
    Console.WriteLine($"Ann is in {town.Id}, with {town.Attribute("ann", Attributes.Gold)} gold");

    string loot = await KillAndLoot(town);
    await Trade(town, await bobsHero.Entered(), loot);

    await Order("town", new Transfer { Entity = "ann", To = "cave" });
    await ann.Until(() => annsHero.World?.Id == "cave");
    var cave = await annsHero.Entered();
    Console.WriteLine($"Ann is in {cave.Id}, with {cave.Attribute("ann", Attributes.Gold)} gold");

    annsLink!.Dispose();
    await ann.Until(() => ann.State == ConnectionState.Connecting);
    var result = await cave.Execute(new MoveItems { Entity = "ann", Container = Containers.Hand, Slot = 0, ToContainer = Containers.Bag });
    Console.WriteLine($"After a break, Ann puts her weapon away: {result}");
}

async Task GoOn()
{
    var hero = ann.Follow("ann");
    var here = await hero.Entered();
    Console.WriteLine($"Ann is back in {here.Id}, with {here.Attribute("ann", Attributes.Gold)} gold and {here.Attribute("ann", Attributes.XP)} XP");

    string next = here.Id == "cave" ? "town" : "cave";
    await Order(here.Id, new Transfer { Entity = "ann", To = next });
    await ann.Until(() => hero.World?.Id == next);
    Console.WriteLine($"She walks to {next}");
}

async Task<Follower> LogIn(ArbiterClient player, string name)
{
    await server.Call(new CreateCharacterRequest { Pack = "realm", Spawn = new Spawn { Entity = name, Archetype = Archetypes.Warrior, Player = name } });
    await Order(Commands.HomeOf(name), new Transfer { Entity = name, To = "town", Position = new Position() });
    return player.Follow(name);
}

async Task<string> KillAndLoot(JoinedWorld town)
{
    await Order("town", new Spawn { Entity = "rat", Archetype = Archetypes.YoungRat, Position = new Position { X = 100 }, Attributes = { [Attributes.Health] = 1 } });
    double? mana = town.Attribute("ann", Attributes.Mana);
    var cleave = town.Execute(Casts.Cleave.Command("ann", new Aim("rat")));
    Console.WriteLine($"Cleave costs {mana - town.Attribute("ann", Attributes.Mana)} mana, before any answer");
    Console.WriteLine($"{await cleave}, for {town.Attribute("ann", Attributes.XP)} XP");

    var corpse = town.Entities.Values.Single(entity => entity.Archetype == Archetypes.Corpse);
    string item = corpse.Stacks().Single().Item;
    Console.WriteLine($"Looting: {await town.Execute(new MoveItems { Entity = "ann", From = corpse.Id, Item = item })}");
    return town.Entities["ann"].Containers[Containers.Bag].Stacks.Values.First(stack => stack.Item == item).Id;
}

async Task Trade(JoinedWorld annsView, JoinedWorld bobsView, string instance)
{
    await annsView.Execute(new OfferTrade { Entity = "ann", With = "bob", Instances = { instance } });
    await bobsView.Execute(new OfferTrade { Entity = "bob", With = "ann", Amounts = { [Attributes.Gold] = 5 } });
    await ann.Until(() => annsView.Entities["ann"].Trades.Single().Take?.Amounts.Count > 0);
    await annsView.Execute(Commands.AcceptTrade("ann", annsView.Entities["ann"].Trades.Single()));
    await bobsView.Execute(Commands.AcceptTrade("bob", bobsView.Entities["bob"].Trades.Single()));
    Console.WriteLine($"Bob buys the loot, and has {bobsView.Attribute("bob", Attributes.Gold)} gold left");
}

async Task Order(string world, Command command)
{
    var outcome = await server.Execute(new ExecuteRequest { World = world, Command = command });
    if (!outcome.Accepted) throw new InvalidOperationException(outcome.Refusal?.Message);
}
