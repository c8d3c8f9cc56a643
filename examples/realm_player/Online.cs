using Arbiter;

/// <summary>A gateway, given as URL ADMIN_TOKEN ANN_TOKEN BOB_TOKEN. A real game has its tokens from its login service.</summary>
internal sealed class Online(string[] words)
{
    public ClientOptions Admin() => new(words[0], words[1]);

    public ClientOptions Player(string name) => new(words[0], words[name == "ann" ? 2 : 3]);
}
