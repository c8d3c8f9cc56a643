#nullable enable
using System.Threading.Tasks;
using Arbiter;
using UnityEngine;

/// <summary>Plays red in the duel example. docs/connect/client-unity.md says how to start its world.</summary>
[RequireComponent(typeof(ArbiterBehaviour))]
public sealed class DuelSample : MonoBehaviour
{
    [SerializeField, Tooltip("In a game, this comes from your login service")]
    private string token = "";

    private JoinedWorld? world;

    private async void Start()
    {
        var client = GetComponent<ArbiterBehaviour>().Connect(() => Task.FromResult(token));
        world = await client.Join("pit");
        world.CuePlayed += notice => Debug.Log($"{notice.Cue.Tag} at {notice.Entity}");
    }

    private void OnGUI()
    {
        if (world == null) return;
        GUILayout.Label($"Mana {world.Attribute("red", "Mana")}, blue's health {world.Attribute("blue", "Health")}");
        if (GUILayout.Button("Bolt")) world.Execute(Commands.Activate("red", "Bolt", new Aim("blue")));
    }
}
